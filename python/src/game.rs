use gofish::{
    Advisers, Ask, AskError, Card, Deck, RecordedGame, Sampler, Seat, expert::Ledger, seeded_rng,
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
    rules::{self, Rules},
    view::{Memory, View},
};

#[pyclass(module = "gofish")]
#[derive(Clone)]
pub struct Game {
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
        Game { record, advisers: Advisers::default(), ledger }
    }
}

impl Game {
    /// By default the mover's.
    fn seat(&self, number: Option<i64>) -> PyResult<Seat> {
        match number {
            Some(number) => arguments::seat(self.record.game().rules(), number),
            None => self
                .record
                .game()
                .turn()
                .ok_or_else(|| value_error("the game is over, so name a seat")),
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

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (rules = None, *, seed = None, deck = Vec::new()))]
    fn new(
        py: Python<'_>,
        rules: Option<&Bound<'_, PyAny>>,
        seed: Option<&Bound<'_, PyAny>>,
        deck: Vec<String>,
    ) -> PyResult<Game> {
        let top = deck.iter().map(|name| parsed(name)).collect::<PyResult<Vec<Card>>>()?;
        let deck = Deck::stacked(&top, &mut seeded_rng(arguments::seed(py, seed)?));
        let record = RecordedGame::deal(rules::from_argument(rules)?, deck.map_err(value_error)?);
        Ok(record.map_err(value_error)?.into())
    }

    #[getter]
    fn rules(&self) -> Rules {
        Rules(*self.record.game().rules())
    }

    #[getter]
    fn turn(&self) -> Option<usize> {
        self.record.game().turn().map(Seat::index)
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.record.game().turn().is_none()
    }

    #[getter]
    fn winners(&self) -> Vec<usize> {
        self.record.game().winners().map(Seat::index).collect()
    }

    #[getter]
    fn rewards(&self) -> Vec<f32> {
        let game = self.record.game();
        let reward =
            |seat| observation::reward(game.rules(), observation::share_of_the_win(game, seat));
        game.rules().seats().map(|seat| if self.is_over() { reward(seat) } else { 0.0 }).collect()
    }

    #[getter]
    fn legal_asks(&self, py: Python<'_>) -> PyResult<Vec<Py<PyAny>>> {
        let game = self.record.game();
        let legal = game.view(game.turn().unwrap_or(Seat::FIRST)).legal_asks();
        legal.map(|ask| ask_to_python(py, ask)).collect()
    }

    #[pyo3(signature = (*ask))]
    fn ask(&mut self, ask: &Bound<'_, pyo3::types::PyTuple>) -> PyResult<()> {
        let whole = if ask.len() == 1 { ask.get_item(0)? } else { ask.clone().into_any() };
        self.play(arguments::ask(&whole)?)
    }

    fn step(&mut self, action: i64) -> PyResult<()> {
        let game = self.record.game();
        let ask = observation::ask_of(game.view(game.turn().unwrap_or(Seat::FIRST)), action);
        self.play(ask.ok_or_else(|| observation::out_of_range(game.rules(), action))?)
    }

    #[pyo3(signature = (bot, seed = None))]
    fn bot_ask(
        &mut self,
        py: Python<'_>,
        bot: &str,
        seed: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Py<PyAny>> {
        let ask = self.advisers.suggest(parsed(bot)?, &self.record, arguments::seed(py, seed)?);
        ask_to_python(py, ask.ok_or_else(|| value_error(AskError::GameOver))?)
    }

    #[pyo3(signature = (seat = None))]
    fn view(&self, seat: Option<i64>) -> PyResult<View> {
        let seat = self.seat(seat)?;
        let memory =
            Memory::of(*self.record.game().rules(), seat, self.record.events_seen_by(seat));
        Ok(View::new(memory, self.record.asks().len() as u32))
    }

    #[pyo3(signature = (seat = None))]
    fn events(&self, seat: Option<i64>) -> PyResult<Vec<Event>> {
        Ok(self.record.events_seen_by(self.seat(seat)?).map(Event).collect())
    }

    #[pyo3(signature = (seat = None, seed = None))]
    fn sample(
        &self,
        py: Python<'_>,
        seat: Option<i64>,
        seed: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Game> {
        let rng = &mut seeded_rng(arguments::seed(py, seed)?);
        Ok(Sampler::of(&self.record, self.seat(seat)?).sample(rng).into())
    }

    #[pyo3(signature = (games = Count(1000), seed = None), text_signature = "($self, games=1000, seed=None)")]
    fn playouts<'py>(
        this: &Bound<'py, Self>,
        games: Count,
        seed: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Bound<'py, PyDict>> {
        // A copy, so that other threads may use the game meanwhile.
        let (game, seed) = (*this.try_borrow()?.record.game(), arguments::seed(this.py(), seed)?);
        playouts::shares(this.py(), || gofish::sim::playouts(&game, games.0, seed))
    }

    #[pyo3(signature = (seat = None))]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        seat: Option<i64>,
    ) -> PyResult<Bound<'py, PyArray1<f32>>> {
        Ok(observation::array(py, self.record.game().view(self.seat(seat)?), &self.ledger))
    }

    #[pyo3(signature = (seat = None))]
    fn action_mask<'py>(
        &self,
        py: Python<'py>,
        seat: Option<i64>,
    ) -> PyResult<Bound<'py, PyArray1<i8>>> {
        Ok(observation::mask_array(py, self.record.game().view(self.seat(seat)?)))
    }

    fn copy(&self) -> Game {
        self.clone()
    }

    fn __copy__(&self) -> Game {
        self.clone()
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.record.to_bytes()
    }

    #[classmethod]
    fn from_bytes(_class: &Bound<'_, PyType>, data: &[u8]) -> PyResult<Game> {
        Ok(RecordedGame::from_bytes(data).map_err(value_error)?.into())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (Vec<u8>,))> {
        Ok((this.get_type().getattr("from_bytes")?, (this.try_borrow()?.to_bytes(),)))
    }

    fn __eq__(&self, other: &Game) -> bool {
        self.record == other.record
    }

    fn __repr__(&self) -> String {
        let state = self.turn().map_or("over".to_owned(), |seat| format!("seat {seat} to move"));
        format!("<Game after {} asks, {state}>", self.record.asks().len())
    }
}
