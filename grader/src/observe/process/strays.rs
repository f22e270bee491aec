//! A scratch folder that takes its processes with it.

use std::{fs, io, os::unix::fs::PermissionsExt, path::Path, thread::sleep, time::Duration};

use tempfile::TempDir;

use super::{activity, shortage::explain};

const REMOVAL_TRIES: usize = 10;

pub struct Scratch(TempDir);

impl Scratch {
    /// A new folder, by its real path, which is how `/proc` names it.
    pub fn new() -> io::Result<Scratch> {
        let parent = std::env::temp_dir().canonicalize()?;
        // Every program there would look like a file that cannot be run.
        if rustix::fs::statvfs(&parent)?.f_flag.contains(rustix::fs::StatVfsMountFlags::NOEXEC) {
            return Err(super::shortage::Shortage::NoExec.into());
        }
        let folder = tempfile::Builder::new().prefix("gofish-grade-").tempdir_in(parent);
        folder.map(Scratch).map_err(explain)
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }
}

impl Drop for Scratch {
    /// Kills what has left its process group but still runs from the folder, or works in it.
    fn drop(&mut self) {
        // A process that has just been killed may still finish making a file.
        for _ in 0..REMOVAL_TRIES {
            // The folder must go even if `/proc` cannot be read.
            let _ = activity::kill_all_in(self.path());
            open_up(self.path());
            if fs::remove_dir_all(self.path()).is_ok() {
                return;
            }
            sleep(Duration::from_millis(10));
        }
    }
}

/// A folder that graded code has closed could not be emptied.
fn open_up(folder: &Path) {
    let mut folders = vec![folder.to_owned()];
    while let Some(folder) = folders.pop() {
        let _ = fs::set_permissions(&folder, PermissionsExt::from_mode(0o700));
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let inner = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
        folders.extend(inner.map(|entry| entry.path()));
    }
}
