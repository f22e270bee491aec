//! A running submission, which the grader can stop, read and call into. `c/probe.c` is the other end.

mod copies;
mod failure;
mod heap;
mod image;
mod loops;
mod mailbox;
mod memory;
pub mod sanitizer;

use std::{process::Command, rc::Rc};

use anyhow::{Context, anyhow, ensure};
pub use failure::{Error, Failure, wrong};
use gofish::sandbox::Confinement;
pub use heap::Owner;
pub use image::{Code, Image};
pub use mailbox::ARGUMENT_LIMIT;
use mailbox::{Order, TRACE_LENGTH, Word, event};
pub use memory::{Memory, narrow};
use procfs::process::{MMapPath, Process};
use rustix::process::{Pid, Signal, kill_process};

use crate::{
    observe::process::{CpuBudget, Pause, Stop, Terminal},
    rubric::{Function, Site},
};

const REFUSED: &str = "this system is not supported: it does not let the grader read and write the \
    memory of a program that it starts";

pub const LOST: &str =
    "a program was killed while the grader was reading it, as when memory is short";

/// A call that the submission makes to a function with a spy.
#[derive(Clone, Debug)]
pub struct Call {
    pub function: Function,
    pub arguments: Vec<u64>,
    pub result: u64,
}

/// Why the program is not running.
#[derive(Clone, Debug)]
pub enum Event {
    Entered(Call),
    Left(Call),
    /// An order is carried out, with this result.
    Returned(u64),
    Exiting,
    WaitingForInput,
    Stopped(Failure),
}

pub struct Probe {
    pub terminal: Terminal,
    pub memory: Memory,
    pub image: Rc<Image>,
    /// Where the image is loaded.
    base: u64,
    mailbox: u64,
    process: Pid,
    /// It waits for an order.
    is_held: bool,
    /// If the process is a forked copy.
    original: Option<copies::Original>,
}

pub enum Launch {
    /// Held just before `main`.
    Ready(Box<Probe>),
    Failed(Stop),
}

impl Probe {
    /// `command` is to run `image`.
    pub fn launch(
        mut command: Command,
        image: Rc<Image>,
        confinement: &Confinement,
    ) -> anyhow::Result<Launch> {
        command.env("GOFISH_GRADE_PROBE", "1");
        let mut terminal = Terminal::start(command, confinement)?;
        match terminal.wait(&CpuBudget::default())? {
            Pause::Held => {}
            Pause::WaitingForInput => return Ok(Launch::Failed(Stop::Hung)),
            Pause::Stopped(stop) => return Ok(Launch::Failed(stop)),
        }
        let memory = Memory::of(terminal.id()).context(REFUSED)?;
        let base =
            if image.is_movable { load_address(&terminal, &image).context(REFUSED)? } else { 0 };
        let mailbox = base + image.symbol(mailbox::SYMBOL).context("it has no probe")?;
        let process = terminal.id();
        let probe = Probe {
            terminal,
            memory,
            image,
            base,
            mailbox,
            process,
            is_held: true,
            original: None,
        };
        // A kernel may open the memory, and then refuse to read or to write it.
        let is_open = probe.watch([]).is_ok() && probe.word(Word::Watched) == 0;
        ensure!(is_open, REFUSED);
        probe.look_out_for_known_loops()?;
        Ok(Launch::Ready(Box::new(probe)))
    }

    pub fn address_of(&self, symbol: &str) -> Option<u64> {
        Some(self.base + self.image.symbol(symbol)?)
    }

    pub fn is_alive(&self) -> bool {
        self.memory.forget();
        self.memory.pointer(self.mailbox).is_some()
    }

    /// All ones, once the program has ended.
    fn words(&self, first: Word, count: usize) -> Vec<u64> {
        self.memory
            .words(self.mailbox + 8 * first as u64, count)
            .unwrap_or_else(|| vec![u64::MAX; count])
    }

    fn word(&self, word: Word) -> u64 {
        self.words(word, 1)[0]
    }

    fn function_in(&self, word: Word) -> Option<Function> {
        Function::ALL.get(self.word(word) as usize).copied()
    }

    fn set(&self, first: Word, values: &[u64]) -> anyhow::Result<()> {
        let bytes: Vec<u8> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        let written = self.memory.write(self.mailbox + 8 * first as u64, &bytes);
        written.map_err(|_| anyhow!(LOST))
    }

    /// From now on, only calls of these functions are events.
    pub fn watch(&self, functions: impl IntoIterator<Item = Function>) -> anyhow::Result<()> {
        let mask = functions.into_iter().fold(0, |mask, function| mask | 1 << function.index());
        self.set(Word::Watched, &[mask])
    }

    /// The outermost function with a spy that the program is in, by its own calls.
    pub fn running(&self) -> Option<Function> {
        self.function_in(Word::Running)
    }

    /// How often the program has called each of [`Function::ALL`], of those with a spy.
    pub fn calls(&self) -> Vec<u64> {
        self.words(Word::Calls, Function::ALL.len())
    }

    /// Whether its crash came of a NULL pointer.
    pub fn has_followed_null(&self) -> bool {
        self.word(Word::FollowedNull) == 1
    }

    /// Where it crashed, or allocated the last block that was found to be lost.
    pub fn sites(&self) -> anyhow::Result<Vec<Site>> {
        self.sites_of(&self.words(Word::Trace, TRACE_LENGTH))
    }

    fn sites_of(&self, trace: &[u64]) -> anyhow::Result<Vec<Site>> {
        Ok(self.stacks_of([trace])?.concat())
    }

    /// Each trace is of addresses in the running program, and may be ended by 0.
    fn stacks_of<'a>(
        &self,
        traces: impl IntoIterator<Item = &'a [u64]>,
    ) -> anyhow::Result<Vec<Vec<Site>>> {
        let in_the_file = |trace: &[u64]| {
            let addresses = trace.iter().take_while(|&&address| address != 0);
            addresses.filter_map(|address| address.checked_sub(self.base)).collect()
        };
        self.image.stacks(&Vec::from_iter(traces.into_iter().map(in_the_file)))
    }

    fn order(&mut self, order: Order) -> anyhow::Result<()> {
        self.is_held = false;
        self.set(Word::Order, &[order as u64])?;
        Ok(kill_process(self.process, Signal::USR2)?)
    }

    pub fn resume(&mut self) -> anyhow::Result<()> {
        self.order(Order::Resume)
    }

    /// After [`Event::Entered`]: the function does not run, and gives `result`.
    pub fn skip_call(&mut self, result: u64) -> anyhow::Result<()> {
        self.set(Word::Result, &[result])?;
        self.order(Order::Replace)
    }

    /// The call ends with [`Event::Returned`].
    pub fn order_call(&mut self, routine: usize, arguments: &[u64]) -> anyhow::Result<()> {
        self.set(Word::Subject, &[routine as u64])?;
        self.set(Word::Arguments, arguments)?;
        self.order(Order::Call)
    }

    /// Carries out an order that runs none of the submission's code. It can still crash on a heap
    /// that the submission has damaged.
    fn serve(&mut self, order: Order, argument: u64) -> Result<u64, Error> {
        let mut arguments = [0; ARGUMENT_LIMIT];
        arguments[0] = argument;
        // No address stays behind from an earlier order, to keep its block from counting as lost.
        self.set(Word::Result, &[0])?;
        self.set(Word::Arguments, &arguments)?;
        self.order(order)?;
        match self.next_event(&CpuBudget::default())? {
            Event::Returned(result) => Ok(result),
            Event::Stopped(failure) => Err(failure.into()),
            _ => Err(Failure::Hang { sites: Vec::new(), prints: false }.into()),
        }
    }

    fn wait(&mut self, cpu_budget: &CpuBudget) -> anyhow::Result<Pause> {
        self.memory.forget();
        Ok(self.terminal.wait(cpu_budget)?)
    }

    pub fn next_event(&mut self, cpu_budget: &CpuBudget) -> anyhow::Result<Event> {
        let is_thorough = cpu_budget.is_thorough();
        match self.wait(cpu_budget)? {
            Pause::Held => {}
            Pause::WaitingForInput => return Ok(Event::WaitingForInput),
            Pause::Stopped(stop @ (Stop::Hung | Stop::Flooded)) => {
                let hang = self.find_the_hang(stop == Stop::Flooded, cpu_budget)?;
                if stop == Stop::Hung && is_thorough {
                    self.image
                        .code
                        .endless_loops
                        .borrow_mut()
                        .extend(hang.sites().first().cloned());
                }
                return Ok(Event::Stopped(hang));
            }
            Pause::Stopped(stop) => return Ok(Event::Stopped(Failure::Stopped(stop))),
        }
        if !self.is_alive() {
            return Ok(Event::Stopped(Failure::Stopped(self.end_of_the_copy()?.context(LOST)?)));
        }
        self.is_held = true;
        let result = self.word(Word::Result);
        let call = |function| Call {
            function,
            arguments: self.words(Word::Arguments, ARGUMENT_LIMIT),
            result,
        };
        Ok(match (self.word(Word::Event), self.function_in(Word::Subject)) {
            (event::ENTERED, Some(function)) => Event::Entered(call(function)),
            (event::LEFT, Some(function)) => Event::Left(call(function)),
            (event::RETURNED | event::STARTED, _) => Event::Returned(result),
            (event::EXITING, _) => Event::Exiting,
            (event::CRASHED, _) => Event::Stopped(Failure::Crash {
                signal: result as i32,
                sites: self.sites()?,
                inside: self.running(),
            }),
            (event::SAMPLED, _) => match self.known_hang()? {
                Some(hang) => Event::Stopped(hang),
                // It may only be slow, so it gets its whole time.
                None => {
                    self.set(Word::SamplesAfter, &[0])?;
                    self.resume()?;
                    self.next_event(cpu_budget)?
                }
            },
            (event::MISSING, _) => {
                let name = self.memory.text(result).unwrap_or_default();
                Event::Stopped(Failure::Undefined(String::from_utf8_lossy(&name).into_owned()))
            }
            // The program has written over the mailbox.
            _ => Event::Stopped(Failure::Crash {
                signal: libc::SIGSEGV,
                sites: Vec::new(),
                inside: None,
            }),
        })
    }
}

fn load_address(terminal: &Terminal, image: &Image) -> anyhow::Result<u64> {
    let maps = Process::new(terminal.id().as_raw_pid())?.maps()?;
    let is_the_image = |path: &MMapPath| matches!(path, MMapPath::Path(path) if path.file_name() == image.path.file_name());
    let first = maps.into_iter().find(|map| is_the_image(&map.pathname));
    Ok(first.context("cannot find where the program is loaded")?.address.0)
}
