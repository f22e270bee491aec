//! Every limit of the server. `docs/web.md` lists them.

use std::time::{Duration, Instant};

pub const MESSAGE_BYTES: usize = 2048;
pub const SOCKETS: usize = 4000;
/// Enough for a school behind one address.
pub const SOCKETS_A_CLIENT: usize = 400;
/// More than there are sockets, so there are always rooms to drop that nobody has open.
pub const STORED_ROOMS: usize = 10_000;
/// Players and watchers.
pub const MEMBERS: usize = 20;
/// The removed people whom a room remembers, to keep them out.
pub const REMOVED: usize = 50;
/// Tokens that a room remembers, to say why they have no place. More than the members and the removed together.
pub const FORMER_PLACES: usize = 100;
/// What may wait for one member.
pub const NEWS: usize = 5;
pub const SOCKETS_A_MEMBER: usize = 4;
/// Messages that may wait for one socket. A client that falls further behind is cut off, and resyncs.
pub const BACKLOG: usize = 32;
/// For a connection to make a request, and for a socket to say which room it wants and to take a message.
pub const PATIENCE: Duration = Duration::from_secs(10);
/// For a closing socket to take its last message.
pub const FAREWELL: Duration = Duration::from_secs(1);
/// A socket that answers no ping between two of them is closed.
pub const PING_EVERY: Duration = Duration::from_secs(15);

pub const MESSAGES: Rate = Rate { burst: 40, every: Duration::from_millis(50) };
/// At this rate one client's rooms expire before they can fill the store.
pub const NEW_ROOMS_FROM_ONE_CLIENT: Rate = Rate { burst: 100, every: Duration::from_secs(30) };
/// With 30^8 codes and a full store, a day of guessing at the overall rate succeeds once in 760.
pub const WRONG_CODES: Rate = Rate { burst: 30, every: Duration::from_secs(1) };
/// Slower, so that one client cannot use up the overall rate and keep others out.
pub const WRONG_CODES_FROM_ONE_CLIENT: Rate = Rate { burst: 10, every: Duration::from_secs(6) };

/// A rate limit: `burst` at once, and then one more after each `every`.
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
