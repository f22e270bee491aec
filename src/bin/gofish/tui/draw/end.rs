use gofish::{Seat, frontend::name::fit};
use ratatui::{layout::Rect, style::Stylize, text::Line};

use super::{Canvas, counted, items, page};
use crate::tui::{
    app::{GoFish, Item},
    command::Command,
    log::ending,
    party::{Outcome, Party},
    score::score,
};

pub fn draw(app: &GoFish, party: &Party, selected: Item, person: usize, canvas: &mut Canvas<'_>) {
    let page = page(canvas);
    canvas.centred(page.y + 1, format!("  {}  ", headline(party)).reversed().bold());
    canvas.centred(page.y + 2, party.record.game().end_reason().map(ending).unwrap_or_default());

    let person = party.people().nth(person);
    let x = page.x + if person.is_some() { 1 } else { 21 };
    let inside = canvas.frame(Rect::new(x, page.y + 4, 38, 14), "Books");
    let mut seats: Vec<_> = party.seats().collect();
    seats.sort_by_key(|&seat| std::cmp::Reverse(party.books(seat)));
    for (y, seat) in (inside.y..).step_by(2).zip(seats) {
        let star = if party.outcome(seat) == Outcome::Loss { "  " } else { "★ " };
        canvas.text(inside.x, y, vec![star.magenta(), fit(&party.player(seat).name, 22).bold()]);
        canvas.render(
            Line::raw(counted(party.books(seat), "book")).right_aligned(),
            Rect { y, height: 1, ..inside },
        );
        canvas.text(inside.x + 2, y + 1, "█".repeat(party.books(seat)).cyan());
    }
    if let Some(seat) = person {
        draw_score(app, party, seat, Rect::new(page.x + 40, page.y + 4, 39, 14), canvas);
    }
    items(app, selected, page.y + 20, canvas);
}

fn headline(party: &Party) -> String {
    let winners: Vec<_> = party.record.game().winners().collect();
    let sole_person = party.sole_person();
    let name = |seat| fit(&party.player(seat).name, 26);
    match (sole_person.map(|seat| party.outcome(seat)), &winners[..]) {
        (Some(Outcome::Win), _) => "You win!".to_owned(),
        (Some(Outcome::Loss), &[winner]) => format!("You lose. {} wins.", name(winner)),
        (Some(Outcome::Loss), _) => format!("You lose. {} others share the win.", winners.len()),
        (_, &[winner]) => format!("{} wins!", name(winner)),
        (_, &[one, other]) => format!("A tie between {} and {}!", name(one), name(other)),
        _ => format!("A tie between {} players!", winners.len()),
    }
}

fn draw_score(app: &GoFish, party: &Party, seat: Seat, area: Rect, canvas: &mut Canvas<'_>) {
    let inside = canvas.frame(area, &format!("{}'s score", fit(&party.player(seat).name, 24)));
    let score = score(party, seat);
    for (y, (part, points)) in (inside.y..).zip(&score.parts) {
        canvas.text(inside.x, y, format!("{part:<29}{points:>+6}"));
    }
    canvas.text(inside.x, inside.bottom() - 2, "─".repeat(35).dim());
    canvas.text(inside.x, inside.bottom() - 1, format!("{:<29}{:>6}", "Total", score.total).bold());
    if let Some(place) = app.scores.place(party, seat) {
        canvas.text(
            inside.x,
            area.bottom(),
            format!("★ A new high score: number {place}!").magenta().bold(),
        );
    }
    if party.people().count() > 1 {
        canvas.text(inside.x, area.bottom() - 1, vec![" ←→".cyan().bold(), " next person ".into()]);
        canvas.on_click(area, Command::Horizontal(1));
    }
}
