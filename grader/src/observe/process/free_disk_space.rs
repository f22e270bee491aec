//! The room on the scratch disk while a process runs. Afterwards is too late to look, since a
//! compiler that fails removes its files.

use std::{
    io,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use rustix::{fs::statvfs, io::Errno};

use super::{limits::MIB, shortage::Shortage};

const LOOK_EVERY: Duration = Duration::from_millis(2);
/// With less, some write may have failed unseen, even in a run that seems to have gone well.
const FOR_ANY_RUN: u64 = MIB;
/// A failed build counts only if it had this much: more than it could use and free between looks.
const FOR_A_FAILED_BUILD: u64 = 16 * MIB;
/// A disk may run out of files before it runs out of bytes. Each free one counts as this much room.
const ROOM_PER_FILE: u64 = 64 << 10;

pub struct FreeDiskSpace {
    folder: PathBuf,
    last_look: Instant,
    least: u64,
}

impl FreeDiskSpace {
    pub fn of(folder: &Path) -> io::Result<FreeDiskSpace> {
        Ok(FreeDiskSpace {
            folder: folder.to_owned(),
            last_look: Instant::now(),
            least: free(folder)?,
        })
    }

    pub fn watch(&mut self) -> io::Result<()> {
        if self.last_look.elapsed() >= LOOK_EVERY {
            self.look()?;
        }
        Ok(())
    }

    pub fn look(&mut self) -> io::Result<()> {
        self.least = self.least.min(free(&self.folder)?);
        self.last_look = Instant::now();
        Ok(())
    }

    pub fn check_for_any_run(&self) -> io::Result<()> {
        self.check(FOR_ANY_RUN)
    }

    pub fn check_for_a_failed_build(&self) -> io::Result<()> {
        self.check(FOR_A_FAILED_BUILD)
    }

    fn check(&self, needed: u64) -> io::Result<()> {
        if self.least < needed { Err(Shortage::Disk.into()) } else { Ok(()) }
    }
}

fn free(folder: &Path) -> io::Result<u64> {
    let disk = match statvfs(folder) {
        // The submission has removed its own folder, or put something else in its place.
        Err(Errno::NOENT | Errno::NOTDIR | Errno::LOOP | Errno::ACCESS) => return Ok(u64::MAX),
        disk => disk?,
    };
    // A file system with no fixed number of blocks or files gives 0 as their total.
    let free_disk_space = |total: u64, free: u64, each: u64| match total {
        0 => u64::MAX,
        _ => free.saturating_mul(each),
    };
    let for_bytes = free_disk_space(disk.f_blocks, disk.f_bavail, disk.f_frsize);
    Ok(for_bytes.min(free_disk_space(disk.f_files, disk.f_favail, ROOM_PER_FILE)))
}
