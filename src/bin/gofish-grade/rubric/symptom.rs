//! What a game depends on: how each faulty function shows in play.

use super::Check;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symptom {
    WrongDeal,
    ComputerAsksForAnyRank,
    WrongHandOver,
    WrongDraw,
    BookNotLaid,
    BookOfFewerThanFour,
    WrongEnd,
    TakesAnyRank,
    NotAfresh,
    /// The game after a Y cannot be dealt or finished.
    NoSecondGame,
    SameDeal,
    /// The game cannot be won, after cards or books went astray in it.
    NoWayToWin,
    /// No rank was refused, so there was no error to read.
    NoRefusal,
    WrongPlayerNamed,
}

impl Symptom {
    /// The checks whose failure would explain it, the likeliest first.
    pub fn causes(self) -> &'static [Check] {
        use Check::*;
        match self {
            Symptom::WrongDeal => {
                &[DealSeven, DealUsesItsCards, DealFromTheDeck, AddToAHand, NextNewCards]
            }
            Symptom::ComputerAsksForAnyRank => &[ComputerHeldRank, ComputerSmallHands],
            Symptom::WrongHandOver => &[
                TransferOneCard,
                TransferAnyPlace,
                TransferSeveral,
                TransferTenAndAce,
                SearchOneCard,
                SearchManyCards,
                RemoveAnyPlace,
                RemoveEqualCopy,
                AddToAHand,
            ],
            Symptom::WrongDraw => &[NextNewCards, NextWholeDeck, AddToAHand],
            Symptom::BookNotLaid => &[BookIsLaid, BookInAnyHand, BookOfEveryRank, BookAfterOthers],
            Symptom::BookOfFewerThanFour => &[NoBook],
            Symptom::WrongEnd => &[OverAtSeven, NotOverBefore],
            Symptom::TakesAnyRank => &[UserWrongRank],
            Symptom::NotAfresh => &[ResetHand, ResetBooks],
            Symptom::NoSecondGame => &[ShuffleRefills],
            Symptom::SameDeal => &[ShuffleNewOrder],
            Symptom::NoWayToWin => &[MovingCards, Books],
            Symptom::WrongPlayerNamed => &[TurnOrder],
            Symptom::NoRefusal => &[WrongRank],
        }
    }
}
