//! Whether a game reads like the assignment's sample.

use gofish::Seat;

use super::{
    line::Line,
    turns::Turn,
    verdicts::{Item, Verdicts},
};

pub fn check(lines: &[Line], turns: &[Turn<'_>], finished: bool, verdicts: &mut Verdicts) {
    if !lines.is_empty() {
        verdicts.expect(Item::Opening, lines.contains(&Line::Shuffling), || {
            "at the start of a game: expected \"Shuffling deck...\"; it is missing".to_owned()
        });
    }
    // The last turn of a game that was cut short is not all there.
    for turn in turns[..turns.len().saturating_sub(usize::from(!finished))]
        .iter()
        .filter(|turn| turn.rank.is_some())
    {
        let missing =
            |expected: &str| format!("{}: expected {expected}; it is missing", turn.describe());
        let says = |wanted: fn(&Line) -> bool| turn.lines.iter().any(wanted);
        verdicts.expect(Item::Table, turn.before.is_complete(), || {
            missing("Player 1's Hand and both players' Book lines first")
        });
        verdicts.expect(Item::Prompts, turn.was_prompted, || {
            missing("\"Player 1's turn, enter a Rank:\"")
        });

        let missed =
            says(|line| *line == Line::HasNo) && says(|line| matches!(line, Line::GoFish(_)));
        verdicts.expect(Item::Outcomes, turn.hit() == Some(true) || missed, || {
            missing("\"has\" with the cards, or \"has no\" and \"Go Fish, ... draws\"")
        });
        let booked = !turn.new_books().is_empty();
        verdicts.expect(
            Item::Outcomes,
            !booked || says(|line| matches!(line, Line::Booked(..))),
            || missing("a \"books\" line"),
        );
        let goes_on =
            says(|line| matches!(line, Line::AnotherTurn | Line::NextTurn | Line::Wins(..)));
        let ran_out = turn.after.hand.as_ref().is_some_and(Vec::is_empty);
        verdicts.expect(Item::Outcomes, goes_on || ran_out, || {
            missing("\"gets another turn\" or the next player's turn")
        });

        let leaked = turn.shown_draw().filter(|card| {
            let now_booked = turn.new_books().contains(&card.rank());
            turn.mover == Seat::SECOND && Some(card.rank()) != turn.rank && !now_booked
        });
        verdicts.expect(Item::Secrecy, leaked.is_none(), || {
            format!("{}: expected \"draws a card\"; the card is shown", turn.describe())
        });
        let shows_hand = says(|line| matches!(line, Line::Hand(Seat::SECOND, _)))
            && !says(|line| matches!(line, Line::Wins(..)));
        verdicts.expect(Item::Secrecy, !shows_hand, || {
            "during a game: expected only Player 1's hand; Player 2's is printed".to_owned()
        });
    }
    if finished {
        let computer_asks =
            turns.iter().any(|turn| turn.mover == Seat::SECOND && turn.rank.is_some());
        verdicts.expect(Item::Prompts, computer_asks || turns.len() < 30, || "on the computer's turn: expected \"Player 2's turn, enter a Rank:\" and its rank; it is missing".to_owned());
        let has_score = lines.iter().any(|line| matches!(line, Line::Wins(Some(_), Some(_))));
        verdicts.expect(Item::Closing, has_score && lines.contains(&Line::PlayAgain), || {
            "at the end of a game: expected \"Player 1 Wins! 7-6\" and \"Do you want to play again [Y/N]:\"; one is missing".to_owned()
        });
    }
}
