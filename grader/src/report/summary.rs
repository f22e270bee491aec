//! A class at a glance.

use std::{cmp::Reverse, collections::BTreeMap};

use gofish::table::wording::counted;

use super::{published, text::title};
use crate::{
    class::{Graded, Standing},
    marking::{Marks, course::DecisionLine},
    rubric::Topic,
    text::{List, printable, toml_string},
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
        let mut percents = Vec::from_iter(class.iter().filter_map(|Graded { marks, .. }| {
            Some(marks.total()?.percent_of(marks.out_of())?.min(100.0))
        }));
        percents.sort_by(f64::total_cmp);
        let Some(median) = median(&percents) else {
            return Spread { heading: "No hand-in has a mark.".to_owned(), bands: Vec::new() };
        };
        let band = |tenth: u64| {
            let last = if tenth == 9 { 100 } else { 10 * tenth + 9 };
            let is_in_it = |percent: &&f64| (10 * tenth..=last).contains(&(**percent as u64));
            let count = percents.iter().filter(is_in_it).count();
            (format!("{}-{last}", 10 * tenth), count)
        };
        let is_settled = |it: &Graded| it.marks.total().is_none() || it.marks.settled().is_some();
        let so_far = if class.iter().all(is_settled) { "" } else { " so far" };
        let heading = format!(
            "{}{so_far}, in per cent; the median is {median:.1}",
            counted(percents.len(), "mark")
        );
        Spread { heading, bands: (0..10).rev().map(band).collect() }
    }

    pub fn largest_count(&self) -> usize {
        self.bands.iter().map(|&(_, count)| count).max().unwrap_or(0)
    }
}

fn median(sorted: &[f64]) -> Option<f64> {
    let upper = sorted.get(sorted.len() / 2)?;
    Some(upper.midpoint(sorted[(sorted.len() - 1) / 2]))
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
    let lists = [List::new("Commonest faults", faults)].into_iter().chain(for_the_marker(class));
    lists.fold(text, |text, list| format!("{text}\n{list}"))
}

/// Each with the number of hand-ins that have it.
pub fn commonest_faults(class: &[Graded]) -> Vec<(usize, &'static str)> {
    let failing =
        |topic: Topic| class.iter().filter(|graded| graded.marks.has_a_fault_in(topic)).count();
    let name =
        |topic: Topic| if topic == Topic::Make { "building with make" } else { topic.title() };
    let mut faults =
        Vec::from_iter(Topic::all().into_iter().map(|topic| (failing(topic), name(topic))));
    faults.retain(|&(count, _)| count > 0);
    faults.sort_by_key(|&(count, _)| Reverse(count));
    faults.truncate(COMMONEST);
    faults
}

pub fn for_the_marker(class: &[Graded]) -> Vec<List> {
    [Some(by_hand(class)), decided(class).unless_empty(), Some(same_code(class))]
        .into_iter()
        .flatten()
        .collect()
}

/// Why a person must look at it, if one must.
pub fn reasons(Graded { identity, marks, .. }: &Graded) -> Vec<String> {
    let mut reasons = marks.reasons_to_mark_by_hand();
    if identity.standing == Standing::Misnamed {
        reasons
            .push("the gradebook has another name for this id; see \"Not filled in\"".to_owned());
    }
    reasons
}

fn advice_on_what_lapsed(Graded { identity, marks, .. }: &Graded) -> String {
    let lapsed = &marks.decision.lapsed;
    let fingerprint = toml_string(&identity.fingerprint);
    if lapsed.iter().any(|ruling| matches!(ruling, DecisionLine::Mended(_))) {
        format!(
            ". Delete that whole decision. Or unpack the new hand-in into a new folder and fix it. Then write mended = \"THAT FOLDER\", and add hand_in = {fingerprint}"
        )
    } else if lapsed.is_empty() {
        String::new()
    } else {
        let place = if lapsed.iter().any(is_for_everyone) {
            ", in the course file or the CSV file"
        } else {
            ""
        };
        format!(". Change or delete that decision{place}. To keep it, add hand_in = {fingerprint}")
    }
}

pub fn by_hand(class: &[Graded]) -> List {
    let line = |graded: &Graded| {
        let (reasons, advice) = (reasons(graded).join("; "), advice_on_what_lapsed(graded));
        (!reasons.is_empty()).then(|| format!("{}: {reasons}{advice}", title(&graded.identity)))
    };
    List::new("To mark by hand", class.iter().filter_map(line))
}

/// Points for a part that only staff mark.
fn is_for_everyone(ruling: &DecisionLine) -> bool {
    matches!(ruling, DecisionLine::Points(given) if given.checks.is_empty())
}

/// What staff have decided, but for the parts that they mark for everyone.
pub fn decisions(marks: &Marks) -> String {
    let shown = |ruling: &DecisionLine| match ruling {
        DecisionLine::Points(given) if given.out_of != given.worth => {
            format!(
                "{ruling} of {}, which is now {} of {}",
                given.out_of,
                given.scaled(),
                given.worth
            )
        }
        DecisionLine::Mark(_) if marks.decision.rulings.iter().any(is_for_everyone) => {
            format!("{ruling}, which is final, so the points from the CSV file are not added")
        }
        DecisionLine::Comment(_) => "a comment".to_owned(),
        _ => ruling.to_string(),
    };
    let rulings =
        marks.decision.rulings.iter().filter(|ruling| !is_for_everyone(ruling)).map(shown);
    printable(
        &Vec::from_iter(rulings.chain(marks.decision.is_excused.then(|| "excused".to_owned())))
            .join("; "),
    )
}

fn decided(class: &[Graded]) -> List {
    let line = |Graded { identity, marks, .. }: &Graded| {
        let (decisions, total) = (decisions(marks), marks.total()?);
        let before = marks.original.as_ref().and_then(|original| original.earned);
        let before =
            before.map_or(String::new(), |earned| format!("; as handed in it earned {earned}"));
        (!decisions.is_empty())
            .then(|| format!("{} has {total}: {decisions}{before}", title(identity)))
    };
    List::new("Your decisions", class.iter().filter_map(line))
}

fn same_code(class: &[Graded]) -> List {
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
    List::new("The same code, apart from comments and spacing", lines)
}

#[cfg(test)]
mod tests {
    use super::median;

    #[test]
    fn the_median_of_an_even_number_of_marks_lies_between_the_middle_two() {
        assert_eq!(median(&[0.0, 26.0, 30.5, 85.5, 100.0, 100.0]), Some(58.0));
        assert_eq!(median(&[0.0, 30.5, 100.0]), Some(30.5));
        assert_eq!(median(&[]), None);
    }
}
