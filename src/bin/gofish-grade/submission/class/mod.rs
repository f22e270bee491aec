//! Who handed in what. Each entry of a download ends in one hand-in, or is left out with a reason.

mod entry;
mod hand_in;
mod layout;
mod pack;
mod sorting;
mod strays;
#[cfg(test)]
mod tests;
mod uploads;

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use anyhow::bail;
use clap::ValueEnum;
use entry::{Entry, as_text};
pub use hand_in::{HandIn, Identity, Student};
use hand_in::{Source, as_argument};
pub use layout::Layout;
use layout::{Label, Role};
use sorting::Level;
use unicode_normalization::UnicodeNormalization;

use super::versions::without_a_copy_number;
use crate::text::printable;

pub struct LeftOut {
    /// Its path in the download.
    pub name: String,
    pub reason: String,
}

pub struct Class {
    pub layout: Layout,
    /// By name.
    pub hand_ins: Vec<HandIn>,
    pub left_out: Vec<LeftOut>,
}

/// The same for names that differ only in case, in Unicode form, or in what a terminal is not shown.
pub fn folded(name: &str) -> String {
    let decomposed: String = printable(name).trim().nfd().collect();
    decomposed.to_uppercase().to_lowercase().nfc().collect()
}

/// As "Lee, Zoë" and "zoë lee" are.
pub fn are_one_name(first: &str, second: &str) -> bool {
    let words = |name: &str| {
        let mut words =
            Vec::from_iter(folded(name).replace(',', " ").split_whitespace().map(str::to_owned));
        words.sort();
        words
    };
    words(first) == words(second)
}

impl Class {
    /// `wanted` overrides the choice of layout, and `feedback` is where this run writes.
    pub fn read(
        path: &Path,
        wanted: Option<Layout>,
        feedback: Option<&Path>,
    ) -> anyhow::Result<Class> {
        let (download, replaced) = Entry::download(path)?;
        let mut level = Level::find(&download, feedback)?;
        let layout = wanted.unwrap_or_else(|| Layout::choose(&level.entries));
        let sorted = level.sort(layout, wanted.is_some())?;
        let folder = path.join(&level.folder);
        let mut hand_ins =
            Vec::from_iter(sorted.into_iter().map(|parts| hand_in(&folder, layout, parts)));
        hand_ins.sort_by_cached_key(|hand_in| folded(&hand_in.identity.title()));
        doubt_the_lookalikes(&mut hand_ins);

        let mut arguments = vec!["--class".to_owned(), as_argument(path)];
        if let Some(value) = wanted.and_then(|layout| layout.to_possible_value()) {
            arguments.extend(["--layout".to_owned(), value.get_name().to_owned()]);
        }
        let keys = keys(&hand_ins);
        for (hand_in, key) in hand_ins.iter_mut().zip(keys) {
            hand_in.identity.arguments = [&arguments[..], &["--student".to_owned(), key]].concat();
        }

        let mut left_out = level.left_out;
        left_out.extend(replaced.iter().map(|file| LeftOut {
            name: as_text(file.as_os_str()),
            reason: "a later entry of the same name replaces it".to_owned(),
        }));
        left_out.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Class { layout, hand_ins, left_out })
    }

    /// The places of the hand-ins that an entry of the download means, or else an id or a name.
    pub fn places_of(&self, wanted: &str) -> Vec<usize> {
        let places = |is_meant: &dyn Fn(&HandIn) -> bool| {
            Vec::from_iter(
                (0..self.hand_ins.len()).filter(|&place| is_meant(&self.hand_ins[place])),
            )
        };
        let exact = places(&|hand_in| hand_in.entries().any(|entry| entry.full_name() == wanted));
        if exact.is_empty() {
            places(&|hand_in| aliases(hand_in).contains(&folded(wanted)))
        } else {
            exact
        }
    }

    /// The one hand-in that `--student` means.
    pub fn into_student(mut self, wanted: &str) -> anyhow::Result<HandIn> {
        let found = self.places_of(wanted);
        let wanted = printable(wanted);
        match found.len() {
            0 => bail!("the class has no student {wanted:?}"),
            1 => Ok(self.hand_ins.swap_remove(found[0])),
            count => {
                let keys = found
                    .iter()
                    .filter_map(|&place| self.hand_ins[place].identity.arguments.last());
                let keys = Vec::from_iter(keys.map(|key| format!("\"{}\"", printable(key))));
                bail!(
                    "{count} students match {wanted:?}; give --student one of {}",
                    keys.join(", ")
                )
            }
        }
    }
}

fn hand_in(folder: &Path, layout: Layout, parts: Vec<(Entry, Label)>) -> HandIn {
    let label = &parts[0].1;
    let rank =
        |(_, label): &&(Entry, Label)| Reverse((!matches!(label.role, Role::Receipt), label.time));
    let newest = &parts.iter().min_by_key(rank).unwrap_or(&parts[0]).0;
    let late = parts.iter().filter_map(|(_, label)| label.student.late).max();
    let identity = Identity {
        path: folder.join(&newest.name).to_string_lossy().into_owned(),
        student: Some(Student { late, ..label.student.clone() }),
        ..Identity::default()
    };
    let doubts = BTreeSet::from_iter(parts.iter().filter_map(|(_, label)| label.doubt.clone()));
    HandIn { identity, source: Source::Class { layout, parts, doubts: Vec::from_iter(doubts) } }
}

/// What `--student` may call it, folded.
fn aliases(hand_in: &HandIn) -> BTreeSet<String> {
    let student = hand_in.identity.student.iter();
    let names = student.flat_map(|student| student.id.iter().chain([&student.name])).cloned();
    let entries = hand_in.entries().flat_map(|entry| [entry.name.clone(), entry.full_name()]);
    names.chain(entries).map(|name| folded(&name)).collect()
}

/// For each hand-in, a value of `--student` that means no other.
fn keys(hand_ins: &[HandIn]) -> Vec<String> {
    let mut uses: BTreeMap<String, usize> = BTreeMap::new();
    for alias in hand_ins.iter().flat_map(aliases) {
        *uses.entry(alias).or_default() += 1;
    }
    let key = |hand_in: &HandIn| {
        let first = hand_in.entries().next().expect("a class's hand-in has an entry");
        let id = hand_in.identity.student.as_ref().and_then(|student| student.id.as_ref());
        let short = id.unwrap_or(&first.name);
        if uses[&folded(short)] == 1 { short.clone() } else { first.full_name() }
    };
    hand_ins.iter().map(key).collect()
}

/// Hand-ins with one id, or with one name and no id to tell them apart, may or may not be one
/// student's. Each keeps its row.
fn doubt_the_lookalikes(hand_ins: &mut [HandIn]) {
    let describe = |hand_in: &HandIn| {
        let Student { name, id, .. } = hand_in.identity.student.clone().unwrap_or_default();
        let entry = hand_in.entries().next().map(Entry::full_name).unwrap_or_default();
        (folded(&without_a_copy_number(&name)), id, entry)
    };
    let all = Vec::from_iter(hand_ins.iter().map(describe));
    for (hand_in, (name, id, entry)) in hand_ins.iter_mut().zip(&all) {
        let shared = |(other_name, other_id, other): &(String, Option<String>, String)| {
            let what = match (id, other_id) {
                _ if other == entry => return None,
                (Some(id), Some(other_id)) if id == other_id => "id",
                (None, _) | (_, None) if name == other_name => "name",
                _ => return None,
            };
            Some(format!("{other} has the same {what}, and a row of its own; check whose each is"))
        };
        if let Some(doubt) = all.iter().find_map(shared) {
            hand_in.doubt(doubt);
        }
    }
}
