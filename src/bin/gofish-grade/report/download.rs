//! How a class's download was read.

use crate::{
    submission::class::Class,
    text::{List, printable},
};

/// The layout, and each entry that is in no student's row.
pub fn account(class: &Class) -> Vec<List> {
    let layout =
        format!("Layout: {}. If that is wrong, choose another with --layout.", class.layout);
    let entries = class
        .left_out
        .iter()
        .map(|entry| format!("{}: {}", printable(&entry.name), printable(&entry.reason)));
    vec![List::new("Download", [layout]), List::new("Left out", entries)]
}
