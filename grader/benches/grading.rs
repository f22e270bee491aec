//! How long a student waits for `make check`, in plain compiles of the same solution.

use std::{
    fs,
    path::Path,
    process::{Command, ExitCode},
    time::{Duration, Instant},
};

const ROUNDS: usize = 5;
const COUNTING_LOOP: &str = "node != NULL; node = node->next)\n        found +=";

/// Each is a name, a change to `player.c`, the mark that it gets, and the most plain compiles that it may take.
const CASES: [(&str, [&str; 2], &str, f64); 3] = [
    ("a right solution", ["", ""], "100/100", 12.0),
    (
        "an endless loop in one function",
        ["link = &(*link)->next;\n    node->top", ";\n    node->top"],
        "add_card",
        45.0,
    ),
    (
        "an endless loop in a helper of four",
        [COUNTING_LOOP, "node != NULL;)\n        found +="],
        "hangs in count",
        45.0,
    ),
];

fn time(command: &mut Command, expected: &str) -> Duration {
    let start = Instant::now();
    let output = command.output().expect("it starts");
    let elapsed = start.elapsed();
    assert!(
        output.status.success() && String::from_utf8_lossy(&output.stdout).contains(expected),
        "{output:?}"
    );
    elapsed
}

fn main() -> ExitCode {
    let mut is_met = true;
    for (name, [old, new], expected, target) in CASES {
        let folder = tempfile::tempdir().expect("there is a temporary folder");
        let solution = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/solution");
        for file in fs::read_dir(solution).expect("the fixture is there").flatten() {
            let text = fs::read_to_string(file.path()).expect("the fixture is text");
            fs::write(folder.path().join(file.file_name()), text.replacen(old, new, 1))
                .expect("it is written");
        }
        let round = |_| {
            let compile =
                time(Command::new("make").args(["-B", "CFLAGS=-Wall"]).current_dir(&folder), "");
            let grade =
                time(Command::new(env!("CARGO_BIN_EXE_gofish-grade")).arg(folder.path()), expected);
            (grade.div_duration_f64(compile), grade)
        };
        let mut rounds = Vec::from_iter((0..ROUNDS).map(round));
        rounds.sort_by(|first, second| first.0.total_cmp(&second.0));
        let (ratio, seconds) = rounds[ROUNDS / 2];
        println!("{name}: {ratio:.1} compiles ({seconds:.1?}); the target is {target}");
        is_met &= ratio <= target;
    }
    if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
