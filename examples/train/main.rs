//! Trains the expert's networks by actor-critic reinforcement learning. See `docs/architecture.md`.

mod critic;
mod decision;
mod episode;
mod floats;
mod goal;
mod learner;
mod luck;
mod matrix;
mod optimiser;
mod weights_file;

use std::path::PathBuf;

use anyhow::Context;
use clap::Parser;
use episode::{Lesson, Pupil};
use goal::Goal;
use gofish::{
    Bot, SeededRng, Strategy,
    expert::{DUEL, Expert, TABLE, features::INPUTS, network::Network},
    rand::SeedableRng,
    seeded_rng,
    sim::{Series, Tally},
};
use learner::{Learner, random_weights, with_banks};
use luck::Luck;
use rayon::prelude::*;

/// Fixed, so that sums are made in one order however many threads there are.
const SHARDS: u64 = 4;
/// Over the root of the number of batches, the learning rate at the start. It falls to zero.
const PACE: f32 = 0.5;
/// A duel has a bank of inputs for each stage, and other games have one.
const STAGES: usize = 6;
const BANK: usize = INPUTS / STAGES;
/// The seed of the final measurement, and of the figures in the docs. Training plays no game of any series.
const TEST_SEED: u64 = 2027;

/// Trains one of the expert's networks, or a strategy to beat it
#[derive(Parser)]
struct Cli {
    goal: Goal,
    /// Games to learn from
    #[arg(long)]
    games: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Where to write the weights
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Games for each final measurement
    #[arg(long, default_value_t = 400_000)]
    test_games: u64,
}

fn play_batch(goal: Goal, pupil: Pupil<'_>, rng: &mut SeededRng) -> Lesson {
    let play_shard = |mut rng| {
        let mut lesson = Lesson::new(pupil);
        for _ in 0..goal.games_a_batch() / SHARDS {
            pupil.play(goal.table(pupil.policy, &mut rng), &mut lesson, &mut rng);
        }
        lesson
    };
    let streams: Vec<_> = (0..SHARDS).map(|_| SeededRng::from_rng(rng)).collect();
    let mut shards: Vec<_> = streams.into_par_iter().map(play_shard).collect();
    let mut total = shards.pop().expect("there are shards");
    for shard in &shards {
        total.absorb(shard);
    }
    total
}

fn train(goal: Goal, games: u64, seed: u64) -> Vec<f32> {
    let mut rng = seeded_rng(seed);
    let critic = random_weights(critic::INPUTS, 0.05, &mut rng);
    let policy = match goal {
        Goal::Duel => with_banks(&random_weights(BANK, 0.2, &mut rng), STAGES),
        Goal::Table => random_weights(BANK, 0.2, &mut rng),
        Goal::Polish => TABLE.to_vec(),
        Goal::Counter => DUEL.to_vec(),
    };
    let mut critic = Learner::from_weights(&critic, critic::INPUTS);
    let mut policy = Learner::from_weights(&policy, BANK);
    let (mut luck, start) = (Luck::new(), goal.start());
    let batches = games.div_ceil(goal.games_a_batch());
    let (mut won, mut played) = (0.0, 0);
    for batch in 0..batches {
        let left = 1.0 - batch as f32 / batches as f32;
        let rate = PACE / (batches as f32).sqrt() * left;
        let temperature = 0.001 + start.heat * left * left * left;
        let pupil =
            Pupil { policy: policy.network(), critic: critic.network(), luck: &luck, temperature };
        let lesson = play_batch(goal, pupil, &mut rng);
        luck.step(&lesson.luck);
        let policy_rate = if left < 1.0 - start.wait { start.pace * rate } else { 0.0 };
        rayon::join(
            || critic.step(&lesson.critic, rate),
            || policy.step(&lesson.policy, policy_rate),
        );
        (won, played) = (won + f64::from(lesson.wins), played + goal.games_a_batch());
        if (batch + 1) % batches.div_ceil(10) == 0 {
            eprintln!(
                "{:3.0}% done, winning {:.2}%",
                100.0 * (1.0 - left),
                100.0 * won / played as f64
            );
            (won, played) = (0.0, 0);
        }
    }
    policy.weights.to_vec()
}

fn measure(goal: Goal, network: Network<'_>, games: u64) -> anyhow::Result<()> {
    let (rules, levels) = goal.benchmarks();
    let series = Series::new(rules, TEST_SEED)?;
    for &level in levels {
        let new_player = |player, seat| -> Box<dyn Strategy> {
            match player {
                0 => Box::new(Expert::with_network(rules, seat, network)),
                _ => Box::new(Bot::new(level, rules, seat)),
            }
        };
        let parts = (0..games.div_ceil(1200))
            .into_par_iter()
            .map(|part| series.play(part * 1200..games.min((part + 1) * 1200), new_player));
        let tally: Tally = parts.collect::<Result<Vec<_>, _>>()?.into_iter().sum();
        let (low, high) = tally.interval(0).into_inner();
        println!(
            "against {level}: {:.2}% ({:.2} to {:.2})",
            100.0 * tally.share(0),
            100.0 * low,
            100.0 * high
        );
    }
    Ok(())
}

fn main() -> anyhow::Result<()> {
    let cli = Cli::parse();
    let weights = train(cli.goal, cli.games, cli.seed);
    if let Some(path) = &cli.out {
        let bytes = weights_file::encode(Network(&weights));
        std::fs::write(path, bytes).with_context(|| format!("cannot write {path:?}"))?;
    }
    measure(cli.goal, Network(&weights), cli.test_games)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[ignore = "slow; CI runs it"]
    fn a_seed_gives_the_same_weights_on_any_number_of_threads() {
        for goal in [Goal::Duel, Goal::Table] {
            // The first batch teaches only the critic.
            let games = goal.games_a_batch() + 1;
            let on = |threads| {
                rayon::ThreadPoolBuilder::new()
                    .num_threads(threads)
                    .build()
                    .unwrap()
                    .install(|| train(goal, games, 7))
            };
            let weights = on(1);
            assert!(weights == on(3) && weights != train(goal, 0, 7));
        }
    }
}
