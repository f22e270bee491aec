//! Pointing from what went wrong in a game to the line of source, and to the slips that would explain it.

use super::{Referee, opponent::Build};
use crate::{
    observe::{
        build::sources::{has_the_word, reads_one_character},
        probe::sanitizer,
    },
    rubric::{Check, Function, Observation, Origin, Slip, SourceLine, Verdict},
};

/// What the starter's `NOT_WRITTEN` prints.
const STUBS_MESSAGE: &str = " is not written yet.";

impl Referee<'_> {
    pub(super) fn point_to_the_source(&self, observation: &mut Observation) -> anyhow::Result<()> {
        if matches!(observation.verdict, Verdict::Passed) {
            return Ok(());
        }
        let last_line =
            observation.evidence.as_ref().and_then(|evidence| evidence.last_turns.last());
        if last_line.is_some_and(|line| line.contains(STUBS_MESSAGE)) {
            (observation.origin, observation.details) = (Origin::Stub, Default::default());
            return Ok(());
        }
        self.find_the_overrun(observation)?;
        let sources = &self.built.sources;
        let mut source = sources.of_a_stack(&observation.sites);
        if source.is_empty() {
            let printed_by =
                observation.details.printed.as_ref().and_then(|line| sources.printing(line));
            let function = || {
                let callee = self.learnt?.adapter.callee(observation.inside?);
                sources.at(&callee.routine.site(), "")
            };
            source.extend(printed_by.or_else(function));
        }
        if observation.suspected_slips.contains(&Slip::InputLeftUnread) {
            observation.slip = Some(Slip::InputLeftUnread);
            if source.is_empty() {
                source.extend(self.reading_the_last_question());
            }
        }
        observation.details.source = source;
        observation.compiler_warning = self.built.warnings.at(&observation.sites);

        let check = observation.checks[0];
        if observation.is_fatal
            || (observation.verdict == Verdict::Failed
                && [Check::MovingCards, Check::Books].contains(&check))
        {
            observation.suspected_slips.extend(Slip::BREAK_THE_LIST);
            observation.suspected_slips.push(Slip::ReturnsALocal);
        }
        // In a second game, malloc gives out the nodes of the first again.
        let reuses_nodes = check == Check::MovingCards
            && observation.evidence.as_ref().is_some_and(|it| it.game > 1);
        if observation.is_fatal || reuses_nodes {
            observation.suspected_slips.push(Slip::NextNeverSet);
        }
        let is_misled_by_the_count = match observation.sites.first() {
            Some(site) if observation.is_fatal => {
                self.reads_the_count(|name| name == site.function)
            }
            _ => {
                check == Check::MovingCards
                    && self.reads_the_count(|name| !self.is_a_template_function(name))
            }
        };
        if is_misled_by_the_count {
            observation.suspected_slips.push(Slip::StaleCount);
        }
        if observation.details.expected.as_ref().is_some_and(|line| line.contains("10")) {
            observation.suspected_slips.push(Slip::TenHasNoRoom);
        }
        Ok(())
    }

    /// A line outside `user_play` that reads one character.
    fn reading_the_last_question(&self) -> Option<SourceLine> {
        let routines = self.learnt?.adapter.program.declarations.defined();
        let mut others = routines.filter(|(_, routine)| !routine.is_named(Function::UserPlay));
        let sources = &self.built.sources;
        sources.at(&others.find_map(|(_, it)| sources.find_in(it, reads_one_character))?, "")
    }

    /// Also one that the student has renamed.
    fn is_a_template_function(&self, name: &str) -> bool {
        self.learnt.is_some_and(|learnt| {
            Function::ALL.into_iter().any(|it| learnt.adapter.callee(it).routine.name == name)
        })
    }

    /// Whether one of the chosen routines goes by the hand's count.
    fn reads_the_count(&self, is_chosen: impl Fn(&str) -> bool) -> bool {
        let found = || {
            let adapter = &self.learnt?.adapter;
            let count = &adapter.layouts.player.as_ref()?.hand.count.as_ref()?.name;
            let mut chosen =
                adapter.program.declarations.defined().filter(|(_, it)| is_chosen(&it.name));
            chosen.find_map(|(_, it)| {
                self.built.sources.find_in(it, |line| has_the_word(line, count))
            })
        };
        found().is_some()
    }

    /// A crash that has written over the stack has no line of its own, but the sanitizer may know one.
    fn find_the_overrun(&self, observation: &mut Observation) -> anyhow::Result<()> {
        let has_no_line =
            observation.is_fatal && observation.sites.is_empty() && observation.slip.is_none();
        let (true, Some(evidence)) = (has_no_line, &observation.evidence) else { return Ok(()) };
        let Build::Probed(learnt) = self.best_build()? else { return Ok(()) };
        let Some(image) = learnt.images.sanitized(&learnt.adapter, &[])? else { return Ok(()) };
        let (_, output) = self.repeat(Build::Sanitized(&image.path), &self.play(evidence.run)?)?;
        let mut reports = sanitizer::reports(&output, &image)?.into_iter();
        if let Some(report) =
            reports.find(|report| report.overruns_the_stack() && !report.sites.is_empty())
        {
            observation.message += &format!(", after {report}");
            (observation.slip, observation.sites) = (report.slip, report.sites);
        }
        Ok(())
    }
}
