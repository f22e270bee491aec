//! What happened in one launch of the game. Nothing here is judged yet.

use std::{fmt, ops::Range};

use gofish::{Card, Rank, Seat, table::name::is_control};

use super::{line::uncoloured, readings::with_names_swapped};
use crate::{
    observe::probe::Failure,
    rubric::{Evidence, Function},
    text::printable,
};

/// The asks of one game. One of sound rules has about sixty.
pub const ASK_LIMIT: usize = 500;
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

/// The functions whose counts of calls differ.
pub fn called_between(before: &[u64], after: &[u64]) -> Vec<Function> {
    let counts = Function::ALL.into_iter().zip(before.iter().zip(after));
    counts.filter(|(_, (before, after))| before != after).map(|(function, _)| function).collect()
}

#[derive(Clone, Debug)]
pub struct Ask {
    pub mover: Seat,
    /// `None` where it is not known, or the mover held nothing to ask for.
    pub rank: Option<Rank>,
    /// From the program's memory.
    pub table: Option<Table>,
    /// How often each function had been called; empty where that is not known.
    pub calls: Vec<u64>,
    /// Its place in the transcript.
    pub at: usize,
}

/// Why the program is not running, or what it has done in place of what was due.
#[derive(Clone, Debug, PartialEq)]
pub enum State {
    Waiting,
    /// It is about to shuffle, after a game has begun.
    Shuffling,
    Endless,
    Overfull,
    TakesNoRank,
    TakesAnyRank,
    StartsAnotherGame,
    Stopped(Failure),
}

impl State {
    pub fn exit_status(&self) -> Option<i32> {
        if let State::Stopped(failure) = self { failure.exit_status() } else { None }
    }

    /// It has crashed or hung.
    pub fn is_fatal(&self) -> bool {
        matches!(self, State::Stopped(failure) if failure.is_fatal())
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            State::Waiting => write!(f, "it keeps asking"),
            State::Shuffling => write!(f, "it starts a new game without waiting for an answer"),
            State::Endless => write!(f, "it has no winner after {ASK_LIMIT} asks"),
            State::Overfull => {
                write!(f, "a hand grows to more than twice the cards that the deck has")
            }
            State::TakesNoRank => write!(f, "it accepts none of the ranks that are typed"),
            State::TakesAnyRank => write!(f, "it plays that rank, or ends the turn"),
            State::StartsAnotherGame => write!(f, "it starts another game"),
            State::Stopped(failure) => failure.fmt(f),
        }
    }
}

/// Why a game did not reach its end.
#[derive(Clone, Debug)]
pub struct Unfinished {
    pub state: State,
    /// Whose hand had run out then.
    pub empty_hand: Option<Seat>,
    /// Where it shows in the transcript.
    pub at: usize,
}

impl Unfinished {
    pub fn is_like(&self, other: &Unfinished) -> bool {
        match (self.empty_hand.or(other.empty_hand), &self.state, &other.state) {
            (Some(_), ..) => self.empty_hand == other.empty_hand,
            (None, State::Stopped(failure), State::Stopped(other)) => failure.is_like(other),
            (None, state, other) => state == other,
        }
    }
}

impl fmt::Display for Unfinished {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.empty_hand {
            Some(seat) => write!(f, "once {seat} has an empty hand, {}", self.state),
            None => self.state.fmt(f),
        }
    }
}

#[derive(Default)]
pub struct Game {
    /// Its place in the transcript.
    pub text: Range<usize>,
    /// The person's; and the computer's, where its calls are seen.
    pub asks: Vec<Ask>,
    pub last_table: Option<Table>,
    pub last_calls: Vec<u64>,
    /// The tables are from memory, and no ask of the computer's is missing.
    pub is_watched: bool,
    /// Player 1 had cards at the first prompt.
    pub was_dealt: bool,
    /// As far as is known, it was dealt from 52 different cards.
    pub has_a_sound_deck: bool,
    /// When it ended or stopped, as far as is known.
    pub has_an_empty_deck: bool,
    pub unfinished: Option<Unfinished>,
    pub after_the_game: Option<AfterTheGame>,
}

/// What followed a game that was finished.
#[derive(Clone, Debug)]
pub enum AfterTheGame {
    /// With what it did in place of asking whether to play again.
    NoQuestion(State),
    Yes,
    /// With what it then did.
    No(State),
}

/// The answer to a rank that is not held.
pub struct WrongRank {
    pub rank: Rank,
    /// The answer, and what it printed.
    pub text: Range<usize>,
    pub was_in_user_play: bool,
    /// What it did, unless it refused the rank and then took another.
    pub instead: Option<State>,
}

/// An answer after which the program asked again.
pub struct Refusal {
    pub typed: &'static str,
    /// The rank that was meant, if it was held.
    pub held: Option<Rank>,
    /// That is known from memory, and not only from the text.
    pub is_watched: bool,
    /// The answer, and what it printed.
    pub text: Range<usize>,
}

#[derive(Default)]
pub struct Run {
    pub number: u32,
    /// The output, with the answers in their places.
    pub transcript: String,
    pub answers: Vec<String>,
    /// How it crashed or hung, if it did.
    pub failure: Option<Failure>,
    /// In the transcript, the players have each other's names.
    pub swaps_names: bool,
    /// The person's first prompt names Player 2.
    pub calls_the_person_two: bool,
    /// Nothing showed which of the players in memory is the person.
    pub guesses_the_seats: bool,
    pub games: Vec<Game>,
    pub wrong_ranks: Vec<WrongRank>,
    pub refusals: Vec<Refusal>,
    /// How the hand showed a ten, and what was taken for one.
    pub shown_ten: Option<&'static str>,
    pub taken_ten: Option<&'static str>,
}

impl Run {
    /// A part of the transcript, as the program printed it.
    fn as_printed(&self, text: &str) -> String {
        if self.swaps_names { with_names_swapped(text) } else { text.to_owned() }
    }

    /// All of it, made safe for a terminal, with why it stopped short if it did.
    pub fn text(&self) -> String {
        let mut text: String = self
            .as_printed(&self.transcript)
            .chars()
            .filter(|&c| c == '\n' || c == '\t' || !is_control(c))
            .collect();
        if !text.ends_with('\n') {
            text.push('\n');
        }
        if let Some(unfinished) = self.games.iter().find_map(|game| game.unfinished.as_ref()) {
            text += &format!("[{}]\n", printable(&unfinished.state.to_string()));
        }
        text
    }

    /// The lines up to `end` in the transcript, which is in the game at the place `game`.
    pub fn evidence(&self, game: usize, end: usize) -> Evidence {
        let is_blank = |line: &&str| line.chars().all(|c| c.is_whitespace() || is_control(c));
        let lines = Vec::from_iter(self.transcript[..end].lines().filter(|line| !is_blank(line)));
        let lines_before = lines.len().saturating_sub(LAST_LINES);
        let last_turns = lines[lines_before..].iter().map(|line| {
            printable(&String::from_iter(uncoloured(&self.as_printed(line)))).trim_end().to_owned()
        });
        Evidence {
            run: self.number,
            game: game + 1,
            last_turns: last_turns.collect(),
            lines_before,
        }
    }
}
