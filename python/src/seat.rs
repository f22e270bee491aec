//! A program's side of the arena's protocol, for `gofish.serve`.

use gofish::arena::protocol::{self, ParsedGame};
use pyo3::prelude::*;

use crate::{
    arguments::{self, value_error},
    view::{Memory, View},
};

#[pyclass(module = "gofish._native")]
#[derive(Default)]
pub struct Seat {
    /// `None` before the first game.
    told: Option<ParsedGame>,
}

#[pymethods]
impl Seat {
    #[new]
    fn new() -> Seat {
        Seat::default()
    }

    /// The answer that the line wants, if any.
    fn hear(&mut self, line: &str, bot: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
        let words = Vec::from_iter(line.split_whitespace());
        match (&words[..], &mut self.told) {
            (["game", rest @ ..], told) => {
                let game = ParsedGame::of_a_new_game(rest);
                *told =
                    Some(game.ok_or_else(|| value_error(format!("no game begins with {line:?}")))?);
                return Ok(Some(protocol::READY.to_owned()));
            }
            (["ask", ..], Some(told)) => {
                let memory = Memory::of(told.rules, told.seat, told.events.iter().copied());
                let ask = arguments::ask(&bot.call1((View::in_a_game(memory, told.seed),))?)?;
                return Ok(Some(format!("{}:{}", ask.target.index(), ask.rank)));
            }
            (_, Some(told)) => told.hear(&words),
            (_, None) => {}
        }
        Ok(None)
    }
}
