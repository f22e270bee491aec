//! Runs of games between Python's bots and the built-in ones.

use std::cell::RefCell;

use gofish::{
    Ask, Bot, Event, Level, Seat, Strategy,
    arena::keeping::{self, MOST_KEPT, Wanted},
    rand::Rng,
    sim::{Played, Series},
};
use pyo3::{exceptions::PyTypeError, prelude::*};

use crate::{
    arguments::{self, IllegalAsk, parsed, value_error},
    game::Game,
    rules::Rules,
    view::{Memory, View},
};

/// Far more than any tally has.
const MOST_NUMBERS: usize = 1000;

/// A game's number, the first player's seat, and the game.
type Kept = (u64, usize, Game);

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
    /// Drawn at its first turn, as the arena draws a program's.
    seed: Option<u32>,
    /// What it raised, if that is why it gave no ask.
    raised: &'a RefCell<Option<PyErr>>,
}

impl Strategy for PythonBot<'_, '_> {
    fn observe(&mut self, event: Event) {
        self.memory.observe(event);
    }

    fn choose(&mut self, _: gofish::View<'_>, rng: &mut dyn Rng) -> Option<Ask> {
        let seed = *self.seed.get_or_insert_with(|| rng.next_u32());
        let answer = self.function.call1((View::in_a_game(self.memory.clone(), seed),));
        let ask = answer.and_then(|answer| arguments::ask(&answer));
        ask.map_err(|error| self.raised.replace(Some(error))).ok()
    }
}

fn parts(tally: &gofish::sim::Tally, kept: Vec<Played>, players: usize) -> (Vec<u64>, Vec<Kept>) {
    let kept = kept
        .into_iter()
        .map(|played| (played.number, played.seats[0].index(), played.record.into()));
    (tally.numbers(players), kept.collect())
}

/// What `gofish sim --keep` would call the file.
#[pyfunction]
pub fn file_name(names: &Bound<'_, PyAny>, seed: u64, game: u64, seat: usize) -> PyResult<String> {
    let names = arguments::items(names, Seat::MAX, "names")?;
    let names = names.iter().map(|name| name.extract()).collect::<PyResult<Vec<&str>>>()?;
    let seat = Seat::from_index(seat).ok_or_else(|| value_error(gofish::AskError::NoSuchSeat))?;
    Ok(keeping::file_name(&names, seed, game, seat))
}

/// As `gofish sim --keep` does before it writes the games of which `file_name` names one.
#[pyfunction]
pub fn set_aside(folder: std::path::PathBuf, file_name: &str, games: u64) -> PyResult<()> {
    let matches = Vec::from_iter(keeping::game_in(file_name).map(|(name, _)| name.to_owned()));
    Ok(keeping::set_aside(&folder, &matches, 0..games).map(drop)?)
}

#[pymethods]
impl Tally {
    /// Plays games `start` to `stop` of a seed. Gives their tally as numbers, which can be pickled, and
    /// as many of the first player's games, of such a kind, as `keep` says.
    #[staticmethod]
    fn play(
        py: Python<'_>,
        bots: &Bound<'_, PyAny>,
        rules: &Rules,
        seed: &Bound<'_, PyAny>,
        start: u64,
        stop: u64,
        keep: (i64, String),
    ) -> PyResult<(Vec<u64>, Vec<Kept>)> {
        let (rules, bots) = (rules.0, arguments::items(bots, Seat::MAX, "bots")?);
        let count = usize::try_from(keep.0).ok().filter(|&count| count <= MOST_KEPT);
        let count = count
            .ok_or_else(|| value_error(format!("keep is from 0 to {MOST_KEPT}, not {}", keep.0)))?;
        let wanted = Wanted { player: 0, which: parsed(&keep.1)?, count };
        let entrants = bots.iter().map(Entrant::new).collect::<PyResult<Vec<_>>>()?;
        if entrants.len() != usize::from(rules.players) {
            let (seats, bots) = (rules.players, entrants.len());
            return Err(value_error(format!(
                "the rules seat {seats} players, but there are {bots} bots"
            )));
        }
        let seed = arguments::seed(py, Some(seed))?;
        if let Some(levels) = entrants.iter().map(Entrant::level).collect::<Option<Vec<_>>>() {
            let series = Series::new(rules, seed).map_err(value_error)?;
            let (tally, kept) = py.detach(|| {
                (
                    series.play_levels(start..stop, &levels),
                    wanted.find(&series, start..stop, &levels),
                )
            });
            return Ok(parts(&tally, kept, levels.len()));
        }
        let (series, raised) =
            (Series::with_own_deals(rules, seed).map_err(value_error)?, RefCell::new(None));
        let new_player = |player: usize, seat| -> Box<dyn Strategy> {
            match entrants[player] {
                Entrant::BuiltIn(level) => Box::new(Bot::new(level, rules, seat)),
                Entrant::Python(function) => Box::new(PythonBot {
                    function,
                    memory: Memory::new(rules, seat),
                    seed: None,
                    raised: &raised,
                }),
            }
        };
        let (mut tally, mut kept) = (gofish::sim::Tally::default(), Vec::new());
        for number in start..stop {
            let played = series.play_one(number, new_player);
            if let Some(foul) = played.foul {
                return Err(raised.take().unwrap_or_else(|| IllegalAsk::new_err(foul.to_string())));
            }
            tally += played.tally.clone();
            if kept.len() < wanted.count && wanted.fits(&played) {
                kept.push(played);
            }
        }
        Ok(parts(&tally, kept, entrants.len()))
    }

    #[new]
    fn new(numbers: &Bound<'_, PyAny>) -> PyResult<Tally> {
        let numbers = arguments::items(numbers, MOST_NUMBERS, "numbers")?;
        let numbers =
            numbers.iter().map(|number| number.extract()).collect::<PyResult<Vec<u64>>>()?;
        let tally = gofish::sim::Tally::from_numbers(&numbers);
        tally.map(Tally).ok_or_else(|| value_error("the pickled tally is damaged"))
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
