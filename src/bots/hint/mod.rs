//! The expert's advice to a person.

mod reason;

use reason::reason;

use super::{Advisers, Level};
use crate::{Ask, RecordedGame};

/// Help for the mover, from what their seat knows.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Hint {
    /// What the expert would ask.
    pub ask: Ask,
    /// Why, in one line with no name in it.
    #[cfg_attr(feature = "serde", serde(default))]
    pub reason: String,
    /// For every legal ask.
    pub odds: Vec<Odds>,
}

/// How likely an ask is to hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Odds {
    /// The ask.
    pub ask: Ask,
    /// 0 and 100 are kept for what is certain.
    pub percent: u8,
}

impl Hint {
    /// The chance of a hit, if the ask is legal.
    pub fn percent(&self, ask: Ask) -> Option<u8> {
        percent_of(ask, &self.odds)
    }
}

fn percent_of(ask: Ask, odds: &[Odds]) -> Option<u8> {
    odds.iter().find(|odds| odds.ask == ask).map(|odds| odds.percent)
}

impl Advisers {
    /// A hint for the mover, whose ask is what [`suggest`](Self::suggest) gives for the expert. `None` once the
    /// game is over.
    pub fn hint(&mut self, record: &RecordedGame, seed: u64) -> Option<Hint> {
        let mover = record.game().turn()?;
        let ask = self.suggest(Level::Expert, record, seed)?;
        let (belief, view) = (self.belief(record, mover), record.game().view(mover));
        let chances: Vec<_> = view.rules().seats().map(|seat| belief.chances(seat)).collect();
        let chance = |ask: Ask| chances[ask.target.index()][ask.rank.index()];
        let odds = |ask| Odds { ask, percent: percent(chance(ask)) };
        let odds: Vec<Odds> = view.legal_asks().map(odds).collect();
        Some(Hint { ask, reason: reason(view, belief.own_account(), ask, &odds), odds })
    }
}

fn percent(chance: f32) -> u8 {
    let rounded = (100.0 * chance).round() as u8;
    if chance > 0.0 && chance < 1.0 { rounded.clamp(1, 99) } else { rounded }
}
