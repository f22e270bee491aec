//! One game of an environment: an agent, and an opponent in each other seat.

use gofish::{
    Ask, AskError, Bot, Deck, Game, Ledger, Level, Random, RecordedGame, Rules, Seat, SeededRng,
    Strategy, TableEvent,
    arena::secret_rng,
    rand::{Rng, RngExt},
};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    arguments::{self, IllegalAsk, value_error},
    observation,
    view::{Memory, View},
};

/// Under some rules a game may end before the agent's first turn. It is then dealt again, this often.
const MOST_DEALS: usize = 10_000;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Setup {
    pub rules: Rules,
    /// `None` for a function, which each call is given.
    pub opponent: Option<Level>,
    /// `None` for one at random in each game.
    pub seat: Option<Seat>,
    /// The agent plays every seat, and there is no opponent.
    #[serde(default)]
    pub is_self_play: bool,
}

/// The opponent, if it is no built-in bot.
pub type Function<'a> = Option<&'a Py<PyAny>>;

#[derive(Clone)]
pub struct Table {
    game: Game,
    /// Empty against `random` and against a function, which need to hear nothing.
    listeners: Vec<(Seat, Bot)>,
    asks: Vec<Ask>,
    /// In self-play, whoever is to move, or moved last.
    agent: Seat,
    is_self_play: bool,
    pub ledger: Ledger,
    pub rng: SeededRng,
    /// The last step ended the game, so the next one deals.
    pub has_ended: bool,
}

/// A table as it is pickled. The bots get their memory back from the game.
#[derive(Serialize, Deserialize)]
pub struct StoredTable {
    saved_game: Vec<u8>,
    agent: Seat,
    rng: SeededRng,
    has_ended: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Outcome {
    pub reward: f32,
    pub was_illegal: bool,
}

#[inline(always)]
fn tell(ledger: &mut Ledger, listeners: &mut [(Seat, Bot)], event: TableEvent) {
    ledger.observe(event.seen_by_all());
    if !listeners.is_empty() {
        tell_the_bots(listeners, event);
    }
}

#[inline(never)]
fn tell_the_bots(listeners: &mut [(Seat, Bot)], event: TableEvent) {
    for (seat, bot) in listeners {
        bot.observe(event.seen_by(*seat));
    }
}

impl Table {
    fn new(
        Setup { rules, opponent, is_self_play, .. }: Setup,
        agent: Seat,
        deck: Deck,
        rng: SeededRng,
    ) -> PyResult<Table> {
        let mut listeners = Vec::new();
        if let Some(level) = opponent.filter(|&level| level != Level::Random) {
            let others = rules.seats().filter(|&seat| seat != agent);
            listeners.extend(others.map(|seat| (seat, Bot::new(level, rules, seat))));
        }
        let mut ledger = Ledger::default();
        let game = Game::deal(
            rules,
            deck,
            #[inline(always)]
            |event| tell(&mut ledger, &mut listeners, event),
        );
        let (game, asks) = (game.map_err(value_error)?, Vec::with_capacity(80));
        Ok(Table { game, listeners, asks, agent, is_self_play, ledger, rng, has_ended: false })
    }

    pub fn deal(setup: Setup, mut rng: SeededRng, function: Function<'_>) -> PyResult<Table> {
        let rules = setup.rules;
        for _ in 0..MOST_DEALS {
            let at_random = || rules.seats().nth(rng.random_range(0..rules.players).into());
            let agent = setup.seat.or_else(at_random).unwrap_or(Seat::FIRST);
            let deck = Deck::shuffled(&mut rng);
            let mut table = Table::new(setup, agent, deck, rng)?;
            table.play(None, function)?;
            if !table.has_ended {
                return Ok(table);
            }
            rng = table.rng;
        }
        Err(value_error("under these rules the game ends before the agent's first turn"))
    }

    pub fn view(&self) -> gofish::View<'_> {
        self.game.view(self.agent)
    }

    /// Each seat's reward for the last step. An illegal action costs only the seat that took it.
    pub fn write_the_rewards(&self, by_seat: &mut [f32]) {
        if self.has_ended && self.game.turn().is_some() {
            by_seat[self.agent.index()] = -1.0;
        } else if self.has_ended {
            let rules = self.game.rules();
            for (reward, seat) in by_seat.iter_mut().zip(rules.seats()) {
                *reward =
                    observation::reward(rules, observation::share_of_the_win(&self.game, seat));
            }
        }
    }

    pub fn record(&self) -> PyResult<RecordedGame> {
        let game = &self.game;
        let mut record = RecordedGame::deal(*game.rules(), *game.deck()).map_err(value_error)?;
        self.asks.iter().try_for_each(|&ask| record.ask(ask).map(drop)).map_err(value_error)?;
        Ok(record)
    }

    pub fn store(&self) -> PyResult<StoredTable> {
        let (saved_game, rng) = (self.record()?.to_bytes(), self.rng.clone());
        Ok(StoredTable { saved_game, agent: self.agent, rng, has_ended: self.has_ended })
    }

    pub fn restore(setup: Setup, stored: StoredTable) -> PyResult<Table> {
        let record = RecordedGame::from_bytes(&stored.saved_game).map_err(value_error)?;
        let agent = arguments::seat(&setup.rules, stored.agent.index() as i64)?;
        let mut table = Table::new(setup, agent, *record.game().deck(), stored.rng)?;
        record.asks().iter().try_for_each(|&ask| table.ask(ask)).map_err(value_error)?;
        Ok(Table { has_ended: stored.has_ended, ..table })
    }

    #[inline(always)]
    fn ask(&mut self, ask: Ask) -> Result<(), AskError> {
        self.game.ask(
            ask,
            #[inline(always)]
            |event| tell(&mut self.ledger, &mut self.listeners, event),
        )?;
        self.asks.push(ask);
        Ok(())
    }

    /// The agent's ask, which is legal, and then the others' up to the agent's next.
    fn play(&mut self, mut next: Option<Ask>, function: Function<'_>) -> PyResult<()> {
        loop {
            if let Some(ask) = next {
                self.ask(ask).map_err(|problem| {
                    IllegalAsk::new_err(format!("the opponent's ask: {problem}"))
                })?;
            }
            match self.game.turn() {
                Some(mover) if self.is_self_play => {
                    self.agent = mover;
                    return Ok(());
                }
                Some(mover) if mover != self.agent => {
                    next = Some(self.opponents_ask(mover, function)?)
                }
                turn => {
                    self.has_ended = turn.is_none();
                    return Ok(());
                }
            }
        }
    }

    #[inline(always)]
    fn opponents_ask(&mut self, mover: Seat, function: Function<'_>) -> PyResult<Ask> {
        if let Some(function) = function {
            return self.ask_of_the(function, mover);
        }
        let view = self.game.view(mover);
        let ask = match self.listeners.iter_mut().find(|(seat, _)| *seat == mover) {
            Some((_, bot)) => bot.choose(view, &mut self.rng),
            None => Random.choose(view, &mut self.rng),
        };
        ask.ok_or_else(|| value_error("the opponent has no ask"))
    }

    fn ask_of_the(&mut self, function: &Py<PyAny>, mover: Seat) -> PyResult<Ask> {
        // The same generator shuffles, so the opponent sees none of its numbers.
        let seed = secret_rng(self.rng.next_u64(), [0, 0]).next_u32();
        let view = View::new(Memory::in_game(&self.record()?, mover), seed);
        Python::attach(|py| arguments::ask(&function.bind(py).call1((view,))?))
    }

    pub fn step(&mut self, action: i64, function: Function<'_>) -> PyResult<Outcome> {
        let ask =
            observation::ask_of(self.view(), action).filter(|&ask| self.game.check(ask).is_ok());
        if ask.is_none() {
            self.has_ended = true;
            return Ok(Outcome { reward: -1.0, was_illegal: true });
        }
        self.play(ask, function)?;
        if !self.has_ended {
            return Ok(Outcome::default());
        }
        let share = observation::share_of_the_win(&self.game, self.agent);
        Ok(Outcome { reward: observation::reward(self.view().rules(), share), was_illegal: false })
    }
}
