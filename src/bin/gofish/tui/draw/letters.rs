//! Letters three rows high, for "Go fish!" and the large cards.

use ratatui::{style::Style, text::Span};

use super::Canvas;

/// A character that has no shape here is a space.
fn shape(c: char) -> [&'static str; 3] {
    match c {
        '0' => ["█▀█", "█ █", "▀▀▀"],
        '1' | 'I' => ["█", "█", "▀"],
        '2' => ["▀▀█", "█▀▀", "▀▀▀"],
        '3' => ["▀▀█", " ▀█", "▀▀▀"],
        '4' => ["█ █", "▀▀█", "  ▀"],
        '5' | 'S' => ["█▀▀", "▀▀█", "▀▀▀"],
        '6' => ["█▀▀", "█▀█", "▀▀▀"],
        '7' => ["▀▀█", "  █", "  ▀"],
        '8' => ["█▀█", "█▀█", "▀▀▀"],
        '9' => ["█▀█", "▀▀█", "▀▀▀"],
        'A' => ["▄▀▄", "█▀█", "▀ ▀"],
        'F' => ["█▀▀", "█▀ ", "▀  "],
        'G' => ["█▀▀▀", "█ ▀█", "▀▀▀▀"],
        'H' => ["█ █", "█▀█", "▀ ▀"],
        'J' => ["  █", "▄ █", "▀▀▀"],
        'K' => ["█ █", "█▀▄", "▀ ▀"],
        'O' => ["█▀▀█", "█  █", "▀▀▀▀"],
        'Q' => ["█▀█ ", "█ █ ", "▀▀▀▄"],
        '!' => ["█", "▀", "▀"],
        '?' => ["▀▀█", " ▀▀", " ▀ "],
        _ => [" ", " ", " "],
    }
}

/// Draws `text` with its middle in column `centre`, from row `top` down.
pub fn draw(text: &str, centre: u16, top: u16, ink: Style, canvas: &mut Canvas<'_>) {
    for row in 0..3 {
        let line = text.chars().map(|c| shape(c)[row]).collect::<Vec<_>>().join(" ");
        let x = centre.saturating_sub(line.chars().count() as u16 / 2);
        canvas.text(x, top + row as u16, Span::styled(line, ink));
    }
}
