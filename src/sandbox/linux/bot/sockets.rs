//! Sockets between a bot's own processes, by which Python's `multiprocessing` starts its workers since 3.14.

use std::{
    ffi::OsStr,
    io,
    os::unix::{ffi::OsStrExt, fs::FileExt},
    path::PathBuf,
    time::Duration,
};

use procfs::process::Process;
use rustix::{
    fs::OFlags,
    io::Errno,
    net::{
        SocketAddrUnix,
        sockopt::{Timeout, set_socket_timeout, socket_timeout},
    },
    process::{Pid, PidfdFlags, PidfdGetfdFlags, pidfd_getfd, pidfd_open},
};

use crate::sandbox::system::{
    attributes::path_of, calls::SOCKET_TYPE, folders::Folders, listener::Request,
    processes::if_visible,
};

/// A listener that accepts nobody must not hold the supervisor up.
const LONGEST_WAIT: Duration = Duration::from_millis(200);

/// Such a socket reaches only what it is connected to.
pub fn is_a_local_stream(request: &Request) -> bool {
    let [family, kind, ..] = request.arguments;
    family as i32 == libc::AF_UNIX && (kind as u32 & SOCKET_TYPE).cast_signed() == libc::SOCK_STREAM
}

/// Makes the connection on the bot's behalf, since it could change the address after any check. Fails with `EPERM`
/// for an address outside `scratch`.
pub fn connect(request: &Request, scratch: &[PathBuf]) -> io::Result<()> {
    let [handle, address, length, ..] = request.arguments;
    let mut bytes = vec![0; size_of::<libc::sockaddr_un>().min(length as u32 as usize)];
    request.memory()?.read_exact_at(&mut bytes, address)?;
    // The family comes first. A name that starts with a zero is no file's.
    let name = bytes
        .get(2..)
        .and_then(|name| name.split(|&byte| byte == 0).next())
        .filter(|name| !name.is_empty());
    let path =
        path_of(request, libc::AT_FDCWD as u64).join(OsStr::from_bytes(name.ok_or(Errno::PERM)?));
    let listener = Folders::new(scratch)?.open(&path, OFlags::empty())?;

    let status =
        if_visible(Process::new(request.thread.cast_signed()).and_then(|thread| thread.status()))?;
    let process = status.and_then(|status| Pid::from_raw(status.tgid)).ok_or(Errno::SRCH)?;
    let socket = pidfd_getfd(
        pidfd_open(process, PidfdFlags::empty())?,
        handle as i32,
        PidfdGetfdFlags::empty(),
    )?;
    let its_own_limit = socket_timeout(&socket, Timeout::Send)?;
    set_socket_timeout(&socket, Timeout::Send, Some(LONGEST_WAIT))?;
    let outcome = rustix::net::connect(&socket, &SocketAddrUnix::new(listener.path())?);
    set_socket_timeout(&socket, Timeout::Send, its_own_limit)?;
    Ok(outcome?)
}
