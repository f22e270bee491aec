use gofish::{Level, frontend::name::fit};
use ratatui::{layout::Rect, style::Stylize};

use super::{Canvas, page};
use crate::tui::{
    command::Command,
    store::scores::{Scores, opponent_name},
};

pub fn draw(scores: &Scores, first_record: usize, canvas: &mut Canvas<'_>) {
    let page = page(canvas);
    let inside = canvas.frame(Rect { height: 13, ..page }, "High scores");
    canvas.text(
        inside.x,
        inside.y,
        format!("    {:<38}{:>7}   {:<12}Rules", "Name", "Score", "Against").dim(),
    );
    for (place, entry) in (1..=10).zip(&scores.top) {
        let y = inside.y + place;
        canvas.text(inside.x, y, vec![format!("{place:>2}  ").into(), fit(&entry.name, 38).bold()]);
        canvas.text(
            inside.x + 42,
            y,
            format!(
                "{:>7}   {:<12}{}",
                entry.score,
                opponent_name(entry.against),
                fit(&entry.rules, 10)
            ),
        );
    }
    if scores.top.is_empty() {
        canvas.centred(inside.y + 5, "Finish a game to put your name here.");
    }

    let inside = canvas
        .frame(Rect { y: page.y + 13, height: 10, ..page }, "Won-lost-tied against each opponent");
    let opponents = Level::ALL.iter().copied().map(Some).chain([None]).map(opponent_name);
    let records = || (inside.y + 1..inside.bottom()).zip(scores.records.iter().skip(first_record));
    for (y, record) in records() {
        canvas.text(inside.x, y, fit(&record.name, 20).bold());
    }
    for (x, opponent) in (inside.x + 21..).step_by(11).zip(opponents) {
        canvas.text(x, inside.y, opponent.dim());
        for (y, games) in
            records().filter_map(|(y, record)| Some((y, record.against.get(opponent)?)))
        {
            canvas.text(x, y, fit(&format!("{}-{}-{}", games.won, games.lost, games.tied), 11));
        }
    }
    canvas.keys([("↑↓", "more players", None), ("Esc", "menu", Some(Command::Back))]);
}
