use serde::{Deserialize, Serialize};

use super::{Hint, Line, Outcome, Score, Table, line::sentence, wording};
use crate::{CardSet, Event, Level, Rank, Rules, Seat};

/// How a table stands, for one seat or for an onlooker. It holds no card that they may not see.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Picture {
    /// Whose picture it is: `None` for an onlooker, who has no hand, targets, hint or score.
    pub viewer: Option<Seat>,
    /// The rules in force.
    pub rules: Rules,
    /// By seat.
    pub places: Vec<Place>,
    /// Cards left to draw.
    pub pool: usize,
    /// The number of the latest scene.
    pub asks_made: usize,
    /// `None` once the game is over.
    pub turn: Option<Seat>,
    /// The mover earned this turn with their last ask.
    pub again: bool,
    /// The viewer's cards.
    pub hand: CardSet,
    /// The cards in the hand that came with or after the viewer's last ask.
    pub gained: CardSet,
    /// The cards taken from the viewer since their last ask.
    pub lost: CardSet,
    /// Whom the viewer may ask on their turn.
    pub targets: Vec<Seat>,
    /// What the viewer has paid for this turn.
    pub hint: Option<Hint>,
    /// The viewer's points so far.
    pub score: Option<u32>,
    /// What the viewer's hints have cost beyond their points. It comes off the next ones.
    #[serde(default)]
    pub points_owed: u32,
    /// How the game ended, if it has.
    pub finish: Option<Finish>,
}

/// What everyone can see of one seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Place {
    /// Who sits there.
    pub name: String,
    /// `None` for a person.
    pub bot: Option<Level>,
    /// How many cards they hold.
    pub cards: usize,
    /// The rank of each book, lowest first. With pairs, a rank may come twice.
    pub books: Vec<Rank>,
}

/// The result of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Finish {
    /// Who won, addressed to the viewer.
    pub headline: Line,
    /// Why the game ended.
    pub reason: String,
    /// More than one in a tie.
    pub winners: Vec<Seat>,
    /// Each person's.
    pub scores: Vec<Score>,
}

impl Picture {
    /// The name of whoever sits in `seat`, or nothing if nobody does.
    pub fn name(&self, seat: Seat) -> &str {
        self.places.get(seat.index()).map_or("", |place| &place.name)
    }
}

impl Table {
    /// The table as `viewer` sees it. `None`, or a seat that is not in play, is an onlooker.
    pub fn picture(&self, viewer: Option<Seat>) -> Picture {
        let (game, rules) = (self.record.game(), self.rules());
        let viewer = viewer.filter(|seat| seat.index() < self.players().len());
        let mut latest_first = self.record.events().iter().rev().map(|event| event.seen_by_all());
        let latest_turn = latest_first.find(|event| matches!(event, Event::Turn { .. }));
        let mut picture = Picture {
            viewer,
            rules,
            places: rules.seats().map(|seat| self.place(seat)).collect(),
            pool: game.pool().len(),
            asks_made: self.asks_made(),
            turn: game.turn(),
            again: !self.is_over() && matches!(latest_turn, Some(Event::Turn { again: true, .. })),
            hand: CardSet::EMPTY,
            gained: CardSet::EMPTY,
            lost: CardSet::EMPTY,
            targets: Vec::new(),
            hint: None,
            score: None,
            points_owed: 0,
            finish: self.finish(viewer),
        };
        if let Some(seat) = viewer {
            let view = game.view(seat);
            picture.hand = view.hand();
            picture.targets = view.targets().collect();
            if view.is_my_turn() {
                picture.hint.clone_from(&self.hint);
            }
            let score = self.score(seat);
            let sum: i64 = score.parts.iter().map(|part| part.points).sum();
            picture.score = Some(score.total);
            picture.points_owed = u32::try_from(-sum).unwrap_or(0);
            self.mark_changes(seat, &mut picture);
        }
        picture
    }

    pub(super) fn place(&self, seat: Seat) -> Place {
        let (player, view) = (self.player(seat), self.record.game().view(seat));
        let laid = view.books(seat).iter();
        Place {
            name: player.name.clone(),
            bot: player.bot,
            cards: view.hand_size(seat),
            books: laid.step_by(self.rules().book.cards()).map(|card| card.rank()).collect(),
        }
    }

    /// Walks back to the viewer's last ask.
    fn mark_changes(&self, viewer: Seat, picture: &mut Picture) {
        let mut came = CardSet::EMPTY;
        for event in self.record.events().iter().rev() {
            match event.seen_by(viewer) {
                Event::Fished { seat, card: Some(card), .. }
                | Event::Refilled { seat, card: Some(card) }
                    if seat == viewer =>
                {
                    came |= card.into();
                }
                Event::Hit { target, cards, .. } if target == viewer => picture.lost |= cards,
                Event::Hit { seat, cards, .. } if seat == viewer => {
                    came |= cards;
                    break;
                }
                Event::Missed { seat, .. } if seat == viewer => break,
                _ => {}
            }
        }
        picture.gained = came.iter().filter(|&card| picture.hand.contains(card)).collect();
    }

    fn finish(&self, viewer: Option<Seat>) -> Option<Finish> {
        let reason = wording::ending(self.record.game().end_reason()?, self.rules());
        let winners: Vec<Seat> = self.record.game().winners().collect();
        let headline = match (viewer.and_then(|seat| self.outcome(seat)), &winners[..]) {
            (Some(Outcome::Win), _) => sentence!["You win!"],
            (Some(Outcome::Loss), &[winner]) => sentence!["You lose. ", winner, " wins."],
            (Some(Outcome::Loss), _) => {
                sentence!["You lose. "].then(listed(&winners)).then(sentence![" share the win."])
            }
            (Some(Outcome::Tie) | None, &[winner]) => sentence![winner, " wins!"],
            (Some(Outcome::Tie), _) => {
                let others =
                    Vec::from_iter(winners.iter().copied().filter(|&seat| Some(seat) != viewer));
                sentence!["You share the win with "].then(listed(&others)).then(sentence!["!"])
            }
            (None, _) => sentence!["A tie between "].then(listed(&winners)).then(sentence!["!"]),
        };
        let scores = self.people().map(|seat| self.score(seat)).collect();
        Some(Finish { headline, reason, winners, scores })
    }
}

/// "Ann, Bob and Cy".
fn listed(seats: &[Seat]) -> Line {
    let mut line = Line::default();
    for (place, &seat) in seats.iter().enumerate() {
        if place > 0 {
            line.phrases.push(if place + 1 == seats.len() { " and " } else { ", " }.into());
        }
        line.phrases.push(seat.into());
    }
    line
}
