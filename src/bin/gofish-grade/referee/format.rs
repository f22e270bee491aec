//! Whether a game reads like the assignment's sample, and says what really happened.

use gofish::{Card, Rank, Seat};

use super::{
    line::{self, Line},
    record::{Game, Run, Sequel, other},
    rules::{Followed, Judged, Outcome},
    turns::{Turn, Turns, ranks, without},
    verdicts::{Item, Moment, Place, Verdicts},
};
use crate::checks::names;

/// What was expected of the text, if it falls short.
type Shortfall = Option<String>;

fn unless(holds: bool, expected: &str) -> Shortfall {
    (!holds).then(|| expected.to_owned())
}

/// `knows_suits`: the suits in memory are the ones that are printed.
pub fn check(
    run: &Run,
    game: &Game,
    turns: &Turns<'_>,
    judged: &Judged,
    knows_suits: bool,
    verdicts: &mut Verdicts,
) {
    if !turns.turns.is_empty() {
        let place = Place { run, end: game.text.start + turns.opening.len() };
        let shuffles = line::parse_all(turns.opening).contains(&Line::Shuffling);
        verdicts.expect(Item::Opening, Moment::Any, shuffles, place, || {
            "at the start of a game: expected \"Shuffling deck...\"; it is missing".to_owned()
        });
    }
    for (number, (turn, followed)) in turns.turns.iter().zip(&judged.turns).enumerate() {
        let place = Place { run, end: turn.end };
        let mut record = |item, moment, shortfall: Shortfall| {
            verdicts.expect(item, moment, shortfall.is_none(), place, || {
                format!(
                    "{}: expected {}; it prints otherwise",
                    turn.describe(),
                    shortfall.unwrap_or_default()
                )
            });
        };
        let is_whole = number + 1 < turns.turns.len() || game.sequel.is_some();
        let has_cards =
            turn.before.hand(turn.mover).map_or(!turns.is_watched, |hand| !hand.is_empty());
        if has_cards && (is_whole || turn.mover == Seat::FIRST) {
            record(Item::Table, Moment::Any, table(turn, followed, turns.is_watched));
            record(Item::Prompts, Moment::Any, prompt(turn, followed));
        }
        if let Some(outcome) = &followed.outcome {
            let is_last = number + 1 == turns.turns.len();
            let is_sound = outcome.breach.is_none() && !followed.is_tainted;
            let shortfall = outcomes(turn, outcome, is_last, is_sound);
            if shortfall.is_none() && !outcome.new_books.is_empty() {
                record(Item::Outcomes, Moment::Book, None);
            }
            record(Item::Outcomes, if outcome.hit { Moment::Hit } else { Moment::Miss }, shortfall);
            if !is_last {
                check_secrecy(turn, outcome, knows_suits && is_sound, place, verdicts);
            }
        }
    }
    if let Some(sequel) = &game.sequel {
        check_the_closing(run, game, turns, judged, sequel, verdicts);
    }
}

/// Where `computer_play` prints the table itself, that comes after the ask.
fn table(turn: &Turn<'_>, followed: &Followed, is_watched: bool) -> Shortfall {
    let first_outcome = turn
        .trail
        .iter()
        .position(|line| matches!(line, Line::Has(..) | Line::HasNo | Line::GoFish(_)));
    let before_the_outcome =
        &turn.trail[..first_outcome.filter(|_| turn.mover == Seat::SECOND).unwrap_or(0)];
    let lines = || turn.lead.iter().chain(before_the_outcome);
    let hands: Vec<Vec<Card>> = lines()
        .filter_map(|line| match line {
            Line::Hand(Seat::FIRST, cards) => Some(cards.iter().map(|(card, _)| *card).collect()),
            _ => None,
        })
        .collect();
    let books = |wanted: Seat| {
        lines().rev().find_map(|line| match line {
            Line::Books(seat, ranks) if *seat == wanted => Some(ranks),
            _ => None,
        })
    };
    let has_all =
        !hands.is_empty() && books(Seat::FIRST).is_some() && books(Seat::SECOND).is_some();
    if !has_all || !is_watched || followed.is_tainted {
        return unless(has_all, "a \"Player 1's Hand -\" line and both \"Book -\" lines first");
    }

    // An empty hand may be refilled after it is shown.
    let held = turn.before.hand(Seat::FIRST)?;
    let is_shown = hands.iter().any(|shown| shown.is_empty() || ranks(shown) == ranks(held));
    // A ten that is printed as 0 cannot be told from an unused place.
    let lists = |seat: Seat| {
        let missing =
            without(&followed.books[seat.index()], books(seat).map_or(&[], |ranks| ranks));
        missing.iter().all(|&rank| rank == Rank::TEN)
    };
    unless(is_shown, "the hand's line to show the hand").or(unless(
        lists(Seat::FIRST) && lists(Seat::SECOND),
        "each \"Book -\" line to list that player's books",
    ))
}

fn prompt(turn: &Turn<'_>, followed: &Followed) -> Shortfall {
    let is_its_prompt = |line: &Line| matches!(line, Line::Prompt(seat, _) if *seat == turn.mover);
    if turn.mover == Seat::FIRST {
        return unless(turn.lead.iter().any(is_its_prompt), "\"Player 1's turn, enter a Rank:\"");
    }
    let is_known = turn.rank.is_some() && !followed.is_tainted;
    let mut told = turn.trail.iter().chain(turn.lead.last()).filter(|line| is_its_prompt(line));
    let is_right = told.any(|line| !is_known || *line == Line::Prompt(Seat::SECOND, turn.rank));
    unless(is_right, "\"Player 2's turn, enter a Rank:\" and its rank")
}

/// The cards that are named are held to the truth only where the turn `is_sound`.
fn outcomes(turn: &Turn<'_>, outcome: &Outcome, is_last: bool, is_sound: bool) -> Shortfall {
    let says = |wanted: &dyn Fn(&Line) -> bool| turn.trail.iter().any(wanted);
    let asked = other(turn.mover);
    let told = if outcome.hit {
        let names_them = |line: &Line| match (line, &outcome.given) {
            (Line::Has(holder, cards), Some(given)) if is_sound => {
                *holder == asked && ranks(cards) == ranks(given)
            }
            (Line::Has(holder, _), _) => *holder == asked,
            _ => false,
        };
        let given = outcome.given.as_deref().map_or("the cards".to_owned(), names);
        unless(says(&names_them), &format!("\"{asked} has\" with {given}"))
    } else {
        let draws = says(&|line| matches!(line, Line::GoFish(_))) || !outcome.draws || is_last;
        let drawn =
            outcome.drawn.filter(|_| turn.mover == Seat::FIRST && is_sound && !outcome.ran_out());
        let is_shown =
            drawn.is_none_or(|card| turn.shown_draw().map(Card::rank) == Some(card.rank()));
        unless(
            says(&|line| *line == Line::HasNo) && draws,
            &format!("\"{asked} has no\" and \"Go Fish, {} draws\"", turn.mover),
        )
        .or(unless(
            is_shown,
            &format!(
                "\"Player 1 draws {}\"",
                drawn.map(|card| card.to_string()).unwrap_or_default()
            ),
        ))
    };
    let books = says(&|line| matches!(line, Line::Booked(seat, _) if *seat == turn.mover));
    let goes_on = says(&|line| matches!(line, Line::AnotherTurn | Line::NextTurn));
    told.or(unless(
        books || outcome.new_books.is_empty() || !is_sound,
        &format!("a \"{} books\" line", turn.mover),
    ))
    .or(unless(
        goes_on || is_last || outcome.ran_out(),
        "\"gets another turn\" or the next player's turn",
    ))
}

/// The cards of the rank that was asked for are no secret.
fn check_secrecy(
    turn: &Turn<'_>,
    outcome: &Outcome,
    knows_cards: bool,
    place: Place<'_>,
    verdicts: &mut Verdicts,
) {
    let is_secret =
        |card: &Card| Some(card.rank()) != turn.rank && !outcome.new_books.contains(&card.rank());
    let hidden = turn.after.hand(Seat::SECOND).filter(|_| knows_cards).unwrap_or_default();
    let named = line::cards_named(turn.trail_text).filter(|card| hidden.contains(card));
    let drawn = turn.shown_draw().filter(|_| turn.mover == Seat::SECOND && !outcome.hit);
    let listed = turn.trail.iter().flat_map(|line| match line {
        Line::Hand(Seat::SECOND, cards) => cards.iter().map(|(card, _)| *card).collect(),
        _ => Vec::new(),
    });
    if let Some(card) = drawn.into_iter().chain(named).chain(listed).find(is_secret) {
        verdicts.fail(Item::Secrecy, place, || {
            format!(
                "{}: expected the computer's cards to stay hidden; the card {card} is shown",
                turn.describe()
            )
        });
    } else if turn.mover == Seat::SECOND && outcome.draws {
        verdicts.show(Item::Secrecy, Moment::Any);
        let hides = turn.trail.contains(&Line::GoFish(None))
            && turn.trail_text.to_lowercase().contains("draws a");
        let lucky = outcome.drawn.filter(|_| outcome.drew_the_rank && knows_cards);
        if let Some(card) = lucky
            .filter(|&card| hides && !line::cards_named(turn.trail_text).any(|own| own == card))
        {
            verdicts.warn(Item::Secrecy, place, || {
                format!(
                    "{}: expected it to show {card}, which it drew and asked for; it does not",
                    turn.describe()
                )
            });
        }
    }
}

fn check_the_closing(
    run: &Run,
    game: &Game,
    turns: &Turns<'_>,
    judged: &Judged,
    sequel: &Sequel,
    verdicts: &mut Verdicts,
) {
    let lines = turns.turns.last().map_or(&[][..], |last| &last.trail);
    let score = lines
        .iter()
        .rev()
        .find_map(|line| if let Line::Wins(Some(_), score) = *line { score } else { None });
    let [first, second] = judged.score;
    // A game that an empty hand or deck ends early has no ending in the sample.
    if first.max(second) < 7 && score.is_none() && turns.is_watched {
        return;
    }
    let is_known = !judged.is_tainted && first.max(second) == 7;
    let is_right = score
        .is_some_and(|score| !is_known || score == (first, second) || score == (second, first));
    let asks = lines.contains(&Line::PlayAgain) || matches!(sequel, Sequel::NoQuestion(_));
    let shortfall = unless(is_right, "the winner and the score, as in \"Player 1 Wins! 7-6\"")
        .or(unless(asks, "\"Do you want to play again [Y/N]:\""));
    verdicts.expect(
        Item::Closing,
        Moment::Any,
        shortfall.is_none(),
        Place { run, end: game.text.end },
        || {
            format!(
                "at the end of a game: expected {}; it prints otherwise",
                shortfall.unwrap_or_default()
            )
        },
    );
}
