use gofish::{
    frontend::columns::fit,
    table::{
        Finish, Picture, Score,
        wording::{book_noun, counted},
    },
};
use ratatui::{layout::Rect, style::Stylize, text::Line};

use super::{Canvas, cards, items, page, words};
use crate::tui::{
    command::Command,
    screen::{End, State},
};

pub fn draw(state: &State, end: &End, canvas: &mut Canvas<'_>) {
    let picture = &end.picture;
    let Some(finish) = &picture.finish else { return };
    let page = page(canvas);
    let headline = words::plain(&finish.headline, &picture.places);
    canvas.centred(page.y + 1, format!("  {headline}  ").reversed().bold());
    let young_child = state.saved_state.setup.young_child;
    if !young_child {
        canvas.centred(page.y + 2, finish.reason.as_str());
    }
    let score = if young_child { None } else { finish.scores.get(end.person) };
    let x = page.x + if score.is_some() { 1 } else { 21 };
    draw_books(picture, finish, Rect::new(x, page.y + 4, 38, 14), canvas);
    if let Some(score) = score {
        draw_score(end, score, Rect::new(page.x + 40, page.y + 4, 39, 14), canvas);
    }
    items(state, end.item, page.y + 19, canvas);
}

fn draw_books(picture: &Picture, finish: &Finish, area: Rect, canvas: &mut Canvas<'_>) {
    let inside = canvas.frame(area, "Result");
    let mut seats: Vec<_> = picture.rules.seats().zip(&picture.places).collect();
    seats.sort_by_key(|(_, place)| std::cmp::Reverse(place.books.len()));
    let rows = (inside.height / seats.len() as u16).min(4);
    for (y, (seat, place)) in (inside.y..).step_by(rows.into()).zip(seats) {
        let star = if finish.winners.contains(&seat) { "★ " } else { "  " };
        canvas.text(inside.x, y, vec![star.magenta(), fit(&place.name, 22).bold()]);
        let count = counted(place.books.len(), book_noun(picture.rules));
        canvas.render(Line::raw(count).right_aligned(), Rect { y, height: 1, ..inside });
        let height = if rows > 3 { 3 } else { 1 };
        cards::books(
            &place.books,
            Rect::new(inside.x + 2, y + 1, inside.width - 2, height),
            canvas,
        );
    }
}

fn draw_score(end: &End, score: &Score, area: Rect, canvas: &mut Canvas<'_>) {
    let inside = canvas.frame(area, &format!("{}'s score", fit(end.picture.name(score.seat), 24)));
    for (y, part) in (inside.y..).zip(&score.parts) {
        canvas.text(inside.x, y, format!("{:<29}{:>+6}", part.label, part.points));
    }
    canvas.text(inside.x, inside.bottom() - 2, "─".repeat(35).dim());
    canvas.text(inside.x, inside.bottom() - 1, format!("{:<29}{:>6}", "Total", score.total).bold());
    if let Some(place) = end.places[end.person] {
        let news = format!("★ A new high score: number {place}!");
        canvas.text(inside.x, area.bottom(), news.magenta().bold());
    }
    if end.places.len() > 1 {
        canvas.text(inside.x, area.bottom() - 1, vec![" ←→".cyan().bold(), " next person ".into()]);
        canvas.on_click(area, Command::Horizontal(1));
    }
}
