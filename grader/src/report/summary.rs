//! A class at a glance.

use std::{cmp::Reverse, collections::BTreeMap};

use gofish::table::wording::counted;

use super::{published, text::title};
use crate::{
    class::Graded,
    rubric::Topic,
    text::{List, printable},
};

const LONGEST_BAR: usize = 40;
const COMMONEST: usize = 8;

/// The marks in per cent of what was checked.
pub struct Spread {
    pub heading: String,
    /// Each tenth with its count, from the top.
    pub bands: Vec<(String, usize)>,
}

impl Spread {
    pub fn of(class: &[Graded]) -> Spread {
        let mut percents = Vec::from_iter(
            class
                .iter()
                .filter_map(|Graded { marks, .. }| marks.total()?.percent_of(marks.out_of())),
        );
        percents.sort_unstable();
        let Some(median) = percents.get(percents.len() / 2) else {
            return Spread { heading: "No hand-in has a mark.".to_owned(), bands: Vec::new() };
        };
        let band = |tenth: u64| {
            let last = if tenth == 9 { 100 } else { 10 * tenth + 9 };
            let count =
                percents.iter().filter(|percent| (10 * tenth..=last).contains(percent)).count();
            (format!("{}-{last}", 10 * tenth), count)
        };
        let heading = format!(
            "Marks of {}, in per cent; the median is {median}",
            counted(percents.len(), "hand-in")
        );
        Spread { heading, bands: (0..10).rev().map(band).collect() }
    }

    pub fn largest_count(&self) -> usize {
        self.bands.iter().map(|&(_, count)| count).max().unwrap_or(0)
    }
}

pub fn summary(class: &[Graded]) -> String {
    let spread = Spread::of(class);
    let most = spread.largest_count().max(LONGEST_BAR);
    let mut text = format!("{}\n", spread.heading);
    for (band, count) in &spread.bands {
        let bar = "#".repeat((count * LONGEST_BAR).div_ceil(most));
        text += format!("  {band:>6}  {count:>4}  {bar}").trim_end();
        text.push('\n');
    }
    let faults =
        commonest_faults(class).into_iter().map(|(count, name)| format!("{count:>4}  {name}"));
    let lists = [List::new("Commonest faults", faults), by_hand(class), same_code(class)];
    lists.iter().fold(text, |text, list| format!("{text}\n{list}"))
}

/// Each with the number of hand-ins that have it.
pub fn commonest_faults(class: &[Graded]) -> Vec<(usize, &'static str)> {
    let failing =
        |topic: Topic| class.iter().filter(|graded| graded.marks.has_a_fault_in(topic)).count();
    let mut faults =
        Vec::from_iter(Topic::all().into_iter().map(|topic| (failing(topic), topic.title())));
    faults.retain(|&(count, _)| count > 0);
    faults.sort_by_key(|&(count, _)| Reverse(count));
    faults.truncate(COMMONEST);
    faults
}

pub fn by_hand(class: &[Graded]) -> List {
    let line = |Graded { identity, marks, .. }: &Graded| {
        let reasons = marks.reasons_to_mark_by_hand();
        (!reasons.is_empty()).then(|| format!("{}: {}", title(identity), reasons.join("; ")))
    };
    List::new("To mark by hand", class.iter().filter_map(line))
}

pub fn same_code(class: &[Graded]) -> List {
    let mut groups: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for graded in class {
        if let Some(digest) = &graded.code {
            groups.entry(digest).or_default().push(printable(&graded.identity.title()));
        }
    }
    let line = |(digest, students): (&str, Vec<String>)| match published::name_of(digest) {
        Some(name) => Some(format!("{}: {name}", students.join(", "))),
        None => (students.len() > 1).then(|| students.join(", ")),
    };
    let mut lines = Vec::from_iter(groups.into_iter().filter_map(line));
    lines.sort();
    List::new("The same code, but for comments and spacing", lines)
}
