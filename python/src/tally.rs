//! Runs of games between Python's bots and the built-in ones.

use std::cell::RefCell;

use gofish::{Ask, Bot, Event, Level, Strategy, rand::Rng, sim::Series};
use pyo3::{exceptions::PyTypeError, prelude::*};

use crate::{
    arguments::{self, IllegalAsk, parsed, value_error},
    rules::Rules,
    view::{Memory, View},
};

#[pyclass(module = "gofish._native", frozen)]
pub struct Tally(gofish::sim::Tally);

#[derive(Clone, Copy)]
enum Entrant<'a, 'py> {
    BuiltIn(Level),
    Python(&'a Bound<'py, PyAny>),
}

impl<'a, 'py> Entrant<'a, 'py> {
    fn new(bot: &'a Bound<'py, PyAny>) -> PyResult<Self> {
        if let Ok(name) = bot.extract::<String>() {
            parsed(&name).map(Entrant::BuiltIn)
        } else if bot.is_callable() {
            Ok(Entrant::Python(bot))
        } else {
            Err(PyTypeError::new_err(format!(
                "a bot is a name or a function of a view, not {bot:?}"
            )))
        }
    }

    fn level(&self) -> Option<Level> {
        match self {
            Entrant::BuiltIn(level) => Some(*level),
            Entrant::Python(_) => None,
        }
    }
}

struct PythonBot<'a, 'py> {
    function: &'a Bound<'py, PyAny>,
    memory: Memory,
    /// What it raised, if that is why it gave no ask.
    raised: &'a RefCell<Option<PyErr>>,
}

impl Strategy for PythonBot<'_, '_> {
    fn observe(&mut self, event: Event) {
        self.memory.observe(event);
    }

    fn choose(&mut self, _: gofish::View<'_>, rng: &mut dyn Rng) -> Option<Ask> {
        let answer = self.function.call1((View::new(self.memory.clone(), rng.next_u32()),));
        let ask = answer.and_then(|answer| arguments::ask(&answer));
        ask.map_err(|error| self.raised.replace(Some(error))).ok()
    }
}

#[pymethods]
impl Tally {
    /// Plays games `start` to `stop` of a seed, and gives their tally as numbers, which can be pickled.
    #[staticmethod]
    fn play(
        py: Python<'_>,
        bots: Vec<Bound<'_, PyAny>>,
        rules: &Rules,
        seed: &Bound<'_, PyAny>,
        start: u64,
        stop: u64,
    ) -> PyResult<Vec<u64>> {
        let rules = rules.0;
        let entrants = bots.iter().map(Entrant::new).collect::<PyResult<Vec<_>>>()?;
        if entrants.len() != usize::from(rules.players) {
            let (seats, bots) = (rules.players, entrants.len());
            return Err(value_error(format!(
                "the rules seat {seats} players, but there are {bots} bots"
            )));
        }
        let series = Series::new(rules, arguments::seed(py, Some(seed))?).map_err(value_error)?;
        if let Some(levels) = entrants.iter().map(Entrant::level).collect::<Option<Vec<_>>>() {
            return Ok(py
                .detach(|| series.play_levels(start..stop, &levels))
                .numbers(levels.len()));
        }
        let raised = RefCell::new(None);
        let played = series.play(start..stop, |player, seat| -> Box<dyn Strategy> {
            match entrants[player] {
                Entrant::BuiltIn(level) => Box::new(Bot::new(level, rules, seat)),
                Entrant::Python(function) => Box::new(PythonBot {
                    function,
                    memory: Memory::new(rules, seat),
                    raised: &raised,
                }),
            }
        });
        match played {
            Ok(tally) => Ok(tally.numbers(entrants.len())),
            Err(foul) => {
                Err(raised.take().unwrap_or_else(|| IllegalAsk::new_err(foul.to_string())))
            }
        }
    }

    #[new]
    fn new(numbers: Vec<u64>) -> PyResult<Tally> {
        let tally = gofish::sim::Tally::from_numbers(&numbers);
        tally.map(Tally).ok_or_else(|| value_error("no games give these numbers"))
    }

    /// The games, the tied games and the asks.
    fn totals(&self) -> (u64, u64, u64) {
        (self.0.games(), self.0.tied_games(), self.0.asks())
    }

    /// A player's wins, ties and books.
    fn counts(&self, player: usize) -> (u64, u64, u64) {
        (self.0.wins(player), self.0.ties(player), self.0.books(player))
    }

    fn share(&self, player: usize) -> f64 {
        self.0.share(player)
    }

    fn interval(&self, player: usize) -> (f64, f64) {
        self.0.interval(player).into_inner()
    }
}
