//! Python's values as the engine's, with an exception that names whatever is wrong.

use std::{fmt::Display, str::FromStr};

use gofish::{Ask, CardSet, Rank, Rules, Seat};
use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    sync::PyOnceLock,
    types::{PyString, PyType},
};

pyo3::import_exception!(gofish._values, IllegalAsk);

pub fn value_error(problem: impl Display) -> PyErr {
    PyValueError::new_err(problem.to_string())
}

pub fn parsed<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(|problem| value_error(format!("{text:?}: {problem}")))
}

/// The items of a list or the like. Its own word for its length is not taken, which could ask for any memory.
pub fn items<'py>(
    value: &Bound<'py, PyAny>,
    most: usize,
    what: &str,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    if value.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err(format!(
            "expected a list of {what}, not the text {value:?}"
        )));
    }
    let mut items = Vec::new();
    for item in value.try_iter()? {
        if items.len() == most {
            return Err(value_error(format!("expected at most {most} {what}")));
        }
        items.push(item?);
    }
    Ok(items)
}

pub fn seat(rules: &Rules, number: i64) -> PyResult<Seat> {
    let seat = usize::try_from(number).ok().and_then(|index| rules.seats().nth(index));
    seat.ok_or_else(|| {
        value_error(format!("a seat is from 0 to {}, not {number}", rules.players - 1))
    })
}

/// With `None`, one from the system's entropy.
pub fn seed(py: Python<'_>, seed: Option<&Bound<'_, PyAny>>) -> PyResult<u64> {
    let Some(seed) = seed else {
        return py.import("secrets")?.call_method1("randbits", (64,))?.extract();
    };
    seed.extract().map_err(|_| {
        value_error(format!("a seed is a whole number from 0 to 2**64 - 1, not {seed:?}"))
    })
}

/// A rank is text, because 5 could be a five or the rank whose index is 5.
pub fn ask(value: &Bound<'_, PyAny>) -> PyResult<Ask> {
    let (target, rank): (i64, String) = value.extract().map_err(|_| {
        PyTypeError::new_err(format!(
            "an ask is a seat and a rank as text, such as (1, 'K'), not {value:?}; `view.ask_of` makes one of an action"
        ))
    })?;
    let target = usize::try_from(target).ok().and_then(Seat::from_index);
    let target =
        target.ok_or_else(|| IllegalAsk::new_err(gofish::AskError::NoSuchSeat.to_string()))?;
    Ok(Ask { target, rank: parsed(&rank)? })
}

/// The named tuple `gofish.Ask`. There are few, so each is made once.
pub fn ask_to_python(py: Python<'_>, ask: Ask) -> PyResult<Py<PyAny>> {
    static ASKS: PyOnceLock<Vec<Py<PyAny>>> = PyOnceLock::new();
    let asks = ASKS.get_or_try_init(py, || {
        let class = py.import("gofish._values")?.getattr("Ask")?.cast_into::<PyType>()?;
        let all =
            (0..Seat::MAX).flat_map(|target| Rank::all().map(move |rank| (target, rank.symbol())));
        all.map(|fields| class.call1(fields).map(Bound::unbind)).collect::<PyResult<_>>()
    })?;
    Ok(asks[ask.target.index() * Rank::COUNT + ask.rank.index()].clone_ref(py))
}

pub fn cards_to_python(cards: CardSet) -> Vec<String> {
    cards.iter().map(|card| card.to_string()).collect()
}
