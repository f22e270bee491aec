//! What each observation costs.
//!
//! The reckoning is in the usual whole points. A course's worths then stretch each check, so that a fault costs the
//! same share of a check under any course.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Finding, Kind, Marks,
    causes::{self, Cause},
};
use crate::{
    marking::course::{Course, Worths},
    rubric::{
        Check, EMPTY_HAND_CAP, Flaw, Function, HIDDEN_FLAW_CAP, Observation, Origin, Part, Points,
        SCORED_GAMES, Topic, Verdict,
    },
    text::printable,
};

/// A limit on what several observations cost together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cap {
    EmptyHand,
    HiddenFlaws(Part),
}

impl Cap {
    /// `repeats` is the observation of which this is the same fault.
    fn of(observation: &Observation, repeats: Option<&Observation>) -> Option<Cap> {
        // A function that empties the hand and then crashes fails at what the assignment does ask.
        let fails_at_its_work = repeats.is_some_and(|cause| {
            cause.verdict == Verdict::Failed
                && cause
                    .checks
                    .iter()
                    .any(|check| check.part() != Part::Gameplay && !check.needs_no_work())
        });
        match observation.verdict {
            Verdict::Unfinished { on_an_empty_hand: true, .. } if !fails_at_its_work => {
                Some(Cap::EmptyHand)
            }
            Verdict::Flawed(flaw) if flaw.is_hidden() => {
                Some(Cap::HiddenFlaws(observation.checks[0].part()))
            }
            _ => None,
        }
    }

    fn points(self) -> u32 {
        match self {
            Cap::EmptyHand => EMPTY_HAND_CAP,
            Cap::HiddenFlaws(_) => HIDDEN_FLAW_CAP,
        }
    }
}

/// An observation that will be reported, and what it has cost.
struct Charge<'a> {
    observation: &'a Observation,
    cause: Option<Cause>,
    cap: Option<Cap>,
    shares: Vec<(Check, u32)>,
}

impl Charge<'_> {
    fn points(&self) -> u32 {
        self.shares.iter().map(|(_, points)| points).sum()
    }
}

struct Ledger<'a> {
    worths: &'a Worths,
    /// What each check has neither lost nor left to a person.
    left: BTreeMap<Check, u32>,
    charges: Vec<Charge<'a>>,
}

/// A cause comes before its symptoms in `observations`. Only `topics` are reported.
pub fn mark(topics: &[Topic], observations: &[Observation], course: &Course) -> Marks {
    let mut ledger = Ledger { worths: &course.worths, left: BTreeMap::new(), charges: Vec::new() };
    ledger.left = Check::all().map(|check| (check, ledger.worth(check))).collect();
    let untested = without_evidence(observations);
    for observation in observations.iter().filter(|seen| seen.verdict != Verdict::Passed) {
        if !is_inherited(observation, observations) && !ledger.has_no_need_of(observation) {
            ledger.charge(observation);
        }
    }
    ledger.charge_the_untried();
    for observation in &untested {
        if ledger.left[&observation.checks[0]] > 0 {
            ledger.charge(observation);
        }
    }
    Marks::new(topics, ledger.findings(topics), course)
}

/// A pass needs evidence, so a check that nothing speaks for or against is left to a person.
fn without_evidence(observations: &[Observation]) -> Vec<Observation> {
    let verdicts = observations
        .iter()
        .filter(|seen| !matches!(seen.verdict, Verdict::Remark | Verdict::Flawed(_)));
    let judged = BTreeSet::from_iter(verdicts.flat_map(|seen| &seen.checks));
    let untested = |check: Check| {
        Observation::new(check, Verdict::Unsure, format!("{} was not tested", check.name()))
    };
    Check::all().filter(|check| !judged.contains(check)).map(untested).collect()
}

fn is_inherited(observation: &Observation, all: &[Observation]) -> bool {
    let is_add_cards =
        |other: &Observation| other.checks[0].topic() == Topic::Function(Function::AddCard);
    matches!(observation.verdict, Verdict::Flawed(flaw) if flaw.spreads_from_add_card())
        && !is_add_cards(observation)
        && all.iter().any(|other| is_add_cards(other) && other.verdict == observation.verdict)
}

impl<'a> Ledger<'a> {
    /// An optional check counts as one point once a course gives it any.
    fn worth(&self, check: Check) -> u32 {
        check.worth().max((!self.worths.of(check).is_zero()).into())
    }

    /// What the observation would cost if it were the only one.
    fn full_cost(&self, observation: &Observation) -> u32 {
        let worths = observation.checks.iter().map(|&check| self.worth(check));
        match observation.verdict {
            Verdict::Failed | Verdict::Unseen | Verdict::Unsure => worths.sum(),
            Verdict::PartlySeen => worths.map(|worth| worth / 2).sum(),
            Verdict::Flawed(flaw) => flaw.cost(),
            Verdict::Unfinished { scored_games, .. } => {
                (scored_games * worths.sum::<u32>() / SCORED_GAMES).max(1)
            }
            Verdict::Passed | Verdict::Remark => 0,
        }
    }

    /// The checks that pay for it, in order, each with the most that it may pay.
    fn payers(&self, observation: &Observation) -> Vec<(Check, u32)> {
        let first = observation.checks[0];
        let others: Vec<Check> = match observation.verdict {
            Verdict::Flawed(Flaw::SameDeal) => first.part().checks().collect(),
            Verdict::Flawed(_) => first.topic().checks().collect(),
            _ => Vec::new(),
        };
        let divisor = if observation.verdict == Verdict::PartlySeen { 2 } else { 1 };
        let others = others.into_iter().filter(|check| !observation.checks.contains(check));
        let checks = observation.checks.iter().copied().chain(others);
        checks.map(|check| (check, self.worth(check) / divisor)).collect()
    }

    /// It would only say again that a topic has this flaw, or that it has nothing left to lose.
    fn has_no_need_of(&self, observation: &Observation) -> bool {
        let topic = observation.checks[0].topic();
        let is_told = || {
            let mut told = self.charges.iter().map(|charge| charge.observation);
            told.any(|told| told.checks[0].topic() == topic && told.verdict == observation.verdict)
        };
        let is_spent = self.payers(observation).iter().all(|(check, _)| self.left[check] == 0);
        match observation.verdict {
            Verdict::Flawed(_) => is_spent || is_told(),
            Verdict::Failed => is_spent && self.full_cost(observation) > 0,
            _ => false,
        }
    }

    /// The first observation of the fault that the one at `place` repeats.
    fn origin(&self, place: usize) -> usize {
        match self.charges[place].cause {
            Some(Cause::Repeats(cause)) => self.origin(cause),
            _ => place,
        }
    }

    fn charge(&mut self, observation: &'a Observation) {
        let earlier = Vec::from_iter(self.charges.iter().map(|charge| charge.observation));
        let cause = causes::find(observation, &earlier);
        let mut due = self.full_cost(observation);
        let repeats = if let Some(Cause::Repeats(cause)) = cause { Some(cause) } else { None };
        let cap = Cap::of(observation, repeats.map(|cause| earlier[cause]));
        if let Some(cap) = cap {
            let capped = self.charges.iter().filter(|charge| charge.cap == Some(cap));
            due = due.min(cap.points() - capped.map(Charge::points).sum::<u32>());
        }
        // One fault costs as much as the dearest of its effects, and not their sum.
        if let Some(cause) = repeats {
            let places =
                (0..self.charges.len()).filter(|&place| self.origin(place) == self.origin(cause));
            let effects = Vec::from_iter(places.map(|place| &self.charges[place]));
            // All the games that it stops are one effect, however each of them ends.
            let stops_games = |observation: &&Observation| {
                matches!(observation.verdict, Verdict::Unfinished { .. })
            };
            let stopped = effects.iter().map(|charge| charge.observation).filter(stops_games);
            let besides = if stops_games(&observation) && cap.is_none() {
                stopped.map(|observation| self.full_cost(observation)).sum()
            } else {
                0
            };
            let paid = effects.iter().map(|charge| charge.points()).sum();
            due = due.min((due + besides).saturating_sub(paid));
        }

        let mut shares = Vec::new();
        for (check, most) in self.payers(observation) {
            let left = self.left.entry(check).or_default();
            let points = due.min(most).min(*left);
            if points > 0 || observation.checks.contains(&check) {
                shares.push((check, points));
            }
            (*left, due) = (*left - points, due - points);
        }
        self.charges.push(Charge { observation, cause, cap, shares });
    }

    /// A function that earns nothing else is not tried on its optional check, and so does not earn that either.
    fn charge_the_untried(&mut self) {
        for check in Check::all().filter(|check| check.is_optional()) {
            let topic = check.topic();
            let is_spent =
                topic.checks().all(|other| other.is_optional() || self.left[&other] == 0);
            let is_its_fault = |charge: &&mut Charge<'_>| {
                charge.shares.iter().any(|&(payer, points)| payer.topic() == topic && points > 0)
            };
            if let Some(charge) = self.charges.iter_mut().find(is_its_fault)
                && is_spent
                && self.left[&check] > 0
            {
                charge.shares.push((check, self.left.insert(check, 0).unwrap_or_default()));
            }
        }
    }

    /// Each charge's shares at the course's worths. Rounding a check's running sum keeps them adding up.
    fn stretched_shares(&self) -> Vec<Vec<(Check, Points)>> {
        let mut paid: BTreeMap<Check, u32> = BTreeMap::new();
        let mut stretch = |&(check, points): &(Check, u32)| {
            let stretched = |points| {
                self.worths.of(check).share(Points::whole(points), Points::whole(self.worth(check)))
            };
            let paid = paid.entry(check).or_default();
            *paid += points;
            (check, stretched(*paid) - stretched(*paid - points))
        };
        self.charges.iter().map(|charge| charge.shares.iter().map(&mut stretch).collect()).collect()
    }

    /// In the order of the parts.
    fn findings(self, topics: &[Topic]) -> Vec<Finding> {
        let stretched = self.stretched_shares();
        let is_reported = |check: &Check| topics.contains(&check.topic());
        let mut places = Vec::from_iter(0..self.charges.len());
        places.retain(|&place| {
            let Observation { checks, origin, .. } = self.charges[place].observation;
            // A helper may serve any function.
            checks.iter().any(is_reported)
                || (*origin == Origin::CompilerWarning && *checks == [Check::Builds])
        });
        places.sort_by_key(|&place| self.charges[place].observation.checks[0].part());
        let finding = |&place: &usize| {
            let Charge { observation, cause, shares, .. } = &self.charges[place];
            let costs = shares.iter().any(|(check, points)| is_reported(check) && *points > 0);
            let shares = Vec::from_iter(
                stretched[place].iter().copied().filter(|(check, _)| is_reported(check)),
            );
            let points = shares.iter().map(|&(_, points)| points).sum();
            let kind = match observation.verdict {
                Verdict::Unsure => Kind::NotChecked,
                Verdict::Remark => Kind::Warning,
                _ if costs || cause.is_some() => Kind::Failure,
                _ => Kind::Warning,
            };
            let caused_by =
                cause.and_then(|cause| places.iter().position(|&place| place == cause.place()));
            let mut details = observation.details.printable();
            details.help = details.help.or(observation.slip.map(|slip| slip.help().to_owned()));
            if let (Some(cause), None) = (cause, caused_by)
                && let Topic::Function(function) =
                    self.charges[self.origin(cause.place())].observation.checks[0].topic()
            {
                details.help = Some(format!(
                    "This comes from a fault in {0}. Check {0} first.",
                    function.name()
                ));
            }
            Finding {
                details,
                origin: observation.origin,
                part: observation.checks[0].part(),
                kind,
                points_lost: if kind == Kind::Failure { points } else { Points::ZERO },
                points_not_checked: if kind == Kind::NotChecked { points } else { Points::ZERO },
                message: printable(&observation.message),
                caused_by,
                compiler_warning: observation.compiler_warning.as_deref().map(printable),
                evidence: observation.evidence.clone(),
                shares,
            }
        };
        places.iter().map(finding).collect()
    }
}

/// The marks of a hand-in that passes all but what `faults` say.
#[cfg(test)]
pub fn mark_beside_passes(faults: &[Observation], course: &Course) -> Marks {
    let passes = Check::all().map(Observation::passed);
    mark(&Topic::all(), &Vec::from_iter(faults.iter().cloned().chain(passes)), course)
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, sample::select, test_runner::RngSeed};

    use super::*;
    use crate::rubric::Site;

    fn marks_of(observations: &[Observation]) -> Marks {
        mark_beside_passes(observations, &Course::default())
    }

    #[test]
    fn a_check_that_nothing_was_said_of_earns_nothing_and_needs_a_person() {
        let seen = Vec::from_iter(
            Check::all().filter(|&check| check != Check::Replay).map(Observation::passed),
        );
        let marks = mark(&Topic::all(), &seen, &Course::default());
        assert_eq!(
            (marks.total(), marks.not_checked()),
            (Some(Points::whole(97)), Points::whole(3))
        );
        assert_eq!(marks.reasons_to_mark_by_hand().len(), 1);
        assert_eq!(mark(&Topic::all(), &[], &Course::default()).total(), Some(Points::ZERO));
    }

    #[test]
    fn a_fault_costs_as_much_as_its_dearest_effect() {
        let sites = vec![Site { function: "f".to_owned(), file: "a.c".to_owned(), line: 1 }];
        let crash = |check, verdict| Observation {
            sites: sites.clone(),
            ..Observation::new(check, verdict, "")
        };
        for (scored_games, gameplay) in [(1, 30), (2, 30), (9, 23)] {
            let marks = marks_of(&[
                crash(Check::TransferSeveral, Verdict::Failed),
                crash(
                    Check::WholeGames,
                    Verdict::Unfinished { scored_games, on_an_empty_hand: false },
                ),
            ]);
            assert_eq!(
                [Part::Gameplay, Part::Player].map(|part| marks.points(part)),
                [gameplay, 33].map(|points| Some(Points::whole(points)))
            );
            assert_eq!(marks.findings[0].caused_by, Some(1));
        }
    }

    #[test]
    fn the_games_that_one_fault_stops_add_up_however_they_end() {
        let sites = vec![Site { function: "f".to_owned(), file: "a.c".to_owned(), line: 1 }];
        let stopped = |scored_games| Verdict::Unfinished { scored_games, on_an_empty_hand: false };
        let effects = [
            (Check::TransferSeveral, Verdict::Failed),
            (Check::WholeGames, stopped(2)),
            (Check::WholeGames, stopped(7)),
        ];
        let seen = effects.map(|(check, verdict)| Observation {
            sites: sites.clone(),
            ..Observation::new(check, verdict, "")
        });
        assert_eq!(marks_of(&seen).total(), Some(Points::whole(91)));
    }

    fn any_observation() -> impl Strategy<Value = Observation> {
        let check = || select(Vec::from_iter(Check::all()));
        let verdicts = vec![
            Verdict::Failed,
            Verdict::Flawed(Flaw::BookStaysInHand),
            Verdict::Flawed(Flaw::BadAccess),
            Verdict::Flawed(Flaw::SameDeal),
            Verdict::Unfinished { scored_games: 4, on_an_empty_hand: true },
            Verdict::PartlySeen,
            Verdict::Unsure,
            Verdict::Remark,
        ];
        (check(), select(verdicts), check()).prop_map(|(check, verdict, suspect)| Observation {
            suspects: vec![suspect],
            ..Observation::new(check, verdict, "")
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn the_checks_and_the_findings_both_add_up_to_the_total(
            observations in prop::collection::vec(any_observation(), 0..60),
            (player, replay, null) in (0..5000u32, 0..700u32, 0..3u32),
        ) {
            let stated = format!(
                "parts.player = {}\nchecks.gameplay.replay = {}\nchecks.add_card.null = {null}",
                f64::from(player + 100 * null) / 100.0,
                f64::from(replay) / 100.0
            );
            for course in [Course::default(), Course::parse(stated.as_bytes(), "").unwrap()] {
                let marks = mark(&Topic::all(), &observations, &course);
                let lost: Points = marks.findings.iter().map(|finding| finding.points_lost).sum();
                let earned: Points = Check::all().map(|check| marks.score(check).points).sum();
                prop_assert_eq!(marks.total(), Some(earned));
                prop_assert_eq!(earned + lost + marks.not_checked(), course.worths.total());
            }
        }
    }

    #[test]
    fn an_optional_check_that_a_course_weighs_is_earned_only_by_a_function_that_works() {
        let course = Course::parse(b"checks.add_card.null = 1.5", "").unwrap();
        let total = |failing: &[Check]| {
            let seen = Vec::from_iter(
                failing.iter().map(|&check| Observation::new(check, Verdict::Failed, "")),
            );
            mark_beside_passes(&seen, &course).total().unwrap().to_string()
        };
        let (null, first, second) = (Check::AddNull, Check::AddToAHand, Check::AddToAnEmptyHand);
        assert_eq!(
            [&[][..], &[null], &[first], &[first, second]].map(total),
            ["101.5", "100", "99.5", "96"]
        );
    }
}
