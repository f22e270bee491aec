//! The limit on a program's processes. `RLIMIT_NPROC` cannot serve: it counts all of a user's, and
//! does not bind root.

use std::io;

use rustix::process::Pid;

use super::processes;

/// A process that has ended holds nothing but its id until it is waited for, and a game that
/// forgets to wait is otherwise sound. So these have a limit of their own.
const ZOMBIES: u64 = 2000;

pub struct Headcount {
    leader: Pid,
    limit: u64,
    /// How many may start before the limit could be reached, were none to end.
    room: u64,
}

impl Headcount {
    pub fn new(leader: Pid, limit: u64) -> Headcount {
        Headcount { leader, limit, room: limit - 1 }
    }

    /// Says whether one more process or thread may start, and counts it.
    pub fn admit(&mut self) -> io::Result<bool> {
        if self.room == 0 {
            let members = processes::of_session(self.leader)?;
            let all: u64 = members.iter().map(|stat| stat.num_threads.unsigned_abs()).sum();
            let zombies = members.iter().filter(|stat| stat.state == 'Z').count() as u64;
            let living = all.saturating_sub(zombies);
            self.room = self.limit.saturating_sub(living).min(ZOMBIES.saturating_sub(zombies));
        }
        if self.room == 0 {
            return Ok(false);
        }
        self.room -= 1;
        Ok(true)
    }
}
