use std::sync::{Mutex, MutexGuard, PoisonError};

use gofish::{
    Advisers, Ask, AskError, Card, Deck, Ledger, RecordedGame, Sampler, Seat, seeded_rng,
};
use numpy::PyArray1;
use pyo3::{
    prelude::*,
    types::{PyDict, PyType},
};

use crate::{
    arguments::{self, IllegalAsk, ask_to_python, parsed, value_error},
    event::Event,
    observation,
    playouts::{self, Count},
    review,
    rules::{self, Rules},
    view::{self, Memory, View},
};

/// A game with every hidden card; give a bot a `view`. A `seat` is by default the mover's.
///
/// `deck` stacks cards on top of the shuffle. Seat 0 is dealt its whole hand first.
#[pyclass(module = "gofish", frozen)]
pub struct Game(Mutex<State>);

#[derive(Clone)]
struct State {
    record: RecordedGame,
    advisers: Advisers,
    /// What everyone has seen, kept up so that an observation replays nothing.
    ledger: Ledger,
}

impl From<RecordedGame> for Game {
    fn from(record: RecordedGame) -> Game {
        let mut ledger = Ledger::default();
        for event in record.events() {
            ledger.observe(event.seen_by_all());
        }
        Game(Mutex::new(State { record, advisers: Advisers::default(), ledger }))
    }
}

impl State {
    /// By default the mover's.
    fn seat(&self, number: Option<i64>) -> PyResult<Seat> {
        let game = self.record.game();
        match number {
            Some(number) => arguments::seat(game.rules(), number),
            None => game.turn().ok_or_else(|| value_error("the game is over, so name a seat")),
        }
    }

    fn play(&mut self, ask: Ask) -> PyResult<()> {
        let refusal = |problem: AskError| {
            IllegalAsk::new_err(format!("({}, '{}'): {problem}", ask.target.index(), ask.rank))
        };
        for event in self.record.ask(ask).map_err(refusal)? {
            self.ledger.observe(event.seen_by_all());
        }
        Ok(())
    }
}

impl Game {
    /// No Python code may run while it is held, since another thread could then want it.
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A copy, so that other threads may use the game meanwhile.
    fn position(&self) -> gofish::Game {
        *self.state().record.game()
    }

    fn position_for(&self, seat: Option<i64>) -> PyResult<(gofish::Game, Seat, Ledger)> {
        let state = self.state();
        Ok((*state.record.game(), state.seat(seat)?, state.ledger))
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (rules = None, *, seed = None, deck = None))]
    fn new(
        py: Python<'_>,
        rules: Option<&Bound<'_, PyAny>>,
        seed: Option<&Bound<'_, PyAny>>,
        deck: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Game> {
        let names =
            deck.map_or(Ok(Vec::new()), |deck| arguments::items(deck, Card::COUNT, "cards"))?;
        let top =
            names.iter().map(|name| parsed(name.extract()?)).collect::<PyResult<Vec<Card>>>()?;
        let deck = Deck::stacked(&top, &mut seeded_rng(arguments::seed(py, seed)?));
        let record = RecordedGame::deal(rules::from_argument(rules)?, deck.map_err(value_error)?);
        Ok(record.map_err(value_error)?.into())
    }

    /// The rules in force.
    #[getter]
    fn rules(&self) -> Rules {
        Rules(*self.position().rules())
    }

    /// The seat that is to move, or None at the end.
    #[getter]
    fn turn(&self) -> Option<usize> {
        self.state().record.game().turn().map(Seat::index)
    }

    /// Whether it has ended.
    #[getter]
    fn is_over(&self) -> bool {
        self.turn().is_none()
    }

    /// The seats that share the win; none before the end.
    #[getter]
    fn winners(&self) -> Vec<usize> {
        self.position().winners().map(Seat::index).collect()
    }

    /// By seat. They are 0 until the end, and sum to 0; a sole winner gets 1.
    #[getter]
    fn rewards(&self) -> Vec<f32> {
        let game = &self.position();
        let reward =
            |seat| observation::reward(game.rules(), observation::share_of_the_win(game, seat));
        game.rules()
            .seats()
            .map(|seat| if game.turn().is_none() { reward(seat) } else { 0.0 })
            .collect()
    }

    /// The mover's.
    #[getter]
    fn legal_asks(&self, py: Python<'_>) -> PyResult<Vec<Py<PyAny>>> {
        let game = self.position();
        let legal = game.view(game.turn().unwrap_or(Seat::FIRST)).legal_asks();
        legal.map(|ask| ask_to_python(py, ask)).collect()
    }

    /// Plays the mover's ask, given as one tuple or as a target and a rank, or raises `IllegalAsk`.
    #[pyo3(signature = (*ask))]
    fn ask(&self, ask: &Bound<'_, pyo3::types::PyTuple>) -> PyResult<()> {
        let whole = if ask.len() == 1 { ask.get_item(0)? } else { ask.clone().into_any() };
        let ask = arguments::ask(&whole)?;
        self.state().play(ask)
    }

    /// Plays the ask that an environment's action stands for.
    fn step(&self, action: i64) -> PyResult<()> {
        let mut state = self.state();
        let game = state.record.game();
        let ask = observation::ask_of(game.view(game.turn().unwrap_or(Seat::FIRST)), action);
        let ask = ask.ok_or_else(|| observation::out_of_range(game.rules(), action))?;
        state.play(ask)
    }

    /// What a built-in bot would ask in the mover's place. It does not play it.
    #[pyo3(signature = (bot, seed = None))]
    fn bot_ask(
        &self,
        py: Python<'_>,
        bot: &str,
        seed: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Py<PyAny>> {
        let (level, seed) = (parsed(bot)?, arguments::seed(py, seed)?);
        let ask = {
            let State { record, advisers, .. } = &mut *self.state();
            advisers.suggest(level, record, seed)
        };
        ask_to_python(py, ask.ok_or_else(|| value_error(AskError::GameOver))?)
    }

    /// All that the seat knows now.
    #[pyo3(signature = (seat = None))]
    fn view(&self, seat: Option<i64>) -> PyResult<View> {
        let state = self.state();
        let memory = Memory::in_game(&state.record, state.seat(seat)?);
        Ok(View::new(memory, state.record.asks().len() as u32))
    }

    /// All that has happened, as the seat saw it.
    #[pyo3(signature = (seat = None))]
    fn events(&self, seat: Option<i64>) -> PyResult<Vec<Event>> {
        let state = self.state();
        Ok(state.record.events_seen_by(state.seat(seat)?).map(Event).collect())
    }

    /// As `View.sample`, for that seat.
    #[pyo3(signature = (seat = None, seed = None, *, by_belief = false))]
    fn sample(
        &self,
        py: Python<'_>,
        seat: Option<i64>,
        seed: Option<&Bound<'_, PyAny>>,
        by_belief: bool,
    ) -> PyResult<Game> {
        let seed = arguments::seed(py, seed)?;
        let state = self.state();
        Ok(view::sample(&Sampler::of(&state.record, state.seat(seat)?), seed, by_belief))
    }

    /// All 52 cards, in the order in which they are dealt and drawn. `Game(rules, deck=game.deck)` has the same deal.
    #[getter]
    fn deck(&self) -> Vec<String> {
        self.state().record.game().deck().cards().iter().map(Card::to_string).collect()
    }

    /// As `View.playouts`, but with every hidden card where it really is.
    #[pyo3(signature = (games = Count(1000), seed = None, *, bot = "random"))]
    #[pyo3(text_signature = "($self, games=1000, seed=None, *, bot='random')")]
    fn playouts<'py>(
        &self,
        py: Python<'py>,
        games: Count,
        seed: Option<&Bound<'_, PyAny>>,
        bot: &str,
    ) -> PyResult<Bound<'py, PyDict>> {
        let seed = arguments::seed(py, seed)?;
        let (level, record) = (parsed(bot)?, self.state().record.clone());
        playouts::shares(py, || gofish::sim::playouts_by(level, &record, games.0, seed))
    }

    /// A `ReviewStep` for each ask so far. The asks of `seat` have advice; by default, everyone's.
    #[pyo3(signature = (seat = None))]
    fn review<'py>(&self, py: Python<'py>, seat: Option<i64>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let record = self.state().record.clone();
        let judged =
            seat.map(|number| arguments::seat(record.game().rules(), number)).transpose()?;
        review::steps(py, &record, judged)
    }

    /// An `AskCost` for each ask of `seat` so far; by default, for everyone's. `gofish review` shows the same
    /// costs times 100, and counts the asks from 1.
    #[pyo3(signature = (seat = None, playouts = None))]
    fn ask_costs<'py>(
        &self,
        py: Python<'py>,
        seat: Option<i64>,
        playouts: Option<playouts::Count>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let record = self.state().record.clone();
        let judged =
            seat.map(|number| arguments::seat(record.game().rules(), number)).transpose()?;
        review::costs(py, &record, judged, playouts)
    }

    /// As `View.observation`, for that seat.
    #[pyo3(signature = (seat = None))]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        seat: Option<i64>,
    ) -> PyResult<Bound<'py, PyArray1<f32>>> {
        let (game, seat, ledger) = self.position_for(seat)?;
        Ok(observation::array(py, game.view(seat), &ledger))
    }

    /// As `View.action_mask`, for that seat.
    #[pyo3(signature = (seat = None))]
    fn action_mask<'py>(
        &self,
        py: Python<'py>,
        seat: Option<i64>,
    ) -> PyResult<Bound<'py, PyArray1<i8>>> {
        let (game, seat, _) = self.position_for(seat)?;
        Ok(observation::mask_array(py, game.view(seat)))
    }

    /// A game that goes on by itself from here.
    fn copy(&self) -> Game {
        Game(Mutex::new(self.state().clone()))
    }

    fn __copy__(&self) -> Game {
        self.copy()
    }

    /// The saved-game format, which C, Rust and `gofish review` read too.
    fn to_bytes(&self) -> Vec<u8> {
        self.state().record.to_bytes()
    }

    /// The game that `to_bytes` or `gofish sim --keep` saved.
    #[classmethod]
    fn from_bytes(_class: &Bound<'_, PyType>, data: &[u8]) -> PyResult<Game> {
        Ok(RecordedGame::from_bytes(data).map_err(value_error)?.into())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (Vec<u8>,))> {
        Ok((this.get_type().getattr("from_bytes")?, (this.get().to_bytes(),)))
    }

    fn __eq__(&self, other: &Game) -> bool {
        self.to_bytes() == other.to_bytes()
    }

    fn __repr__(&self) -> String {
        let state = self.turn().map_or("over".to_owned(), |seat| format!("seat {seat} to move"));
        format!("<Game after {} asks, {state}>", self.state().record.asks().len())
    }
}
