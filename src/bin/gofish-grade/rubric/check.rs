//! Every check, with its name and its worth. The names are in the JSON, and do not change.

use serde::{Deserialize, Serialize};

use super::{
    Function::{
        AddCard, CheckAddBook, ComputerPlay, Deal, DeckSize, GameOver, NextCard, RemoveCard, Reset,
        Search, Shuffle, Transfer, UserPlay,
    },
    Part,
    Topic::{self, Function, Game, Make},
};

macro_rules! checks {
    ($($check:ident: $topic:expr, $name:literal, $worth:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Check {
            $($check),*
        }

        const TABLE: &[(Check, Topic, &str, u32)] = &[$((Check::$check, $topic, $name, $worth)),*];
    };
}

checks! {
    Builds: Make, "make", 20;

    WholeGames: Game("whole games"), "whole_games", 9;
    MovingCards: Game("rules for moving cards"), "moving_cards", 2;
    Books: Game("rules for books"), "books", 2;
    TurnOrder: Game("rules for whose turn it is"), "turn_order", 2;
    Ending: Game("rules for the end"), "ending", 2;
    WrongRank: Game("a rank that is not held"), "wrong_rank", 3;
    Replay: Game("the replay"), "replay", 3;
    OpeningText: Game("format of the opening"), "opening_text", 1;
    TableText: Game("format of the hand and books"), "table_text", 1;
    PromptText: Game("format of the prompts"), "prompt_text", 1;
    OutcomeText: Game("format of each outcome"), "outcome_text", 1;
    HiddenCards: Game("hiding the computer's cards"), "hidden_cards", 1;
    ErrorText: Game("format of the error"), "error_text", 1;
    EndingText: Game("format of the ending"), "ending_text", 1;

    AddToAHand: Function(AddCard), "to_a_hand", 2;
    AddToAnEmptyHand: Function(AddCard), "to_an_empty_hand", 2;
    AddNull: Function(AddCard), "null", 0;
    RemoveAnyPlace: Function(RemoveCard), "any_place", 2;
    RemoveEqualCopy: Function(RemoveCard), "equal_copy", 1;
    RemoveRightSuit: Function(RemoveCard), "right_suit", 1;
    RemoveAbsent: Function(RemoveCard), "absent_card", 1;
    BookIsLaid: Function(CheckAddBook), "lays_a_book", 2;
    BookInAnyHand: Function(CheckAddBook), "any_hand", 1;
    BookOfEveryRank: Function(CheckAddBook), "every_rank", 1;
    BookAfterOthers: Function(CheckAddBook), "after_other_books", 1;
    NoBook: Function(CheckAddBook), "no_book", 1;
    SearchOneCard: Function(Search), "one_card", 1;
    SearchManyCards: Function(Search), "many_cards", 1;
    SearchEmptyHand: Function(Search), "empty_hand", 1;
    TransferOneCard: Function(Transfer), "one_card", 1;
    TransferAnyPlace: Function(Transfer), "any_place", 1;
    TransferSeveral: Function(Transfer), "several_cards", 2;
    TransferTenAndAce: Function(Transfer), "ten_and_ace", 1;
    TransferNothing: Function(Transfer), "no_card", 1;
    OverAtSeven: Function(GameOver), "seven_books", 1;
    NotOverBefore: Function(GameOver), "fewer_books", 1;
    ResetHand: Function(Reset), "empties_the_hand", 1;
    ResetBooks: Function(Reset), "clears_the_books", 1;
    ResetFrees: Function(Reset), "frees_memory", 1;
    ComputerHeldRank: Function(ComputerPlay), "held_rank", 1;
    ComputerSmallHands: Function(ComputerPlay), "small_hands", 1;
    ComputerAtRandom: Function(ComputerPlay), "at_random", 1;
    ComputerEmptyHand: Function(ComputerPlay), "empty_hand", 0;
    UserHeldRank: Function(UserPlay), "held_rank", 1;
    UserWrongRank: Function(UserPlay), "wrong_rank", 1;
    UserTen: Function(UserPlay), "ten", 1;
    UserEndOfInput: Function(UserPlay), "end_of_input", 0;

    ShuffleWholeDeck: Function(Shuffle), "whole_deck", 3;
    ShuffleNewOrder: Function(Shuffle), "new_order", 1;
    ShuffleEveryPlace: Function(Shuffle), "every_place", 1;
    ShuffleRefills: Function(Shuffle), "refills", 1;
    DealFromTheDeck: Function(Deal), "from_the_deck", 1;
    DealSeven: Function(Deal), "seven_cards", 1;
    DealUsesItsCards: Function(Deal), "uses_its_cards", 2;
    DealShortDeck: Function(Deal), "short_deck", 0;
    NextNewCards: Function(NextCard), "new_cards", 2;
    NextWholeDeck: Function(NextCard), "whole_deck", 1;
    NextEmptyDeck: Function(NextCard), "empty_deck", 0;
    SizeOfAFullDeck: Function(DeckSize), "full_deck", 1;
    SizeAfterDraws: Function(DeckSize), "after_draws", 1;
}

impl Check {
    /// In the order of the parts.
    pub fn all() -> impl Iterator<Item = Check> {
        TABLE.iter().map(|&(check, ..)| check)
    }

    pub fn topic(self) -> Topic {
        TABLE[self as usize].1
    }

    pub fn part(self) -> Part {
        self.topic().part()
    }

    /// As in `gameplay.replay` or `shuffle.whole_deck`.
    pub fn name(self) -> String {
        let group = match self.topic() {
            Function(function) => function.name(),
            topic => topic.part().name(),
        };
        format!("{group}.{}", TABLE[self as usize].2)
    }

    /// Unless the course gives it another.
    pub fn worth(self) -> u32 {
        TABLE[self as usize].3
    }

    /// The assignment does not ask for it, and a careful solution does it.
    pub fn is_optional(self) -> bool {
        use Check::{AddNull, ComputerEmptyHand, DealShortDeck, NextEmptyDeck, UserEndOfInput};
        matches!(self, AddNull | ComputerEmptyHand | UserEndOfInput | DealShortDeck | NextEmptyDeck)
    }

    /// The check that is a part of this one, so that failing it fails both.
    pub fn depends_on(self) -> Option<Check> {
        match self {
            Check::ShuffleEveryPlace => Some(Check::ShuffleNewOrder),
            Check::NextWholeDeck => Some(Check::NextNewCards),
            Check::SizeAfterDraws => Some(Check::SizeOfAFullDeck),
            _ => None,
        }
    }

    /// A function that does nothing passes it too, so it depends on passing another of its checks.
    pub fn needs_no_work(self) -> bool {
        use Check::{NoBook, NotOverBefore, RemoveAbsent, SearchEmptyHand, TransferNothing};
        matches!(self, RemoveAbsent | NoBook | SearchEmptyHand | TransferNothing | NotOverBefore)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_checks_add_up_to_the_assignments_parts_and_each_has_its_own_name() {
        let worth = |part: Part| part.checks().map(Check::worth).sum::<u32>();
        assert_eq!(Part::ALL.map(worth), [20, 30, 35, 15]);
        assert_eq!(BTreeSet::from_iter(Check::all().map(Check::name)).len(), TABLE.len());
    }
}
