use gofish::{Preset, Rule};
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyBool, PyDict, PyString, PyType},
};

use crate::arguments::{parsed, value_error};

/// A preset, with any rule changed by its name. The presets are classic, bicycle, pagat and pairs.
#[pyclass(module = "gofish", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct Rules(pub gofish::Rules);

/// How a rule's number is written in Python.
#[derive(Clone, Copy)]
enum Form {
    Number(&'static str),
    Flag,
    Word(&'static [&'static str]),
}

/// For each of `Rule::ALL`, so that a new rule does not compile without its form.
const FORMS: [Form; Rule::ALL.len()] = [
    Form::Number("from 2 to 6"),
    Form::Number("from 1 to 26"),
    Form::Number("4 or 2"),
    Form::Flag,
    Form::Flag,
    Form::Flag,
    Form::Word(&["left", "asked"]),
    Form::Word(&["draws_one", "ends_game"]),
    Form::Word(&["leader_uncatchable", "all_books", "pool_empty"]),
];

fn field(name: &str) -> Option<(Rule, Form)> {
    Rule::named(name).map(|rule| (rule, FORMS[rule as usize]))
}

fn changed(rules: gofish::Rules, name: &str, value: &Bound<'_, PyAny>) -> PyResult<gofish::Rules> {
    let Some((rule, form)) = field(name) else {
        let names = Vec::from_iter(Rule::ALL.iter().map(|rule| rule.name())).join(", ");
        return Err(PyTypeError::new_err(format!(
            "there is no rule {name:?}; the rules are {names}"
        )));
    };
    let (number, choices) = match form {
        Form::Number(choices) => (value.extract().ok(), choices.to_owned()),
        Form::Flag => (value.extract::<bool>().ok().map(u8::from), "True or False".to_owned()),
        Form::Word(words) => {
            let typed: String = value.extract().unwrap_or_default();
            let place = words.iter().position(|word| word.eq_ignore_ascii_case(typed.trim()));
            (place.map(|place| place as u8), format!("one of {words:?}"))
        }
    };
    let rules = number.and_then(|number| rules.with(rule, number));
    rules.ok_or_else(|| value_error(format!("{name} is {choices}, not {value:?}")))
}

/// A `Rules`, a preset's name, or `None` for the classic game.
pub fn from_argument(rules: Option<&Bound<'_, PyAny>>) -> PyResult<gofish::Rules> {
    let Some(rules) = rules else { return Ok(gofish::Rules::CLASSIC) };
    if let Ok(rules) = rules.cast::<Rules>() {
        Ok(rules.get().0)
    } else if let Ok(name) = rules.extract::<String>() {
        Ok(parsed::<Preset>(&name)?.rules(2))
    } else {
        Err(PyTypeError::new_err(format!("rules are a Rules or a preset's name, not {rules:?}")))
    }
}

impl Rules {
    fn value<'py>(&self, py: Python<'py>, rule: Rule) -> PyResult<Bound<'py, PyAny>> {
        let number = self.0.get(rule);
        Ok(match FORMS[rule as usize] {
            Form::Number(_) => number.into_pyobject(py)?.into_any(),
            Form::Flag => PyBool::new(py, number == 1).to_owned().into_any(),
            Form::Word(words) => PyString::new(py, words[usize::from(number)]).into_any(),
        })
    }
}

#[pymethods]
impl Rules {
    #[new]
    #[pyo3(signature = (preset = "classic", players = None, **changes))]
    fn new(
        preset: &str,
        players: Option<&Bound<'_, PyAny>>,
        changes: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Rules> {
        let players = players.map(|count| changed(gofish::Rules::CLASSIC, "players", count));
        let mut rules =
            parsed::<Preset>(preset)?.rules(players.transpose()?.map_or(2, |it| it.players));
        for (name, value) in changes.into_iter().flatten() {
            rules = changed(rules, &name.extract::<String>()?, &value)?;
        }
        rules.check().map_err(value_error)?;
        Ok(Rules(rules))
    }

    /// From 2 to 6.
    #[getter]
    fn players<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.value(py, Rule::Players)
    }

    /// The cards dealt to each.
    #[getter]
    fn hand_size<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.value(py, Rule::HandSize)
    }

    /// 4, or 2 for pairs.
    #[getter]
    fn book_size<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.value(py, Rule::BookSize)
    }

    /// Whether a hit earns another turn.
    #[getter]
    fn again_after_hit<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.value(py, Rule::AgainAfterHit)
    }

    /// Whether drawing the rank asked for earns another turn.
    #[getter]
    fn again_after_lucky_draw<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.value(py, Rule::AgainAfterLuckyDraw)
    }

    /// Whether a book earns another turn.
    #[getter]
    fn again_after_book<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.value(py, Rule::AgainAfterBook)
    }

    /// Who moves next: "left", or "asked".
    #[getter]
    fn pass_to<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.value(py, Rule::PassTo)
    }

    /// What an empty hand does: "draws_one", or "ends_game".
    #[getter]
    fn empty_hand<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.value(py, Rule::EmptyHand)
    }

    /// When the game ends: "leader_uncatchable", "all_books", or "pool_empty".
    #[getter]
    fn ending<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.value(py, Rule::Ending)
    }

    /// The numbers in an environment's observation.
    #[getter]
    fn observation_size(&self) -> usize {
        crate::observation::size(&self.0)
    }

    /// An environment's actions.
    #[getter]
    fn action_count(&self) -> usize {
        crate::observation::action_count(&self.0)
    }

    /// Each rule by its name.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let fields = PyDict::new(py);
        for &rule in Rule::ALL {
            fields.set_item(rule.name(), self.value(py, rule)?)?;
        }
        Ok(fields)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        if let Some(preset) = Preset::of(self.0) {
            return Ok(format!("Rules('{preset}', players={})", self.0.players));
        }
        let fields = self.to_dict(py)?.into_iter().map(|(name, value)| format!("{name}={value:?}"));
        Ok(format!("Rules({})", Vec::from_iter(fields).join(", ")))
    }

    #[classmethod]
    fn _from_numbers(_class: &Bound<'_, PyType>, numbers: &[u8]) -> PyResult<Rules> {
        let rules = gofish::Rules::from_numbers(numbers).filter(|rules| rules.check().is_ok());
        rules.map(Rules).ok_or_else(|| value_error("the pickled rules are damaged"))
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (Vec<u8>,))> {
        Ok((this.get_type().getattr("_from_numbers")?, (this.get().0.numbers(),)))
    }
}
