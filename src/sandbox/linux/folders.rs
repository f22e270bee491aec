//! Acting on files in the program's folders, while the program may be moving them about.
//!
//! A path that was checked can lead elsewhere a moment later. So a file is opened first, the check
//! is made on the open handle, and everything after it goes through that handle. Landlock lets no
//! file be moved or linked into or out of the folders, so the check stays true.

use std::{
    fs::{self, Permissions},
    io,
    os::{
        fd::{AsRawFd, OwnedFd},
        unix::fs::{FileTypeExt, PermissionsExt},
    },
    path::{Path, PathBuf},
};

use rustix::{
    fs::{Mode, OFlags},
    io::Errno,
};

/// Where the program may write.
pub struct Folders(Vec<PathBuf>);

/// A file or folder that is known to be in them.
pub struct OwnFile(OwnedFd);

impl Folders {
    /// A terminal is written to as well, but is not the program's to change.
    pub fn new(writable: &[PathBuf]) -> io::Result<Folders> {
        let mut roots = Vec::new();
        for path in writable {
            match fs::metadata(path) {
                Ok(file) if file.file_type().is_char_device() => {}
                Ok(_) => roots.push(path.canonicalize()?),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => return Err(error),
            }
        }
        Ok(Folders(roots))
    }

    pub fn roots(&self) -> &[PathBuf] {
        &self.0
    }

    pub fn contain(&self, real_path: &Path) -> bool {
        self.0.iter().any(|root| real_path.starts_with(root))
    }

    /// Fails with `EPERM` for what lies outside. `flags` is empty or `NOFOLLOW`.
    pub fn open(&self, path: &Path, flags: OFlags) -> io::Result<OwnFile> {
        let flags = flags | OFlags::PATH | OFlags::CLOEXEC;
        let file = OwnFile(rustix::fs::open(path, flags, Mode::empty())?);
        if self.contain(&fs::read_link(file.path())?) { Ok(file) } else { Err(Errno::PERM.into()) }
    }
}

impl OwnFile {
    /// A path that leads to this very file, for as long as it is open.
    pub fn path(&self) -> PathBuf {
        format!("/proc/self/fd/{}", self.0.as_raw_fd()).into()
    }

    /// Nothing becomes set-user-ID. A folder stays open to its owner, who must measure and empty it.
    pub fn set_mode(&self, mode: u32) -> io::Result<()> {
        let kept = if fs::metadata(self.path())?.is_dir() { 0o700 } else { 0 };
        fs::set_permissions(self.path(), Permissions::from_mode(mode & 0o777 | kept))
    }
}

/// Whether an error is about the machine, rather than about a file that the program named or moved.
pub fn is_a_shortage(error: &io::Error) -> bool {
    matches!(Errno::from_io_error(error), Some(Errno::MFILE | Errno::NFILE | Errno::NOMEM))
}

/// Nothing, for a file that the program has moved, removed or closed off meanwhile.
pub fn if_still_there<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if is_a_shortage(&error) => Err(error),
        result => Ok(result.ok()),
    }
}
