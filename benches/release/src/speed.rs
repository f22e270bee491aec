//! One thread, with the two versions taking turns.

use std::time::Instant;

use gofish::{Level, Preset, sim::Series};

use crate::Table;

const ROUNDS: u64 = 9;

fn per_second(work: impl FnOnce() -> u64) -> f64 {
    let start = Instant::now();
    work() as f64 / start.elapsed().as_secs_f64()
}

/// Prints the round whose ratio is the median. Each closure takes a seed, and counts its work.
fn compare(name: &str, now: impl Fn(u64) -> u64, released: impl Fn(u64) -> u64) {
    let round = |seed| (per_second(|| now(seed)), per_second(|| released(seed)));
    let mut rounds: Vec<_> = (0..ROUNDS).map(round).collect();
    rounds.sort_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
    let (now, released) = rounds[rounds.len() / 2];
    println!(
        "{name:<36}{now:>9.0} a second, {:.2} times the release's {released:.0}",
        now / released
    );
}

fn both_series(preset: Preset, seed: u64) -> (Series, released::sim::Series) {
    let table = Table::new(preset, 2);
    let now = Series::new(table.now, seed).expect("a preset");
    (now, released::sim::Series::new(table.released, seed).expect("a preset"))
}

pub fn report() {
    for (name, preset) in
        [("classic games (target 3)", Preset::Classic), ("bicycle games", Preset::Bicycle)]
    {
        let games = 0..500_000;
        compare(
            name,
            |seed| both_series(preset, seed).0.play_levels(games.clone(), &[]).games(),
            |seed| both_series(preset, seed).1.play_levels(games.clone(), &[]).games(),
        );
    }
    // Against itself, so that all the time is its thinking and its listening.
    let (series, games) = (|seed| both_series(Preset::Classic, seed), 0..3000);
    compare(
        "expert's moves (target 2)",
        |seed| series(seed).0.play_levels(games.clone(), &[Level::Expert; 2]).asks(),
        |seed| series(seed).1.play_levels(games.clone(), &[released::Level::Expert; 2]).asks(),
    );
}
