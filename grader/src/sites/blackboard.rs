//! Blackboard. An entry is `<assignment>_<user>_attempt_<time>_<file>`, or a receipt that ends in `<time>.txt`.

use std::collections::{BTreeMap, BTreeSet};

use super::{Export, FeedbackFile, Label, Lateness, Role, Roster, Site, Student};
use crate::observe::submission::entry::Entry;

const TIME: &str = "0000-00-00-00-00-00";
/// Enough for a receipt's first line.
const RECEIPT_START: u64 = 1024;

pub struct Blackboard;

impl Site for Blackboard {
    fn key(&self) -> &'static str {
        "blackboard"
    }

    fn name(&self) -> &'static str {
        "Blackboard"
    }

    fn could_have_named(&self, name: &str) -> bool {
        parse(name).is_some()
    }

    fn support(&self, entries: &[Entry]) -> usize {
        entries.iter().filter(|entry| self.could_have_named(&entry.name)).count()
    }

    fn labels(&self, entries: &[Entry], _: bool) -> Vec<Option<Label>> {
        labels(entries)
    }

    fn name_before_upload(&self, name: &str) -> String {
        name.to_owned()
    }

    fn roster(&self, _: &Export<'_>) -> anyhow::Result<Option<Roster>> {
        Ok(None)
    }

    fn lateness(&self) -> Lateness {
        Lateness::Untold
    }

    fn spreads_a_mark_over_a_group(&self) -> bool {
        false
    }

    fn feedback(&self) -> Option<FeedbackFile> {
        None
    }
}

struct Name<'a> {
    /// The assignment and the user. Either may hold underscores.
    owner: &'a str,
    time: u64,
    role: Role,
}

fn parse(name: &str) -> Option<Name<'_>> {
    name.match_indices("_attempt_").find_map(|(at, word)| {
        let (time, rest) = name[at + word.len()..].split_at_checked(TIME.len())?;
        let fits =
            |(c, shape): (char, char)| if shape == '-' { c == '-' } else { c.is_ascii_digit() };
        if !time.chars().zip(TIME.chars()).all(fits) {
            return None;
        }
        let role = match rest {
            ".txt" => Role::Receipt,
            _ => Role::Upload(rest.strip_prefix('_').filter(|file| !file.is_empty())?.to_owned()),
        };
        Some(Name { owner: &name[..at], time: time.replace('-', "").parse().ok()?, role })
    })
}

/// The full name and the user, from `Name: <full name> (<user>)`.
fn read_receipt(receipt: &Entry, owner: &str) -> Option<(String, String)> {
    let start = receipt.start(RECEIPT_START).ok()?;
    let text = String::from_utf8_lossy(&start);
    let (_, who) = text.lines().next()?.split_once(':')?;
    let (name, user) = who.trim().strip_suffix(')')?.rsplit_once('(')?;
    owner.ends_with(&format!("_{user}")).then(|| (name.trim().to_owned(), user.to_owned()))
}

/// The longest start, up to an underscore, that all of these have.
fn shared_start<'a>(owners: &BTreeSet<&'a str>) -> Option<&'a str> {
    let first = owners.first()?;
    let mut starts = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    starts.find(|start| owners.iter().all(|owner| owner.starts_with(start)))
}

fn labels(entries: &[Entry]) -> Vec<Option<Label>> {
    let names = Vec::from_iter(entries.iter().map(|entry| parse(&entry.name)));
    let mut receipts = BTreeMap::new();
    for (entry, name) in entries.iter().zip(&names) {
        if let Some(Name { owner, role: Role::Receipt, .. }) = name
            && let Some(receipt) = read_receipt(entry, owner)
        {
            receipts.insert(*owner, receipt);
        }
    }
    let assignment = match receipts.first_key_value() {
        Some((owner, (_, user))) => owner.strip_suffix(user),
        None => shared_start(&names.iter().flatten().map(|name| name.owner).collect()),
    };
    let label = |Name { owner, time, role }| {
        let (name, user) = receipts.get(owner).cloned().unwrap_or_else(|| {
            let user = assignment.and_then(|assignment| owner.strip_prefix(assignment));
            let user = user.or(owner.rsplit('_').next()).unwrap_or(owner);
            (user.to_owned(), user.to_owned())
        });
        let student = Student { name, id: Some(user), late: None };
        Label {
            owner: owner.to_owned(),
            time: Some(time),
            is_an_attempt: true,
            ..Label::new(student, role)
        }
    };
    names.into_iter().map(|name| name.map(label)).collect()
}
