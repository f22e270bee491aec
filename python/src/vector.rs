//! Many games of one agent, stepped together. Against built-in bots that needs no GIL.

use gofish::seeded_rng;
use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::{exceptions::PyRuntimeError, prelude::*, types::PyType};
use serde::{Deserialize, Serialize};

use crate::{
    arguments::{self, parsed, value_error},
    game::Game,
    observation, rules,
    table::{Outcome, Setup, StoredTable, Table},
};

const MOST_TABLES: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
struct StoredTables {
    setup: Setup,
    count: i64,
    tables: Vec<StoredTable>,
}

#[pyclass(module = "gofish._native")]
pub struct Tables {
    setup: Setup,
    count: usize,
    /// Empty before the first reset.
    tables: Vec<Table>,
}

type Observed<'py> = (Bound<'py, PyArray2<f32>>, Bound<'py, PyArray2<i8>>);
type Flags<'py> = Bound<'py, PyArray1<bool>>;

#[pymethods]
impl Tables {
    #[new]
    fn new(
        count: i64,
        rules: &rules::Rules,
        opponent: Option<&str>,
        seat: Option<i64>,
    ) -> PyResult<Tables> {
        let count = usize::try_from(count).ok().filter(|count| (1..=MOST_TABLES).contains(count));
        let count =
            count.ok_or_else(|| value_error(format!("num_envs is from 1 to {MOST_TABLES}")))?;
        let seat = seat.map(|number| arguments::seat(&rules.0, number)).transpose()?;
        let setup = Setup { rules: rules.0, opponent: opponent.map(parsed).transpose()?, seat };
        Ok(Tables { setup, count, tables: Vec::new() })
    }

    /// Deals at each table that has a seed. `opponent` is given if it is no built-in bot.
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seeds: &Bound<'py, PyAny>,
        opponent: Option<Py<PyAny>>,
    ) -> PyResult<Observed<'py>> {
        let seeds = arguments::items(seeds, self.count, "seeds")?;
        let seeds =
            seeds.iter().map(|seed| seed.extract()).collect::<PyResult<Vec<Option<u64>>>>()?;
        if seeds.len() != self.count || (self.tables.is_empty() && seeds.contains(&None)) {
            return Err(value_error(format!("expected a seed for each of {} games", self.count)));
        }
        let deal = |(index, seed): (usize, Option<u64>)| match seed {
            Some(seed) => Table::deal(self.setup, seeded_rng(seed), opponent.as_ref()),
            None => Ok(self.tables[index].clone()),
        };
        self.tables =
            py.detach(|| seeds.into_iter().enumerate().map(deal).collect::<PyResult<_>>())?;
        self.observe(py)
    }

    fn observe<'py>(&mut self, py: Python<'py>) -> PyResult<Observed<'py>> {
        self.check_that_it_is_dealt()?;
        self.observe_after(py, |_, _| Ok(()))
    }

    /// A copy of each game, with the agent's seat.
    fn games(&self) -> PyResult<Vec<(Game, usize)>> {
        self.check_that_it_is_dealt()?;
        self.tables
            .iter()
            .map(|table| Ok((table.record()?.into(), table.view().seat().index())))
            .collect()
    }

    #[classmethod]
    fn _from_json(_class: &Bound<'_, PyType>, json: &str) -> PyResult<Tables> {
        let StoredTables { setup, count, tables } =
            serde_json::from_str(json).map_err(value_error)?;
        setup.rules.check().map_err(value_error)?;
        let (opponent, seat) =
            (setup.opponent.map(gofish::Level::name), setup.seat.map(|seat| seat.index() as i64));
        let empty = Tables::new(count, &rules::Rules(setup.rules), opponent, seat)?;
        if ![0, empty.count].contains(&tables.len()) {
            return Err(value_error("the pickled environment is damaged"));
        }
        let tables = tables.into_iter().map(|table| Table::restore(setup, table));
        Ok(Tables { tables: tables.collect::<PyResult<_>>()?, ..empty })
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        let restore = this.get_type().getattr("_from_json")?;
        let Tables { setup, count, tables } = &*this.try_borrow()?;
        let tables = tables.iter().map(Table::store).collect::<PyResult<_>>()?;
        let stored = StoredTables { setup: *setup, count: *count as i64, tables };
        Ok((restore, (serde_json::to_string(&stored).map_err(value_error)?,)))
    }

    /// What is observed, the rewards, which games ended, and which of those by an illegal action. A game
    /// that ended in the last step is dealt again, and its action is ignored.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
        opponent: Option<Py<PyAny>>,
    ) -> PyResult<(Observed<'py>, Bound<'py, PyArray1<f32>>, Flags<'py>, Flags<'py>)> {
        let actions = Vec::from_iter(actions.as_array().iter().copied().take(self.count + 1));
        self.check(&actions)?;
        let mut rewards = Vec::with_capacity(self.count);
        let mut illegal = Vec::with_capacity(self.count);
        let (setup, function) = (self.setup, opponent.as_ref());
        // A function may raise, and then no game must have moved.
        let before = function.map(|_| self.tables.clone());
        let observed = self.observe_after(py, |index, table| {
            let mut outcome = Outcome::default();
            if table.has_ended {
                *table = Table::deal(setup, table.rng.clone(), function)?;
            } else {
                outcome = table.step(actions[index], function)?;
            }
            rewards.push(outcome.reward);
            illegal.push(outcome.was_illegal);
            Ok(())
        });
        if let (Err(_), Some(before)) = (&observed, before) {
            self.tables = before;
        }
        let observed = observed?;
        let ended = PyArray1::from_iter(py, self.tables.iter().map(|table| table.has_ended));
        Ok((observed, PyArray1::from_vec(py, rewards), ended, PyArray1::from_vec(py, illegal)))
    }
}

impl Tables {
    /// The observations and the masks. Each table is observed straight after its `change`, while it is
    /// still in the cache.
    fn observe_after<'py>(
        &mut self,
        py: Python<'py>,
        mut change: impl FnMut(usize, &mut Table) -> PyResult<()> + Send,
    ) -> PyResult<Observed<'py>> {
        let size = observation::size(&self.setup.rules);
        let actions = observation::action_count(&self.setup.rules);
        let observations = PyArray2::zeros(py, [self.count, size], false);
        let masks = PyArray2::zeros(py, [self.count, actions], false);
        let (mut numbers, mut flags) = (observations.readwrite(), masks.readwrite());
        let rows = numbers.as_slice_mut()?.chunks_exact_mut(size);
        let rows = rows.zip(flags.as_slice_mut()?.chunks_exact_mut(actions));
        let done = py.detach(|| {
            for (index, (table, (numbers, flags))) in self.tables.iter_mut().zip(rows).enumerate() {
                change(index, table)?;
                observation::write(table.view(), &table.ledger, numbers);
                observation::write_mask(table.view(), flags);
            }
            Ok(())
        });
        done.map(|()| (observations, masks))
    }

    fn check_that_it_is_dealt(&self) -> PyResult<()> {
        if self.tables.is_empty() {
            Err(PyRuntimeError::new_err("call reset() first"))
        } else {
            Ok(())
        }
    }

    /// Before any game is stepped, so that a refused call changes none.
    fn check(&self, actions: &[i64]) -> PyResult<()> {
        self.check_that_it_is_dealt()?;
        if actions.len() != self.count {
            return Err(value_error(format!(
                "expected an action for each of {} games",
                self.count
            )));
        }
        let range = 0..observation::action_count(&self.setup.rules) as i64;
        let mut in_play = actions.iter().zip(&self.tables).filter(|(_, table)| !table.has_ended);
        match in_play.find(|(action, _)| !range.contains(action)) {
            Some((&action, _)) => Err(observation::out_of_range(&self.setup.rules, action)),
            None => Ok(()),
        }
    }
}
