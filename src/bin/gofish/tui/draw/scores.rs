use gofish::{Level, frontend::columns::fit, table::Character};
use ratatui::{layout::Rect, style::Stylize};

use super::{Canvas, page};
use crate::tui::{
    command::Command,
    store::scores::{Games, Scores, opponent_name},
};

pub fn draw(scores: &Scores, list: usize, first_record: usize, canvas: &mut Canvas<'_>) {
    let page = page(canvas);
    draw_top(scores, list, Rect { height: 13, ..page }, canvas);
    draw_records(scores, first_record, Rect { y: page.y + 13, height: 10, ..page }, canvas);
    canvas.keys([
        ("←→", "other rules", Some(Command::Horizontal(1))),
        ("↑↓", "more players", None),
        ("Esc", "menu", Some(Command::Back)),
    ]);
}

fn opponent(level: Option<Level>) -> &'static str {
    level.map_or("people", |level| Character::of(level).difficulty)
}

fn draw_top(scores: &Scores, list: usize, area: Rect, canvas: &mut Canvas<'_>) {
    let lists = scores.lists();
    let name = lists.get(list).copied().unwrap_or("classic");
    let title = format!("High scores: {name} rules, list {} of {}", list + 1, lists.len().max(1));
    let inside = canvas.frame(area, &title);
    let heading = format!("    {:<32}{:>7}   Against", "Name", "Score");
    canvas.text(inside.x, inside.y, heading.dim());
    for (place, entry) in (1..=10).zip(scores.list(name)) {
        let y = inside.y + place;
        canvas.text(inside.x, y, vec![format!("{place:>2}  ").into(), fit(&entry.name, 32).bold()]);
        let details = format!("{:>7}   {:<11}", entry.score, opponent(entry.against));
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
