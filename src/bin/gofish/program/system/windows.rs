//! Windows cannot poll a pipe, so each has a thread that waits on it.

use std::{
    collections::VecDeque,
    io::{self, ErrorKind, Read, Write},
    process::{ChildStdin, ExitStatus},
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::Duration,
};

use gofish::sandbox::Process;

use super::{Pipe, Ready};

/// `ERROR_FILE_NOT_FOUND`, `ERROR_PATH_NOT_FOUND`, `ERROR_ACCESS_DENIED` and `ERROR_BAD_EXE_FORMAT`.
pub const FAULTS_OF_A_FILE: &[i32] = &[2, 3, 5, 193];

/// As a Unix shell would, but a backslash is part of a path.
pub fn split_into_words(command: &str) -> Option<Vec<String>> {
    shlex::split(&command.replace('\\', r"\\"))
}

pub fn was_killed(_: ExitStatus) -> bool {
    false
}

/// What a thread has done.
enum News {
    Written(io::Result<()>),
    /// No bytes are the end.
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

/// What has been read from a pipe.
struct Inbox {
    bytes: VecDeque<u8>,
    has_ended: bool,
    /// Its thread reads again only when told, so a flood fills the pipe and not our memory.
    read_more: Sender<()>,
}

impl Inbox {
    fn of(
        mut pipe: impl Read + Send + 'static,
        label: fn(Vec<u8>) -> News,
        news: Sender<News>,
    ) -> io::Result<Inbox> {
        let (read_more, requests) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let mut bytes = [0; 4096];
            loop {
                let count = pipe.read(&mut bytes).unwrap_or(0);
                let is_heard = news.send(label(bytes[..count].to_vec())).is_ok();
                if !is_heard || count == 0 || requests.recv().is_err() {
                    break;
                }
            }
        })?;
        Ok(Inbox { bytes: VecDeque::new(), has_ended: false, read_more })
    }

    fn put(&mut self, bytes: Vec<u8>) {
        self.has_ended = bytes.is_empty();
        self.bytes = bytes.into();
    }

    fn take(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(bytes)?;
        if count > 0 && self.bytes.is_empty() {
            self.read_more.send(()).ok();
        }
        Ok(count)
    }
}

fn writer_to(mut pipe: ChildStdin, news: Sender<News>) -> io::Result<Sender<Vec<u8>>> {
    let (sender, texts) = mpsc::channel::<Vec<u8>>();
    thread::Builder::new().spawn(move || {
        for text in texts {
            news.send(News::Written(pipe.write_all(&text))).ok();
        }
    })?;
    Ok(sender)
}

/// A program with its three pipes.
pub struct Running {
    pub process: Process,
    news: Receiver<News>,
    /// `None` once we have closed it.
    input: Option<Sender<Vec<u8>>>,
    /// How the last write went; `None` while it lasts.
    written: Option<io::Result<()>>,
    output: Inbox,
    errors: Inbox,
}

impl Running {
    pub fn new(mut process: Process) -> io::Result<Running> {
        let child = &mut process.child;
        let (sender, news) = mpsc::channel();
        let input = writer_to(child.stdin.take().expect("it is piped"), sender.clone())?;
        let output =
            Inbox::of(child.stdout.take().expect("it is piped"), News::Output, sender.clone())?;
        let errors = Inbox::of(child.stderr.take().expect("it is piped"), News::Errors, sender)?;
        Ok(Running { process, news, input: Some(input), written: Some(Ok(())), output, errors })
    }

    /// It never waits, but fails with `WouldBlock`. A write's own error comes from the next one.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.written.take().ok_or(ErrorKind::WouldBlock)??;
        let sent = self.input.as_ref().and_then(|input| input.send(bytes.to_vec()).ok());
        sent.map(|()| bytes.len()).ok_or(ErrorKind::BrokenPipe.into())
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn read_output(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.output.take(bytes)
    }

    pub fn read_errors(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.errors.take(bytes)
    }

    /// Whether a program that has ended left something on its standard error.
    pub fn has_errors_left(&self) -> io::Result<bool> {
        Ok(!self.errors.has_ended)
    }

    /// Waits once.
    pub fn wait(&mut self, pipe: Option<Pipe>, limit: Duration) -> io::Result<Ready> {
        let ready = self.ready(pipe);
        let mut limit = if ready.pipe || ready.errors { Duration::ZERO } else { limit };
        while let Ok(news) = self.news.recv_timeout(std::mem::take(&mut limit)) {
            match news {
                News::Written(outcome) => self.written = Some(outcome),
                News::Output(bytes) => self.output.put(bytes),
                News::Errors(bytes) => self.errors.put(bytes),
            }
        }
        Ok(self.ready(pipe))
    }

    fn ready(&self, pipe: Option<Pipe>) -> Ready {
        let pipe = pipe.is_some_and(|pipe| match pipe {
            Pipe::Input => self.written.is_some(),
            Pipe::Output => self.output.has_ended || !self.output.bytes.is_empty(),
        });
        Ready { pipe, errors: !self.errors.bytes.is_empty() }
    }
}
