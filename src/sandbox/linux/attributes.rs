//! Changing a file's mode or times on the program's behalf, if the file is its own.
//!
//! The program's call is never let through, since it could change its path after any check.

use std::{
    ffi::{CStr, OsStr},
    io,
    os::unix::{ffi::OsStrExt, fs::FileExt},
    path::{Path, PathBuf},
};

use rustix::{
    fs::{AtFlags, CWD, OFlags, Timespec, Timestamps, UTIME_NOW},
    io::Errno,
};

use super::{
    calls::Change,
    folders::{Folders, is_a_shortage},
    listener::{Answer, Listener, Request},
};

pub fn change(
    change: Change,
    request: &Request,
    listener: &Listener,
    folders: &Folders,
) -> io::Result<Answer> {
    match try_to_change(change, request, listener, folders) {
        Ok(()) => Ok(Answer::Done),
        Err(error) if is_a_shortage(&error) => Err(error),
        Err(error) => Ok(Answer::Failed(Errno::from_io_error(&error).unwrap_or(Errno::FAULT))),
    }
}

fn try_to_change(
    change: Change,
    request: &Request,
    listener: &Listener,
    folders: &Folders,
) -> io::Result<()> {
    let open = |path: PathBuf, flags| {
        let file = folders.open(&path, flags)?;
        if listener.still_waits(request) { Ok(file) } else { Err(io::Error::from(Errno::INTR)) }
    };
    let follow = OFlags::empty();
    match (change, request.arguments) {
        #[cfg(target_arch = "x86_64")]
        (Change::Chmod, [name, mode, ..]) => {
            open(path_at(request, libc::AT_FDCWD as u64, name)?, follow)?.set_mode(mode as u32)
        }
        (Change::Fchmod, [handle, mode, ..]) => {
            open(path_of(request, handle), follow)?.set_mode(mode as u32)
        }
        (Change::Fchmodat, [folder, name, mode, ..]) => {
            open(path_at(request, folder, name)?, follow)?.set_mode(mode as u32)
        }
        (Change::Utimensat, [handle, name, times, flags, ..]) => {
            let times = read_times(request, times)?;
            let file = if name == 0 {
                open(path_of(request, handle), follow)?
            } else if flags as i32 & libc::AT_SYMLINK_NOFOLLOW != 0 {
                open(path_at(request, handle, name)?, OFlags::NOFOLLOW)?
            } else {
                open(path_at(request, handle, name)?, follow)?
            };
            Ok(rustix::fs::utimensat(CWD, file.path(), &times, AtFlags::empty())?)
        }
    }
}

/// How the supervisor reaches what one of the caller's handles stands for.
pub fn path_of(request: &Request, handle: u64) -> PathBuf {
    match handle as i32 {
        libc::AT_FDCWD => format!("/proc/{}/cwd", request.thread).into(),
        handle => format!("/proc/{}/fd/{handle}", request.thread).into(),
    }
}

/// How the supervisor reaches the name at `address`, in the caller's `folder`.
pub fn path_at(request: &Request, folder: u64, address: u64) -> io::Result<PathBuf> {
    let mut bytes = [0; libc::PATH_MAX as usize];
    let count = request.memory()?.read_at(&mut bytes, address)?;
    let name = CStr::from_bytes_until_nul(&bytes[..count]).map_err(|_| Errno::NAMETOOLONG)?;
    if name.is_empty() {
        return Err(Errno::NOENT.into());
    }
    let name = Path::new(OsStr::from_bytes(name.to_bytes()));
    // glibc's `lchmod` names its file in this way.
    Ok(match name.strip_prefix("/proc/self") {
        Ok(rest) => Path::new("/proc").join(request.thread.to_string()).join(rest),
        Err(_) => path_of(request, folder).join(name),
    })
}

/// Two `struct timespec`s, or the present if there are none.
fn read_times(request: &Request, address: u64) -> io::Result<Timestamps> {
    if address == 0 {
        let now = Timespec { tv_sec: 0, tv_nsec: UTIME_NOW };
        return Ok(Timestamps { last_access: now, last_modification: now });
    }
    let mut words = [[0; 8]; 4];
    request.memory()?.read_exact_at(words.as_flattened_mut(), address)?;
    let words = words.map(i64::from_ne_bytes);
    Ok(Timestamps {
        last_access: Timespec { tv_sec: words[0], tv_nsec: words[1] },
        last_modification: Timespec { tv_sec: words[2], tv_nsec: words[3] },
    })
}
