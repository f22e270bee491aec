//! Trains the expert's networks by actor-critic reinforcement learning. See `docs/bots.md`.

mod critic;
mod episode;
mod floats;
mod goal;
mod learner;

use std::path::PathBuf;

use anyhow::Context;
use clap::Parser;
use episode::Lesson;
use goal::Goal;
use gofish::{
    Bot, SeededRng, Strategy,
    expert::{DUEL, Expert, features::INPUTS, network::Network},
    rand::SeedableRng,
    seeded_rng,
    sim::{Series, Tally},
};
use learner::Learner;
use rayon::prelude::*;

/// Fixed, so that sums are made in one order however many threads there are.
const SHARDS: u64 = 4;
const GAMES_A_SHARD: u64 = 128;
/// At the start; it falls to zero.
const LEARNING_RATE: f32 = 0.003;
/// Of the final measurement, and of the figures in the docs. Training plays no game of any series.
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

fn train(goal: Goal, games: u64, seed: u64) -> Vec<f32> {
    let mut rng = seeded_rng(seed);
    let mut critic = Learner::random(critic::INPUTS, 0.05, &mut rng);
    let mut policy = match goal {
        Goal::Counter => Learner::from_weights(&DUEL),
        Goal::Duel | Goal::Table => Learner::random(INPUTS, 0.2, &mut rng),
    };
    let batches = games.div_ceil(SHARDS * GAMES_A_SHARD);
    let (mut won, mut played) = (0.0, 0);
    for batch in 0..batches {
        let left = 1.0 - batch as f32 / batches as f32;
        // Started any colder, the policy settles early and is about two points weaker.
        let temperature = 0.001 + 0.015 * left * left * left;
        let streams: Vec<_> = (0..SHARDS).map(|_| SeededRng::from_rng(&mut rng)).collect();
        let shards: Vec<_> = (streams.into_par_iter())
            .map(|mut rng| {
                let mut lesson = Lesson::new(policy.network(), critic.network(), temperature);
                let won: f32 = (0..GAMES_A_SHARD)
                    .map(|_| lesson.play(goal.table(policy.network(), &mut rng), &mut rng))
                    .sum();
                (lesson.policy_gradient, lesson.critic_gradient, won)
            })
            .collect();
        let total = shards.into_iter().reduce(|mut total, shard| {
            total.0.absorb(&shard.0);
            total.1.absorb(&shard.1);
            (total.0, total.1, total.2 + shard.2)
        });
        let (policy_gradient, critic_gradient, batch_won) = total.expect("there are shards");
        critic.step(&critic_gradient, LEARNING_RATE * left);
        // The policy waits until the critic has some idea.
        if left < 0.98 {
            policy.step(&policy_gradient, LEARNING_RATE * left);
        }
        (won, played) = (won + f64::from(batch_won), played + SHARDS * GAMES_A_SHARD);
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
        let bytes: Vec<u8> = weights.iter().flat_map(|weight| weight.to_le_bytes()).collect();
        std::fs::write(path, bytes).with_context(|| format!("cannot write {path:?}"))?;
    }
    measure(cli.goal, Network(&weights), cli.test_games)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_gives_the_same_weights_on_any_number_of_threads() {
        for goal in [Goal::Duel, Goal::Table] {
            let on = |threads| {
                rayon::ThreadPoolBuilder::new()
                    .num_threads(threads)
                    .build()
                    .unwrap()
                    .install(|| train(goal, 1200, 7))
            };
            let weights = on(1);
            assert!(weights == on(3) && weights != train(goal, 0, 7));
        }
    }
}
