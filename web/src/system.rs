//! What the server does differently on each system.

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

#[cfg(unix)]
mod unix {
    use std::{
        fs::{self, DirBuilder, Permissions},
        io,
        os::unix::fs::{DirBuilderExt, PermissionsExt},
        path::Path,
    };

    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    use tokio::signal::unix::{SignalKind, signal};

    /// Catches Ctrl-C and SIGTERM from now on, and is ready after either.
    pub fn request_to_stop() -> io::Result<impl Future<Output = ()>> {
        let (mut interrupt, mut terminate) =
            (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
        Ok(async move {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = terminate.recv() => {}
            }
        })
    }

    /// The usual soft limit of 1,024 files is below our own limit on sockets.
    pub fn allow_many_sockets() -> io::Result<()> {
        let files = getrlimit(Resource::Nofile);
        // macOS has no hard limit, yet refuses a soft one above its OPEN_MAX.
        let current = files.maximum.or(Some(10_240));
        Ok(setrlimit(Resource::Nofile, Rlimit { current, ..files })?)
    }

    pub fn make_a_private_folder(folder: &Path) -> io::Result<()> {
        DirBuilder::new().recursive(true).mode(0o700).create(folder)
    }

    pub fn make_private(file: &Path) -> io::Result<()> {
        fs::set_permissions(file, Permissions::from_mode(0o600))
    }
}

#[cfg(windows)]
mod windows {
    use std::{fs, io, path::Path};

    use tokio::signal::windows::{ctrl_c, ctrl_close};

    /// Catches Ctrl-C and the closing of the console from now on, and is ready after either.
    pub fn request_to_stop() -> io::Result<impl Future<Output = ()>> {
        let (mut interrupt, mut close) = (ctrl_c()?, ctrl_close()?);
        Ok(async move {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = close.recv() => {}
            }
        })
    }

    /// Windows has no such limit.
    pub fn allow_many_sockets() -> io::Result<()> {
        Ok(())
    }

    /// It takes its parent's rights, which in the user's data folder keep others out.
    pub fn make_a_private_folder(folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)
    }

    /// It has its folder's rights.
    pub fn make_private(_: &Path) -> io::Result<()> {
        Ok(())
    }
}
