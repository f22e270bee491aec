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
const USUAL_BUDGET: Duration = Duration::from_secs(2);
const SHORTEST_BUDGET: Duration = Duration::from_millis(100);

/// The processor time that one step of some code may take. A sound step takes microseconds.
pub struct CpuBudget {
    limit: Duration,
    longest_step: Cell<Duration>,
    has_hung: Cell<bool>,
}

impl Default for CpuBudget {
    fn default() -> CpuBudget {
        CpuBudget::of(USUAL_BUDGET)
    }
}

impl CpuBudget {
    pub fn of(limit: Duration) -> CpuBudget {
        CpuBudget { limit, longest_step: Cell::default(), has_hung: Cell::default() }
    }

    /// For a question on which no points depend.
    pub fn short() -> CpuBudget {
        CpuBudget::of(SHORTEST_BUDGET)
    }

    /// Whether a step that uses it up is sure to be endless.
    pub fn is_thorough(&self) -> bool {
        self.limit() >= USUAL_BUDGET
    }

    /// Code that is known to hang is not given the whole limit again.
    fn limit(&self) -> Duration {
        if self.has_hung.get() {
            self.limit.min(SHORTEST_BUDGET + 4 * self.longest_step.get())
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
    cpu_budget: &'a CpuBudget,
    last_look: Instant,
    /// The session's processor time at the first look.
    start: Option<Duration>,
    spent: Duration,
    idle_looks: u32,
}

impl Watchdog<'_> {
    pub fn new(cpu_budget: &CpuBudget) -> Watchdog<'_> {
        Watchdog {
            cpu_budget,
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
        let idle_limit = if self.cpu_budget.has_hung.get() { IDLE_LOOKS / 20 } else { IDLE_LOOKS };
        let hangs = self.spent > self.cpu_budget.limit() || self.idle_looks > idle_limit;
        if hangs {
            self.cpu_budget.has_hung.set(true);
        }
        hangs
    }

    pub fn step_ended(self) {
        self.cpu_budget.longest_step.set(self.cpu_budget.longest_step.get().max(self.spent));
    }
}
