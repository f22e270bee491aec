use gofish::{CardSet, EndReason, Event as Happened, Rank, Seat};
use pyo3::{prelude::*, types::PyType};

use crate::arguments::{cards_to_python, value_error};

/// Something that happened, as one seat saw it. `str` gives a sentence.
#[pyclass(module = "gofish", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Event(pub Happened);

/// What the kinds of event have in common.
#[derive(Default)]
struct Fields {
    kind: &'static str,
    seat: Option<Seat>,
    target: Option<Seat>,
    rank: Option<Rank>,
    cards: CardSet,
    again: bool,
}

impl Event {
    /// Adds bytes that no other event has, and that start no other's.
    pub fn add_to_a_key(&self, key: &mut Vec<u8>) {
        let Fields { kind, seat, target, rank, cards, .. } = self.fields();
        let indexes = [seat.map(Seat::index), target.map(Seat::index), rank.map(Rank::index)];
        key.push(kind.as_bytes()[0]);
        key.extend(indexes.map(|index| index.map_or(u8::MAX, |index| index as u8)));
        key.push(cards.len() as u8);
        key.extend(cards.iter().map(|card| card.index() as u8));
    }

    fn fields(&self) -> Fields {
        let by = |kind, seat| Fields { kind, seat: Some(seat), ..Fields::default() };
        let drawn = |kind, seat, card: Option<gofish::Card>| Fields {
            rank: card.map(gofish::Card::rank),
            cards: card.into_iter().collect(),
            ..by(kind, seat)
        };
        match self.0 {
            Happened::Dealt { seat, card } => drawn("dealt", seat, card),
            Happened::Turn { seat, again } => Fields { again, ..by("turn", seat) },
            Happened::Refilled { seat, card } => drawn("refilled", seat, card),
            Happened::Hit { seat, target, rank, cards } => {
                Fields { target: Some(target), rank: Some(rank), cards, ..by("hit", seat) }
            }
            Happened::Missed { seat, target, rank } => {
                Fields { target: Some(target), rank: Some(rank), ..by("missed", seat) }
            }
            Happened::Fished { seat, card, lucky } => {
                Fields { again: lucky, ..drawn("fished", seat, card) }
            }
            Happened::Booked { seat, rank, cards } => {
                Fields { rank: Some(rank), cards, ..by("booked", seat) }
            }
            Happened::Ended { .. } => Fields { kind: "ended", ..Fields::default() },
            _ => Fields { kind: "unknown", ..Fields::default() },
        }
    }
}

#[pymethods]
impl Event {
    /// One of dealt, turn, refilled, hit, missed, fished, booked and ended.
    #[getter]
    fn kind(&self) -> &'static str {
        self.fields().kind
    }

    /// Who acted.
    #[getter]
    fn seat(&self) -> Option<usize> {
        self.fields().seat.map(Seat::index)
    }

    /// Who was asked.
    #[getter]
    fn target(&self) -> Option<usize> {
        self.fields().target.map(Seat::index)
    }

    /// The rank of the ask, the book or the card.
    #[getter]
    fn rank(&self) -> Option<&'static str> {
        self.fields().rank.map(Rank::symbol)
    }

    /// The cards that moved, such as "10H"; none if they are hidden.
    #[getter]
    fn cards(&self) -> Vec<String> {
        cards_to_python(self.fields().cards)
    }

    /// A turn that the last ask earned, or a lucky draw.
    #[getter]
    fn again(&self) -> bool {
        self.fields().again
    }

    /// Why the game ended.
    #[getter]
    fn reason(&self) -> PyResult<Option<String>> {
        let Happened::Ended { reason } = self.0 else { return Ok(None) };
        name_of(reason).map(Some)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Event: {}>", self.0)
    }

    #[classmethod]
    fn _from_json(_class: &Bound<'_, PyType>, json: &str) -> PyResult<Event> {
        serde_json::from_str(json).map(Event).map_err(value_error)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        let json = serde_json::to_string(&this.get().0).map_err(value_error)?;
        Ok((this.get_type().getattr("_from_json")?, (json,)))
    }
}

fn name_of(reason: EndReason) -> PyResult<String> {
    serde_json::to_value(reason).and_then(serde_json::from_value).map_err(value_error)
}
