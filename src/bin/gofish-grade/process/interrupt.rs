//! Ctrl-C and its like, which do not reach the children's own sessions.

use std::{
    fs, io,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

use super::activity::status_field;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Turns each of these signals into an error of [`check_interrupt`], so that clean-ups run. A signal
/// that the caller ignores, as `nohup` does, stays ignored.
pub fn catch_interrupts() -> io::Result<()> {
    let status = fs::read_to_string("/proc/self/status")?;
    let ignored =
        status_field(&status, "SigIgn").and_then(|mask| u64::from_str_radix(mask, 16).ok());
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        if ignored.unwrap_or(0) >> (signal - 1) & 1 == 0 {
            signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED))?;
        }
    }
    Ok(())
}

pub fn check_interrupt() -> io::Result<()> {
    if INTERRUPTED.load(Relaxed) { Err(io::Error::other("interrupted")) } else { Ok(()) }
}
