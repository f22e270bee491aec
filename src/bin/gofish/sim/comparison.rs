//! `--until-clear`: whether one player is better than another, by a test that may be looked at after every game.
//!
//! It is Robbins's normal-mixture confidence sequence. A game's score lies between 0 and 1, so its variance is at most
//! a quarter. The chance that the range ever misses the true share is then at most `ERROR_RATE`.

use gofish::sim::Tally;
use serde::Serialize;

/// An author tries many versions, so one in twenty would mislead them often.
const ERROR_RATE: f64 = 0.01;
/// Makes the range narrowest after about as many games as a difference of the margin needs.
const TUNING: f64 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Better,
    Worse,
    /// The first player's share is within the margin of a half.
    Close,
    Undecided,
}

/// How the first player compares with the second.
#[derive(Serialize)]
pub struct Comparison {
    pub verdict: Verdict,
    /// In percentage points.
    pub margin: f64,
    /// Holds the first player's share.
    pub range: (f64, f64),
    /// A program that made no legal ask. Its losses say nothing of how well it plays.
    #[serde(skip)]
    never_moved: Option<String>,
}

impl Comparison {
    pub fn of(tally: &Tally, margin: f64) -> Comparison {
        Comparison::after(tally.games(), tally.share(0), margin)
    }

    fn after(games: u64, share: f64, margin: f64) -> Comparison {
        let small = margin / 100.0;
        let prior = TUNING / (small * small);
        let variance = games as f64 / 4.0 + prior;
        let reach =
            (variance * (variance / (prior * ERROR_RATE * ERROR_RATE)).ln()).sqrt() / games as f64;
        let (low, high) = ((share - reach).max(0.0), (share + reach).min(1.0));
        let verdict = match (low, high) {
            // Each must have had each seat as often.
            _ if games % 2 == 1 => Verdict::Undecided,
            (low, _) if low > 0.5 => Verdict::Better,
            (_, high) if high < 0.5 => Verdict::Worse,
            (low, high) if low > 0.5 - small && high < 0.5 + small => Verdict::Close,
            _ => Verdict::Undecided,
        };
        Comparison { verdict, margin, range: (low, high), never_moved: None }
    }

    pub fn without_a_verdict(margin: f64, never_moved: &str) -> Comparison {
        let never_moved = Some(never_moved.to_owned());
        Comparison { verdict: Verdict::Undecided, margin, range: (0.0, 1.0), never_moved }
    }

    pub fn sentence(&self, first: &str, second: &str) -> String {
        if let Some(name) = &self.never_moved {
            return format!("They cannot be compared, because {name} never made a legal ask.");
        }
        let (low, high) = (100.0 * self.range.0, 100.0 * self.range.1);
        let verdict = match self.verdict {
            Verdict::Better => format!("{first} is better than {second}."),
            Verdict::Worse => format!("{first} is worse than {second}."),
            Verdict::Close => format!("{first} and {second} are about as good as each other."),
            Verdict::Undecided => {
                "It is not clear yet which is better; give more --games.".to_owned()
            }
        };
        format!(
            "{verdict} In the long run {first} wins between {low:.1}% and {high:.1}% of their games.\nThat range is wider than the table's, because it allows for stopping early."
        )
    }
}

#[cfg(test)]
mod tests {
    use gofish::{rand::Rng, seeded_rng};

    use super::*;

    /// How often a wrong verdict comes in 2,000 runs, where the first player's share is `truth`.
    fn rate(truth: f64, is_wrong: fn(Verdict) -> bool) -> usize {
        let mut rng = seeded_rng(1);
        let mut run = || {
            let mut wins = 0;
            let verdicts = (1..).map(|games| {
                // The first seat has the advantage.
                let chance = truth + if games % 2 == 0 { -0.05 } else { 0.05 };
                wins += u64::from(f64::from(rng.next_u32()) < chance * f64::from(u32::MAX));
                Comparison::after(games, wins as f64 / games as f64, 5.0).verdict
            });
            verdicts.into_iter().find(|&verdict| verdict != Verdict::Undecided).unwrap()
        };
        (0..2000).filter(|_| is_wrong(run())).count()
    }

    #[test]
    fn a_wrong_verdict_comes_at_most_one_time_in_a_hundred() {
        let of_equals = rate(0.5, |verdict| verdict != Verdict::Close);
        let at_the_margin = rate(0.55, |verdict| verdict != Verdict::Better);
        println!("wrong for equals: {of_equals}; at the margin: {at_the_margin}");
        assert!((1..=20).contains(&of_equals) && at_the_margin <= 20);
        assert_eq!(rate(0.4, |verdict| verdict != Verdict::Worse), 0);
    }
}
