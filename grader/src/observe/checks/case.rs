//! What a check of a function is made of.

use super::fixture::Fixture;
use crate::{
    observe::probe::{Error, wrong},
    rubric::Check,
};

pub type Step = Result<(), Error>;

/// One situation, which gets a process of its own.
pub struct Case {
    /// As in `with the hand 9D and the card 5C`.
    pub given: String,
    /// What follows `It should`, as in `add the card`.
    pub should: String,
    pub run: Box<dyn Fn(&mut Fixture<'_>) -> Step>,
}

/// The cases of one check.
pub struct Cases {
    pub check: Check,
    pub cases: Vec<Case>,
    /// They are conventions, of which a solution follows one.
    pub one_is_enough: bool,
}

pub fn case(
    given: impl Into<String>,
    should: impl Into<String>,
    run: impl Fn(&mut Fixture<'_>) -> Step + 'static,
) -> Case {
    Case { given: given.into(), should: should.into(), run: Box::new(run) }
}

impl Cases {
    pub fn all(check: Check, cases: impl IntoIterator<Item = Case>) -> Cases {
        Cases { check, cases: cases.into_iter().collect(), one_is_enough: false }
    }

    pub fn any(check: Check, cases: impl IntoIterator<Item = Case>) -> Cases {
        Cases { one_is_enough: true, ..Cases::all(check, cases) }
    }
}

/// Unless `holds`, the case ends with this account of what happened.
pub fn expect(holds: bool, happened: impl FnOnce() -> String) -> Step {
    if holds { Ok(()) } else { Err(wrong(happened())) }
}
