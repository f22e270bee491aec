use serde::{Deserialize, Serialize};

use super::{MoveError, Table, reason::reason};
use crate::{Ask, Level, Seat};

/// The points that a hint costs, once a turn.
pub const HINT_COST: u32 = 10;

/// Help for the mover, from what their seat knows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Hint {
    /// What the expert would ask.
    pub ask: Ask,
    /// Why, in one line with no name in it.
    #[serde(default)]
    pub reason: String,
    /// For every legal ask.
    pub odds: Vec<Odds>,
}

/// How likely an ask is to hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Odds {
    /// The ask.
    pub ask: Ask,
    /// 0 and 100 are kept for what is certain.
    pub percent: u8,
}

/// A hint that was paid for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HintTaken {
    /// Who took it.
    pub seat: Seat,
    /// The number of asks made by then.
    pub asks_made: usize,
}

impl Hint {
    /// The chance of a hit, if the ask is legal.
    pub fn percent(&self, ask: Ask) -> Option<u8> {
        self.odds.iter().find(|odds| odds.ask == ask).map(|odds| odds.percent)
    }
}

impl Table {
    /// Puts a hint in the mover's picture until they ask. A second one in a turn is free.
    ///
    /// # Errors
    /// If it is not that seat's turn.
    pub fn take_hint(&mut self, seat: Seat) -> Result<(), MoveError> {
        self.check_turn(seat)?;
        if self.hint.is_none() {
            self.hints_taken.push(HintTaken { seat, asks_made: self.asks_made() });
            self.hint = self.advise();
        }
        Ok(())
    }

    /// Every hint so far.
    pub fn hints_taken(&self) -> &[HintTaken] {
        &self.hints_taken
    }

    pub(super) fn hints_taken_by(&self, seat: Seat) -> usize {
        self.hints_taken.iter().filter(|taken| taken.seat == seat).count()
    }

    pub(super) fn restore_hint(&mut self) {
        let this_turn = self.turn().map(|seat| HintTaken { seat, asks_made: self.asks_made() });
        if this_turn.is_some_and(|taken| self.hints_taken.contains(&taken)) {
            self.hint = self.advise();
        }
    }

    /// The mover's hint, unpaid.
    pub(super) fn advise(&mut self) -> Option<Hint> {
        let (mover, seed) = (self.turn()?, self.bot_seed().into());
        let ask = self.advisers.suggest(Level::Expert, &self.record, seed)?;
        let belief = self.advisers.belief(&self.record, mover);
        let view = self.record.game().view(mover);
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
