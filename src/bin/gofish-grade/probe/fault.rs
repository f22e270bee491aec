//! How a probed program stops, and where.

use std::io;

use super::{Image, place};
use crate::{
    adapter::Adapter,
    process::{Stop, describe_signal},
    submission::Submission,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// With the addresses of its frames, innermost first, and the outermost entry among them.
    Crash {
        signal: i32,
        trace: Vec<u64>,
        inside: Option<usize>,
    },
    /// With the entry that never returns, if the loop is in one.
    Hang {
        inside: Option<usize>,
    },
    /// It calls this function, which is not defined.
    Missing(String),
    Other(Stop),
}

impl Fault {
    pub fn exit_status(&self) -> Option<i32> {
        if let Fault::Other(stop) = self { stop.exit_status() } else { None }
    }

    pub fn describe(
        &self,
        image: &Image,
        adapter: &Adapter,
        submission: &Submission,
    ) -> io::Result<String> {
        let within = |entry: &Option<usize>| {
            let entry = entry.and_then(|entry| adapter.entries.get(entry));
            entry.map_or(String::new(), |entry| format!(" in {}", entry.routine.name))
        };
        Ok(match self {
            Fault::Crash { signal, trace, inside } => {
                let frames = image.frames(trace, submission)?;
                // A stack that has been written over has no frames left.
                describe_signal(*signal)
                    + &if frames.is_empty() { within(inside) } else { place(&frames) }
            }
            Fault::Hang { inside } => Stop::Hung.describe() + &within(inside),
            Fault::Missing(name) => format!("it calls {name}, which is not defined"),
            Fault::Other(stop) => stop.describe(),
        })
    }
}
