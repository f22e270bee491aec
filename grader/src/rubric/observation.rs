//! What was seen. It has no points in it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Check, Details, Flaw, Function, Slip};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    /// All that the check must see was seen. Another observation may still fail it.
    Passed,
    Failed,
    Flawed(Flaw),
    /// Games stopped short for one reason. So many of them were among the scored ones.
    Unfinished {
        scored_games: u32,
        on_an_empty_hand: bool,
    },
    /// The submission's own faults kept it from being shown.
    Unseen,
    /// Likewise, for some of its cases. It held in the others.
    PartlySeen,
    /// The grader cannot tell, and a person must.
    Unsure,
    /// Worth saying, and no fault that is marked.
    Remark,
}

/// What found it. A report shows each sort in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    Test,
    /// The starter's stub is still there.
    Stub,
    CompileError,
    CompilerWarning,
}

/// A line of the submission.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Site {
    pub function: String,
    pub file: String,
    pub line: u32,
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// As in ` at player.c:112`, with the callers after it, or nothing where no site is known.
pub fn place(sites: &[Site]) -> String {
    let Some((first, callers)) = sites.split_first() else { return String::new() };
    let mut callers = Vec::from_iter(callers.iter().map(Site::to_string));
    callers.dedup();
    callers.truncate(3);
    if callers.is_empty() {
        return format!(" at {first}");
    }
    format!(" at {first} (from {})", callers.join(", "))
}

/// The game in which something was seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    /// The number that `--replay` takes.
    pub run: u32,
    /// 1, or 2 for the game that follows a Y.
    pub game: usize,
    pub last_turns: Vec<String>,
    /// How many lines of the run come before those. Empty ones do not count.
    pub lines_before: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Observation {
    /// All are in one part. A flaw names the check in which it first showed.
    pub checks: Vec<Check>,
    pub verdict: Verdict,
    /// What was done, what was expected and what was seen.
    pub message: String,
    /// Where it crashed or misused memory, innermost first.
    pub sites: Vec<Site>,
    /// It crashed or hung.
    pub is_fatal: bool,
    /// The function in which a game crashed.
    pub inside: Option<Function>,
    pub origin: Origin,
    pub slip: Option<Slip>,
    /// The slips that would explain it, in whichever function they are.
    pub suspected_slips: Vec<Slip>,
    /// The checks whose failure would explain it.
    pub suspects: Vec<Check>,
    /// The check whose failure kept it from being tried.
    pub blocked_by: Option<Check>,
    pub evidence: Option<Evidence>,
    /// The compiler's warning about the cause of this fault, if it gave one.
    pub compiler_warning: Option<String>,
    pub details: Details,
}

impl Observation {
    pub fn new(check: Check, verdict: Verdict, message: impl Into<String>) -> Observation {
        Observation::of_all([check], verdict, message)
    }

    pub fn passed(check: Check) -> Observation {
        Observation::new(check, Verdict::Passed, "")
    }

    pub fn of_all(
        checks: impl IntoIterator<Item = Check>,
        verdict: Verdict,
        message: impl Into<String>,
    ) -> Observation {
        Observation {
            checks: checks.into_iter().collect(),
            verdict,
            message: message.into(),
            sites: Vec::new(),
            is_fatal: false,
            inside: None,
            origin: Origin::Test,
            slip: None,
            suspected_slips: Vec::new(),
            suspects: Vec::new(),
            blocked_by: None,
            evidence: None,
            compiler_warning: None,
            details: Details::default(),
        }
    }
}
