//! Two builds at once, since one student's machine has a core to spare.

use std::{io, panic::resume_unwind, thread};

use super::shortage::explain;

/// Unlike `rayon::join`, it does not take up another hand-in while it waits.
pub fn side_by_side<A, B: Send>(
    first: impl FnOnce() -> A,
    second: impl FnOnce() -> B + Send,
) -> io::Result<(A, B)> {
    thread::scope(|scope| {
        let second = thread::Builder::new().spawn_scoped(scope, second).map_err(explain)?;
        Ok((first(), second.join().unwrap_or_else(|panic| resume_unwind(panic))))
    })
}
