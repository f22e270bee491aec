use gofish::{Level, frontend::columns::fit, table::Character};
use ratatui::{layout::Rect, style::Stylize};

use super::{Canvas, page};
use crate::tui::{
    command::Command,
    store::scores::{Games, Scores, opponent_name},
};

pub fn draw(scores: &Scores, first_record: usize, canvas: &mut Canvas<'_>) {
    let page = page(canvas);
    draw_top(scores, Rect { height: 13, ..page }, canvas);
    draw_records(scores, first_record, Rect { y: page.y + 13, height: 10, ..page }, canvas);
    canvas.keys([("↑↓", "more players", None), ("Esc", "menu", Some(Command::Back))]);
}

fn opponent(level: Option<Level>) -> &'static str {
    level.map_or("people", |level| Character::of(level).difficulty)
}

fn draw_top(scores: &Scores, area: Rect, canvas: &mut Canvas<'_>) {
    let inside = canvas.frame(area, "High scores");
    let heading = format!("    {:<32}{:>7}   {:<11}Rules", "Name", "Score", "Against");
    canvas.text(inside.x, inside.y, heading.dim());
    for (place, entry) in (1..=10).zip(&scores.top) {
        let y = inside.y + place;
        canvas.text(inside.x, y, vec![format!("{place:>2}  ").into(), fit(&entry.name, 32).bold()]);
        let (against, rules) = (opponent(entry.against), fit(&entry.rules, 8));
        let details = format!("{:>7}   {against:<11}{rules:<9}", entry.score);
        let hints = if entry.hinted { "with hints" } else { "" };
        canvas.text(inside.x + 36, y, vec![details.into(), hints.magenta()]);
    }
    if scores.top.is_empty() {
        canvas.centred(inside.y + 5, "Finish a game to put your name here.");
    }
}

fn draw_records(scores: &Scores, first: usize, area: Rect, canvas: &mut Canvas<'_>) {
    let inside = canvas.frame(area, "Won-lost-tied against each opponent");
    let levels = Level::ALL.iter().copied().map(Some).chain([None]);
    let columns = (inside.x + 21..).step_by(11).zip(levels);
    for (x, level) in columns.clone() {
        canvas.text(x, inside.y, opponent(level).dim());
    }
    for (y, record) in (inside.y + 1..inside.bottom()).zip(scores.records.iter().skip(first)) {
        canvas.text(inside.x, y, fit(&record.name, 20).bold());
        for (x, level) in columns.clone() {
            if let Some(Games { won, lost, tied }) = record.against.get(opponent_name(level)) {
                canvas.text(x, y, fit(&format!("{won}-{lost}-{tied}"), 11));
            }
        }
    }
}
