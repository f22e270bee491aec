//! `save.json` and `scores.json`.

use std::fs;

use super::*;
use crate::tui::store::{save::Save, scores::Scores};

macro_rules! sample {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/formats/", $name))
    };
}

const SAVE_1: &str = sample!("save-1.json");
const SCORES_1: &str = sample!("scores-1.json");

#[test]
fn a_resumed_game_goes_on_exactly_as_it_would_have() {
    let (mut app, folder) = fresh();
    press(&mut app, "\n\n\n >\n >\n ");
    let mut resumed = open(folder.path());
    press(&mut resumed, "\n");
    for game in [&mut app, &mut resumed] {
        for _ in 0..10 {
            let lowest = active_game(game).display.picture.hand.ranks().iter().next().unwrap();
            game.apply(Command::SelectRank(lowest));
            press(game, "\n ");
        }
    }
    assert!(active_game(&app).table.asks_made() > 13);
    assert_eq!(active_game(&resumed).table.record(), active_game(&app).table.record());
}

#[test]
fn copies_that_finish_at_once_lose_no_score_and_count_no_game_twice() {
    let mut table = walkover(Some(Level::Memory));
    while let Some(mover) = table.turn() {
        let ask = table.record().game().view(mover).legal_asks().next().unwrap();
        table.ask(mover, ask).unwrap();
    }
    let folder = tempdir().unwrap();
    let (store, table) = (|| Store::new(Some(folder.path().to_owned())), &table);
    std::thread::scope(|scope| {
        for copy in 0..4 {
            scope.spawn(move || {
                for id in [0, 1, 2, 3, 4, 4] {
                    let game = SavedGame { id: copy * 5 + id, table: table.clone() };
                    store().update(|scores: &mut Scores| scores.add(&game)).unwrap();
                }
            });
        }
    });
    let scores: Scores = store().load().unwrap();
    assert_eq!((scores.records[0].against["memory"].won, scores.top.len()), (20, 10));
}

#[test]
fn each_kind_of_game_has_its_own_ten_best() {
    let mut scores = Scores::default();
    let mut add = |preset: gofish::Preset, id: u32| {
        let seating = gofish::table::Seating { rules: preset.rules(2), ..Default::default() };
        let mut table = seating.deal(&mut gofish::seeded_rng(id.into())).unwrap();
        while table.stand_in(gofish::Level::Memory) {}
        let game = SavedGame { id, table };
        scores.add(&game);
        scores.place(&game, gofish::Seat::FIRST)
    };
    for id in 0..15 {
        add(gofish::Preset::Pairs, id);
    }
    assert_eq!(add(gofish::Preset::Classic, 15), Some(1));
    assert_eq!(scores.lists(), ["classic", "pairs"]);
    assert_eq!(scores.lists().iter().map(|list| scores.list(list).count()).sum::<usize>(), 11);
}

#[test]
fn format_1_still_opens_whole() {
    let with_every_field =
        (sample!("save-1-every-field.json"), sample!("scores-1-every-field.json"));
    for (save, scores) in [(SAVE_1, SCORES_1), with_every_field] {
        let folder = tempdir().unwrap();
        let as_windows_saves_it = format!("\u{feff}{}", scores.replace('\n', "\r\n"));
        fs::write(folder.path().join("save.json"), save).unwrap();
        fs::write(folder.path().join("scores.json"), as_windows_saves_it).unwrap();
        let mut saved_state = open(folder.path()).state.saved_state;
        assert!(saved_state.store.notices.is_empty() && saved_state.unfinished.is_some());
        saved_state.store.update(|_: &mut Save| {});
        saved_state.store.update(|_: &mut Scores| {});
        for (file, sample) in [("save.json", save), ("scores.json", scores)] {
            let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
            assert_eq!(json(&fs::read_to_string(folder.path().join(file)).unwrap()), json(sample));
        }
    }
}

#[test]
fn a_damaged_or_newer_file_is_kept_aside() {
    let folder = tempdir().unwrap();
    let one_player_short = SAVE_1.replacen("\"players\": [", "\"players\": [], \"was\": [", 1);
    for (file, content, kept) in [
        ("save.json", &SAVE_1[..200], "save.json.damaged-1"),
        ("save.json", &SAVE_1.replace("474f46495348", "474f46495349"), "save.json.damaged-2"),
        ("save.json", &one_player_short, "save.json.damaged-3"),
        ("scores.json", "", "scores.json.damaged-1"),
        ("scores.json", "{\"version\": 2, \"new\": []}", "scores.json.newer-1"),
    ] {
        fs::write(folder.path().join(file), content).unwrap();
        let mut app = open(folder.path());
        assert_shows(&app, "Please note");
        assert!(app.state.saved_state.store.notices[0].contains(kept), "{}", text(&app));
        press(&mut app, " \n\n\n");
        assert_eq!(fs::read_to_string(folder.path().join(kept)).unwrap(), content);
    }
}

/// `tests/seeds.rs` pins the same through a terminal, which qemu cannot give to a program.
#[test]
fn a_seed_keeps_its_deal() {
    let folder = tempdir().unwrap();
    press(&mut GoFish::new(Store::new(Some(folder.path().to_owned())), 3, 1), "\n\n");
    let save = fs::read(folder.path().join("save.json")).unwrap();
    let game = &serde_json::from_slice::<serde_json::Value>(&save).unwrap()["game"];
    let pinned = sample!("../../snapshots/seeds__the_full_screen_deal.snap");
    assert_eq!(pinned.lines().last().unwrap(), format!("{} {}", game["bot_seed"], game["record"]));
}
