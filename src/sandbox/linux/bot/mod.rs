//! What a supervisor does for a bot alone. A bot's folder is somebody's own, so nothing in it is ever removed.

mod file_calls;
mod memory;
mod shared_memory;
mod sockets;
mod written;

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use file_calls::FileCall;
pub use memory::peak_memory_of;
use rustix::{io::Errno, process::Pid};
use shared_memory::SharedMemory;
pub use written::WrittenFiles;

use super::{
    calls::{Intent, NETWORK},
    folders::{Folders, if_still_there, is_a_shortage},
    listener::{Answer, Request},
    usage,
};
use crate::sandbox::{BotTerms, Ending, Excess, Limits, Reach, Refusal};

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
const REFUSALS_KEPT: usize = 4;
/// With less room on a disk that it writes to, a bot's failure is not its own.
const LEAST_ROOM: u64 = 1 << 20;
/// Runtimes try files here that they can do without.
const PROBED: [&str; 5] = ["/dev", "/etc", "/proc", "/run", "/sys"];
/// The files in `/proc` about a bot's own process. Landlock can allow them only to its first process.
const ABOUT_ITSELF: [&str; 8] =
    ["auxv", "cgroup", "cmdline", "maps", "mountinfo", "stat", "statm", "status"];

pub struct BotWatch {
    leader: Pid,
    limits: Limits,
    readable: Vec<PathBuf>,
    listable: Vec<PathBuf>,
    scratch: Option<PathBuf>,
    written: Arc<Mutex<WrittenFiles>>,
    /// A copy that has written nothing is not ended for what the others have.
    has_written: bool,
    shared_memory: SharedMemory,
    last_look: Instant,
    seen: Ending,
}

/// With its links followed, also where its last part is not there yet.
fn real(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|error| match path.parent().zip(path.file_name()) {
        Some((folder, name)) => Ok(folder.canonicalize()?.join(name)),
        None => Err(error),
    })
}

impl BotWatch {
    pub fn new(leader: Pid, terms: &BotTerms, reach: &Reach) -> BotWatch {
        BotWatch {
            leader,
            limits: terms.limits,
            readable: reach.readable.clone(),
            listable: reach.listable.clone(),
            scratch: terms.scratch.clone(),
            written: Arc::clone(&terms.written),
            has_written: false,
            shared_memory: SharedMemory::default(),
            last_look: Instant::now(),
            seen: Ending::default(),
        }
    }

    fn written(&self) -> MutexGuard<'_, WrittenFiles> {
        self.written.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note(&mut self, refusal: Refusal) {
        let refusals = &mut self.seen.refusals;
        refusals.retain(|earlier| *earlier != refusal);
        refusals.push(refusal);
        refusals.drain(..refusals.len().saturating_sub(REFUSALS_KEPT));
    }

    pub fn answer(
        &mut self,
        intent: Intent,
        request: &Request,
        folders: &Folders,
    ) -> io::Result<Answer> {
        let answer = match intent {
            Intent::OpenASocket if sockets::is_a_local_stream(request) => Ok(Answer::Proceed),
            Intent::OpenASocket => Err(Errno::PERM.into()),
            Intent::Connect => {
                sockets::connect(request, self.scratch.as_slice()).map(|()| Answer::Done)
            }
            // Landlock decides, so a name that cannot be read is left to it.
            _ => match if_still_there(FileCall::of(request))? {
                Some(call) => self.use_a_file(call, request.thread, folders),
                None => Ok(Answer::Proceed),
            },
        };
        answer.or_else(|error| {
            let number = Errno::from_io_error(&error).unwrap_or(Errno::FAULT);
            if number == Errno::PERM {
                self.note(Refusal::Call(NETWORK));
            }
            if is_a_shortage(&error) { Err(error) } else { Ok(Answer::Failed(number)) }
        })
    }

    fn use_a_file(&mut self, call: FileCall, thread: u32, folders: &Folders) -> io::Result<Answer> {
        if let Some(answer) = self.shared_memory.answer(&call) {
            return answer;
        }
        match &call {
            FileCall::Open(path, flags) if !call.writes() => {
                let own = Path::new("/proc").join(thread.to_string());
                if ABOUT_ITSELF.iter().any(|name| *path == own.join(name))
                    && thread != self.leader.as_raw_pid().cast_unsigned()
                {
                    return Ok(Answer::Opened(File::open(path)?.into(), *flags));
                }
                self.note_a_read(path, folders);
            }
            FileCall::Open(path, _) | FileCall::Make(path) | FileCall::Link(_, path) => {
                self.note_a_write(path, None, folders)
            }
            FileCall::Rename(from, to) => self.note_a_write(to, Some(from), folders),
            FileCall::Remove(path) if path.exists() => self.note_a_write(path, None, folders),
            FileCall::Remove(_) => {}
        }
        Ok(Answer::Proceed)
    }

    fn note_a_read(&mut self, path: &Path, folders: &Folders) {
        let Ok(path) = path.canonicalize() else { return };
        let is_in = |root: &PathBuf| path.starts_with(root);
        let is_really_in = |root: &PathBuf| root.canonicalize().is_ok_and(|root| is_in(&root));
        let is_allowed = folders.contain(&path)
            || self.readable.iter().any(is_in)
            || (path.is_dir() && self.listable.iter().any(is_in))
            || PROBED.iter().any(|folder| path.starts_with(folder))
            || self.readable.iter().any(is_really_in);
        if !is_allowed {
            self.note(Refusal::Read(path));
        }
    }

    fn note_a_write(&mut self, path: &Path, moved_from: Option<&Path>, folders: &Folders) {
        // `/dev/stderr` would lead to our own.
        if path.starts_with("/dev/std") {
            return;
        }
        let Ok(path) = real(path) else { return };
        if folders.contain(&path) {
            self.has_written = true;
            self.written().note(path, moved_from.and_then(|from| real(from).ok()));
        } else if !PROBED.iter().any(|folder| path.starts_with(folder))
            && !path.iter().any(|part| part == "__pycache__")
        {
            self.note(Refusal::Write(path));
        }
    }

    fn excess_on_the_disk(&self, deleted: usage::Usage) -> Option<Excess> {
        let usage = self.written().usage().plus(deleted);
        if usage.bytes > self.limits.new_bytes {
            Some(Excess::Bytes(self.limits.new_bytes))
        } else {
            (usage.files > self.limits.new_files).then_some(Excess::Files(self.limits.new_files))
        }
    }

    /// Measures its memory and its files, if that is due.
    pub fn look(&mut self, folders: &Folders) -> io::Result<Option<Excess>> {
        let is_known_to_be_over = self.has_written && self.written().is_over;
        if self.last_look.elapsed() < BETWEEN_LOOKS && !is_known_to_be_over {
            return Ok(None);
        }
        let (memory, processes) = memory::of_session(self.leader)?;
        self.seen.peak_memory = self.seen.peak_memory.max(memory);
        self.seen.peak_processes = self.seen.peak_processes.max(processes);
        let mut excess = None;
        if self.has_written {
            // Runtimes unpack a library, map it and delete it.
            excess = self.excess_on_the_disk(usage::of_deleted_files(self.leader, folders, 0)?);
            self.written().is_over = excess.is_some();
        }
        self.last_look = Instant::now();
        let is_too_large = memory.max(self.shared_memory.size()) > self.limits.memory;
        Ok(excess.or(is_too_large.then_some(Excess::Memory(self.limits.memory))))
    }

    pub fn ending(self, folders: &Folders) -> Ending {
        if !self.has_written {
            return self.seen;
        }
        let is_full = |folder: &PathBuf| {
            rustix::fs::statvfs(folder)
                .is_ok_and(|disk| disk.f_bavail.saturating_mul(disk.f_frsize) < LEAST_ROOM)
        };
        let shortage = folders.roots().iter().any(is_full).then(|| Errno::NOSPC.into());
        Ending { excess: self.excess_on_the_disk(usage::Usage::default()), shortage, ..self.seen }
    }
}
