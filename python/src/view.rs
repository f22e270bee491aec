use std::sync::OnceLock;

use gofish::{
    Belief, Bot, Knowledge, Ledger, Level, Rank, RecordedGame, Sampler, Seat, Strategy,
    arena::secret_rng, rand::Rng, seeded_rng,
};
use numpy::PyArray1;
use pyo3::{
    prelude::*,
    types::{PyDict, PyType},
};

use crate::{
    arguments::{self, ask_to_python, cards_to_python, parsed, value_error},
    event::Event,
    game::Game,
    observation,
    playouts::{self, Count},
    rules::Rules,
};

/// A seat's events and what follows from them. It holds no game, so no path leads to a hidden card.
#[derive(Clone)]
pub struct Memory {
    knowledge: Knowledge,
    ledger: Ledger,
    events: Vec<gofish::Event>,
}

impl Memory {
    pub fn new(rules: gofish::Rules, seat: Seat) -> Memory {
        Memory {
            knowledge: Knowledge::new(rules, seat),
            ledger: Ledger::default(),
            events: Vec::new(),
        }
    }

    pub fn of(
        rules: gofish::Rules,
        seat: Seat,
        events: impl Iterator<Item = gofish::Event>,
    ) -> Memory {
        let mut memory = Memory::new(rules, seat);
        for event in events {
            memory.observe(event);
        }
        memory
    }

    pub fn in_game(record: &RecordedGame, seat: Seat) -> Memory {
        Memory::of(*record.game().rules(), seat, record.events_seen_by(seat))
    }

    pub fn observe(&mut self, event: gofish::Event) {
        self.knowledge.observe(event);
        self.ledger.observe(event);
        self.events.push(event);
    }
}

pub fn sample(sampler: &Sampler, seed: u64, by_belief: bool) -> Game {
    let rng = &mut seeded_rng(seed);
    if by_belief { sampler.sample_by_belief(rng) } else { sampler.sample(rng) }.into()
}

/// All that one seat knows at one moment. Nothing in it depends on a hidden card.
#[pyclass(module = "gofish", frozen)]
pub struct View {
    memory: Memory,
    /// For a bot's own random choices, so that an evaluation repeats. In a `Game` of your own it only counts the
    /// asks, so add a seed of your own to it there.
    #[pyo3(get)]
    seed: u32,
    sampler: OnceLock<Sampler>,
}

impl View {
    pub fn new(memory: Memory, seed: u32) -> View {
        View { memory, seed, sampler: OnceLock::new() }
    }

    /// Its seed follows from the one that the player has for the whole game, as a program does.
    pub fn in_a_game(memory: Memory, game_seed: u32) -> View {
        let seed = secret_rng(game_seed.into(), [memory.events.len() as u64, 0]).next_u32();
        View::new(memory, seed)
    }

    pub fn seen(&self) -> gofish::View<'_> {
        self.memory.knowledge.view()
    }

    fn sampler(&self) -> PyResult<&Sampler> {
        if let Some(sampler) = self.sampler.get() {
            return Ok(sampler);
        }
        let sampler = Sampler::new(*self.seen().rules(), self.seen().seat(), &self.memory.events);
        let sampler = sampler.map_err(value_error)?;
        Ok(self.sampler.get_or_init(|| sampler))
    }

    fn by_seat<T>(&self, value: impl Fn(Seat) -> T) -> Vec<T> {
        self.seen().rules().seats().map(value).collect()
    }
}

#[pymethods]
impl View {
    /// The rules in force.
    #[getter]
    fn rules(&self) -> Rules {
        Rules(*self.seen().rules())
    }

    /// Whose view it is, from 0.
    #[getter]
    fn seat(&self) -> usize {
        self.seen().seat().index()
    }

    /// The seat that is to move, or None at the end.
    #[getter]
    fn turn(&self) -> Option<usize> {
        self.seen().turn().map(Seat::index)
    }

    /// Its cards, such as "10H".
    #[getter]
    fn hand(&self) -> Vec<String> {
        cards_to_python(self.seen().hand())
    }

    /// By seat.
    #[getter]
    fn hand_sizes(&self) -> Vec<usize> {
        self.by_seat(|seat| self.seen().hand_size(seat))
    }

    /// By seat, the rank of each book.
    #[getter]
    fn books(&self) -> Vec<Vec<&'static str>> {
        self.by_seat(|seat| {
            let laid = self.seen().books(seat).iter().step_by(self.seen().rules().book.cards());
            laid.map(|card| card.rank().symbol()).collect()
        })
    }

    /// The cards left to draw.
    #[getter]
    fn pool_size(&self) -> usize {
        self.seen().pool_size()
    }

    /// Empty out of turn.
    #[getter]
    fn legal_asks(&self, py: Python<'_>) -> PyResult<Vec<Py<PyAny>>> {
        self.seen().legal_asks().map(|ask| ask_to_python(py, ask)).collect()
    }

    /// All that has happened, as this seat saw it.
    #[getter]
    fn events(&self) -> Vec<Event> {
        self.memory.events.iter().copied().map(Event).collect()
    }

    /// Bytes that name its information set. Under one set of rules, two keys are equal only if the seat has
    /// seen the same events in the same order, the dealt cards included.
    #[getter]
    fn key(&self) -> Vec<u8> {
        let mut key = vec![self.seat() as u8];
        self.memory.events.iter().for_each(|&event| Event(event).add_to_a_key(&mut key));
        key
    }

    /// By seat and rank, the chance that it is held. Exactly 0 or 1 is certain.
    fn belief<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let mut belief = Belief::new(*self.seen().rules(), self.seen().seat());
        for &event in &self.memory.events {
            belief.observe(event);
        }
        let chances = |seat| {
            let by_rank = PyDict::new(py);
            for (rank, chance) in Rank::all().zip(belief.chances(seat)) {
                by_rank.set_item(rank.symbol(), chance)?;
            }
            Ok(by_rank)
        };
        self.seen().rules().seats().map(chances).collect()
    }

    /// A whole game that this seat cannot tell from the real one, ready to be played on.
    ///
    /// Every such game is equally likely. With `by_belief`, one is likelier the better it explains the opponents' asks.
    #[pyo3(signature = (seed = None, *, by_belief = false))]
    fn sample(
        &self,
        py: Python<'_>,
        seed: Option<&Bound<'_, PyAny>>,
        by_belief: bool,
    ) -> PyResult<Game> {
        Ok(sample(self.sampler()?, arguments::seed(py, seed)?, by_belief))
    }

    /// Each legal ask's share of the wins when samples are played out by `bot`: "random" or "memory".
    ///
    /// `samples * games_each` is from 1 to 1,000,000. It must be this seat's turn. With no `seed` each
    /// call differs; give `view.seed` for a bot that repeats.
    #[pyo3(signature = (samples = Count(100), games_each = Count(64), seed = None, *, bot = "random"))]
    #[pyo3(text_signature = "($self, samples=100, games_each=64, seed=None, *, bot='random')")]
    fn playouts<'py>(
        &self,
        py: Python<'py>,
        samples: Count,
        games_each: Count,
        seed: Option<&Bound<'_, PyAny>>,
        bot: &str,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (sampler, seed) = (self.sampler()?, arguments::seed(py, seed)?);
        let level = parsed(bot)?;
        playouts::shares(py, || {
            gofish::sim::sampled_playouts_by(level, sampler, samples.0, games_each.0, seed)
        })
    }

    /// What a built-in bot would ask in this seat.
    fn bot_ask(&self, py: Python<'_>, bot: &str) -> PyResult<Py<PyAny>> {
        let mut bot = Bot::new(parsed::<Level>(bot)?, *self.seen().rules(), self.seen().seat());
        for &event in &self.memory.events {
            bot.observe(event);
        }
        let ask = bot.choose(self.seen(), &mut seeded_rng(self.seed.into()));
        ask_to_python(py, ask.ok_or_else(|| value_error("it is not this seat's turn"))?)
    }

    /// What an environment's agent would see. The package's README gives the layout.
    fn observation<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f32>> {
        observation::array(py, self.seen(), &self.memory.ledger)
    }

    /// 1 for each legal action of an environment, and 0 for the others.
    fn action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i8>> {
        observation::mask_array(py, self.seen())
    }

    /// The ask that an environment's action stands for.
    fn ask_of(&self, py: Python<'_>, action: i64) -> PyResult<Py<PyAny>> {
        let ask = observation::ask_of(self.seen(), action);
        ask_to_python(
            py,
            ask.ok_or_else(|| observation::out_of_range(self.seen().rules(), action))?,
        )
    }

    fn __eq__(&self, other: &View) -> bool {
        self.seen() == other.seen() && self.memory.events == other.memory.events
    }

    fn __repr__(&self) -> String {
        format!("<View of seat {}: {}>", self.seat(), self.hand().join(" "))
    }

    #[classmethod]
    fn _from_json(_class: &Bound<'_, PyType>, json: &str) -> PyResult<View> {
        let (rules, seat, events, seed): (gofish::Rules, Seat, Vec<gofish::Event>, u32) =
            serde_json::from_str(json).map_err(value_error)?;
        rules.check().map_err(value_error)?;
        arguments::seat(&rules, seat.index() as i64)?;
        // Only the events of a real game have a sampler.
        Sampler::new(rules, seat, &events).map_err(value_error)?;
        Ok(View::new(Memory::of(rules, seat, events.into_iter()), seed))
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        let view = this.get();
        let state = (view.seen().rules(), view.seen().seat(), &view.memory.events, view.seed);
        let json = serde_json::to_string(&state).map_err(value_error)?;
        Ok((this.get_type().getattr("_from_json")?, (json,)))
    }
}
