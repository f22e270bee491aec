//! The set-up screen's choices, which are remembered between runs.

use std::time::Duration;

use gofish::{
    Deck, Level, Preset, RecordedGame, Rule, Rules, Seat, SeededRng, frontend::name, rand::Rng,
};
use serde::{Deserialize, Serialize};

use super::{
    command::cycle,
    party::{Party, Player, character},
    store::codec,
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pace {
    Slow,
    Normal,
    Fast,
    Instant,
}

impl Pace {
    pub fn name(self) -> &'static str {
        ["slow", "normal", "fast", "instant"][self as usize]
    }

    pub fn wait(self) -> Duration {
        Duration::from_millis([2500, 1400, 600, 0][self as usize])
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
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    /// All six, in play or not. A name is what its person typed, and is kept while a bot has the seat.
    pub seats: [Player; Seat::MAX],
    #[serde(with = "codec::rules")]
    pub rules: Rules,
    pub pace: Pace,
    pub bell: bool,
}

impl Default for Setup {
    fn default() -> Setup {
        let seats = std::array::from_fn(|index| Player {
            name: String::new(),
            bot: (index > 0).then_some(Level::Memory),
        });
        Setup { seats, rules: Rules::CLASSIC, pace: Pace::Normal, bell: false }
    }
}

pub fn preset_of(rules: Rules) -> Option<Preset> {
    Preset::ALL.iter().copied().find(|preset| preset.rules(rules.players) == rules)
}

/// A rule's label, and its current choice in words.
pub fn describe(rules: Rules, rule: Rule) -> (&'static str, String) {
    let value = rules.get(rule);
    let (label, choices): (_, &[&str]) = match rule {
        Rule::Players => ("Players", &[]),
        Rule::HandSize => ("Cards dealt", &[]),
        Rule::BookSize => ("A book is", &["", "", "a pair", "", "four of a rank"]),
        Rule::AgainAfterHit => ("Again on a hit", &["no", "yes"]),
        Rule::AgainAfterLuckyDraw => ("Again on a lucky draw", &["no", "yes"]),
        Rule::AgainAfterBook => ("Again on a book", &["no", "yes"]),
        Rule::PassTo => ("The turn passes to", &["the left", "whoever said \"Go fish\""]),
        Rule::EmptyHand => ("An empty hand", &["draws one", "ends the game"]),
        _ => (
            "The game ends when",
            &["the leader cannot be caught", "all books are made", "the pool is empty"],
        ),
    };
    (label, choices.get(usize::from(value)).map_or(value.to_string(), |&choice| choice.to_owned()))
}

impl Setup {
    pub fn rows(&self) -> Vec<Row> {
        let mut rows = vec![Row::Start, Row::Rule(Rule::Players)];
        rows.extend(self.rules.seats().map(Row::Seat));
        rows.push(Row::Preset);
        rows.extend(Rule::ALL[1..].iter().copied().map(Row::Rule));
        rows.extend([Row::Pace, Row::Bell]);
        rows
    }

    pub fn change(&mut self, row: Row, step: isize) {
        let preset = preset_of(self.rules);
        match row {
            _ if step == 0 => {}
            Row::Start => {}
            Row::Seat(seat) => {
                let bot = &mut self.seats[seat.index()].bot;
                *bot = cycle(
                    [None].into_iter().chain(Level::ALL.iter().copied().map(Some)),
                    *bot,
                    step,
                );
            }
            Row::Preset => {
                let chosen = cycle(Preset::ALL.iter().copied().map(Some), preset, step);
                self.rules = chosen.map_or(self.rules, |preset| preset.rules(self.rules.players));
            }
            Row::Rule(rule) => {
                let changed = cycle(
                    (0..=u8::MAX).filter_map(|value| self.rules.with(rule, value)),
                    self.rules,
                    step,
                );
                // A preset deals fewer cards to more players.
                self.rules = preset
                    .filter(|_| rule == Rule::Players)
                    .map_or(changed, |preset| preset.rules(changed.players));
            }
            Row::Pace => {
                self.pace =
                    cycle([Pace::Slow, Pace::Normal, Pace::Fast, Pace::Instant], self.pace, step)
            }
            Row::Bell => self.bell = !self.bell,
        }
    }

    /// The typed name on this row, if a person sits there.
    pub fn name_on(&mut self, row: Row) -> Option<&mut String> {
        let Row::Seat(seat) = row else { return None };
        let Player { name, bot } = &mut self.seats[seat.index()];
        bot.is_none().then_some(name)
    }

    pub fn player(&self, seat: Seat) -> Player {
        let Player { name, bot } = &self.seats[seat.index()];
        let name = bot.map_or_else(
            || name::or_default(name, seat.index()),
            |level| character(level).0[seat.index()].to_owned(),
        );
        Player { name, bot: *bot }
    }

    /// Why no game can start, if none can.
    pub fn problem(&self) -> Option<String> {
        let names: Vec<_> =
            self.rules.seats().map(|seat| self.player(seat).name.to_lowercase()).collect();
        let twin = (1..names.len()).find(|&index| names[..index].contains(&names[index]));
        let twin =
            twin.map(|index| format!("seat {} has the same name as an earlier one", index + 1));
        self.rules.check().err().map(|error| error.to_string()).or(twin)
    }

    pub fn deal(&self, id: u32, rng: &mut SeededRng) -> Option<Party> {
        let record = RecordedGame::deal(self.rules, Deck::shuffled(rng))
            .ok()
            .filter(|_| self.problem().is_none())?;
        let players = self.rules.seats().map(|seat| self.player(seat)).collect();
        Some(Party { id, bot_seed: rng.next_u32(), players, hints: Vec::new(), record })
    }
}
