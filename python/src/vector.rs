//! Many games of one agent against built-in bots, stepped together without the GIL.

use gofish::{
    Ask, Bot, Deck, Driver, Level, Rules, Seat, SeededRng, expert::Ledger, rand::RngExt, seeded_rng,
};
use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::{
    arguments::{self, parsed, value_error},
    observation, rules,
};

/// Under some rules a game may end before the agent's first turn. It is then dealt again, this often.
const MOST_DEALS: usize = 10_000;
const MOST_TABLES: usize = 1 << 20;

#[derive(Clone, Copy)]
struct Setup {
    rules: Rules,
    opponent: Level,
    /// `None` for one at random in each game.
    seat: Option<Seat>,
}

#[derive(Clone)]
struct Table {
    driver: Driver<Option<Bot>>,
    agent: Seat,
    ledger: Ledger,
    rng: SeededRng,
    /// The last step ended the game, so the next one deals.
    has_ended: bool,
}

#[derive(Clone, Copy, Default)]
struct Outcome {
    reward: f32,
    was_illegal: bool,
}

impl Table {
    fn deal(Setup { rules, opponent, seat }: Setup, mut rng: SeededRng) -> Option<Table> {
        for _ in 0..MOST_DEALS {
            let agent =
                seat.or_else(|| rules.seats().nth(rng.random_range(0..rules.players).into()))?;
            let bot_in = |seat| (seat != agent).then(|| Bot::new(opponent, rules, seat));
            let mut ledger = Ledger::default();
            let deck = Deck::shuffled(&mut rng);
            let driver =
                Driver::deal(rules, deck, bot_in, |event| ledger.observe(event.seen_by_all()));
            let mut table = Table { driver: driver.ok()?, agent, ledger, rng, has_ended: false };
            table.let_the_bots_move();
            if !table.has_ended {
                return Some(table);
            }
            rng = table.rng;
        }
        None
    }

    fn view(&self) -> gofish::View<'_> {
        self.driver.game().view(self.agent)
    }

    #[inline(always)]
    fn ask(&mut self, ask: Ask) -> bool {
        self.driver
            .ask(
                ask,
                #[inline(always)]
                |event| self.ledger.observe(event.seen_by_all()),
            )
            .is_ok()
    }

    fn let_the_bots_move(&mut self) {
        while let Some(ask) = self.driver.choose(&mut self.rng)
            && self.ask(ask)
        {}
        self.has_ended = self.driver.game().turn().is_none();
    }

    fn step(&mut self, action: i64) -> Outcome {
        if !observation::ask_of(self.view(), action).is_some_and(|ask| self.ask(ask)) {
            self.has_ended = true;
            return Outcome { reward: -1.0, was_illegal: true };
        }
        self.let_the_bots_move();
        if !self.has_ended {
            return Outcome::default();
        }
        let share = observation::share_of_the_win(self.driver.game(), self.agent);
        Outcome { reward: observation::reward(self.view().rules(), share), was_illegal: false }
    }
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

fn never_moves() -> PyErr {
    value_error("under these rules the game ends before the agent's first turn")
}

#[pymethods]
impl Tables {
    #[new]
    fn new(
        count: i64,
        rules: &rules::Rules,
        opponent: &str,
        seat: Option<i64>,
    ) -> PyResult<Tables> {
        let count = usize::try_from(count).ok().filter(|count| (1..=MOST_TABLES).contains(count));
        let count =
            count.ok_or_else(|| value_error(format!("num_envs is from 1 to {MOST_TABLES}")))?;
        let seat = seat.map(|number| arguments::seat(&rules.0, number)).transpose()?;
        let setup = Setup { rules: rules.0, opponent: parsed(opponent)?, seat };
        Ok(Tables { setup, count, tables: Vec::new() })
    }

    /// Deals at each table that has a seed.
    fn reset<'py>(&mut self, py: Python<'py>, seeds: Vec<Option<u64>>) -> PyResult<Observed<'py>> {
        if seeds.len() != self.count || (self.tables.is_empty() && seeds.contains(&None)) {
            return Err(value_error(format!("expected a seed for each of {} games", self.count)));
        }
        let deal = |(index, seed): (usize, Option<u64>)| match seed {
            Some(seed) => Table::deal(self.setup, seeded_rng(seed)),
            None => Some(self.tables[index].clone()),
        };
        let dealt = py.detach(|| seeds.into_iter().enumerate().map(deal).collect::<Option<_>>());
        self.tables = dealt.ok_or_else(never_moves)?;
        self.observe_after(py, |_, _| Some(()))
    }

    /// What is observed, the rewards, which games ended, and which of those by an illegal action. A game
    /// that ended in the last step is dealt again, and its action is ignored.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<(Observed<'py>, Bound<'py, PyArray1<f32>>, Flags<'py>, Flags<'py>)> {
        let actions = actions.as_array().to_vec();
        self.check(&actions)?;
        let mut rewards = Vec::with_capacity(self.count);
        let mut illegal = Vec::with_capacity(self.count);
        let setup = self.setup;
        let observed = self.observe_after(py, |index, table| {
            let mut outcome = Outcome::default();
            if table.has_ended {
                *table = Table::deal(setup, table.rng.clone())?;
            } else {
                outcome = table.step(actions[index]);
            }
            rewards.push(outcome.reward);
            illegal.push(outcome.was_illegal);
            Some(())
        })?;
        let ended = PyArray1::from_iter(py, self.tables.iter().map(|table| table.has_ended));
        Ok((observed, PyArray1::from_vec(py, rewards), ended, PyArray1::from_vec(py, illegal)))
    }
}

impl Tables {
    /// The observations and the masks. Each table is observed straight after its `change`, while it is
    /// still in the cache. A change fails if it finds no game in which the agent moves.
    fn observe_after<'py>(
        &mut self,
        py: Python<'py>,
        mut change: impl FnMut(usize, &mut Table) -> Option<()> + Send,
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
            Some(())
        });
        done.map(|()| (observations, masks)).ok_or_else(never_moves)
    }

    /// Before any game is stepped, so that a refused call changes none.
    fn check(&self, actions: &[i64]) -> PyResult<()> {
        if self.tables.is_empty() {
            return Err(pyo3::exceptions::PyRuntimeError::new_err("call reset() before step()"));
        }
        if actions.len() != self.count {
            return Err(value_error(format!(
                "expected {} actions, not {}",
                self.count,
                actions.len()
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
