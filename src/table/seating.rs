use rand::Rng;

use super::{Character, Table, name};
use crate::{Deck, Level, Preset, RecordedGame, Rule, Rules, RulesError, Seat};

/// A person or a bot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    /// What they are called.
    pub name: String,
    /// `None` for a person.
    pub bot: Option<Level>,
}

/// Who will sit where, and by which rules. The default is one person against a bot with a memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seating {
    /// All six, in play or not. A name is what its person typed, and is kept while a bot has the seat.
    pub seats: [Player; Seat::MAX],
    /// They say how many of the seats are in play.
    pub rules: Rules,
}

/// Why a game cannot start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SeatingError {
    /// The rules cannot be played.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// This seat's name differs from an earlier one's in case at most.
    #[error("seat {} has the same name as an earlier one", .0.index() + 1)]
    SameName(Seat),
    /// The players are more or fewer than the rules say.
    #[error("the players do not fill the seats")]
    PlayerCount,
}

impl Default for Seating {
    fn default() -> Seating {
        let seats = std::array::from_fn(|index| Player {
            name: String::new(),
            bot: (index > 0).then_some(Level::Memory),
        });
        Seating { seats, rules: Rules::CLASSIC }
    }
}

impl Seating {
    /// Who would play in this seat, under the name that they would have.
    pub fn player(&self, seat: Seat) -> Player {
        let Player { name: typed, bot } = &self.seats[seat.index()];
        let name = match *bot {
            Some(level) => Character::of(level).names[seat.index()].to_owned(),
            None => name::or_default(typed, seat.index()),
        };
        Player { name, bot: *bot }
    }

    /// Takes a preset's rules, for the same number of players.
    pub fn set_preset(&mut self, preset: Preset) {
        self.rules = preset.rules(self.rules.players);
    }

    /// Changes one rule, and says whether `value` is among its choices. A preset stays that preset for
    /// another number of players, and may then deal fewer cards.
    pub fn set_rule(&mut self, rule: Rule, value: u8) -> bool {
        let Some(changed) = self.rules.with(rule, value) else { return false };
        self.rules = match Preset::of(self.rules) {
            Some(preset) if rule == Rule::Players => preset.rules(changed.players),
            Some(_) | None => changed,
        };
        true
    }

    /// Chooses the game for a young child: pairs, against bots that forget.
    pub fn suit_a_young_child(&mut self) {
        self.set_preset(Preset::Pairs);
        for level in self.seats.iter_mut().filter_map(|player| player.bot.as_mut()) {
            *level = Level::Forgetful.min(*level);
        }
    }

    /// Whether a game can start.
    ///
    /// # Errors
    /// If the rules cannot be played, or two players have one name.
    pub fn check(&self) -> Result<(), SeatingError> {
        self.rules.check()?;
        let mut earlier = Vec::new();
        for seat in self.rules.seats() {
            let name = self.player(seat).name;
            if earlier.iter().any(|other: &String| name::is_same(other, &name)) {
                return Err(SeatingError::SameName(seat));
            }
            earlier.push(name);
        }
        Ok(())
    }

    /// Shuffles and deals.
    ///
    /// # Errors
    /// As [`check`](Self::check).
    pub fn deal<R: Rng + ?Sized>(&self, rng: &mut R) -> Result<Table, SeatingError> {
        self.check()?;
        let record = RecordedGame::deal(self.rules, Deck::shuffled(rng))?;
        let players = self.rules.seats().map(|seat| self.player(seat)).collect();
        Table::resume(players, record, rng.next_u32(), Vec::new())
    }
}
