//! A running submission, which the grader can stop, read and call into. `c/probe.c` is the other end.

mod fault;
mod image;
mod mailbox;
mod memory;
pub mod sanitizer;

use std::{fs, io, process::Command, time::Duration};

pub use fault::Fault;
pub use image::{Frame, Image, place, without_callers};
pub use mailbox::ARGUMENT_LIMIT;
use mailbox::{Order, TRACE_LENGTH, Word, event};
pub use memory::{Memory, narrow};
use rustix::process::{Signal, kill_process};

use crate::process::{Patience, Pause, Stop, Terminal};
use gofish::sandbox::Jail;

/// A call of one of the adapter's entries.
#[derive(Clone, Debug)]
pub struct Call {
    pub entry: usize,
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
    Stopped(Fault),
}

/// Who frees a block that the grader allocates in the program.
#[derive(Clone, Copy)]
pub enum Owner {
    Program,
    Grader,
}

pub struct Probe<'a> {
    pub terminal: Terminal,
    pub memory: Memory,
    pub image: &'a Image,
    /// Where the image is loaded.
    base: u64,
    mailbox: u64,
}

pub enum Launch<'a> {
    /// Held just before `main`.
    Ready(Probe<'a>),
    Failed(Stop),
}

impl<'a> Probe<'a> {
    /// `command` is to run `image`.
    pub fn launch(mut command: Command, image: &'a Image, jail: &Jail) -> io::Result<Launch<'a>> {
        command.env("GOFISH_GRADE_PROBE", "1");
        let mut terminal = Terminal::start(command, jail)?;
        match terminal.wait(&Patience::default())? {
            Pause::Held => {}
            Pause::WaitingForInput => return Ok(Launch::Failed(Stop::Hung)),
            Pause::Stopped(stop) => return Ok(Launch::Failed(stop)),
        }
        let memory = Memory::of(terminal.id()).map_err(|error| {
            io::Error::other(format!(
                "this system is not supported: it does not let the grader read the memory of a \
                 program that it starts ({error})"
            ))
        })?;
        let base = if image.is_movable { load_address(&terminal, image)? } else { 0 };
        let mailbox = image.symbol(mailbox::SYMBOL).ok_or(io::Error::other("it has no probe"))?;
        Ok(Launch::Ready(Probe { terminal, memory, image, base, mailbox: base + mailbox }))
    }

    pub fn address_of(&self, symbol: &str) -> Option<u64> {
        Some(self.base + self.image.symbol(symbol)?)
    }

    fn words(&self, first: Word, count: usize) -> Vec<u64> {
        let bytes = self.memory.bytes(self.mailbox + 8 * first as u64, 8 * count);
        let bytes = bytes.unwrap_or_else(|| vec![0xff; 8 * count]);
        bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect()
    }

    fn word(&self, word: Word) -> u64 {
        self.words(word, 1)[0]
    }

    fn set(&self, first: Word, values: &[u64]) -> io::Result<()> {
        let bytes: Vec<u8> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        self.memory.write(self.mailbox + 8 * first as u64, &bytes)
    }

    /// From now on, only calls of these entries are events.
    pub fn watch(&self, entries: impl IntoIterator<Item = usize>) -> io::Result<()> {
        self.set(Word::Watched, &[entries.into_iter().fold(0, |mask, entry| mask | 1 << entry)])
    }

    /// From now on, blocks are noted for [`Probe::order_leak_count`].
    pub fn track_memory(&self) -> io::Result<()> {
        self.set(Word::TracksMemory, &[1])
    }

    /// What new blocks and the stack of the next call hold.
    pub fn fill_new_memory(&self, filler: u8) -> io::Result<()> {
        self.set(Word::Filler, &[filler.into()])
    }

    /// The outermost entry that the program is in, by its own calls.
    pub fn running(&self) -> Option<usize> {
        usize::try_from(self.word(Word::Running).cast_signed()).ok()
    }

    /// Whether `address` lay on the stack of the last call, which has returned.
    pub fn was_on_the_stack(&self, address: u64) -> bool {
        let top = self.word(Word::StackTop);
        (top.saturating_sub(1 << 20)..top).contains(&address)
    }

    /// The addresses, in the image's file, of a crash or a leak.
    pub fn trace(&self) -> Vec<u64> {
        let addresses = self.words(Word::Trace, TRACE_LENGTH).into_iter();
        let addresses = addresses.take_while(|&address| address != 0);
        addresses.filter_map(|address| address.checked_sub(self.base)).collect()
    }

    fn order(&self, order: Order) -> io::Result<()> {
        self.set(Word::Order, &[order as u64])?;
        Ok(kill_process(self.terminal.id(), Signal::USR2)?)
    }

    pub fn resume(&self) -> io::Result<()> {
        self.order(Order::Resume)
    }

    /// After [`Event::Entered`]: the function does not run, and gives `result`.
    pub fn skip_call(&self, result: u64) -> io::Result<()> {
        self.set(Word::Result, &[result])?;
        self.order(Order::Replace)
    }

    /// The call ends with [`Event::Returned`].
    pub fn order_call(&self, entry: usize, arguments: &[u64]) -> io::Result<()> {
        self.set(Word::Entry, &[entry as u64])?;
        self.set(Word::Arguments, arguments)?;
        self.order(Order::Call)
    }

    /// Carries out an order that runs none of the submission's code. It can still crash on a heap
    /// that the submission has damaged.
    fn serve(&mut self, order: Order, argument: u64) -> Result<u64, Trouble> {
        let mut arguments = [0; ARGUMENT_LIMIT];
        arguments[0] = argument;
        // No address stays behind from an earlier order, to keep its block from counting as lost.
        self.set(Word::Result, &[0])?;
        self.set(Word::Arguments, &arguments)?;
        self.order(order)?;
        match self.next_event(&Patience::default())? {
            Event::Returned(result) => Ok(result),
            Event::Stopped(fault) => Err(Trouble::Fault(fault)),
            _ => Err(Trouble::Fault(Fault::Other(Stop::Hung))),
        }
    }

    /// A block of zeros.
    pub fn allocate(&mut self, size: usize, owner: Owner) -> Result<u64, Trouble> {
        let order = match owner {
            Owner::Program => Order::Allocate,
            Owner::Grader => Order::AllocateKept,
        };
        self.serve(order, size as u64)
    }

    pub fn free(&mut self, address: u64) -> Result<(), Trouble> {
        self.serve(Order::Free, address).map(drop)
    }

    /// How many blocks were lost since the last count. One that holds `kept` is not lost.
    pub fn count_leaks(&mut self, kept: u64) -> Result<u64, Trouble> {
        self.serve(Order::CountLeaks, kept)
    }

    fn wait(&mut self, patience: &Patience) -> io::Result<Pause> {
        self.memory.forget();
        self.terminal.wait(patience)
    }

    pub fn next_event(&mut self, patience: &Patience) -> io::Result<Event> {
        match self.wait(patience)? {
            Pause::Held => {}
            Pause::WaitingForInput => return Ok(Event::WaitingForInput),
            Pause::Stopped(Stop::Hung) => return Ok(Event::Stopped(self.find_the_hang()?)),
            Pause::Stopped(stop) => return Ok(Event::Stopped(Fault::Other(stop))),
        }
        let result = self.word(Word::Result);
        let call = || Call {
            entry: self.word(Word::Entry) as usize,
            arguments: self.words(Word::Arguments, ARGUMENT_LIMIT),
            result,
        };
        Ok(match self.word(Word::Event) {
            event::ENTERED => Event::Entered(call()),
            event::LEFT => Event::Left(call()),
            event::RETURNED | event::STARTED => Event::Returned(result),
            event::EXITING => Event::Exiting,
            event::CRASHED => Event::Stopped(Fault::Crash {
                signal: result as i32,
                trace: self.trace(),
                inside: self.running(),
            }),
            event::MISSING => {
                let name = self.memory.text(result).unwrap_or_default();
                Event::Stopped(Fault::Missing(String::from_utf8_lossy(&name).into_owned()))
            }
            // The program has written over the mailbox.
            _ => Event::Stopped(Fault::Crash {
                signal: libc::SIGSEGV,
                trace: Vec::new(),
                inside: None,
            }),
        })
    }

    /// A loop is inside an entry if, as it goes on, no new outermost call begins.
    fn find_the_hang(&mut self) -> io::Result<Fault> {
        let calls = self.word(Word::Calls);
        let inside = self.running();
        if inside.is_some() {
            self.wait(&Patience::of(Duration::from_millis(10)))?;
        }
        Ok(Fault::Hang { inside: inside.filter(|_| self.word(Word::Calls) == calls) })
    }
}

/// Why something could not be done in the program.
#[derive(Debug)]
pub enum Trouble {
    Fault(Fault),
    /// What the program did or holds is not what it should be, in these words.
    Wrong(String),
    /// No fault of the submission's.
    Grader(io::Error),
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Trouble {
        // `/proc` gives these for an address that the program does not have.
        if matches!(error.raw_os_error(), Some(libc::EIO | libc::EINVAL)) {
            Trouble::Wrong("it leaves a pointer that leads nowhere".to_owned())
        } else {
            Trouble::Grader(error)
        }
    }
}

fn load_address(terminal: &Terminal, image: &Image) -> io::Result<u64> {
    let maps = fs::read(format!("/proc/{}/maps", terminal.id()))?;
    let name = format!("/{}", image.path.file_name().unwrap_or_default().display());
    let maps = String::from_utf8_lossy(&maps);
    let first = maps.lines().find(|line| line.ends_with(&name));
    let start = first.and_then(|line| u64::from_str_radix(line.split_once('-')?.0, 16).ok());
    start.ok_or(io::Error::other("cannot find where the program is loaded"))
}
