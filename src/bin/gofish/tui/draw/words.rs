//! The table's sentences, in a terminal's colours and columns.

use gofish::{
    frontend::columns::fit,
    table::{Line as Sentence, Phrase, Place, Tone},
};
use ratatui::{
    style::Style,
    text::{Line, Span},
};

use super::cards;
use crate::tui::active_game::NAME_IN_SENTENCE;

pub fn line(sentence: &Sentence, places: &[Place]) -> Line<'static> {
    let mut line = Line::default().style(match sentence.tone {
        Tone::Plain => Style::new(),
        Tone::Book => Style::new().green(),
        Tone::Milestone => Style::new().magenta(),
    });
    for phrase in &sentence.phrases {
        match phrase {
            Phrase::Text(text) => line.push_span(text.clone()),
            Phrase::Name(seat) => line.push_span(fit(&places[seat.index()].name, NAME_IN_SENTENCE)),
            Phrase::Cards(shown) => {
                for (index, card) in shown.iter().enumerate() {
                    let space = if index == 0 { "" } else { " " };
                    let text = format!("{space}{}", cards::face(card));
                    line.push_span(Span::styled(text, cards::ink(card)));
                }
            }
        }
    }
    line
}

/// As one style, for a banner. The more names it has, the shorter they are.
pub fn plain(sentence: &Sentence, places: &[Place]) -> String {
    const COLUMNS_FOR_NAMES: usize = 36;
    let names = sentence.phrases.iter().filter(|phrase| matches!(phrase, Phrase::Name(_))).count();
    let columns = NAME_IN_SENTENCE.min(COLUMNS_FOR_NAMES / names.max(1));
    sentence.text(|seat| fit(&places[seat.index()].name, columns))
}
