//! Compares samples by belief with the real hands, as `calibrate` compares the belief. See `docs/measurements.md`.

use gofish::{
    Advisers, Belief, Deck, Level, Preset, Rank, RecordedGame, Rules, Sampler, seeded_rng,
};
use rayon::prelude::*;

/// Over the square of the number of players, the games among each bot.
const EFFORT: u64 = 24_000;
/// Positions of one game are much alike, so only some are looked at.
const ASKS_APART: usize = 12;
const SAMPLES: u32 = 6;
/// The tests take the seeds from 0.
const FIRST_SEED: u64 = 1 << 32;

/// Sums over the uncertain forecasts in one tenth of the belief's scale.
#[derive(Clone, Copy, Default)]
struct Tenth {
    forecasts: f64,
    /// The real hands that held the rank, less the share of the samples that did.
    surplus: f64,
}

fn survey_a_game(rules: Rules, level: Level, seed: u64, tenths: &mut [Tenth; 10]) {
    let (mut rng, mut advisers) = (seeded_rng(seed), Advisers::default());
    let mut real = RecordedGame::deal(rules, Deck::shuffled(&mut rng)).expect("a preset");
    while let Some(mover) = real.game().turn() {
        if (seed as usize + real.asks().len()).is_multiple_of(ASKS_APART) {
            let (sampler, belief) = (Sampler::of(&real, mover), Belief::of(&real, mover));
            let samples =
                Vec::from_iter((0..SAMPLES).map(|_| sampler.sample_game_by_belief(&mut rng)));
            for seat in real.game().view(mover).opponents() {
                let forecasts = Rank::all().zip(belief.chances(seat));
                for (rank, chance) in forecasts.filter(|&(_, chance)| chance > 0.0 && chance < 1.0)
                {
                    let holds = |game: &gofish::Game| {
                        f64::from(game.view(seat).hand().ranks().contains(rank))
                    };
                    let tenth = &mut tenths[(chance * 10.0) as usize];
                    tenth.forecasts += 1.0;
                    tenth.surplus += holds(real.game())
                        - samples.iter().map(holds).sum::<f64>() / f64::from(SAMPLES);
                }
            }
        }
        let ask = advisers.suggest(level, &real, seed).expect("the mover asks");
        real.ask(ask).expect("a legal ask");
    }
}

fn survey(rules: Rules, level: Level) -> [Tenth; 10] {
    let mut tenths = [Tenth::default(); 10];
    for game in 0..EFFORT / u64::from(rules.players).pow(2) {
        survey_a_game(rules, level, FIRST_SEED + game, &mut tenths);
    }
    tenths
}

fn main() {
    println!(
        "Points by which the truth is above the samples, for each tenth of the belief from the lowest:"
    );
    for preset in [Preset::Classic, Preset::Pairs] {
        for players in [2, 3, 4, 6] {
            println!("\n{preset}, {players} players");
            let surveys: Vec<_> =
                Level::ALL.par_iter().map(|&level| survey(preset.rules(players), level)).collect();
            for (level, tenths) in Level::ALL.iter().zip(surveys) {
                println!(
                    "{level:>12} {:+.1?}",
                    tenths.map(|tenth| 100.0 * tenth.surplus / tenth.forecasts)
                );
            }
        }
    }
}
