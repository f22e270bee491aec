//! Compares the belief's forecasts with the real hands, and fits the correction in
//! `src/bots/belief/forecast.rs`. See `docs/measurements.md`.

use std::array::from_fn;

use gofish::{
    Belief, Bot, Deck, Driver, Level, Preset, Rank, Rules, Style, TableEvent, seeded_rng,
};
use rayon::prelude::*;

/// Over the square of the number of players, the games among each bot: about as many forecasts at any table.
const EFFORT: u64 = 80_000;
/// A tenth that is further off than this soon outweighs the rest.
const TOLERABLE: f64 = 0.015;
/// The tests take the seeds from 0.
const FIRST_SEED: u64 = 1 << 32;

/// How fast a forecast moves with each coefficient of the correction.
type Terms = [f64; TERMS];
const TERMS: usize = 9;

fn terms(chance: f64, style: Style) -> Terms {
    let x = 2.0 * chance - 1.0;
    let powers = [1.0, x, x * x];
    let shares = [style.random, style.memory, style.shrewd + style.forgetful].map(f64::from);
    from_fn(|term| chance * (1.0 - chance) * shares[term / 3] * powers[term % 3])
}

fn dot(left: &Terms, right: &Terms) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

/// The normal equations of a least-squares fit.
#[derive(Default)]
struct Fit {
    products: [Terms; TERMS],
    errors: Terms,
}

impl Fit {
    fn add(&mut self, terms: &Terms, error: f64, weight: f64) {
        for row in 0..TERMS {
            self.errors[row] += weight * terms[row] * error;
            for column in 0..TERMS {
                self.products[row][column] += weight * terms[row] * terms[column];
            }
        }
    }

    fn absorb(&mut self, other: &Fit, weight: f64) {
        for row in 0..TERMS {
            self.errors[row] += weight * other.errors[row];
            for column in 0..TERMS {
                self.products[row][column] += weight * other.products[row][column];
            }
        }
    }

    /// By Gauss-Seidel.
    fn solve(&self) -> Terms {
        let mut solution = [0.0; TERMS];
        for row in (0..TERMS).cycle().take(10_000) {
            let fitted = dot(&self.products[row], &solution);
            solution[row] += (self.errors[row] - fitted) / self.products[row][row];
        }
        solution
    }
}

/// Sums over the uncertain forecasts in one tenth of the scale.
#[derive(Default)]
struct Tenth {
    forecasts: f64,
    /// The forecasts that came true, less the number that were expected to.
    surplus: f64,
    terms: Terms,
}

/// The forecasts at one table, among one kind of bot.
#[derive(Default)]
struct Survey {
    tenths: [Tenth; 10],
    one_by_one: Fit,
}

impl Survey {
    fn of(rules: Rules, level: Level) -> Survey {
        let mut survey = Survey::default();
        for game in 0..EFFORT / u64::from(rules.players).pow(2) {
            survey.play(rules, level, FIRST_SEED + game);
        }
        survey
    }

    fn play(&mut self, rules: Rules, level: Level, seed: u64) {
        let mut rng = seeded_rng(seed);
        let mut beliefs: Vec<_> = rules.seats().map(|seat| Belief::new(rules, seat)).collect();
        let tell = |beliefs: &mut [Belief], event: TableEvent| {
            for (belief, seat) in beliefs.iter_mut().zip(rules.seats()) {
                belief.observe(event.seen_by(seat));
            }
        };
        let (deck, bot) = (Deck::shuffled(&mut rng), |seat| Bot::new(level, rules, seat));
        let mut driver =
            Driver::deal(rules, deck, bot, |event| tell(&mut beliefs, event)).expect("a preset");
        while let Some(mover) = driver.game().turn() {
            let belief = &beliefs[mover.index()];
            for seat in driver.game().view(mover).opponents() {
                let held = driver.game().view(seat).hand().ranks();
                let style = belief.style(seat);
                for (rank, chance) in Rank::all().zip(belief.chances(seat)) {
                    if chance > 0.0 && chance < 1.0 {
                        self.count(chance.into(), style, held.contains(rank));
                    }
                }
            }
            let ask = driver.choose(&mut rng).expect("the mover asks");
            driver.ask(ask, |event| tell(&mut beliefs, event)).expect("a legal ask");
        }
    }

    fn count(&mut self, chance: f64, style: Style, is_held: bool) {
        let (terms, error) = (terms(chance, style), f64::from(is_held) - chance);
        let tenth = &mut self.tenths[(chance * 10.0) as usize];
        tenth.forecasts += 1.0;
        tenth.surplus += error;
        tenth.terms = from_fn(|term| tenth.terms[term] + terms[term]);
        // By the inverse of its variance, kept finite.
        self.one_by_one.add(&terms, error, 1.0 / (chance * (1.0 - chance) + 0.01));
    }

    /// Each tenth counts however rare it is, and the more the further `change` would leave it off. The single
    /// forecasts keep the fit from trading their accuracy for that of the tenths.
    fn add_to(&self, fit: &mut Fit, change: &Terms) {
        for Tenth { forecasts, surplus, terms } in &self.tenths {
            let (terms, error) = (terms.map(|term| term / forecasts), surplus / forecasts);
            let left_over = (error - dot(&terms, change)) / TOLERABLE;
            fit.add(&terms, error, 1.0 + left_over.powi(4));
        }
        let forecasts: f64 = self.tenths.iter().map(|tenth| tenth.forecasts).sum();
        fit.absorb(&self.one_by_one, 1.0 / forecasts);
    }
}

/// By least squares, reweighted in small steps.
fn best_change(surveys: &[Survey]) -> Terms {
    let mut change = [0.0; TERMS];
    for _ in 0..100 {
        let mut fit = Fit::default();
        for survey in surveys {
            survey.add_to(&mut fit, &change);
        }
        let solution = fit.solve();
        change = from_fn(|term| 0.9 * change[term] + 0.1 * solution[term]);
    }
    change
}

fn main() {
    println!("Points by which the truth is above the forecasts, for each tenth from the lowest:");
    for preset in [Preset::Classic, Preset::Pairs] {
        for players in 2..=6 {
            let survey = |&level| Survey::of(preset.rules(players), level);
            let surveys: Vec<_> = Level::ALL.par_iter().map(survey).collect();
            println!("\n{preset}, {players} players");
            for (level, survey) in Level::ALL.iter().zip(&surveys) {
                let points = |tenth: &Tenth| 100.0 * tenth.surplus / tenth.forecasts;
                println!("{level:>12} {:+.1?}", survey.tenths.each_ref().map(points));
            }
            println!("  add to the bias {:+.2?}", best_change(&surveys).as_chunks::<3>().0);
        }
    }
}
