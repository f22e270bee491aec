//! Events as the assignment's lines.

use std::{
    fmt::Display,
    io::{self, Write},
};

use crate::{Card, Event, Rank, Seat, TableEvent};

const PERSON: Seat = Seat::FIRST;
const COMPUTER: Seat = Seat::SECOND;

/// Prints one game. It keeps what the engine does not: the order in which cards and books came.
#[derive(Default)]
pub(super) struct Transcript {
    hands: [Vec<Card>; 2],
    books: [Vec<Rank>; 2],
    /// `None` before the first ask: the opening turn is not announced.
    last_asker: Option<Seat>,
}

impl Transcript {
    pub(super) fn tell(&mut self, event: TableEvent, out: &mut impl Write) -> io::Result<()> {
        if let Some(line) = self.describe(event.seen_by(PERSON)) {
            writeln!(out, "    - {line}")?;
        }
        self.track(event.revealed());
        Ok(())
    }

    /// Prints Player 1's hand and both players' books, after a blank line.
    pub(super) fn show_table(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out)?;
        writeln!(out, "{PERSON}'s Hand -{}", spaced(&self.hands[PERSON.index()]))?;
        for seat in [PERSON, COMPUTER] {
            writeln!(out, "{seat}'s Book -{}", spaced(&self.books[seat.index()]))?;
        }
        Ok(())
    }

    pub(super) fn show_result(&self, out: &mut impl Write) -> io::Result<()> {
        let [person, computer] = self.books.each_ref().map(Vec::len);
        let winner = if person > computer { PERSON } else { COMPUTER };
        writeln!(out, "{winner} Wins! {}-{}\n", person.max(computer), person.min(computer))
    }

    fn describe(&self, event: Event) -> Option<String> {
        let name = |card: Option<Card>| card.map_or("a card".to_owned(), |card| card.to_string());
        Some(match event {
            Event::Dealt { .. } => return None,
            Event::Hit { seat, target, rank, .. } => {
                format!("{}\n    - {}", self.holding(target, rank), self.holding(seat, rank))
            }
            Event::Missed { target, rank, .. } => format!("{target} has no {rank}'s"),
            Event::Fished { seat, card, .. } => format!("Go Fish, {seat} draws {}", name(card)),
            Event::Refilled { seat, card } => format!("{seat} has no cards, draws {}", name(card)),
            Event::Booked { seat, rank, .. } => format!("{seat} books {rank}"),
            Event::Turn { seat, again: false } => {
                self.last_asker.map(|_| format!("{seat}'s turn"))?
            }
            // The assignment's sample says this of the winning book too.
            Event::Turn { again: true, .. } | Event::Ended { .. } => {
                format!("{} gets another turn", self.last_asker?)
            }
        })
    }

    fn holding(&self, seat: Seat, rank: Rank) -> String {
        let cards = self.hands[seat.index()].iter().filter(|card| card.rank() == rank);
        format!("{seat} has {}", cards.map(Card::to_string).collect::<Vec<_>>().join(", "))
    }

    fn track(&mut self, event: Event) {
        match event {
            Event::Dealt { seat, card }
            | Event::Fished { seat, card, .. }
            | Event::Refilled { seat, card } => {
                self.hands[seat.index()].extend(card);
            }
            Event::Hit { seat, target, cards, .. } => {
                let giver = &mut self.hands[target.index()];
                let given: Vec<_> = giver.extract_if(.., |card| cards.contains(*card)).collect();
                self.hands[seat.index()].extend(given);
                self.last_asker = Some(seat);
            }
            Event::Missed { seat, .. } => self.last_asker = Some(seat),
            Event::Booked { seat, rank, cards } => {
                self.hands[seat.index()].retain(|card| !cards.contains(*card));
                self.books[seat.index()].push(rank);
            }
            Event::Turn { .. } | Event::Ended { .. } => {}
        }
    }
}

/// Each item after a space, so that an empty list leaves no trailing one.
fn spaced(items: &[impl Display]) -> String {
    items.iter().map(|item| format!(" {item}")).collect()
}
