//! What happened in one launch of the game. Nothing here is judged yet.

use std::ops::Range;

use gofish::{Card, Rank, Seat, frontend::name::is_control};

use crate::{marks::Evidence, text::printable};

/// The lines of a game that come with a finding: about two turns.
const LAST_LINES: usize = 14;

/// The hands and the number of books, by seat. Each is `None` where it is not known.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// Sorted.
    pub hands: [Option<Vec<Card>>; 2],
    pub books: [Option<usize>; 2],
}

impl Table {
    pub fn hand(&self, seat: Seat) -> Option<&[Card]> {
        self.hands[seat.index()].as_deref()
    }

    pub fn most_books(&self) -> usize {
        self.books.iter().flatten().copied().max().unwrap_or(0)
    }
}

pub fn other(seat: Seat) -> Seat {
    if seat == Seat::FIRST { Seat::SECOND } else { Seat::FIRST }
}

#[derive(Clone, Debug)]
pub struct Ask {
    pub mover: Seat,
    /// `None` where it is not known, or the mover held nothing to ask for.
    pub rank: Option<Rank>,
    /// From the program's memory.
    pub table: Option<Table>,
    /// Its place in the transcript.
    pub at: usize,
}

/// Why a game did not reach its end.
#[derive(Clone, Debug, PartialEq)]
pub struct Breakdown {
    pub account: String,
    /// Whose hand was empty then.
    pub empty_hand: Option<Seat>,
    /// Where it shows in the transcript.
    pub at: usize,
}

#[derive(Default)]
pub struct Game {
    /// Its place in the transcript.
    pub text: Range<usize>,
    /// The person's; and the computer's, where its calls are seen.
    pub asks: Vec<Ask>,
    pub last_table: Option<Table>,
    /// The tables are from memory, and no ask of the computer's is missing.
    pub is_watched: bool,
    /// As far as is known, it was dealt from 52 different cards.
    pub has_a_sound_deck: bool,
    pub breakdown: Option<Breakdown>,
    pub sequel: Option<Sequel>,
}

/// What followed a game that was finished.
#[derive(Clone, Debug)]
pub enum Sequel {
    /// With what it did in place of asking whether to play again.
    NoQuestion(String),
    Yes,
    /// With its exit status, or else what it did in place of ending.
    No(Result<i32, String>),
}

/// The answer to a rank that is not held.
pub struct WrongRank {
    pub rank: Rank,
    /// What it printed.
    pub text: Range<usize>,
    /// What it did, unless it refused the rank and then took another.
    pub fault: Option<String>,
}

#[derive(Default)]
pub struct Run {
    pub number: u32,
    /// The output, with the answers in their places.
    pub transcript: String,
    pub answers: Vec<String>,

    pub games: Vec<Game>,
    pub wrong_ranks: Vec<WrongRank>,
}

impl Run {
    /// All of it, made safe for a terminal, with how it broke down if it did.
    pub fn text(&self) -> String {
        let mut text: String =
            self.transcript.chars().filter(|&c| c == '\n' || c == '\t' || !is_control(c)).collect();
        if !text.ends_with('\n') {
            text.push('\n');
        }
        if let Some(breakdown) = self.games.iter().find_map(|game| game.breakdown.as_ref()) {
            text += &format!("[{}]\n", printable(&breakdown.account));
        }
        text
    }
    /// The lines up to this place in the transcript.
    pub fn evidence(&self, end: usize) -> Evidence {
        let lines =
            self.transcript[..end].lines().rev().map(|line| printable(line).trim_end().to_owned());
        let mut last_turns: Vec<String> =
            lines.filter(|line| !line.is_empty()).take(LAST_LINES).collect();
        last_turns.reverse();
        Evidence { run: self.number, last_turns }
    }
}
