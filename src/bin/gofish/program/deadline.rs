//! The time for one answer. Time spent waiting for a processor is not the program's.

use std::{
    collections::BTreeMap,
    num::NonZero,
    process::Child,
    thread,
    time::{Duration, Instant},
};

use super::system::{ThreadTimes, times_of_its_threads};

/// How often a wait looks up, to see whether it is still wanted.
pub const GLANCE: Duration = Duration::from_millis(50);
/// However busy the machine is, a wait lasts at most this many times its limit.
const MOST_PATIENCE: u32 = 20;

pub struct Deadline {
    pub limit: Duration,
    start: Instant,
    /// Taken when the exchange first proved slow, so that a quick one costs nothing.
    first: Option<(Duration, BTreeMap<i32, ThreadTimes>)>,
    /// What each thread has added since. One that has ended keeps what it was last seen with.
    since: BTreeMap<i32, ThreadTimes>,
}

/// Of `elapsed`, what these threads would have taken on an idle machine. Threads that wait only for each other gain nothing.
fn charged(
    elapsed: Duration,
    threads: impl Iterator<Item = ThreadTimes> + Clone,
    cores: u32,
) -> Duration {
    let (queued, running) = (threads.clone().map(|it| it.queued), threads.map(|it| it.running));
    let work = running.clone().max().unwrap_or_default().max(running.sum::<Duration>() / cores);
    elapsed.saturating_sub(queued.sum()).max(work).min(elapsed)
}

impl Deadline {
    pub fn after(limit: Duration) -> Deadline {
        Deadline { limit, start: Instant::now(), first: None, since: BTreeMap::new() }
    }

    pub fn left(&mut self, child: &Child) -> Duration {
        let elapsed = self.start.elapsed();
        if elapsed < GLANCE.min(self.limit / 4) {
            return self.limit - elapsed;
        }
        let now = times_of_its_threads(child);
        let (before, first) = self.first.get_or_insert_with(|| (elapsed, now.clone()));
        for (id, times) in now {
            let first = first.get(&id).copied().unwrap_or_default();
            let (running, queued) = (
                times.running.saturating_sub(first.running),
                times.queued.saturating_sub(first.queued),
            );
            self.since.insert(id, ThreadTimes { running, queued });
        }
        let cores = thread::available_parallelism().map_or(1, NonZero::get) as u32;
        let used = *before + charged(elapsed - *before, self.since.values().copied(), cores);
        self.limit.saturating_sub(used).min((MOST_PATIENCE * self.limit).saturating_sub(elapsed))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_thread_is_credited_for_a_busy_machine_and_none_for_the_bots_own_threads() {
        let charged = |threads: &[(u64, u64)]| {
            let ms = Duration::from_millis;
            let threads = threads
                .iter()
                .map(|&(running, queued)| ThreadTimes { running: ms(running), queued: ms(queued) });
            charged(ms(1000), threads, 2).as_millis()
        };
        assert_eq!(charged(&[(250, 750)]), 250);
        assert_eq!(charged(&[(0, 0), (250, 750), (50, 150)]), 250);
        assert_eq!(charged(&[(0, 0)]), 1000);
        assert_eq!(charged(&[(20, 980); 100]), 1000);
    }
}
