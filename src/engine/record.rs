use super::{Ask, AskError, Deck, Event, Game, Rules, RulesError, Seat, TableEvent};

/// A [`Game`] that keeps its history, so that it can be saved and a player can catch up on it.
///
/// ```
/// use gofish::{Deck, Preset, RecordedGame, Seat, seeded_rng};
///
/// let mut game = RecordedGame::deal(Preset::Pagat.rules(3), Deck::shuffled(&mut seeded_rng(1)))?;
/// let ask = game.game().view(Seat::FIRST).legal_asks().next().expect("the first seat starts");
/// game.ask(ask)?;
/// assert_eq!(RecordedGame::from_bytes(&game.to_bytes())?, game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordedGame {
    game: Game,
    asks: Vec<Ask>,
    events: Vec<TableEvent>,
}

impl RecordedGame {
    /// As [`Game::deal`].
    pub fn deal(rules: Rules, deck: Deck) -> Result<RecordedGame, RulesError> {
        // Room for a typical game.
        let (asks, mut events) = (Vec::with_capacity(80), Vec::with_capacity(256));
        let game = Game::deal(rules, deck, |event| events.push(event))?;
        Ok(RecordedGame { game, asks, events })
    }

    /// As [`Game::ask`]. It gives the events that the ask caused.
    pub fn ask(&mut self, ask: Ask) -> Result<&[TableEvent], AskError> {
        let before = self.events.len();
        self.ask_inline(ask)?;
        Ok(&self.events[before..])
    }

    /// For a caller that does little else.
    #[inline(always)]
    pub(crate) fn ask_inline(&mut self, ask: Ask) -> Result<(), AskError> {
        // With the rules a constant, `cargo bench` plays a tenth more games through the C API.
        match *self.game.rules() {
            Rules::CLASSIC => self.ask_under(&Rules::CLASSIC, ask),
            rules => self.ask_under(&rules, ask),
        }
    }

    #[inline(always)]
    fn ask_under(&mut self, rules: &Rules, ask: Ask) -> Result<(), AskError> {
        self.game.ask_under(
            rules,
            ask,
            #[inline(always)]
            |event| self.events.push(event),
        )?;
        self.asks.push(ask);
        Ok(())
    }

    /// The game as it stands.
    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// Every ask so far.
    pub fn asks(&self) -> &[Ask] {
        &self.asks
    }

    /// Every event so far, from the deal onward.
    pub fn events(&self) -> &[TableEvent] {
        &self.events
    }

    /// Every event so far, as `seat` saw it.
    pub fn events_seen_by(&self, seat: Seat) -> impl ExactSizeIterator<Item = Event> + Clone {
        self.events.iter().map(move |event| event.seen_by(seat))
    }
}
