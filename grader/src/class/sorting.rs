//! A download's entries, each put with one student's or left out.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use anyhow::ensure;

use super::{
    LeftOut,
    strays::{self, is_part_of_a_solution},
};
use crate::{
    observe::submission::entry::{Entry, Kind, Links},
    sites::{self, Label, Plain, Site, is_named_by_a_site},
};

const STUDENT_LIMIT: usize = 2000;
/// How many lone folders may lie around the hand-ins.
const WRAPPER_LIMIT: usize = 4;

/// The entries of one folder.
pub struct Level {
    /// Its path in the download: empty, or with a slash at its end.
    pub folder: String,
    pub entries: Vec<Entry>,
    pub left_out: Vec<LeftOut>,
}

fn check_count(hand_ins: usize) -> anyhow::Result<()> {
    ensure!(hand_ins <= STUDENT_LIMIT, "it holds more than {STUDENT_LIMIT} hand-ins; split it");
    Ok(())
}

impl Level {
    /// The folder of the download in which the hand-ins lie.
    pub fn find(download: &Entry, feedback: Option<&Path>) -> anyhow::Result<Level> {
        let mut levels = vec![Level::read(download, String::new(), feedback)?];
        while levels.len() <= WRAPPER_LIMIT
            && let Some(outer) = levels.last()
            && let Some(wrapper) = outer.lone_folder()
        {
            let folder = format!("{}{}", outer.folder, wrapper.full_name());
            let inner = Level::read(wrapper, folder, feedback)?;
            if inner.is_a_solution() {
                break;
            }
            levels.push(inner);
        }
        // Lone folders that lead to no class are one student's.
        if !levels.last().is_some_and(Level::is_a_class) {
            levels.truncate(1);
        }
        let mut level = levels.pop().expect("the top is never dropped");
        for mut outer in levels {
            for entry in std::mem::take(&mut outer.entries) {
                if entry.kind != Kind::Folder {
                    outer.leave_out(&entry, "it lies outside the folder of hand-ins");
                }
            }
            level.left_out.append(&mut outer.left_out);
        }
        Ok(level)
    }

    fn read(parent: &Entry, folder: String, feedback: Option<&Path>) -> anyhow::Result<Level> {
        let children = parent.children(Links::Follow)?;
        let mut level = Level { folder, entries: Vec::new(), left_out: Vec::new() };
        let mut plain = 0;
        for entry in &children {
            if let Some(reason) = strays::reason(entry, &children, feedback) {
                level.leave_out(entry, reason);
                continue;
            }
            // Each of these is looked into, so too many are refused at once.
            plain += usize::from(entry.holds_files() && !is_named_by_a_site(&entry.name));
            check_count(plain)?;
            level.entries.push(entry.clone());
        }
        Ok(level)
    }

    fn leave_out(&mut self, entry: &Entry, reason: &str) {
        let name = format!("{}{}", self.folder, entry.full_name());
        self.left_out.push(LeftOut { name, reason: reason.to_owned() });
    }

    fn possible_hand_ins(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.holds_files() || is_named_by_a_site(&entry.name))
    }

    fn lone_folder(&self) -> Option<&Entry> {
        match Vec::from_iter(self.possible_hand_ins())[..] {
            [only] if only.kind == Kind::Folder && !is_named_by_a_site(&only.name) => Some(only),
            _ => None,
        }
    }

    fn is_a_solution(&self) -> bool {
        let parts = self.entries.iter().filter(|entry| is_part_of_a_solution(&entry.name));
        // A class may have a stray Makefile, or the starter's folder.
        let hand_ins = self.possible_hand_ins().filter(|entry| {
            entry.kind == Kind::Archive
                || is_named_by_a_site(&entry.name)
                || holds_a_solution(entry)
        });
        let parts = parts.count();
        parts > 0 && hand_ins.count() <= parts + 1
    }

    fn is_a_class(&self) -> bool {
        self.possible_hand_ins().count() > 1 || sites::choose(&self.entries).key() != Plain.key()
    }

    /// The entries of each hand-in. What is in none joins `left_out`.
    pub fn sort(
        &mut self,
        site: &'static dyn Site,
        is_certain: bool,
    ) -> anyhow::Result<Vec<Vec<(Entry, Label)>>> {
        let entries = std::mem::take(&mut self.entries);
        let labels = site.labels(&entries, is_certain);
        let is_plain = site.key() == Plain.key();
        let mut hand_ins: BTreeMap<String, Vec<(Entry, Label)>> = BTreeMap::new();
        for (entry, label) in entries.into_iter().zip(labels) {
            let label = match (label, &entry.kind) {
                (Some(label), _) => label,
                (None, Kind::Folder) if holds_a_download(&entry) => {
                    self.leave_out(&entry, strays::ANOTHER_DOWNLOAD);
                    continue;
                }
                (None, Kind::Folder | Kind::Archive) if is_plain => Plain::label(&entry),
                (None, Kind::Folder | Kind::Archive) => {
                    let doubt = format!(
                        "{} is not named as {site} names a hand-in, so check whose it is",
                        entry.full_name()
                    );
                    Label { doubt: Some(doubt), ..Plain::label(&entry) }
                }
                (None, Kind::Unreadable(cause)) => {
                    self.leave_out(&entry, &format!("it cannot be read: {cause}"));
                    continue;
                }
                (None, Kind::File) if is_plain => {
                    self.leave_out(&entry, "it is neither a folder nor an archive");
                    continue;
                }
                (None, Kind::File) => {
                    self.leave_out(&entry, &format!("it is a file that {site} did not name"));
                    continue;
                }
            };
            hand_ins.entry(label.owner.clone()).or_default().push((entry, label));
            check_count(hand_ins.len())?;
        }
        Ok(hand_ins.into_values().collect())
    }
}

/// Whether it has several students' hand-ins, which must not become one row.
fn holds_a_download(folder: &Entry) -> bool {
    let children = folder.children(Links::Skip).unwrap_or_default();
    if !strays::is_a_platforms_download(children.iter().map(|child| &child.name)) {
        return false;
    }
    let labels = sites::choose(&children).labels(&children, false);
    BTreeSet::from_iter(labels.iter().flatten().map(|label| &label.owner)).len() > 1
}

fn holds_a_solution(folder: &Entry) -> bool {
    let children = folder.children(Links::Skip).unwrap_or_default();
    children.iter().any(|child| is_part_of_a_solution(&child.name))
}
