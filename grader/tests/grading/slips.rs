//! A slip in a function is caught in that function, leads the report, and costs no other function a point.
//!
//! This tries a seeded sample. With `SLIPS=all` it tries every one, and `target/tmp/slips` then has their reports.

mod mutation;

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use gofish::{rand::seq::SliceRandom, seeded_rng};
use mutation::{FUNCTIONS, Slip};
use rayon::prelude::*;
use serde_json::Value;

use crate::{common::in_repo, grade, grader};

const SOLUTIONS: [&str; 3] = ["solution", "altered", "plain"];
const SAMPLE: usize = 50;
const LEAST_PERCENT: usize = 96;

/// With a Makefile that takes warnings.
fn copy(solution: &str, folder: &Path) {
    fs::create_dir_all(folder).unwrap();
    for file in fs::read_dir(in_repo("grader/tests/fixtures").join(solution)).unwrap().flatten() {
        let text = fs::read_to_string(file.path()).unwrap().replace(" -Wextra -Werror", "");
        fs::write(folder.join(file.file_name()), text).unwrap();
    }
}

/// Whether the functions in `folder` keep their contract. `None` if they do not compile.
fn keeps_the_contract(folder: &Path, solution: &str) -> Option<bool> {
    let program = folder.with_extension("contract");
    let sources = ["card.c", "deck.c", "hand.c", "player.c"]
        .into_iter()
        .filter(|it| folder.join(it).exists());
    let mut compile = Command::new("cc");
    compile
        .current_dir(folder)
        .args(["-w", "-fsanitize=address", "-I.", "-o"])
        .arg(&program)
        .args(sources);
    compile
        .arg(format!("-D{}", solution.to_uppercase()))
        .arg(in_repo("grader/tests/fixtures/slips/contract.c"));
    compile.output().unwrap().status.success().then(|| {
        let mut run = Command::new(&program);
        run.env(
            "ASAN_OPTIONS",
            "detect_leaks=0:symbolize=0:detect_stack_use_after_return=1:hard_rss_limit_mb=500",
        );
        let status = run.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
        fs::remove_file(&program).unwrap();
        status.success()
    })
}

/// The report's findings, in their order.
fn paragraphs(reports: &Path, name: &Path) -> Vec<String> {
    let report = fs::read_to_string(reports.join(name).with_extension("txt")).unwrap();
    report
        .split("\n\n")
        .skip(1)
        .map(|paragraph| paragraph.lines().next().unwrap().to_owned())
        .collect()
}

/// What is wrong with the slip's marks and its report. `usual` are the findings that its solution has anyway.
fn complaint(slip: &Slip, marks: &Value, findings: &[String], usual: &[String]) -> Option<String> {
    let short = marks["checks"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|check| check["points"] != check["worth"]);
    let mut short = short.map(|check| check["name"].as_str().unwrap().split('.').next().unwrap());
    if let Some(function) =
        short.find(|name| FUNCTIONS.contains(name) && !slip.at_fault.contains(name))
    {
        return Some(format!("{function} loses a point"));
    }
    let first =
        findings.first().filter(|first| !usual.contains(first)).map_or("nothing", String::as_str);
    let names_it = slip.at_fault.iter().any(|name| first.contains(&format!(": {name}: ")));
    (!names_it).then(|| format!("the report starts with {first}"))
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_slip_is_caught_in_its_function_and_leads_the_report() {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("slips");
    if scratch.exists() {
        fs::remove_dir_all(&scratch).unwrap();
    }
    let mut slips = Vec::new();
    for solution in SOLUTIONS {
        copy(solution, &scratch.join(solution));
        assert_eq!(keeps_the_contract(&scratch.join(solution), solution), Some(true), "{solution}");
        slips.extend(mutation::all_in(&in_repo("grader/tests/fixtures"), solution));
    }
    let mut slips = Vec::from_iter(
        slips
            .into_iter()
            .enumerate()
            .map(|(number, slip)| (PathBuf::from(format!("slip-{number}")), slip)),
    );
    slips.shuffle(&mut seeded_rng(1));
    let breaks_it = |(name, slip): &&(PathBuf, Slip)| {
        let folder = scratch.join(name);
        copy(slip.solution, &folder);
        fs::write(folder.join(slip.file), &slip.source).unwrap();
        keeps_the_contract(&folder, slip.solution) == Some(false)
    };
    let wanted =
        if env::var("SLIPS").is_ok_and(|slips| slips == "all") { usize::MAX } else { SAMPLE };
    let batches =
        slips.chunks(8).flat_map(|batch| batch.par_iter().filter(breaks_it).collect::<Vec<_>>());
    let slips = Vec::from_iter(batches.take(wanted));
    assert!(slips.len() >= SAMPLE);

    let names = Vec::from_iter(
        SOLUTIONS.map(PathBuf::from).into_iter().chain(slips.iter().map(|(name, _)| name.clone())),
    );
    let class = grade(grader().current_dir(&scratch).args(["--feedback", "reports"]), &names);
    let (solutions, class) = class.split_at(SOLUTIONS.len());
    assert!(solutions.iter().all(|marks| marks["total"] == 100), "{solutions:?}");
    let findings = |name: &Path| paragraphs(&scratch.join("reports"), name);
    let misses = slips.iter().zip(class).filter_map(|((name, slip), marks)| {
        let complaint =
            complaint(slip, marks, &findings(name), &findings(Path::new(slip.solution)))?;
        Some(format!(
            "{}, {}/{}:{}\n    {complaint}\n",
            name.display(),
            slip.solution,
            slip.file,
            slip.change
        ))
    });
    let misses = Vec::from_iter(misses);
    let caught = slips.len() - misses.len();
    println!("{}{caught} of {} slips were caught", misses.concat(), slips.len());
    assert!(100 * caught >= LEAST_PERCENT * slips.len());
}
