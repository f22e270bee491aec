//! The review that `gofish review` shows, as the values of `gofish._values`.

use gofish::{
    RecordedGame, Seat,
    sim::{AskCost, ask_costs, usual_playouts},
    table::{Line, Review, Step},
};
use pyo3::prelude::*;

use crate::{
    arguments::{ask_to_python, cards_to_python, value_error},
    playouts::Count,
};

fn sentences(lines: &[Line]) -> Vec<String> {
    lines.iter().map(|line| line.text_with_letters(|seat| seat.to_string())).collect()
}

pub fn steps<'py>(
    py: Python<'py>,
    record: &RecordedGame,
    judged: Option<Seat>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let review =
        py.detach(|| Review::of(record, |seat| judged.is_none_or(|judged| seat == judged)));
    let values = py.import("gofish._values")?;
    let step = |(step, &ask): (&Step, _)| {
        let advice = step.advice.as_ref().map(|advice| {
            let expert = ask_to_python(py, advice.expert)?;
            let fields = (advice.percent, expert, advice.expert_percent, sentences(&advice.lines));
            values.call_method1("Advice", fields)
        });
        let seat = step.scene.exchange.as_ref().map(|exchange| exchange.asker.index());
        let hands = Vec::from_iter(step.hands.iter().copied().map(cards_to_python));
        let books = step
            .places
            .iter()
            .map(|place| Vec::from_iter(place.books.iter().map(|rank| rank.symbol())));
        let (ask, lines) = (ask_to_python(py, ask)?, sentences(&step.scene.lines));
        values.call_method1(
            "ReviewStep",
            (seat, ask, hands, Vec::from_iter(books), step.pool, lines, advice.transpose()?),
        )
    };
    review.steps.iter().zip(record.asks()).map(step).collect()
}

pub fn costs<'py>(
    py: Python<'py>,
    record: &RecordedGame,
    judged: Option<Seat>,
    playouts: Option<Count>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let playouts = playouts.map_or(usual_playouts(record.game().rules()), |count| count.0);
    let is_judged = |seat| judged.is_none_or(|judged| seat == judged);
    let costs = py.detach(|| ask_costs(record, is_judged, playouts, 0)).map_err(value_error)?;
    let values = py.import("gofish._values")?;
    let to_python = |found: AskCost| {
        let (ask, best) = (ask_to_python(py, found.ask)?, ask_to_python(py, found.best)?);
        let (seat, kind) = (found.seat.index(), found.kind.description());
        values.call_method1("AskCost", (found.index, seat, ask, kind, found.pool, best, found.cost))
    };
    costs.into_iter().map(to_python).collect()
}
