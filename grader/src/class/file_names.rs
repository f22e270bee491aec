//! The name of each student's file in a folder of feedback.

use std::collections::BTreeMap;

use super::{HandIn, Identity};
use crate::{sites::Student, text::folded};

/// Characters of a student's name in a file's.
const LONGEST_NAME: usize = 40;

/// The student's name and id, or the hand-in's path, as a name that is safe anywhere. Whatever was
/// changed for that leaves a checksum, so that the name does not depend on who else is graded.
fn safe_name(identity: &Identity) -> String {
    let key = identity.arguments.last().unwrap_or(&identity.path);
    let wanted = match &identity.student {
        Some(Student { name, id: Some(id), .. }) => format!("{name}_{id}"),
        _ => key.trim_end_matches('/').to_owned(),
    };
    let is_safe = |c: char| c.is_alphanumeric() || "_-. ".contains(c);
    let safe: String =
        wanted.chars().map(|c| if is_safe(c) { c } else { '_' }).take(LONGEST_NAME).collect();
    let safe = safe.trim_start_matches(['.', '-', ' ']);
    if safe == wanted {
        wanted
    } else {
        format!("{safe}-{:08x}", crc32fast::hash(wanted.as_bytes()))
    }
}

/// Gives each hand-in a file of its own, also where `Ann.txt` and `ann.txt` are one file.
pub fn assign(hand_ins: &mut [HandIn]) {
    let mut uses: BTreeMap<String, usize> = BTreeMap::new();
    for HandIn { identity, .. } in hand_ins {
        let name = safe_name(identity);
        let count = uses.entry(folded(&name)).or_default();
        *count += 1;
        // No safe name has a `+`, so a numbered one cannot be another's.
        identity.feedback_file =
            if *count == 1 { format!("{name}.txt") } else { format!("{name}+{count}.txt") };
    }
}
