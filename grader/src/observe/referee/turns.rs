//! A game as turns: each ask, with the table and the text before and after it.

use gofish::{Card, Rank, RankSet, Seat};

use super::{
    line::{self, Line},
    record::{Ask, Game, Table, called_between, other},
};
use crate::{observe::checks::names, rubric::Function};

pub struct Turn<'a> {
    pub mover: Seat,
    /// `None` where it is not known, or the mover held nothing to ask for.
    pub rank: Option<Rank>,
    pub before: Table,
    /// Empty for the turn in which a game broke down.
    pub after: Table,
    /// From the ask before to the end of this one's line.
    pub lead: Vec<Line>,
    pub lead_text: &'a str,
    /// From the start of that line to the next ask.
    pub trail: Vec<Line>,
    pub trail_text: &'a str,
    /// The functions that are known to have been called in it.
    pub called: Vec<Function>,
    /// Where the trail ends in the transcript.
    pub end: usize,
}

pub struct Turns<'a> {
    pub turns: Vec<Turn<'a>>,
    /// The tables are from memory, and not from the text.
    pub is_watched: bool,
    /// What was printed before the first ask.
    pub opening: &'a str,
}

impl Turn<'_> {
    /// The other player's cards, if the text says that the ask hit.
    pub fn named_cards(&self) -> Option<&[Card]> {
        self.trail.iter().find_map(|line| match line {
            Line::Has(holder, cards) if *holder == other(self.mover) => Some(&cards[..]),
            _ => None,
        })
    }

    /// The card drawn after a miss, if it was shown. Any later draw refills an empty hand.
    pub fn shown_draw(&self) -> Option<Card> {
        self.trail
            .iter()
            .find_map(|line| if let Line::GoFish(_, card) = line { Some(*card) } else { None })?
    }

    pub fn ask(&self) -> String {
        format!(
            "{} asks{}",
            self.mover,
            self.rank.map_or(String::new(), |rank| format!(" for {rank}"))
        )
    }

    /// The ask, with the hands that are known.
    pub fn describe(&self) -> String {
        let holding = |seat| Some(format!(", {seat} holding {}", names(self.before.hand(seat)?)));
        self.ask()
            + &[self.mover, other(self.mover)].into_iter().filter_map(holding).collect::<String>()
    }
}

/// Player 1's hand as `text` last shows it, with how each rank is written.
pub fn shown_hand(text: &str) -> Option<Vec<(Card, String)>> {
    // A table is printed every turn, so there is no need to look far back.
    let starts = text.rmatch_indices('\n').map(|(at, _)| at + 1).chain([0]);
    let is_the_hand = |&start: &usize| {
        matches!(
            text[start..].lines().next().and_then(line::parse),
            Some(Line::Hand(Seat::FIRST, _))
        )
    };
    let start = starts.take(60).find(is_the_hand)?;
    line::parse_all(&text[start..]).into_iter().find_map(|line| match line {
        Line::Hand(Seat::FIRST, cards) => Some(cards),
        _ => None,
    })
}

/// The cards of `all` that `some` lacks, counting copies.
pub fn without<T: PartialEq + Copy>(all: &[T], some: &[T]) -> Vec<T> {
    let mut rest = all.to_vec();
    for item in some {
        if let Some(place) = rest.iter().position(|other| other == item) {
            rest.remove(place);
        }
    }
    rest
}

pub fn ranks(cards: &[Card]) -> Vec<Rank> {
    let mut ranks: Vec<Rank> = cards.iter().map(|card| card.rank()).collect();
    ranks.sort();
    ranks
}

/// Whether a table from memory is the one that is played: any hand that the text shows is among
/// Player 1's cards. Memory without cards is believed only if the text shows none either.
pub fn agrees_with_the_text(table: &Table, text: &str) -> bool {
    let (Some(hand @ [_, ..]), Some([_, ..])) = (table.hand(Seat::FIRST), table.hand(Seat::SECOND))
    else {
        return table.hand(Seat::FIRST) == Some(&[]) && shown_hand(text) == Some(Vec::new());
    };
    let shown: Vec<Vec<Rank>> = (line::parse_all(text).into_iter())
        .filter_map(|line| match line {
            Line::Hand(Seat::FIRST, cards) if cards.len() > 2 => {
                Some(cards.iter().map(|(card, _)| card.rank()).collect())
            }
            _ => None,
        })
        .collect();
    let held = ranks(hand);
    shown.is_empty() || shown.iter().any(|shown| without(shown, &held).is_empty())
}

/// The last of each part that `lines` print.
fn shown_table(lines: &[Line]) -> Table {
    let mut table = Table::default();
    for line in lines {
        match line {
            Line::Hand(Seat::FIRST, cards) => {
                let mut hand: Vec<Card> = cards.iter().map(|(card, _)| *card).collect();
                hand.sort();
                table.hands[0] = Some(hand);
            }
            Line::Books(seat, ranks) => {
                table.books[seat.index()] = Some(ranks.iter().copied().collect::<RankSet>().len())
            }
            _ => {}
        }
    }
    table
}

/// The person's asks, and the computer's as the text tells them: by its prompt, or else by an outcome
/// under a new table that no answer of the person's accounts for.
fn told_asks(game: &Game, transcript: &str) -> Vec<Ask> {
    let mut typed = game.asks.iter().filter(|ask| ask.mover == Seat::FIRST).cloned().peekable();
    let (mut asks, mut at, mut has_a_new_table) = (Vec::new(), game.text.start, false);
    // Where the last line began, if it was in other words. It may be the computer's ask.
    let mut other_words = None;
    for text in transcript[game.text.clone()].split_inclusive('\n') {
        let line = line::parse(text);
        let start =
            other_words.filter(|_| line.as_ref().is_some_and(Line::is_an_outcome)).unwrap_or(at);
        other_words = line.is_none().then_some(at);
        let rank = match line {
            Some(Line::Prompt(Seat::SECOND, rank)) => Some(rank),
            Some(Line::HasNo(_, rank)) if has_a_new_table => Some(rank),
            Some(Line::Has(_, cards)) if has_a_new_table => Some(Some(cards[0].rank())),
            Some(Line::Hand(Seat::FIRST, _)) => {
                has_a_new_table = true;
                None
            }
            _ => None,
        };
        let before = asks.len();
        asks.extend(rank.map(|rank| Ask {
            mover: Seat::SECOND,
            rank,
            table: None,
            calls: Vec::new(),
            at: start,
        }));
        at += text.len();
        while let Some(ask) = typed.next_if(|ask| ask.at < at) {
            asks.push(ask);
        }
        has_a_new_table &= asks.len() == before;
    }
    asks.extend(typed);
    asks
}

/// A call of `computer_play` after which nothing changed or was told was a second try, and no ask.
fn watched_asks(game: &Game, transcript: &str) -> Vec<Ask> {
    let mut asks = game.asks.clone();
    asks.dedup_by(|later, earlier| {
        let is_a_retry = (earlier.mover, later.mover) == (Seat::SECOND, Seat::SECOND)
            && earlier.table == later.table
            && !line::parse_all(&transcript[earlier.at..later.at]).iter().any(Line::is_an_outcome);
        if is_a_retry {
            earlier.rank = later.rank;
        }
        is_a_retry
    });
    asks
}

/// A computer that gains cards without any call of `computer_play` plays by other means.
fn misses_the_computer(game: &Game) -> bool {
    let hands = || game.asks.iter().filter_map(|ask| ask.table.as_ref()?.hand(Seat::SECOND));
    let gains = hands()
        .zip(hands().skip(1))
        .any(|(before, after)| !before.is_empty() && !without(after, before).is_empty());
    gains && game.asks.iter().all(|ask| ask.mover == Seat::FIRST)
}

pub fn split<'a>(game: &Game, transcript: &'a str) -> Turns<'a> {
    let is_watched = game.is_watched && !misses_the_computer(game);
    let asks =
        if is_watched { watched_asks(game, transcript) } else { told_asks(game, transcript) };
    let line_start =
        |at: usize| transcript[..at].rfind('\n').map_or(0, |end| end + 1).max(game.text.start);
    let line_end =
        |at: usize| transcript[at..game.text.end].find('\n').map_or(game.text.end, |end| at + end);

    let mut turns = Vec::new();
    for (place, ask) in asks.iter().enumerate() {
        let next = asks.get(place + 1);
        let start = place.checked_sub(1).map_or(game.text.start, |before| asks[before].at);
        let end = next.map_or(game.text.end, |next| next.at);
        let trail_text = &transcript[line_start(ask.at)..end];
        let lead_text = &transcript[start.min(line_start(ask.at))..line_end(ask.at)];
        let lead = line::parse_all(lead_text);
        let called = called_between(&ask.calls, next.map_or(&game.last_calls, |next| &next.calls));
        let trail = line::parse_all(trail_text);
        let (before, after) = if is_watched {
            let after = next.map_or(&game.last_table, |next| &next.table);
            (ask.table.clone().unwrap_or_default(), after.clone().unwrap_or_default())
        } else {
            (shown_table(&lead), shown_table(&trail))
        };
        let is_cut_short = next.is_none() && game.after_the_game.is_none();
        let rank =
            ask.rank.or_else(|| only_rank_told(&trail).filter(|_| ask.mover == Seat::SECOND));
        let after = if is_cut_short { Table::default() } else { after };
        turns.push(Turn {
            mover: ask.mover,
            rank,
            before,
            after,
            lead,
            lead_text,
            trail,
            trail_text,
            called,
            end,
        });
    }
    let opening = &transcript[game.text.start..asks.first().map_or(game.text.end, |ask| ask.at)];
    Turns { turns, is_watched, opening }
}

/// Where `computer_play` plays by itself, a call is one turn only if it prints one ask.
fn only_rank_told(trail: &[Line]) -> Option<Rank> {
    let mut told = trail.iter().filter_map(|line| match *line {
        Line::Prompt(Seat::SECOND, rank) => rank,
        _ => None,
    });
    told.next().filter(|_| told.next().is_none())
}
