//! A class's download. Each of its entries ends in one hand-in, or is left out with a reason.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use super::{
    HandIn, Identity,
    hand_in::{Source, as_argument},
    sorting::Level,
};
use crate::{
    observe::submission::{
        entry::{Entry, as_text},
        versions::without_a_copy_number,
    },
    sites::{self, Label, Role, Site, Student},
    text::{List, folded, name_in_any_order, printable},
};

pub struct LeftOut {
    /// Its path in the download.
    pub name: String,
    pub reason: String,
}

pub struct Class {
    pub site: &'static dyn Site,
    /// By name.
    pub hand_ins: Vec<HandIn>,
    pub left_out: Vec<LeftOut>,
}

impl Class {
    /// `wanted` overrides the choice of layout, and `feedback` is where this run writes.
    pub fn read(
        path: &Path,
        wanted: Option<&'static dyn Site>,
        feedback: Option<&Path>,
    ) -> anyhow::Result<Class> {
        let (download, replaced) = Entry::download(path)?;
        let mut level = Level::find(&download, feedback)?;
        let site = wanted.unwrap_or_else(|| sites::choose(&level.entries));
        let sorted = level.sort(site, wanted.is_some())?;
        let folder = path.join(&level.folder);
        let mut hand_ins =
            Vec::from_iter(sorted.into_iter().map(|parts| hand_in(&folder, site, parts)));
        hand_ins.sort_by_cached_key(|hand_in| folded(&hand_in.identity.title()));
        doubt_the_lookalikes(&mut hand_ins);

        let mut arguments = vec!["--class".to_owned(), as_argument(path)];
        if let Some(site) = wanted {
            arguments.extend(["--layout".to_owned(), site.key().to_owned()]);
        }
        let keys = keys(&hand_ins);
        for (hand_in, key) in hand_ins.iter_mut().zip(keys) {
            let identity = &mut hand_in.identity;
            identity.arguments = [&arguments[..], &["--student".to_owned(), key.clone()]].concat();
            identity.heading = key;
        }

        name_for_the_record(&mut hand_ins);

        let mut left_out = level.left_out;
        left_out.extend(replaced.iter().map(|file| LeftOut {
            name: as_text(file.as_os_str()),
            reason: "a later entry of the same name replaces it".to_owned(),
        }));
        left_out.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Class { site, hand_ins, left_out })
    }

    /// The layout, and each entry that is in no student's row.
    pub fn account(&self) -> Vec<List> {
        let layout =
            format!("Layout: {}. If that is wrong, choose another with --layout.", self.site);
        let entries = self
            .left_out
            .iter()
            .map(|entry| format!("{}: {}", printable(&entry.name), printable(&entry.reason)));
        vec![List::new("Download", [layout]), List::new("Left out", entries)]
    }
}

fn hand_in(folder: &Path, site: &'static dyn Site, parts: Vec<(Entry, Label)>) -> HandIn {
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
    HandIn {
        identity,
        source: Source::Class { site, parts, doubts: Vec::from_iter(doubts) },
        partners: Vec::new(),
    }
}

/// By the id, or else the name, which a resubmission keeps whatever its files are called.
fn name_for_the_record(hand_ins: &mut [HandIn]) {
    let usual = |identity: &Identity| identity.id().cloned().unwrap_or_else(|| identity.title());
    let all = Vec::from_iter(hand_ins.iter().map(|hand_in| usual(&hand_in.identity)));
    for (HandIn { identity, .. }, key) in hand_ins.iter_mut().zip(&all) {
        let is_shared = all.iter().filter(|other| *other == key).count() > 1;
        identity.key = if is_shared { identity.heading.clone() } else { key.clone() };
    }
}

/// What `--student` may call it, in the form in which names are compared.
pub(super) fn aliases(hand_in: &HandIn) -> BTreeSet<String> {
    let student = hand_in.identity.student.iter();
    let names = student.flat_map(|student| student.id.iter().chain([&student.name])).cloned();
    let entries = hand_in.entries().flat_map(|entry| [entry.name.clone(), entry.full_name()]);
    names.chain(entries).map(|name| name_in_any_order(&name)).collect()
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
        if uses[&name_in_any_order(short)] == 1 { short.clone() } else { first.full_name() }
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
            Some(format!(
                "{other} has the same {what}, and is graded separately; check who handed in each"
            ))
        };
        if let Some(doubt) = all.iter().find_map(shared) {
            hand_in.doubt(doubt);
        }
    }
}
