//! What can go wrong in a running submission.

use std::{fmt, io};

use crate::{
    observe::process::{Stop, describe_signal},
    rubric::{Function, Site, place},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// With its sites, innermost first, and the outermost function with a spy that it was in.
    Crash {
        signal: i32,
        sites: Vec<Site>,
        inside: Option<Function>,
    },
    /// With the loop and its callers, if they are known, and whether it prints as it loops.
    Hang {
        sites: Vec<Site>,
        prints: bool,
    },
    /// It calls this function, which is not defined.
    Undefined(String),
    Stopped(Stop),
    /// What the program did or holds is not what it should be, in these words.
    Wrong(String),
}

/// Why something could not be done in the program.
#[derive(Debug)]
pub enum Error {
    Submission(Failure),
    /// No mark may come of it.
    Grader(anyhow::Error),
}

pub fn wrong(happened: impl Into<String>) -> Error {
    Error::Submission(Failure::Wrong(happened.into()))
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Error {
        Error::Submission(failure)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        Error::Grader(error.into())
    }
}

impl From<anyhow::Error> for Error {
    fn from(error: anyhow::Error) -> Error {
        Error::Grader(error)
    }
}

impl Failure {
    pub fn exit_status(&self) -> Option<i32> {
        if let Failure::Stopped(stop) = self { stop.exit_status() } else { None }
    }

    /// It crashed or hung, as opposed to ending or doing the wrong thing.
    pub fn is_fatal(&self) -> bool {
        !matches!(self, Failure::Wrong(_)) && self.exit_status().is_none()
    }

    pub fn sites(&self) -> &[Site] {
        match self {
            Failure::Crash { sites, .. } | Failure::Hang { sites, .. } => sites,
            _ => &[],
        }
    }

    /// Whether it is the same fault, even if that is reached from another line.
    pub fn is_like(&self, other: &Failure) -> bool {
        match (self.sites().first(), other.sites().first()) {
            (Some(site), Some(other)) => site == other,
            _ => self == other,
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let within = |function: &Option<Function>| {
            function.map_or(String::new(), |function| format!(" in {}", function.name()))
        };
        match self {
            // A stack that has been written over has no frames left.
            Failure::Crash { signal, sites, inside } if sites.is_empty() => {
                write!(f, "{}{}", describe_signal(*signal), within(inside))
            }
            Failure::Crash { signal, sites, .. } => {
                write!(f, "{}{}", describe_signal(*signal), place(sites))
            }
            Failure::Hang { sites, prints } => {
                let stop = if *prints { Stop::Flooded } else { Stop::Hung };
                let within =
                    sites.first().map_or(String::new(), |site| format!(" in {}", site.function));
                write!(f, "{}{within}{}", stop.describe(), place(sites))
            }
            Failure::Undefined(name) => write!(f, "it calls {name}, which is not defined"),
            Failure::Stopped(stop) => f.write_str(&stop.describe()),
            Failure::Wrong(happened) => f.write_str(happened),
        }
    }
}
