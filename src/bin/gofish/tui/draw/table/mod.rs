//! The table screen: the others at the top, the latest ask in the middle, and the viewer below.

mod hand;
mod log;
mod prompt;
mod seats;
mod stage;

use gofish::{
    Seat,
    table::{Picture, wording::rules_name},
};
use ratatui::{
    layout::{Constraint, Layout, Position, Rect},
    style::Stylize,
    text::Line,
};

use super::{Canvas, cards::LARGE_ROWS};
use crate::tui::{active_game::Display, setup::Setup};

/// Wider than this, the table is harder to take in.
const WIDEST: u16 = 120;
/// The title, the prompt, a message and the keys.
const LINES_OF_TEXT: u16 = 4;
/// A hand's rows besides its cards: one for the selected fan to rise into, and one for labels.
const AROUND_CARDS: u16 = 2;
const LEAST_HAND: u16 = 4 + AROUND_CARDS;
const LONGEST_LOG: u16 = 5;

/// Where each part goes.
struct Plan {
    title: Rect,
    /// By seat.
    seats: Vec<Rect>,
    stage: Rect,
    hand: Rect,
    prompt: Rect,
    /// A message, and under it the log.
    notes: Rect,
}

pub fn draw(display: &Display, setup: &Setup, canvas: &mut Canvas<'_>) {
    let area = canvas.area().centered(Constraint::Max(WIDEST), Constraint::Fill(1));
    let picture = display.on_show();
    let plan = Plan::new(picture, setup, area);
    draw_title(picture, setup, plan.title, canvas);
    for (seat, &area) in picture.rules.seats().zip(&plan.seats) {
        seats::draw(display, setup, seat, area, canvas);
    }
    hand::draw(display, setup, plan.hand, canvas);
    prompt::draw(display, setup, plan.prompt, canvas);
    log::draw_notes(display, setup, plan.notes, canvas);
    stage::draw(display, setup, plan.stage, |seat| plan.cards_of(picture, seat), canvas);
    if let Some(scroll) = display.scroll {
        log::draw_open(display, scroll, plan.stage.union(plan.notes), canvas);
    }
}

fn draw_title(picture: &Picture, setup: &Setup, area: Rect, canvas: &mut Canvas<'_>) {
    if setup.young_child {
        return canvas.render(Line::raw(" Go Fish").reversed().bold(), area);
    }
    let title = format!(" Go Fish · {} rules", rules_name(picture.rules));
    canvas.render(Line::raw(title).reversed().bold(), area);
    if let Some(score) = picture.score {
        canvas.render(Line::raw(format!("Score {score} ")).right_aligned(), area);
    }
}

/// The seat of the only person, which is drawn beside their hand.
fn near_seat(picture: &Picture) -> Option<Seat> {
    let people = picture.places.iter().filter(|place| place.bot.is_none());
    if people.count() == 1 { picture.viewer } else { None }
}

impl Plan {
    /// Each part gets the least that it needs, and then spare rows go where they help most.
    fn new(picture: &Picture, setup: &Setup, area: Rect) -> Plan {
        let (near, seat_count) = (near_seat(picture), picture.places.len() as u16);
        let near_count = u16::from(near.is_some());
        let far_count = seat_count - near_count;
        let mut spare = area.height - LINES_OF_TEXT - stage::LEAST_ROWS - LEAST_HAND - seat_count;
        let mut grant = |rows: u16| {
            let granted = if rows <= spare { rows } else { 0 };
            spare -= granted;
            granted
        };
        let large_hand = if setup.young_child { grant(LARGE_ROWS - 4) } else { 0 };
        let first_log_row = if setup.shows_log() { grant(1) } else { 0 };
        let far_rows = 1 + grant(2 * far_count) / far_count;
        let near_rows = near_count + grant(2 * near_count);
        let stage_frame = grant(2);
        let hand_rows = LEAST_HAND + large_hand + grant(1);
        let more_log = (1..LONGEST_LOG).map(|_| if setup.shows_log() { grant(1) } else { 0 });
        let log_rows = first_log_row + more_log.sum::<u16>();
        let hand_rows = hand_rows + grant(2);
        let [title, _, far, stage, own, hand, prompt, notes, _, _keys] = Layout::vertical([
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(far_count * far_rows),
            Constraint::Length(stage::LEAST_ROWS + stage_frame + grant(2)),
            Constraint::Length(near_rows),
            Constraint::Length(hand_rows),
            Constraint::Length(1),
            Constraint::Length(1 + log_rows),
            Constraint::Fill(1),
            Constraint::Length(1),
        ])
        .areas(area);
        let mut next_far = Rect { height: far_rows, ..far };
        let mut seats = Vec::new();
        for seat in picture.rules.seats() {
            if near == Some(seat) {
                seats.push(own);
            } else {
                seats.push(next_far);
                next_far.y += far_rows;
            }
        }
        Plan { title, seats, stage, hand, prompt, notes }
    }

    /// Where cards fly to and from for this seat.
    fn cards_of(&self, picture: &Picture, seat: Seat) -> Position {
        if picture.viewer == Some(seat) {
            Position::new(self.hand.x + self.hand.width / 2 - 3, self.hand.y + 1)
        } else {
            seats::backs_area(self.seats[seat.index()]).as_position()
        }
    }
}
