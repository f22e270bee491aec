use ratatui::{layout::Rect, style::Stylize};

use super::{Canvas, cards, items, page};
use crate::tui::screen::{Item, State};

pub fn draw(state: &State, selected: Item, canvas: &mut Canvas<'_>) {
    let page = page(canvas);
    let title = [("G", "♠"), ("O", "♥"), ("F", "♣"), ("I", "♦"), ("S", "♠"), ("H", "♥")];
    for (index, (letter, pip)) in (0..).zip(title) {
        let card = Rect::new(
            page.x + 14 + 8 * index + 4 * u16::from(index > 1),
            page.y + 3 + index % 2,
            7,
            5,
        );
        cards::outline(card, cards::Edge::Plain, canvas);
        canvas.text(card.x + 1, card.y + 1, pip);
        canvas.text(card.x + 3, card.y + 2, letter.bold());
        canvas.text(card.x + 5, card.y + 3, pip);
    }
    canvas.centred(page.y + 10, "><>      ><(((o>    Go Fish    <o)))><      <><".cyan());
    items(state, selected, page.y + 13, canvas);
}
