//! Every limit of the server. `docs/web.md` lists them.

use std::time::{Duration, Instant};

pub const MESSAGE_BYTES: usize = 2048;
pub const SOCKETS: usize = 4000;
pub const ROOMS: usize = 2000;
/// Players and watchers.
pub const MEMBERS: usize = 20;
pub const SOCKETS_A_MEMBER: usize = 4;
/// Messages that may wait for one socket. A client that falls further behind is cut off, and resyncs.
pub const BACKLOG: usize = 32;
/// For a connection to make a request, and for a socket to say which room it wants and to take a message.
pub const PATIENCE: Duration = Duration::from_secs(10);
/// A socket that answers no ping between two of them is closed.
pub const PING_EVERY: Duration = Duration::from_secs(15);

pub const MESSAGES: Rate = Rate { burst: 40, every: Duration::from_millis(50) };
/// With 30^8 codes and every room in use, a day of guessing at the overall rate succeeds once in 3,800.
pub const WRONG_CODES: Rate = Rate { burst: 30, every: Duration::from_secs(1) };
/// Slower, so that one address cannot use up the overall rate and keep others out.
pub const WRONG_CODES_FROM_ONE_ADDRESS: Rate = Rate { burst: 10, every: Duration::from_secs(6) };

/// So many at once, and then one every so often.
#[derive(Clone, Copy)]
pub struct Rate {
    burst: u32,
    every: Duration,
}

pub struct Allowance {
    rate: Rate,
    /// When all that was spent will have been earned back.
    restored_at: Instant,
}

impl Allowance {
    pub fn new(rate: Rate) -> Allowance {
        Allowance { rate, restored_at: Instant::now() }
    }

    pub fn has_room(&self) -> bool {
        self.owed() + self.rate.every <= self.rate.every * self.rate.burst
    }

    pub fn is_unused(&self) -> bool {
        self.owed().is_zero()
    }

    pub fn spend(&mut self) {
        self.restored_at = self.restored_at.max(Instant::now()) + self.rate.every;
    }

    fn owed(&self) -> Duration {
        self.restored_at.saturating_duration_since(Instant::now())
    }
}
