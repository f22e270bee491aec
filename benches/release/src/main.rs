//! This checkout beside the release, in one program.

mod speed;
mod strength;

use std::process::ExitCode;

use gofish::{Preset, Rules};

/// The same rules in each version.
#[derive(Clone, Copy)]
struct Table {
    now: Rules,
    released: released::Rules,
}

impl Table {
    fn new(preset: Preset, players: u8) -> Table {
        let released: released::Preset =
            preset.name().parse().expect("the release has every preset");
        Table { now: preset.rules(players), released: released.rules(players) }
    }
}

fn main() -> ExitCode {
    match std::env::args().nth(1).as_deref() {
        Some("speed") => speed::report(),
        Some("strength") => strength::report(),
        _ => {
            eprintln!("say what to compare: speed or strength");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}
