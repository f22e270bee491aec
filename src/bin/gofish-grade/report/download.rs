//! How a class's download was read.

use crate::{submission::class::Class, text::printable};

/// The layout, and each entry that is in no student's row.
pub fn account(class: &Class) -> String {
    let mut text =
        format!("Layout: {}. If that is wrong, choose another with --layout.\n", class.layout);
    text += "Left out\n";
    for entry in &class.left_out {
        text += &format!("  {}: {}\n", printable(&entry.name), printable(&entry.reason));
    }
    if class.left_out.is_empty() {
        text += "  nothing\n";
    }
    text
}
