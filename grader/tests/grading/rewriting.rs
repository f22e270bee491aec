//! Seeded changes that keep a program's meaning keep its marks.

mod program;

use std::fs;

use gofish::seeded_rng;
use program::Program;
use tempfile::tempdir;

use crate::{fixture, grade, grader};

/// The rewritings of each solution.
const SEEDS: u64 = 2;

#[track_caller]
fn assert_the_marks_stay(name: &str, all_switches: &[&str]) {
    let class = tempdir().unwrap();
    for (number, switches) in all_switches.iter().enumerate() {
        let mut paths = vec![fixture(name, class.path(), switches)];
        for seed in (0..SEEDS).map(|seed| 1000 * seed + number as u64) {
            let (mut program, rng) = (Program::read(&paths[0]), &mut seeded_rng(seed));
            program.extract_helpers(rng);
            program.rename(rng);
            let folder = class.path().join(seed.to_string());
            fs::create_dir(&folder).unwrap();
            program.write_in_any_order(&folder, rng);
            paths.push(folder);
        }
        let class = grade(&mut grader(), &paths);
        assert_eq!((&class[0]["compilation"], &class[0]["out_of"]), (&20.into(), &100.into()));
        for marks in &class[1..] {
            let pairs = marks["checks"]
                .as_array()
                .unwrap()
                .iter()
                .zip(class[0]["checks"].as_array().unwrap());
            let changed = Vec::from_iter(pairs.filter(|(now, before)| now != before));
            assert!(changed.is_empty(), "{switches}: {changed:?}\n{marks}");
        }
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn of_the_templates_solution() {
    assert_the_marks_stay(
        "solution",
        &[
            "EXTRA_FIELDS RANK_CHAR HELPER_FILLS_THE_DECK DOWN_FROM_51",
            "ADD_FORGETS_SIZE TRANSFER_ONE_ONLY RESET_KEEPS_BOOKS",
        ],
    );
}

#[test]
#[ignore = "slow; CI runs it"]
fn of_the_solution_with_other_interfaces() {
    assert_the_marks_stay(
        "altered",
        &[
            "RANK_FROM_ZERO SUIT_NUMBER BOOKS_NUMBERS BOOKS_COUNTED HAND_BUFFER BOOK_TAKES_RANK",
            "RANK_TEXT BOOKS_TEXT PLAY_FILLS_A_BUFFER HAND_SENTINEL PLAYERS_IN_MAIN DECK_IN_MAIN MAIN_CREATES_THE_DECK TRANSFER_ONE_ONLY",
        ],
    );
}
