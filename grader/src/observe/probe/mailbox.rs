//! The words of `struct probe_mailbox` in `c/probe.h`, and the enums of `c/probe.c`.

pub const SYMBOL: &str = "gofish_probe_mailbox";
pub const ARGUMENT_LIMIT: usize = 8;
pub const TRACE_LENGTH: usize = 24;
pub const SAMPLE_COUNT: usize = 100;

/// The place of each word.
#[derive(Clone, Copy)]
pub enum Word {
    Event = 0,
    Order = 1,
    Subject = 2,
    Result = 3,
    Arguments = 4,
    Watched = 12,
    Running = 13,
    TracksMemory = 14,
    Filler = 15,
    StackTop = 16,
    SamplesAfter = 17,
    Samples = 18,
    Blocks = 19,
    BlockCount = 20,
    FollowedNull = 21,
    Trace = 22,
    Calls = 46,
}

#[derive(Clone, Copy)]
pub enum Order {
    Resume = 0,
    Replace = 1,
    Call = 2,
    Allocate = 3,
    AllocateKept = 4,
    Free = 5,
    CountLeaks = 6,
    Trace = 7,
    Fork = 8,
    Wait = 9,
}

pub mod event {
    pub const STARTED: u64 = 0;
    pub const ENTERED: u64 = 1;
    pub const LEFT: u64 = 2;
    pub const RETURNED: u64 = 3;
    pub const EXITING: u64 = 4;
    pub const CRASHED: u64 = 5;
    pub const MISSING: u64 = 6;
    pub const SAMPLED: u64 = 7;
}
