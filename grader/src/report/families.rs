//! Findings in the order in which a student should take them: each cause, with all that comes of it.

use std::cmp::Reverse;

use crate::{
    marking::{Finding, Kind},
    rubric::{Origin, Points, Topic},
};

pub struct FindingGroup<'a> {
    pub cause: &'a Finding,
    pub effects: Vec<&'a Finding>,
}

impl FindingGroup<'_> {
    pub fn members(&self) -> impl Iterator<Item = &Finding> {
        [self.cause].into_iter().chain(self.effects.iter().copied())
    }

    pub fn points_lost(&self) -> Points {
        self.members().map(|finding| finding.points_lost).sum()
    }

    pub fn is_an_error(&self) -> bool {
        self.members().any(|finding| finding.kind == Kind::Failure)
    }
}

/// The place of the finding under which the one at `place` is shown, which may be itself. All stubs go together,
/// and so does all that one compile error spoils.
fn head_of(findings: &[Finding], place: usize) -> usize {
    let finding = &findings[place];
    let is_alike = |other: &Finding| {
        other.origin == finding.origin && other.details.summary == finding.details.summary
    };
    match (finding.origin, finding.caused_by) {
        (Origin::Stub | Origin::CompileError, _) => {
            findings.iter().position(is_alike).unwrap_or(place)
        }
        (_, Some(cause)) => head_of(findings, cause),
        (_, None) => place,
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    Build,
    /// By its depth, so that one which others call comes before them.
    Function(u8, Topic),
    Stubs,
    Game(Reverse<Points>),
    NotChecked,
    Warning,
    CompilerWarning,
    /// The assignment does not ask for it.
    Optional,
}

pub fn in_order(findings: &[Finding]) -> Vec<FindingGroup<'_>> {
    // A compiler's warning that is shown as a cause is not listed again.
    let is_shown_as_a_cause = |finding: &Finding| {
        let mut causes = findings.iter().filter_map(|other| other.compiler_warning.as_deref());
        finding.origin == Origin::CompilerWarning
            && causes.any(|cause| finding.message.ends_with(cause))
    };
    let heads = Vec::from_iter((0..findings.len()).map(|place| head_of(findings, place)));
    let family = |head: usize| {
        let effects = (0..findings.len()).filter(|&place| place != head && heads[place] == head);
        FindingGroup {
            cause: &findings[head],
            effects: effects.map(|place| &findings[place]).collect(),
        }
    };
    let mut families =
        Vec::from_iter((0..findings.len()).filter(|&place| heads[place] == place).map(family));
    families.retain(|family| !is_shown_as_a_cause(family.cause));

    let errors = families.iter().filter(|family| family.is_an_error());
    let faulty = Vec::from_iter(errors.map(|family| family.cause.topic()));
    families.sort_by_key(|family| {
        let (cause, topic) = (family.cause, family.cause.topic());
        let is_optional = cause.shares.iter().all(|(check, _)| check.is_optional());
        let urgency = match (cause.origin, topic) {
            (Origin::Stub, _) => Urgency::Stubs,
            (Origin::CompileError, _) => Urgency::Build,
            (Origin::CompilerWarning, Topic::Function(function)) if faulty.contains(&topic) => {
                Urgency::Function(function.depth(), topic)
            }
            (Origin::CompilerWarning, _) => Urgency::CompilerWarning,
            _ if cause.kind == Kind::NotChecked => Urgency::NotChecked,
            _ if !family.is_an_error() && is_optional => Urgency::Optional,
            _ if !family.is_an_error() => Urgency::Warning,
            (_, Topic::Make) => Urgency::Build,
            (_, Topic::Function(function)) => Urgency::Function(function.depth(), topic),
            (_, Topic::Game(_)) => Urgency::Game(Reverse(family.points_lost())),
        };
        // Within a function, a slip that has a name is the best place to start.
        (urgency, !family.is_an_error(), cause.details.help.is_none())
    });
    families
}
