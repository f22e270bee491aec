//! Many games of one agent, stepped together. Against built-in bots that needs no GIL.

use std::{num::NonZero, panic::resume_unwind, sync::Mutex, thread};

use gofish::seeded_rng;
use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1, ndarray::ArrayView1};
use pyo3::{exceptions::PyRuntimeError, prelude::*, types::PyType};
use serde::{Deserialize, Serialize};

use crate::{
    arguments::{self, parsed, value_error},
    game::Game,
    observation, rules,
    table::{Outcome, Setup, StoredTable, Table},
};

const MOST_TABLES: usize = 1 << 20;
/// This many tables are changed before any is observed. They are then still in the cache, and their last writes have landed.
const BLOCK: usize = 16;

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
type Seats<'py> = Bound<'py, PyArray1<i64>>;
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
        let setup = Setup {
            rules: rules.0,
            opponent: opponent.map(parsed).transpose()?,
            seat,
            is_self_play: false,
        };
        Ok(Tables { setup, count, tables: Vec::new() })
    }

    #[staticmethod]
    fn for_self_play(count: i64, rules: &rules::Rules) -> PyResult<Tables> {
        let mut tables = Tables::new(count, rules, None, Some(0))?;
        tables.setup.is_self_play = true;
        Ok(tables)
    }

    /// For each game, the seat that its observation is for, and every seat's reward for the last step.
    fn seats_and_rewards<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Seats<'py>, Bound<'py, PyArray2<f32>>)> {
        let players = usize::from(self.setup.rules.players);
        let rewards = PyArray2::zeros(py, [self.tables.len(), players], false);
        for (table, row) in
            self.tables.iter().zip(rewards.readwrite().as_slice_mut()?.chunks_exact_mut(players))
        {
            table.write_the_rewards(row);
        }
        let seats = self.tables.iter().map(|table| table.view().seat().index() as i64);
        Ok((PyArray1::from_iter(py, seats), rewards))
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
        if self.tables.is_empty() && seeds.contains(&None) {
            return Err(value_error(
                "the first reset must deal every game, so it takes no reset_mask",
            ));
        }
        if seeds.len() != self.count {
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
        self.observe_after(py, 1, &mut vec![(); self.count], |_, _| Ok(()))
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
        Ok(Tables { setup, tables: tables.collect::<PyResult<_>>()?, ..empty })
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
        threads: NonZero<usize>,
    ) -> PyResult<(Observed<'py>, Bound<'py, PyArray1<f32>>, Flags<'py>, Flags<'py>)> {
        let actions = actions.as_array();
        self.check(actions)?;
        let (setup, function) = (self.setup, opponent.as_ref());
        // A function may raise, and then no game must have moved.
        let before = function.map(|_| self.tables.clone());
        let mut steps =
            Vec::from_iter(actions.iter().map(|&action| Step { action, ..Step::default() }));
        let observed = self.observe_after(py, threads.get(), &mut steps, |table, step| {
            if table.has_ended {
                *table = Table::deal(setup, table.rng.clone(), function)?;
            } else {
                step.outcome = table.step(step.action, function)?;
                step.has_ended = table.has_ended;
            }
            Ok(())
        });
        if let (Err(_), Some(before)) = (&observed, before) {
            self.tables = before;
        }
        Ok((
            observed?,
            PyArray1::from_iter(py, steps.iter().map(|step| step.outcome.reward)),
            PyArray1::from_iter(py, steps.iter().map(|step| step.has_ended)),
            PyArray1::from_iter(py, steps.iter().map(|step| step.outcome.was_illegal)),
        ))
    }
}

/// One table's part in a step.
#[derive(Default)]
struct Step {
    action: i64,
    outcome: Outcome,
    has_ended: bool,
}

/// Some neighbouring tables, with a note for each and their rows of the observations and the masks.
struct Share<'a, Note> {
    tables: &'a mut [Table],
    notes: &'a mut [Note],
    numbers: &'a mut [f32],
    flags: &'a mut [i8],
}

impl<'a, Note> Share<'a, Note> {
    fn split(self, size: usize) -> impl Iterator<Item = Share<'a, Note>> {
        let Share { tables, notes, numbers, flags } = self;
        let (row, mask) = (numbers.len() / tables.len(), flags.len() / tables.len());
        let rows = numbers.chunks_mut(size * row).zip(flags.chunks_mut(size * mask));
        let parts = tables.chunks_mut(size).zip(notes.chunks_mut(size)).zip(rows);
        parts.map(|((tables, notes), (numbers, flags))| Share { tables, notes, numbers, flags })
    }

    fn change_and_observe(
        self,
        change: &impl Fn(&mut Table, &mut Note) -> PyResult<()>,
    ) -> PyResult<()> {
        let (row, mask) =
            (self.numbers.len() / self.tables.len(), self.flags.len() / self.tables.len());
        for Share { tables, notes, numbers, flags } in self.split(BLOCK) {
            tables.iter_mut().zip(notes).try_for_each(|(table, note)| change(table, note))?;
            for (table, (numbers, flags)) in
                tables.iter().zip(numbers.chunks_exact_mut(row).zip(flags.chunks_exact_mut(mask)))
            {
                observation::write(table.view(), &table.ledger, numbers);
                observation::write_mask(table.view(), flags);
            }
        }
        Ok(())
    }
}

impl Tables {
    /// The observations and the masks, after a `change` to each table. A table has its own generator, so the
    /// results do not depend on the threads. These last for one call, which leaves nothing to break in a fork.
    fn observe_after<'py, Note: Send>(
        &mut self,
        py: Python<'py>,
        threads: usize,
        notes: &mut [Note],
        change: impl Fn(&mut Table, &mut Note) -> PyResult<()> + Sync,
    ) -> PyResult<Observed<'py>> {
        let rules = &self.setup.rules;
        let observations = PyArray2::zeros(py, [self.count, observation::size(rules)], false);
        let masks = PyArray2::zeros(py, [self.count, observation::action_count(rules)], false);
        let (mut numbers, mut flags) = (observations.readwrite(), masks.readwrite());
        let whole = Share {
            tables: &mut self.tables,
            notes,
            numbers: numbers.as_slice_mut()?,
            flags: flags.as_slice_mut()?,
        };
        // There are more shares than threads, so that one which starts late takes fewer.
        let shares = Mutex::new(whole.split(self.count.div_ceil(8 * threads)));
        let work = || {
            let next_share = || shares.lock().ok()?.next();
            std::iter::from_fn(next_share).try_for_each(|share| share.change_and_observe(&change))
        };
        let done = py.detach(|| {
            thread::scope(|scope| {
                // If the system has no thread to give, the others do its part.
                let helpers = Vec::from_iter(
                    (1..threads).flat_map(|_| thread::Builder::new().spawn_scoped(scope, work)),
                );
                work()?;
                helpers.into_iter().try_for_each(|helper| {
                    helper.join().unwrap_or_else(|panic| resume_unwind(panic))
                })
            })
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
    fn check(&self, actions: ArrayView1<'_, i64>) -> PyResult<()> {
        self.check_that_it_is_dealt()?;
        if actions.len() != self.count {
            return Err(value_error(format!(
                "expected an action for each of {} games",
                self.count
            )));
        }
        let range = 0..observation::action_count(&self.setup.rules) as i64;
        match actions
            .iter()
            .zip(&self.tables)
            .find(|(action, table)| !range.contains(action) && !table.has_ended)
        {
            Some((&action, _)) => Err(observation::out_of_range(&self.setup.rules, action)),
            None => Ok(()),
        }
    }
}
