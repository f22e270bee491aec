//! Why a program gave no ask.

use std::io;

use serde::{Deserialize, Serialize};

use super::UNDERSTUDY;

/// Characters of a program's output that a message quotes.
const QUOTE_LIMIT: usize = 160;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    Crash,
    Late,
    Illegal,
    Flood,
    Limit,
}

impl Cause {
    pub fn description(self) -> &'static str {
        match self {
            Cause::Crash => "a crash",
            Cause::Late => "a late answer",
            Cause::Illegal => "an illegal answer",
            Cause::Flood => "a flood of output",
            Cause::Limit => "going over a limit",
        }
    }

    /// As the JSON and the names of kept games have it.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn named(name: &str) -> Option<Cause> {
        serde_json::from_value(name.into()).ok()
    }
}

/// The program's own.
#[derive(Clone, Debug)]
pub struct Fault {
    pub cause: Cause,
    /// What happened and its likely reason, in sentences for the author.
    pub account: String,
}

/// Only a fault may cost a program anything.
#[derive(Debug)]
pub enum StopCause {
    Fault(Fault),
    /// The user has had enough.
    Stopped,
    /// Something else has killed it, such as the kernel for lack of memory.
    Killed,
    Machine(io::Error),
}

impl StopCause {
    /// For a person who is playing against the program.
    pub fn at_a_table(&self, name: &str) -> String {
        let why = match self {
            StopCause::Fault(Fault { cause, account }) => {
                format!("{name} forfeits by {}. {account}", cause.description())
            }
            StopCause::Machine(error) => format!("This machine cannot run {name}: {error}."),
            StopCause::Killed => {
                format!("{name} was killed from outside, perhaps for lack of memory.")
            }
            StopCause::Stopped => format!("{name} was stopped."),
        };
        format!("{why} The {UNDERSTUDY} bot takes over for this game.")
    }

    pub(super) fn fault(cause: Cause, account: String) -> StopCause {
        StopCause::Fault(Fault { cause, account })
    }
}

impl From<io::Error> for StopCause {
    fn from(error: io::Error) -> StopCause {
        StopCause::Machine(error)
    }
}

/// A program's text, made harmless for a terminal.
pub fn printable(text: &str) -> String {
    text.replace(gofish::table::name::is_control, "\u{fffd}")
}

pub(super) fn quote(text: &str) -> String {
    let shown: String = printable(text.trim()).chars().take(QUOTE_LIMIT).collect();
    let is_cut = text.trim().chars().nth(QUOTE_LIMIT).is_some();
    format!("\"{shown}{}\"", if is_cut { "..." } else { "" })
}
