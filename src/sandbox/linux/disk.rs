//! The limit on what graded code writes. Only root can set a quota, so the files are measured.

use std::{
    fs::{self, File},
    io,
    path::Path,
    time::{Duration, Instant},
};

use rustix::{fs::OFlags, process::Pid};

use super::{
    folders::{Folders, if_still_there},
    usage::{self, Listing, Usage},
};
use crate::sandbox::{Excess, Limits};

const NEW_BYTES: u64 = Limits::OF_GRADED_CODE.new_bytes;
const NEW_FILES: u64 = Limits::OF_GRADED_CODE.new_files;
/// What the folders may hold in all, so that many programs in a row cannot each add their share.
const CEILING: Usage = Usage { bytes: 4 * NEW_BYTES, files: 5 * NEW_FILES };

// Measuring takes a while, so it is done only when the disk has lost this much room, after this
// many files were opened, or after this long. The last is for a disk on which others free room.
const BYTES_BETWEEN_LOOKS: u64 = 4 << 20;
const FILES_BETWEEN_LOOKS: u32 = 100;
const TIME_BETWEEN_LOOKS: Duration = Duration::from_millis(100);

/// It begins just before the program first writes. Most never do, and cost nothing.
pub struct DiskWatch {
    before: Listing,
    allowed: Usage,
    last_look: Instant,
    /// The most room that the disk has had since the last look.
    room: u64,
    files_opened: u32,
}

impl DiskWatch {
    pub fn begin(folders: &Folders) -> io::Result<DiskWatch> {
        let before = Listing::of(folders)?;
        let held = before.usage();
        let most = held.plus(Usage { bytes: NEW_BYTES, files: NEW_FILES });
        let allowed = Usage {
            bytes: most.bytes.min(CEILING.bytes).max(held.bytes),
            files: most.files.min(CEILING.files).max(held.files),
        };
        let room = room(folders)?;
        Ok(DiskWatch { before, allowed, last_look: Instant::now(), room, files_opened: 0 })
    }

    pub fn note_a_file(&mut self) {
        self.files_opened += 1;
    }

    /// Measures the files of a running program, if that is due.
    pub fn look(&mut self, folders: &Folders, leader: Pid) -> io::Result<Option<Excess>> {
        let room = room(folders)?;
        self.room = self.room.max(room);
        let is_due = self.room - room >= BYTES_BETWEEN_LOOKS
            || self.files_opened >= FILES_BETWEEN_LOOKS
            || self.last_look.elapsed() >= TIME_BETWEEN_LOOKS;
        if !is_due {
            return Ok(None);
        }
        // In this order, a file that is deleted meanwhile does not count twice.
        let deleted = usage::of_deleted_files(leader, folders, u64::MAX)?;
        let usage = Listing::of(folders)?.usage().plus(deleted);
        (self.last_look, self.room, self.files_opened) = (Instant::now(), room, 0);
        Ok(self.excess_of(usage))
    }

    /// Measures what a program has left.
    pub fn look_at_the_end(&self, folders: &Folders) -> io::Result<Option<Excess>> {
        Ok(self.excess_of(Listing::of(folders)?.usage()))
    }

    fn excess_of(&self, usage: Usage) -> Option<Excess> {
        if usage.bytes > self.allowed.bytes {
            Some(Excess::Bytes(NEW_BYTES))
        } else if usage.files > self.allowed.files {
            Some(Excess::Files(NEW_FILES))
        } else {
            None
        }
    }

    /// Removes the program's new files, and cuts the others to their old lengths. The disk is then
    /// free for others, and what is left does not depend on how far the program got.
    pub fn take_back(&self, folders: &Folders) -> io::Result<()> {
        for (path, length) in Listing::of(folders)?.lengths {
            let result = match self.before.lengths.get(&path) {
                None => remove(&path, folders),
                Some(&old) if length > old => cut(&path, old, folders),
                Some(_) => Ok(()),
            };
            if_still_there(result)?;
        }
        Ok(())
    }
}

fn room(folders: &Folders) -> io::Result<u64> {
    let Some(root) = folders.roots().first() else { return Ok(0) };
    let disk = rustix::fs::statvfs(root)?;
    Ok(disk.f_bfree.saturating_mul(disk.f_frsize))
}

fn remove(path: &Path, folders: &Folders) -> io::Result<()> {
    let (Some(parent), Some(name)) = (path.parent(), path.file_name()) else { return Ok(()) };
    let parent = folders.open(parent, OFlags::NOFOLLOW)?;
    let path = parent.path().join(name);
    fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path))
}

fn cut(path: &Path, length: u64, folders: &Folders) -> io::Result<()> {
    let file = folders.open(path, OFlags::NOFOLLOW)?;
    // Opened for reading too, since a pipe in the file's place would otherwise wait for a reader.
    File::options().read(true).write(true).open(file.path())?.set_len(length)
}
