//! Ctrl-C and its like, which do not reach the children's own sessions.

use std::{
    io,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

use super::{activity, shortage::explain};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Turns each of these signals into an error of [`check_interrupt`], so that clean-ups run. A signal
/// that the caller ignores, as `nohup` does, stays ignored.
pub fn catch_interrupts() -> io::Result<()> {
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        if !activity::is_ignored(signal).map_err(explain)? {
            signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED))?;
        }
    }
    Ok(())
}

pub fn check_interrupt() -> io::Result<()> {
    if INTERRUPTED.load(Relaxed) { Err(io::Error::other("interrupted")) } else { Ok(()) }
}
