//! What the referee has seen of each check: in which moments it held, and where it failed.

use std::collections::BTreeSet;

use super::{
    format::Wording,
    quoting::TextMismatch,
    record::{Game, Run, State},
};
use crate::{
    observe::probe::Failure,
    rubric::{Check, Function, Moment, MustSee, Observation, Part, Slip, Symptom, Topic, Verdict},
};

/// The checks that would explain a symptom, less those of functions that had no part in it.
pub fn suspects(symptom: Symptom, was_called: impl Fn(Function) -> bool) -> Vec<Check> {
    let had_a_part = |check: &Check| match check.topic() {
        Topic::Function(function) => was_called(function),
        Topic::Make | Topic::Game(_) => true,
    };
    symptom.causes().into_iter().filter(had_a_part).collect()
}

/// A place in a run, at which something is seen.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub run: &'a Run,
    /// The game's place in the run.
    pub game: usize,
    /// In the transcript.
    pub end: usize,
}

impl<'a> Place<'a> {
    pub fn game(self) -> &'a Game {
        &self.run.games[self.game]
    }

    pub fn at(self, end: usize) -> Place<'a> {
        Place { end, ..self }
    }

    /// The message gets the check's title before it.
    pub fn observation(self, check: Check, verdict: Verdict, message: &str) -> Observation {
        let message = format!("{}, {message}", check.topic().title());
        Observation {
            evidence: Some(self.run.evidence(self.game, self.end)),
            ..Observation::new(check, verdict, message)
        }
    }
}

/// Adds where the program crashed or hung, if it did.
pub fn ending_in(state: &State, observation: Observation) -> Observation {
    match state {
        State::Stopped(failure) => Observation {
            inside: if let Failure::Crash { inside, .. } = failure { *inside } else { None },
            slip: matches!(failure, Failure::Hang { sites, .. } if !sites.is_empty())
                .then_some(Slip::EndlessLoop),
            sites: failure.sites().to_vec(),
            is_fatal: failure.is_fatal(),
            ..observation
        },
        _ => observation,
    }
}

/// A check passes if it was seen to hold and never to fail.
#[derive(Default)]
pub struct Verdicts {
    shown: BTreeSet<(Check, Moment)>,
    seen: Vec<Observation>,
    /// What is being judged comes after something that went wrong in the same game, and may be its effect.
    pub follows_a_fault: bool,
    /// Such faults of the text. One counts only if its check is never seen to hold.
    doubtful: Vec<Observation>,
    pub wording: Wording,
}

impl Verdicts {
    pub fn show(&mut self, check: Check, moment: Moment) {
        self.shown.insert((check, moment));
    }

    fn has(&self, check: Check, verdict: Verdict, suspects: &[Check]) -> bool {
        self.seen.iter().any(|known| {
            (known.checks[0], known.verdict, &known.suspects[..]) == (check, verdict, suspects)
        })
    }

    /// Only the first of a kind is kept. One with other suspects may be another fault.
    pub fn note(&mut self, observation: Observation) {
        if !self.has(observation.checks[0], observation.verdict, &observation.suspects) {
            self.seen.push(observation);
        }
    }

    pub fn fail(&mut self, check: Check, place: Place<'_>, suspects: Vec<Check>, message: &str) {
        if !self.has(check, Verdict::Failed, &suspects) {
            self.seen.push(Observation {
                suspects,
                ..place.observation(check, Verdict::Failed, message)
            });
        }
    }

    pub fn fail_the_text(
        &mut self,
        check: Check,
        place: Place<'_>,
        when: &str,
        shortfall: TextMismatch,
    ) {
        let known = if self.follows_a_fault { &mut self.doubtful } else { &mut self.seen };
        if known.iter().any(|it| {
            it.checks == [check] && it.verdict == Verdict::Failed && it.suspects.is_empty()
        }) {
            return;
        }
        let mut details = shortfall.details;
        if details.expected.is_some() {
            let what = if details.printed.is_some() {
                "a line differs from the sample"
            } else {
                "a line is missing"
            };
            details.summary = Some(format!("{}, {when}: {what}", check.topic().title()));
        }
        let message = format!("{when}: {}", shortfall.message);
        let inside = (check == Check::ErrorText).then_some(Function::UserPlay);
        known.push(Observation {
            details,
            inside,
            ..place.observation(check, Verdict::Failed, &message)
        });
    }

    pub fn failed_checks(&self) -> impl Iterator<Item = Check> {
        Part::Gameplay.checks().filter(|&check| self.has_failed(check))
    }

    fn has_failed(&self, check: Check) -> bool {
        self.seen.iter().any(|known| known.checks[0] == check && known.verdict == Verdict::Failed)
    }

    /// The moments in which a check that has not failed was never seen.
    fn lacking(&self, check: Check) -> Vec<Moment> {
        let unseen = check
            .must_see()
            .moments()
            .iter()
            .filter(|&&moment| !self.shown.contains(&(check, moment)));
        if self.has_failed(check) { Vec::new() } else { unseen.copied().collect() }
    }

    pub fn has_seen_everything(&self) -> bool {
        Part::Gameplay.checks().all(|check| self.lacking(check).is_empty())
    }

    /// What was never seen is held against the submission only if a fault of its own explains that.
    pub fn observations(
        mut self,
        unfinished: Vec<Observation>,
        is_unreadable: bool,
    ) -> Vec<Observation> {
        for observation in std::mem::take(&mut self.doubtful) {
            let check = observation.checks[0];
            if self.lacking(check).len() == check.must_see().moments().len() {
                self.seen.push(observation);
            }
        }
        let spoilers = [Check::MovingCards, Check::Books, Check::Ending, Check::TurnOrder];
        let blocker =
            if unfinished.iter().any(|observation| observation.checks[0] == Check::WholeGames) {
                Some(Check::WholeGames)
            } else {
                spoilers.into_iter().find(|&check| self.has_failed(check))
            };
        let (mut unseen, mut partly_seen, mut unsure) = (Vec::new(), Vec::new(), Vec::new());
        let mut others = Vec::new();
        for check in Part::Gameplay.checks().filter(|&check| !self.lacking(check).is_empty()) {
            let is_seen_at_all = self.lacking(check).len() < check.must_see().moments().len();
            if check == Check::ErrorText && self.has_failed(Check::WrongRank) {
                let message = "format of the error: the game never refused a rank, so its error message could not be checked";
                let suspects = Symptom::NoRefusal.causes();
                others.push(Observation {
                    suspects,
                    blocked_by: Some(Check::WrongRank),
                    ..Observation::new(check, Verdict::Unseen, message)
                });
            } else if is_unreadable && check == Check::OutcomeText {
                let message = "format of each outcome: expected lines such as \"Player 2 has no 5's\"; no turn is printed in the sample's words";
                others.push(Observation::new(check, Verdict::Failed, message));
            } else if blocker.is_none()
                || (is_unreadable && matches!(check.must_see(), MustSee::Play(_)))
            {
                unsure.push(check);
            } else if is_seen_at_all {
                partly_seen.push(check);
            } else {
                unseen.push(check);
            }
        }

        for (checks, verdict) in [
            (unseen, Verdict::Unseen),
            (partly_seen, Verdict::PartlySeen),
            (unsure, Verdict::Unsure),
        ] {
            if checks.is_empty() {
                continue;
            }
            let titles =
                Vec::from_iter(checks.iter().map(|check| check.topic().title())).join(", ");
            let lacking = BTreeSet::from_iter(checks.iter().flat_map(|&check| self.lacking(check)));
            let lacking = Vec::from_iter(lacking.into_iter().map(Moment::name)).join(", or ");
            let message = match verdict {
                Verdict::Unsure if is_unreadable => format!(
                    "the grader cannot tell the cards from the program's memory or from its output: {titles}"
                ),
                Verdict::Unsure => format!(
                    "the grader could not confirm: {titles}. It could read no game with {lacking}"
                ),
                Verdict::PartlySeen => format!(
                    "no game got as far as {lacking}, so these were only half tested: {titles}"
                ),
                _ => format!("no game got far enough to test these: {titles}"),
            };
            let blocked_by = if verdict != Verdict::Unsure { blocker } else { None };
            others
                .push(Observation { blocked_by, ..Observation::of_all(checks, verdict, message) });
        }

        let has_held = |check: &Check| {
            let mut moments = check.must_see().moments().iter();
            moments.len() > 0 && moments.all(|&moment| self.shown.contains(&(*check, moment)))
        };
        others.extend(Part::Gameplay.checks().filter(has_held).map(Observation::passed));

        // Lost cards may be why a game never ends, and a crash may be why it cannot be played again.
        let mut seen = self.seen;
        others.extend(self.wording.observations(&seen));
        seen.sort_by_key(|observation| observation.checks[0]);
        let later = seen
            .split_off(seen.partition_point(|observation| observation.checks[0] <= Check::Ending));
        [seen, unfinished, later, others].concat()
    }
}
