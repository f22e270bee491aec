//! The files that a system call names.

use std::{io, path::PathBuf};

use crate::sandbox::system::{attributes::path_at, listener::Request};

const CURRENT_FOLDER: u64 = libc::AT_FDCWD as u64;

/// Each path is as the supervisor reaches it.
pub enum FileCall {
    /// With its flags.
    Open(PathBuf, i32),
    /// A folder, a pipe or a symbolic link.
    Make(PathBuf),
    Link(PathBuf, PathBuf),
    Rename(PathBuf, PathBuf),
    Remove(PathBuf),
}

impl FileCall {
    pub fn of(request: &Request) -> io::Result<FileCall> {
        let [a, b, c, d, ..] = request.arguments;
        let at = |folder, name| path_at(request, folder, name);
        #[cfg_attr(
            not(target_arch = "x86_64"),
            expect(unused_variables, reason = "only x86-64 has the older calls")
        )]
        let here = |name| at(CURRENT_FOLDER, name);
        Ok(match request.call {
            libc::SYS_openat => FileCall::Open(at(a, b)?, c as i32),
            libc::SYS_mkdirat | libc::SYS_mknodat => FileCall::Make(at(a, b)?),
            libc::SYS_symlinkat => FileCall::Make(at(b, c)?),
            libc::SYS_linkat => FileCall::Link(at(a, b)?, at(c, d)?),
            libc::SYS_unlinkat => FileCall::Remove(at(a, b)?),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_open => FileCall::Open(here(a)?, b as i32),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_creat => FileCall::Open(here(a)?, libc::O_CREAT | libc::O_WRONLY),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_mkdir | libc::SYS_mknod => FileCall::Make(here(a)?),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_symlink => FileCall::Make(here(b)?),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_link => FileCall::Link(here(a)?, here(b)?),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_unlink => FileCall::Remove(here(a)?),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_rename => FileCall::Rename(here(a)?, here(b)?),
            // `renameat` and `renameat2`.
            _ => FileCall::Rename(at(a, b)?, at(c, d)?),
        })
    }

    pub fn writes(&self) -> bool {
        !matches!(self, FileCall::Open(_, flags) if flags & (libc::O_WRONLY | libc::O_RDWR | libc::O_CREAT) == 0)
    }
}
