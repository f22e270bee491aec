//! `<name>_<id>_assignsubmission_<kind>`, which is a folder or has `_<file>` after it. Older sites
//! end a folder's name with `_`, and the default group has no id.

use super::{Label, Role};
use crate::submission::{class::Student, versions::is_a_number};

pub fn fits(name: &str) -> bool {
    label(name).is_some()
}

pub fn label(name: &str) -> Option<Label> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    let (name, id) = match owner.rsplit_once('_') {
        Some((name, id)) if is_a_number(id) => (name, Some(id.to_owned())),
        _ => (owner, None),
    };
    let role = match rest.split_once('_').unwrap_or((rest, "")) {
        ("file", "") => Role::Uploads,
        ("file", file) => Role::Upload(file.to_owned()),
        ("onlinetext", _) => Role::NoFile("online text"),
        // Such as a folder that staff have packed, or another plugin's files.
        _ => Role::Upload(rest.to_owned()),
    };
    Some(Label::new(Student { name: name.to_owned(), id, late: None }, role))
}
