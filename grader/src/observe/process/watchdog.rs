//! Telling a program that hangs from one on a slow or busy machine.
//!
//! The time on the clock never counts: only processor time, and time in which nothing wants to run.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

const LOOK_EVERY: Duration = Duration::from_millis(25);
/// Twenty seconds' worth.
const IDLE_LOOKS: u32 = 800;
const USUAL_PATIENCE: Duration = Duration::from_secs(2);
const SHORTEST_PATIENCE: Duration = Duration::from_millis(100);

/// The processor time that one step of some code may take. A sound step takes microseconds.
pub struct Patience {
    limit: Duration,
    longest_step: Cell<Duration>,
    has_hung: Cell<bool>,
}

impl Default for Patience {
    fn default() -> Patience {
        Patience::of(USUAL_PATIENCE)
    }
}

impl Patience {
    pub fn of(limit: Duration) -> Patience {
        Patience { limit, longest_step: Cell::default(), has_hung: Cell::default() }
    }

    /// For a question on which no points depend.
    pub fn short() -> Patience {
        Patience::of(SHORTEST_PATIENCE)
    }

    /// Whether a step that uses it up is sure to be endless.
    pub fn is_thorough(&self) -> bool {
        self.limit() >= USUAL_PATIENCE
    }

    /// Code that is known to hang is not given the whole limit again.
    fn limit(&self) -> Duration {
        if self.has_hung.get() {
            self.limit.min(SHORTEST_PATIENCE + 4 * self.longest_step.get())
        } else {
            self.limit
        }
    }
}

/// What the processes of one session are doing.
pub struct Activity {
    /// One of them runs, or would if the machine let it.
    pub is_busy: bool,
    pub processor_time: Duration,
    /// The address space of the largest.
    pub most_memory: u64,
}

/// Watches one step.
pub struct Watchdog<'a> {
    patience: &'a Patience,
    last_look: Instant,
    /// The session's processor time at the first look.
    start: Option<Duration>,
    spent: Duration,
    idle_looks: u32,
}

impl Watchdog<'_> {
    pub fn new(patience: &Patience) -> Watchdog<'_> {
        Watchdog {
            patience,
            last_look: Instant::now(),
            start: None,
            spent: Duration::ZERO,
            idle_looks: 0,
        }
    }

    pub fn is_due(&self) -> bool {
        self.last_look.elapsed() >= LOOK_EVERY
    }

    pub fn sees_a_hang(&mut self, activity: &Activity) -> bool {
        self.last_look = Instant::now();
        let start = *self.start.get_or_insert(activity.processor_time);
        self.spent = activity.processor_time.saturating_sub(start);
        self.idle_looks += u32::from(!activity.is_busy);
        let idle_limit = if self.patience.has_hung.get() { IDLE_LOOKS / 20 } else { IDLE_LOOKS };
        let hangs = self.spent > self.patience.limit() || self.idle_looks > idle_limit;
        if hangs {
            self.patience.has_hung.set(true);
        }
        hangs
    }

    pub fn step_ended(self) {
        self.patience.longest_step.set(self.patience.longest_step.get().max(self.spent));
    }
}
