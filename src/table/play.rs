use super::{Hint, HintTaken, Player, SeatingError, milestone::Milestones};
use crate::{Advisers, Ask, AskError, Event, Level, RecordedGame, Rules, Seat};

/// One game, and who is playing it.
///
/// It holds every hidden card, so hand a screen or a socket only its [`picture`](Self::picture) and its
/// [`scenes`](Self::scenes).
#[derive(Clone, Debug)]
pub struct Table {
    players: Vec<Player>,
    bot_seed: u32,
    pub(super) record: RecordedGame,
    pub(super) advisers: Advisers,
    pub(super) milestones: Milestones,
    pub(super) hints_taken: Vec<HintTaken>,
    /// The one that the mover has paid for this turn.
    pub(super) hint: Option<Hint>,
    /// The number of each scene's first event: the deal's, and then each ask's.
    pub(super) scene_starts: Vec<usize>,
    events_followed: usize,
}

/// Why a move is refused. It changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// Another seat is to move.
    #[error("it is not your turn")]
    OutOfTurn,
    /// The rules forbid it.
    #[error(transparent)]
    Illegal(#[from] AskError),
}

impl Table {
    /// A table from what was stored of one: its [`players`](Self::players), [`record`](Self::record),
    /// [`bot_seed`](Self::bot_seed) and [`hints_taken`](Self::hints_taken). It goes on as that one would.
    ///
    /// # Errors
    /// If the players are more or fewer than the game's seats.
    pub fn resume(
        players: Vec<Player>,
        record: RecordedGame,
        bot_seed: u32,
        hints_taken: Vec<HintTaken>,
    ) -> Result<Table, SeatingError> {
        if players.len() != usize::from(record.game().rules().players) {
            return Err(SeatingError::PlayerCount);
        }
        let mut table = Table {
            players,
            bot_seed,
            milestones: Milestones::new(*record.game().rules()),
            record,
            advisers: Advisers::default(),
            hints_taken,
            hint: None,
            scene_starts: vec![0],
            events_followed: 0,
        };
        table.follow_events();
        table.restore_hint();
        Ok(table)
    }

    /// The players, by seat.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The game, for storing. It holds the hidden cards.
    pub fn record(&self) -> &RecordedGame {
        &self.record
    }

    /// What decides the bots' random choices.
    pub fn bot_seed(&self) -> u32 {
        self.bot_seed
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        *self.record.game().rules()
    }

    /// The seats in which people sit.
    pub fn people(&self) -> impl Iterator<Item = Seat> + Clone {
        self.rules().seats().filter(|&seat| self.player(seat).bot.is_none())
    }

    /// Whose turn it is, or `None` once the game is over.
    pub fn turn(&self) -> Option<Seat> {
        self.record.game().turn()
    }

    /// Whether the game is over.
    pub fn is_over(&self) -> bool {
        self.turn().is_none()
    }

    /// How many asks have been made, which is the number of the latest scene.
    pub fn asks_made(&self) -> usize {
        self.record.asks().len()
    }

    /// Plays `seat`'s ask.
    ///
    /// # Errors
    /// If it is not that seat's turn, or the rules forbid the ask.
    pub fn ask(&mut self, seat: Seat, ask: Ask) -> Result<(), MoveError> {
        self.check_turn(seat)?;
        self.record.ask(ask)?;
        self.hint = None;
        self.follow_events();
        Ok(())
    }

    /// The mover's level, if a bot is to move.
    pub fn bot_to_move(&self) -> Option<Level> {
        self.player(self.turn()?).bot
    }

    /// Plays one ask if a bot is to move, and says whether one was.
    pub fn move_bot(&mut self) -> bool {
        self.bot_to_move().is_some_and(|level| self.stand_in(level))
    }

    /// Lets a bot of this level make one ask for the mover, and says whether there was a mover.
    pub fn stand_in(&mut self, level: Level) -> bool {
        let ask = self.advisers.suggest(level, &self.record, self.bot_seed.into());
        self.turn().zip(ask).is_some_and(|(mover, ask)| self.ask(mover, ask).is_ok())
    }

    pub(super) fn player(&self, seat: Seat) -> &Player {
        &self.players[seat.index()]
    }

    pub(super) fn check_turn(&self, seat: Seat) -> Result<(), MoveError> {
        match self.turn() {
            None => Err(AskError::GameOver.into()),
            Some(mover) if mover == seat => Ok(()),
            Some(_) => Err(MoveError::OutOfTurn),
        }
    }

    fn follow_events(&mut self) {
        for (number, event) in self.record.events().iter().enumerate().skip(self.events_followed) {
            let event = event.seen_by_all();
            if matches!(event, Event::Hit { .. } | Event::Missed { .. }) {
                self.scene_starts.push(number);
            }
            self.milestones.observe(event, self.scene_starts.len() - 1);
        }
        self.events_followed = self.record.events().len();
    }
}
