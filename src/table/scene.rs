//! The narration: each ask and all that followed from it, for one viewer.

use serde::{Deserialize, Serialize};

use super::{Feat, Line, Phrase, Table, Tone, line::sentence, voice::Voice, wording};
use crate::{BookSize, Card, CardSet, Event, Rank, Seat, TableEvent};

/// The deal or one ask, and all that followed up to the next ask.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Scene {
    /// 0 for the deal, 1 for the first ask, and so on.
    pub number: usize,
    /// `None` for the deal.
    pub exchange: Option<Exchange>,
    /// What was laid down.
    pub books: Vec<Book>,
    /// The milestones that were reached.
    pub feats: Vec<Feat>,
    /// All of it for a log. With an exchange, the first line tells that.
    pub lines: Vec<Line>,
}

/// An ask and its answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Exchange {
    /// Who asked.
    pub asker: Seat,
    /// Who was asked.
    pub target: Seat,
    /// For what.
    pub rank: Rank,
    /// What was handed over: nothing for "Go fish".
    pub given: CardSet,
    /// What the asker fished, if the pool had a card.
    pub draw: Option<Draw>,
    /// What it did to the viewer's hand.
    pub impact: Impact,
    /// "Got any sevens?"
    pub question: String,
    /// "Yes, two." or "Go fish!"
    pub answer: String,
    /// What came of it, addressed to the viewer.
    pub upshot: Line,
}

/// A card taken from the pool after a miss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Draw {
    /// `None` if the viewer may not see it.
    pub card: Option<Card>,
    /// It is of the rank asked for, and earns another turn.
    pub lucky: bool,
}

/// What an ask did to the viewer's hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Impact {
    /// They got the rank that they asked for.
    Gain,
    /// Their cards were taken.
    Loss,
    /// Neither.
    Neutral,
}

/// Cards that were laid down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Book {
    /// By whom.
    pub seat: Seat,
    /// Of which rank.
    pub rank: Rank,
    /// Four of them, or a pair.
    pub cards: CardSet,
}

impl Table {
    /// The scenes from number `first` onward, as `viewer` saw them; with `None`, as an onlooker did.
    pub fn scenes(&self, viewer: Option<Seat>, first: usize) -> Vec<Scene> {
        self.scenes_in(Voice::default(), viewer, first)
    }

    /// As [`scenes`](Self::scenes), but every line calls the viewer "you". It suits a screen of one person's own.
    pub fn scenes_addressed_to(&self, viewer: Option<Seat>, first: usize) -> Vec<Scene> {
        self.scenes_in(Voice::default().addressed_to(viewer), viewer, first)
    }

    /// As [`scenes`](Self::scenes), in any voice.
    pub fn scenes_in(&self, voice: Voice, viewer: Option<Seat>, first: usize) -> Vec<Scene> {
        let seen =
            |event: TableEvent| viewer.map_or(event.seen_by_all(), |seat| event.seen_by(seat));
        (first..=self.asks_made()).map(|number| self.scene(number, voice, viewer, seen)).collect()
    }

    pub(super) fn scene(
        &self,
        number: usize,
        voice: Voice,
        viewer: Option<Seat>,
        seen: impl Fn(TableEvent) -> Event,
    ) -> Scene {
        let (rules, events) = (self.rules(), self.record.events());
        let end = self.scene_starts.get(number + 1).copied().unwrap_or(events.len());
        let events: Vec<Event> =
            events[self.scene_starts[number]..end].iter().map(|&event| seen(event)).collect();
        let exchange = Exchange::of(&events, viewer, voice);
        let mut lines = vec![match &exchange {
            Some(exchange) => exchange.log_line(voice),
            None => sentence![format!("The cards are dealt, {} each.", rules.hand_size)],
        }];
        let mut books = Vec::new();
        for event in events {
            match event {
                Event::Booked { seat, rank, cards } => {
                    books.push(Book { seat, rank, cards });
                    let laid = match rules.book {
                        BookSize::Four => format!(" down the {}: ", voice.plural(rank)),
                        BookSize::Pair => format!(" down a pair of {}: ", voice.plural(rank)),
                    };
                    lines.push(
                        voice
                            .does(seat, "lay", "lays")
                            .then(sentence![laid, cards])
                            .in_tone(Tone::Book),
                    );
                }
                Event::Refilled { seat, card } => {
                    let refills =
                        voice.does(seat, "have no cards, and draw ", "has no cards, and draws ");
                    lines.push(refills.then(sentence![drawn(card), "."]));
                }
                Event::Ended { reason } => {
                    let why = wording::ending(reason, rules);
                    lines.push(sentence![format!("Game over. {why}")].in_tone(Tone::Book));
                }
                Event::Dealt { .. }
                | Event::Turn { .. }
                | Event::Hit { .. }
                | Event::Missed { .. }
                | Event::Fished { .. } => {}
            }
        }
        let feats = self.milestones.feats.iter().filter(|feat| feat.scene == number);
        let feats: Vec<Feat> = feats.copied().collect();
        lines.extend(feats.iter().map(|&feat| self.feat_line(feat, voice)));
        Scene { number, exchange, books, feats, lines }
    }

    fn feat_line(&self, Feat { seat, milestone, .. }: Feat, voice: Voice) -> Line {
        let cheer = match self.player(seat).bot {
            None => format!("! +{}", milestone.points()),
            Some(_) => "!".to_owned(),
        };
        sentence![format!("★ {} for ", milestone.name(self.rules())), voice.name(seat), cheer]
            .in_tone(Tone::Milestone)
    }
}

impl Exchange {
    /// From a scene's events, which begin with the ask unless they are the deal's.
    fn of(events: &[Event], viewer: Option<Seat>, voice: Voice) -> Option<Exchange> {
        let (asker, target, rank, given) = match *events.first()? {
            Event::Hit { seat, target, rank, cards } => (seat, target, rank, cards),
            Event::Missed { seat, target, rank } => (seat, target, rank, CardSet::EMPTY),
            _ => return None,
        };
        let draw = match events.get(1) {
            Some(&Event::Fished { card, lucky, .. }) => Some(Draw { card, lucky }),
            _ => None,
        };
        let is_hit = !given.is_empty();
        let impact = if viewer == Some(asker) && (is_hit || draw.is_some_and(|draw| draw.lucky)) {
            Impact::Gain
        } else if viewer == Some(target) && is_hit {
            Impact::Loss
        } else {
            Impact::Neutral
        };
        let mut exchange = Exchange {
            asker,
            target,
            rank,
            given,
            draw,
            impact,
            question: format!("Got any {}?", voice.plural(rank)),
            answer: match given.len() {
                0 => "Go fish!",
                1 => "Yes, one.",
                2 => "Yes, two.",
                _ => "Yes, three.",
            }
            .to_owned(),
            upshot: Line::default(),
        };
        exchange.upshot =
            if is_hit { exchange.after_hit(voice) } else { exchange.after_miss(viewer, voice) };
        Some(exchange)
    }

    fn after_hit(&self, voice: Voice) -> Line {
        let Exchange { asker, target, rank, .. } = *self;
        let cards = voice.some_of(rank, self.given.len());
        match self.impact {
            Impact::Gain => sentence![format!("You get {cards} from "), target, "!"],
            Impact::Loss if self.given.len() == 1 => {
                sentence![asker, format!(" takes your {}!", voice.singular(rank))]
            }
            Impact::Loss => sentence![asker, format!(" takes your {cards}!")],
            Impact::Neutral => sentence![asker, format!(" takes {cards} from "), target, "."],
        }
    }

    fn after_miss(&self, viewer: Option<Seat>, voice: Voice) -> Line {
        let Some(Draw { card, lucky }) = self.draw else {
            return sentence!["The pool is empty, so there is nothing to draw."];
        };
        let ending =
            if lucky { format!(", the very {}!", voice.rank_noun()) } else { ".".to_owned() };
        if viewer == Some(self.asker) {
            sentence!["You draw ", drawn(card), ending]
        } else {
            sentence![self.asker, " draws ", drawn(card), ending]
        }
    }

    fn log_line(&self, voice: Voice) -> Line {
        let wanted =
            sentence![voice.name(self.target), format!(" for {}", voice.plural(self.rank))];
        let (gets, draws) = if voice.is_you(self.asker) {
            (" and get ", ". Go fish! You draw ")
        } else {
            (" and gets ", ". Go fish! Draws ")
        };
        let rest = match self.draw {
            _ if !self.given.is_empty() => sentence![gets, self.given, "."],
            Some(draw) => sentence![draws, drawn(draw.card), "."],
            None => sentence![". Go fish!"],
        };
        voice.does(self.asker, "ask ", "asks ").then(wanted).then(rest)
    }
}

fn drawn(card: Option<Card>) -> Phrase {
    card.map_or("a card".into(), |card| Phrase::Cards(card.into()))
}
