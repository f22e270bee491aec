//! Finding the loop in which a program hangs, from samples of its stack.

use rustix::process::{Signal, kill_process};

use super::{
    Failure, Probe,
    mailbox::{Order, SAMPLE_COUNT, TRACE_LENGTH, Word, event},
};
use crate::{
    observe::process::{CpuBudget, Pause},
    rubric::Site,
};

/// Once a loop is known to be endless, a step is sampled after this much processor time.
const SAMPLES_AFTER_MICROSECONDS: u64 = 5000;

/// The calls that all the stacks share, and within the last its first line that was seen. Innermost first.
fn shared_part(stacks: &[Vec<Site>]) -> Vec<Site> {
    let mut shared = Vec::new();
    for depth in 0.. {
        let frames = stacks.iter().map(|stack| stack.iter().rev().nth(depth));
        let Some(frames) = frames.collect::<Option<Vec<_>>>() else { break };
        let Some(&first) = frames.iter().min_by_key(|site| site.line) else { break };
        if frames.iter().any(|site| site.function != first.function) {
            break;
        }
        shared.insert(0, first.clone());
        if frames.iter().any(|site| site.line != first.line) {
            break;
        }
    }
    shared
}

impl Probe {
    pub(super) fn look_out_for_known_loops(&self) -> anyhow::Result<()> {
        if self.image.code.endless_loops.borrow().is_empty() {
            return Ok(());
        }
        self.set(Word::SamplesAfter, &[SAMPLES_AFTER_MICROSECONDS])
    }

    /// The stack from the innermost loop in it outwards.
    fn out_from_the_loop(&self, mut sites: Vec<Site>) -> Vec<Site> {
        let sources = &self.image.code.sources;
        let found =
            sites.iter().enumerate().find_map(|(at, site)| Some((at, sources.loop_around(site)?)));
        if let Some((at, start)) = found {
            sites.splice(..=at, [start]);
        }
        sites
    }

    fn sampled_loop(&self) -> anyhow::Result<Vec<Site>> {
        let words = self.memory.words(self.word(Word::Samples), SAMPLE_COUNT * TRACE_LENGTH);
        let words = words.unwrap_or_default();
        let mut stacks = self.stacks_of(words.chunks(TRACE_LENGTH))?;
        stacks.retain(|stack| !stack.is_empty());
        Ok(self.out_from_the_loop(shared_part(&stacks)))
    }

    /// For a program that has sampled itself: its hang, if it is in a loop that is known to be endless.
    pub(super) fn known_hang(&self) -> anyhow::Result<Option<Failure>> {
        let sites = self.sampled_loop()?;
        let known = self.image.code.endless_loops.borrow();
        let is_known = sites.first().is_some_and(|site| known.contains(site));
        Ok(is_known.then_some(Failure::Hang { sites, prints: false }))
    }

    /// For a program that has used up its time, or that `prints` without end.
    pub(super) fn find_the_hang(
        &mut self,
        prints: bool,
        cpu_budget: &CpuBudget,
    ) -> anyhow::Result<Failure> {
        // It may have ended meanwhile.
        let _ = kill_process(self.process, if prints { Signal::USR1 } else { Signal::VTALARM });
        let pause = self.terminal.wait_without_listening(cpu_budget)?;
        self.memory.forget();
        let has_samples = pause == Pause::Held && self.word(Word::Event) == event::SAMPLED;
        let sites = if has_samples { self.sampled_loop()? } else { Vec::new() };
        Ok(Failure::Hang { sites, prints })
    }

    /// For a program that is held in a call which it keeps making.
    pub fn hang_at_this_call(&mut self) -> Result<Failure, super::Error> {
        self.serve(Order::Trace, 0)?;
        Ok(Failure::Hang { sites: self.out_from_the_loop(self.sites()?), prints: false })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stack(frames: &[(&str, u32)]) -> Vec<Site> {
        let site = |&(function, line): &(&str, u32)| Site {
            function: function.to_owned(),
            file: String::new(),
            line,
        };
        frames.iter().map(site).collect()
    }

    #[test]
    fn the_loop_is_in_the_function_that_never_returns() {
        let stacks = [
            stack(&[("count", 3), ("lay", 21), ("main", 40)]),
            stack(&[("count", 4), ("lay", 20), ("main", 40)]),
            stack(&[("lay", 22), ("main", 40)]),
        ];
        assert_eq!(shared_part(&stacks), stack(&[("lay", 20), ("main", 40)]));
        assert_eq!(shared_part(&[]), []);
    }
}
