//! A running submission, which the grader can stop, read and call into. `c/probe.c` is the other end.

mod failure;
mod image;
mod mailbox;
mod memory;
pub mod sanitizer;

use std::{process::Command, rc::Rc, time::Duration};

use anyhow::{Context, anyhow, ensure};
pub use failure::{Error, Failure, wrong};
use gofish::sandbox::Jail;
pub use image::Image;
pub use mailbox::ARGUMENT_LIMIT;
use mailbox::{Order, TRACE_LENGTH, Word, event};
pub use memory::{Memory, narrow};
use procfs::process::{MMapPath, Process};
use rustix::process::{Signal, kill_process};

use crate::{
    observe::process::{Patience, Pause, Stop, Terminal},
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

/// Who frees a block that the grader allocates in the program.
#[derive(Clone, Copy)]
pub enum Owner {
    Program,
    Grader,
}

pub struct Probe {
    pub terminal: Terminal,
    pub memory: Memory,
    pub image: Rc<Image>,
    /// Where the image is loaded.
    base: u64,
    mailbox: u64,
}

pub enum Launch {
    /// Held just before `main`.
    Ready(Probe),
    Failed(Stop),
}

impl Probe {
    /// `command` is to run `image`.
    pub fn launch(mut command: Command, image: Rc<Image>, jail: &Jail) -> anyhow::Result<Launch> {
        command.env("GOFISH_GRADE_PROBE", "1");
        let mut terminal = Terminal::start(command, jail)?;
        match terminal.wait(&Patience::default())? {
            Pause::Held => {}
            Pause::WaitingForInput => return Ok(Launch::Failed(Stop::Hung)),
            Pause::Stopped(stop) => return Ok(Launch::Failed(stop)),
        }
        let memory = Memory::of(terminal.id()).context(REFUSED)?;
        let base =
            if image.is_movable { load_address(&terminal, &image).context(REFUSED)? } else { 0 };
        let mailbox = base + image.symbol(mailbox::SYMBOL).context("it has no probe")?;
        let probe = Probe { terminal, memory, image, base, mailbox };
        // A kernel may open the memory, and then refuse to read or to write it.
        let is_open = probe.watch([]).is_ok() && probe.word(Word::Watched) == 0;
        ensure!(is_open, REFUSED);
        Ok(Launch::Ready(probe))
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
        let bytes = self.memory.bytes(self.mailbox + 8 * first as u64, 8 * count);
        let bytes = bytes.unwrap_or_else(|| vec![0xff; 8 * count]);
        bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect()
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

    /// From now on, blocks are noted for [`Probe::count_leaks`].
    pub fn track_memory(&self) -> anyhow::Result<()> {
        self.set(Word::TracksMemory, &[1])
    }

    /// What new blocks and the stack of the next call hold.
    pub fn fill_new_memory(&self, filler: u8) -> anyhow::Result<()> {
        self.set(Word::Filler, &[filler.into()])
    }

    /// The outermost function with a spy that the program is in, by its own calls.
    pub fn running(&self) -> Option<Function> {
        self.function_in(Word::Running)
    }

    /// How often the program has called each of [`Function::ALL`], of those with a spy.
    pub fn calls(&self) -> Vec<u64> {
        self.words(Word::Calls, Function::ALL.len())
    }

    /// Whether `address` lay on the stack of the last call, which has returned.
    pub fn was_on_the_stack(&self, address: u64) -> bool {
        let top = self.word(Word::StackTop);
        (top.saturating_sub(1 << 20)..top).contains(&address)
    }

    /// Where it crashed, or allocated the last block that was found to be lost.
    pub fn sites(&self) -> anyhow::Result<Vec<Site>> {
        let addresses = self.words(Word::Trace, TRACE_LENGTH).into_iter();
        let addresses = addresses.take_while(|&address| address != 0);
        self.image
            .sites(&Vec::from_iter(addresses.filter_map(|address| address.checked_sub(self.base))))
    }

    fn order(&self, order: Order) -> anyhow::Result<()> {
        self.set(Word::Order, &[order as u64])?;
        Ok(kill_process(self.terminal.id(), Signal::USR2)?)
    }

    pub fn resume(&self) -> anyhow::Result<()> {
        self.order(Order::Resume)
    }

    /// After [`Event::Entered`]: the function does not run, and gives `result`.
    pub fn skip_call(&self, result: u64) -> anyhow::Result<()> {
        self.set(Word::Result, &[result])?;
        self.order(Order::Replace)
    }

    /// The call ends with [`Event::Returned`].
    pub fn order_call(&self, routine: usize, arguments: &[u64]) -> anyhow::Result<()> {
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
        match self.next_event(&Patience::default())? {
            Event::Returned(result) => Ok(result),
            Event::Stopped(failure) => Err(failure.into()),
            _ => Err(Failure::Hang { inside: None }.into()),
        }
    }

    /// A block of zeros.
    pub fn allocate(&mut self, size: usize, owner: Owner) -> Result<u64, Error> {
        let order = match owner {
            Owner::Program => Order::Allocate,
            Owner::Grader => Order::AllocateKept,
        };
        self.serve(order, size as u64)
    }

    pub fn free(&mut self, address: u64) -> Result<(), Error> {
        self.serve(Order::Free, address).map(drop)
    }

    /// How many blocks were lost since the last count. One that holds `kept` is not lost.
    pub fn count_leaks(&mut self, kept: u64) -> Result<u64, Error> {
        self.serve(Order::CountLeaks, kept)
    }

    fn wait(&mut self, patience: &Patience) -> anyhow::Result<Pause> {
        self.memory.forget();
        Ok(self.terminal.wait(patience)?)
    }

    pub fn next_event(&mut self, patience: &Patience) -> anyhow::Result<Event> {
        match self.wait(patience)? {
            Pause::Held => {}
            Pause::WaitingForInput => return Ok(Event::WaitingForInput),
            Pause::Stopped(Stop::Hung) => return Ok(Event::Stopped(self.find_the_hang()?)),
            Pause::Stopped(stop) => return Ok(Event::Stopped(Failure::Stopped(stop))),
        }
        ensure!(self.is_alive(), LOST);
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

    /// A loop is inside a function if, as it goes on, no new outermost call begins.
    fn find_the_hang(&mut self) -> anyhow::Result<Failure> {
        let calls = self.word(Word::OutermostCalls);
        let inside = self.running();
        if inside.is_some() {
            self.wait(&Patience::of(Duration::from_millis(10)))?;
        }
        Ok(Failure::Hang { inside: inside.filter(|_| self.word(Word::OutermostCalls) == calls) })
    }
}

fn load_address(terminal: &Terminal, image: &Image) -> anyhow::Result<u64> {
    let maps = Process::new(terminal.id().as_raw_pid())?.maps()?;
    let is_the_image = |path: &MMapPath| matches!(path, MMapPath::Path(path) if path.file_name() == image.path.file_name());
    let first = maps.into_iter().find(|map| is_the_image(&map.pathname));
    Ok(first.context("cannot find where the program is loaded")?.address.0)
}
