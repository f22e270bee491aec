//! Other people's text, made fit to show.

use std::fmt;

use gofish::table::name::is_control;
use unicode_normalization::UnicodeNormalization;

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

/// A form that is equal for names that differ only in case, in Unicode form, or in what a terminal is not shown.
pub fn folded(name: &str) -> String {
    let decomposed: String = printable(name).trim().nfd().collect();
    decomposed.to_uppercase().to_lowercase().nfc().collect()
}

/// A form that is equal for "Lee, Zoë" and "zoë lee".
pub fn name_in_any_order(name: &str) -> String {
    let name = folded(name).replace(',', " ");
    let mut words = Vec::from_iter(name.split_whitespace());
    words.sort_unstable();
    words.join(" ")
}

pub fn are_one_name(first: &str, second: &str) -> bool {
    name_in_any_order(first) == name_in_any_order(second)
}

pub fn toml_string(text: &str) -> String {
    toml::Value::from(text).to_string()
}

/// A spreadsheet runs a cell that starts with one of these signs, and in some countries starts a new
/// cell at each semicolon.
pub fn inert(cell: &str) -> String {
    let piece = |piece: &str| {
        let runs = piece
            .trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{piece}", if runs { "'" } else { "" })
    };
    cell.split(';').map(piece).collect::<Vec<_>>().join(";")
}

/// A part of a class's summary. Its lines are printable.
#[derive(Clone)]
pub struct List {
    pub heading: String,
    pub lines: Vec<String>,
}

impl List {
    pub fn new(heading: &str, lines: impl IntoIterator<Item = String>) -> List {
        List { heading: heading.to_owned(), lines: lines.into_iter().collect() }
    }

    /// For a list that is rarely needed.
    pub fn unless_empty(self) -> Option<List> {
        (!self.lines.is_empty()).then_some(self)
    }

    pub fn all(lists: &[List]) -> String {
        Vec::from_iter(lists.iter().map(List::to_string)).join("\n")
    }
}

impl fmt::Display for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = if self.lines.is_empty() { "none".to_owned() } else { self.lines.join("\n  ") };
        writeln!(f, "{}\n  {lines}", self.heading)
    }
}
