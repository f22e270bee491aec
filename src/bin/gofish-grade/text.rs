//! Other people's text, made fit to show.

use gofish::table::name::is_control;

/// Characters of a finding, or of one of its lines. It may quote a program's endless line.
const LONGEST_MESSAGE: usize = 600;

/// Text from a submission, made safe for a terminal.
pub fn printable(text: &str) -> String {
    let mut shown: String =
        text.chars().map(|c| if is_control(c) { ' ' } else { c }).take(LONGEST_MESSAGE).collect();
    if text.chars().nth(LONGEST_MESSAGE).is_some() {
        shown += "...";
    }
    shown
}
