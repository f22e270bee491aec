//! The last few lines of the log, and the whole of it on request.

use ratatui::{
    layout::Rect,
    style::{Style, Stylize},
    text::{Line, Span},
};

use crate::tui::{
    active_game::Display,
    draw::{Canvas, words},
    setup::Setup,
};

/// A message, or a hint and its reason, and under it what happened before the ask on the stage.
pub fn draw_notes(display: &Display, setup: &Setup, mut area: Rect, canvas: &mut Canvas<'_>) {
    let hint = if display.refused { None } else { display.on_show().hint.as_ref() };
    let advice = hint.map(|hint| {
        let (target, ranks) = (display.name(hint.ask.target), hint.ask.rank.plural());
        format!("The expert would ask {target} for {ranks}.")
    });
    let message = Vec::from_iter(advice.into_iter().chain(display.message.clone())).join(" ");
    let mut notes = Vec::new();
    if !message.is_empty() || area.height > 3 {
        notes.push(message);
    }
    notes.extend(hint.map(|hint| hint.reason.clone()));
    let style = if display.refused { Style::new().red().bold() } else { Style::new().magenta() };
    // With room for one row the reason stays, since the selection shows the advice.
    for note in notes.drain(notes.len().saturating_sub(area.height.into())..) {
        canvas.centred(area.y, Span::styled(note, style));
        area = Rect { y: area.y + 1, height: area.height - 1, ..area };
    }
    if setup.shows_log() {
        let earlier = lines(display, (display.scenes.len() - 1).max(1)).map(Stylize::dim);
        draw_upwards(earlier, Rect { x: area.x + 2, width: area.width - 4, ..area }, canvas);
    }
}

pub fn draw_open(display: &Display, scroll: usize, area: Rect, canvas: &mut Canvas<'_>) {
    let inside = canvas.frame(area, "Log · PgDn goes back to the table");
    draw_upwards(lines(display, display.scenes.len()).skip(scroll), inside, canvas);
}

/// The lines of the first `scenes` scenes, newest first.
fn lines(display: &Display, scenes: usize) -> impl Iterator<Item = Line<'static>> {
    let sentences = display.scenes[..scenes].iter().flat_map(|scene| &scene.lines);
    sentences.rev().map(|sentence| words::line(sentence, &display.picture.places))
}

fn draw_upwards(lines: impl Iterator<Item = Line<'static>>, area: Rect, canvas: &mut Canvas<'_>) {
    for (y, line) in (area.y..area.bottom()).rev().zip(lines) {
        canvas.render(line, Rect { y, height: 1, ..area });
    }
}
