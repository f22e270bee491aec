//! A class at a glance.

use std::cmp::Reverse;

use super::text::title;
use crate::{marking::Marks, rubric::Topic};

const LONGEST_BAR: usize = 40;
const COMMONEST: usize = 8;

pub fn summary(class: &[Marks]) -> String {
    [spread(class), commonest_faults(class), by_hand(class)].join("\n")
}

/// In tenths of what was checked.
fn spread(class: &[Marks]) -> String {
    let percent = |marks: &Marks| (100 * marks.total()?).checked_div(marks.out_of());
    let mut percents = Vec::from_iter(class.iter().filter_map(percent));
    percents.sort_unstable();
    let Some(median) = percents.get(percents.len() / 2) else {
        return "No hand-in has a mark.\n".to_owned();
    };
    let mut counts = [0; 10];
    for percent in &percents {
        counts[(*percent as usize / 10).min(9)] += 1;
    }
    let most = counts.into_iter().max().unwrap_or(0).max(LONGEST_BAR);
    let mut text =
        format!("Marks of {} hand-ins, in per cent; the median is {median}\n", percents.len());
    for (tenth, count) in counts.into_iter().enumerate().rev() {
        let band = format!("{}-{}", 10 * tenth, if tenth == 9 { 100 } else { 10 * tenth + 9 });
        text += format!(
            "  {band:>6}  {count:>4}  {}",
            "#".repeat((count * LONGEST_BAR).div_ceil(most))
        )
        .trim_end();
        text.push('\n');
    }
    text
}

fn commonest_faults(class: &[Marks]) -> String {
    let failing = |topic: Topic| class.iter().filter(|marks| marks.has_a_fault_in(topic)).count();
    let mut faults =
        Vec::from_iter(Topic::all().into_iter().map(|topic| (failing(topic), topic.title())));
    faults.retain(|&(count, _)| count > 0);
    faults.sort_by_key(|&(count, _)| Reverse(count));
    let lines =
        faults.iter().take(COMMONEST).map(|(count, name)| format!("  {count:>4}  {name}\n"));
    format!(
        "Commonest faults\n{}",
        if faults.is_empty() { "  none\n".to_owned() } else { lines.collect() }
    )
}

fn by_hand(class: &[Marks]) -> String {
    let line = |marks: &Marks| {
        let reasons = marks.reasons_to_mark_by_hand();
        (!reasons.is_empty()).then(|| format!("  {}: {}\n", title(marks), reasons.join("; ")))
    };
    let lines: String = class.iter().filter_map(line).collect();
    format!("To mark by hand\n{}", if lines.is_empty() { "  nobody\n" } else { &lines })
}
