//! The set-up screen's choices, which are remembered between runs.

use std::time::Duration;

use gofish::{
    Level, Preset, Rule, Seat,
    rand::Rng,
    table::{Seating, SeatingError, Table, name, wording::rule_values},
};

use super::{command::cycle, guest};
use crate::program::UNDERSTUDY;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Pace {
    Slow,
    #[default]
    Normal,
    Fast,
    Instant,
}

impl Pace {
    pub const ALL: [Pace; 4] = [Pace::Slow, Pace::Normal, Pace::Fast, Pace::Instant];

    pub fn name(self) -> &'static str {
        match self {
            Pace::Slow => "slow",
            Pace::Normal => "normal",
            Pace::Fast => "fast",
            Pace::Instant => "instant",
        }
    }

    /// How long the last answer stays on show before a bot asks.
    pub fn wait(self) -> Duration {
        Duration::from_millis(match self {
            Pace::Slow => 2400,
            Pace::Normal => 1300,
            Pace::Fast => 500,
            Pace::Instant => 0,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Row {
    Start,
    Seat(Seat),
    Preset,
    Rule(Rule),
    Pace,
    Bell,
    YoungChild,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    pub seating: Seating,
    pub pace: Pace,
    pub bell: bool,
    pub log_hidden: bool,
    /// Few words and large cards.
    pub young_child: bool,
    /// The name of a program that has taken a seat, for this run alone.
    pub guest: Option<String>,
}

impl Setup {
    pub fn rows(&self) -> Vec<Row> {
        let mut rows = vec![Row::Start, Row::Rule(Rule::Players)];
        rows.extend(self.seating.rules.seats().map(Row::Seat));
        rows.push(Row::Preset);
        rows.extend(
            Rule::ALL.iter().filter(|&&rule| rule != Rule::Players).copied().map(Row::Rule),
        );
        rows.extend([Row::Pace, Row::Bell, Row::YoungChild]);
        rows
    }

    pub fn change(&mut self, row: Row, step: isize) {
        if step == 0 || matches!(row, Row::Seat(seat) if self.guest_in(seat).is_some()) {
            return;
        }
        let seating = &mut self.seating;
        match row {
            Row::Start => {}
            Row::Seat(seat) => {
                let kinds = [None].into_iter().chain(Level::ALL.iter().copied().map(Some));
                let bot = &mut seating.seats[seat.index()].bot;
                *bot = cycle(kinds, *bot, step);
            }
            Row::Preset => {
                let presets = Preset::ALL.iter().copied().map(Some);
                if let Some(preset) = cycle(presets, Preset::of(seating.rules), step) {
                    seating.set_preset(preset);
                }
            }
            Row::Rule(rule) => {
                seating.set_rule(rule, cycle(rule_values(rule), seating.rules.get(rule), step));
            }
            Row::Pace => self.pace = cycle(Pace::ALL, self.pace, step),
            Row::Bell => self.bell = !self.bell,
            Row::YoungChild => {
                self.young_child = !self.young_child;
                if self.young_child {
                    seating.suit_a_young_child();
                }
            }
        }
    }

    pub fn shows_log(&self) -> bool {
        !self.log_hidden && !self.young_child
    }

    /// The seat of the person whose name is typed on this row.
    pub fn person_on(&self, row: Row) -> Option<Seat> {
        let Row::Seat(seat) = row else { return None };
        self.seating.seats[seat.index()]
            .bot
            .is_none()
            .then_some(seat)
            .filter(|&seat| self.guest_in(seat).is_none())
    }

    pub fn guest_in(&self, seat: Seat) -> Option<&str> {
        if seat == guest::SEAT { self.guest.as_deref() } else { None }
    }

    /// To the table, a program is the bot that would take over from it.
    pub fn deal(&self, rng: &mut impl Rng) -> Result<Table, SeatingError> {
        let (table, place) = (self.seating.deal(rng)?, guest::SEAT.index());
        let Some(guest) = &self.guest else { return Ok(table) };
        let mut players = table.players().to_vec();
        (players[place].name, players[place].bot) =
            (name::or_default(guest, place), Some(UNDERSTUDY));
        Table::resume(players, table.record().clone(), table.bot_seed(), Vec::new())
    }
}
