//! A `/dev/shm` of the bot's own, for the locks of Python's `multiprocessing` and the like. The real one is everybody's.

use std::{
    collections::BTreeMap,
    ffi::{OsStr, OsString},
    fs::File,
    io,
    os::fd::AsRawFd,
    path::Path,
};

use rustix::{
    fs::{MemfdFlags, memfd_create},
    io::Errno,
};

use super::file_calls::FileCall;
use crate::sandbox::system::listener::Answer;

/// Each takes one of our own handles. Most lose their names at once.
const NAME_LIMIT: usize = 64;

#[derive(Default)]
pub struct SharedMemory(BTreeMap<OsString, File>);

fn name_of(path: &Path) -> Option<&OsStr> {
    if path.parent()? == Path::new("/dev/shm") { path.file_name() } else { None }
}

impl SharedMemory {
    /// `None` if the call is about another folder.
    pub fn answer(&mut self, call: &FileCall) -> Option<io::Result<Answer>> {
        Some(match call {
            FileCall::Open(path, flags) => self.open(name_of(path)?, *flags),
            FileCall::Link(from, to) => self.link(name_of(from)?, name_of(to)?),
            FileCall::Remove(path) => {
                self.0.remove(name_of(path)?).map(|_| Answer::Done).ok_or(Errno::NOENT.into())
            }
            FileCall::Make(_) | FileCall::Rename(..) => return None,
        })
    }

    /// The size of the files that have names, whether or not a process has them mapped.
    pub fn size(&self) -> u64 {
        self.0
            .values()
            .filter_map(|file| file.metadata().ok())
            .map(|file| file.len())
            .fold(0, u64::saturating_add)
    }

    fn add(&mut self, name: &OsStr, file: File) -> io::Result<()> {
        if self.0.contains_key(name) {
            return Err(Errno::EXIST.into());
        } else if self.0.len() == NAME_LIMIT {
            return Err(Errno::NOSPC.into());
        }
        self.0.insert(name.to_owned(), file);
        Ok(())
    }

    fn open(&mut self, name: &OsStr, flags: i32) -> io::Result<Answer> {
        if flags & libc::O_CREAT != 0 && (flags & libc::O_EXCL != 0 || !self.0.contains_key(name)) {
            self.add(name, memfd_create("shm", MemfdFlags::CLOEXEC)?.into())?;
        }
        let file = self.0.get(name).ok_or(Errno::NOENT)?;
        // Opened again, it has a position of its own.
        let mut options = File::options();
        options.read(true).write(true).truncate(flags & libc::O_TRUNC != 0);
        Ok(Answer::Opened(
            options.open(format!("/proc/self/fd/{}", file.as_raw_fd()))?.into(),
            flags,
        ))
    }

    fn link(&mut self, from: &OsStr, to: &OsStr) -> io::Result<Answer> {
        let file = self.0.get(from).ok_or(Errno::NOENT)?.try_clone()?;
        self.add(to, file).map(|()| Answer::Done)
    }
}
