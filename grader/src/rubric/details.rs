//! What a report shows under a finding's first line.

use serde::{Deserialize, Serialize};

use crate::text::printable;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    /// What went wrong, without what the other fields say.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summary: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub source: Vec<SourceLine>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call: Option<String>,
    /// The hands, the books or the deck.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// A sentence; or beside `printed`, a line of the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub printed: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceLine {
    pub file: String,
    pub line: u32,
    pub text: String,
    /// Why it is shown, as in `freed here`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
}

impl Details {
    /// Safe for a terminal.
    pub fn printable(&self) -> Details {
        let safe = |text: &Option<String>| text.as_deref().map(printable);
        let safe_line = |line: &SourceLine| SourceLine {
            file: printable(&line.file),
            text: printable(&line.text),
            ..line.clone()
        };
        Details {
            summary: safe(&self.summary),
            source: self.source.iter().map(safe_line).collect(),
            call: safe(&self.call),
            before: safe(&self.before),
            after: safe(&self.after),
            expected: safe(&self.expected),
            printed: safe(&self.printed),
            help: safe(&self.help),
        }
    }
}

/// The place, in characters, at which a printed line first departs from the expected one. Spaces, commas and
/// the dash before a line are the author's choice.
pub fn first_difference(expected: &str, printed: &str) -> Option<usize> {
    let significant = |line: &str| {
        let characters = line.chars().map(|c| if c == '’' { '\'' } else { c }).enumerate();
        let kept = characters.filter(|&(_, c)| !c.is_whitespace() && c != ',');
        Vec::from_iter(kept.skip_while(|&(_, c)| c == '-'))
    };
    let (wanted, got) = (significant(expected), significant(printed));
    let same = wanted.iter().zip(&got).take_while(|(wanted, got)| wanted.1 == got.1).count();
    match got.get(same) {
        Some(&(place, _)) => Some(place),
        None => (same < wanted.len()).then(|| printed.chars().count()),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_difference_is_found_past_spaces_commas_and_dashes() {
        for (printed, place) in [
            ("\t-Go Fish Player 1 draws  10D", None),
            ("- Go fish, Player 1 draws 10D", Some(5)),
            ("Go Fish, Player 1 draws TD", Some(24)),
            ("Go Fish", Some(7)),
            ("Go Fish, Player 1 draws 10D!", Some(27)),
        ] {
            assert_eq!(super::first_difference("Go Fish, Player 1 draws 10D", printed), place);
        }
    }
}
