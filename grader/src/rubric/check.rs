//! Every check, a row each. The names are in the JSON, and do not change.

use serde::{Deserialize, Serialize};

use super::{
    Function::*,
    Moment::*,
    MustSee::{self, *},
    Part,
    Symptom::{self, *},
    Topic::{self, Function, Game, Make},
};

struct Row {
    check: Check,
    topic: Topic,
    name: &'static str,
    worth: u32,
    must_see: MustSee,
    depends_on: &'static [Check],
    symptoms: &'static [Symptom],
}

macro_rules! checks {
    ($($check:ident: $topic:expr, $name:literal, $worth:literal, $must_see:expr
        $(, after $earlier:ident)? $(, causes $symptoms:expr)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Check {
            $($check),*
        }

        const TABLE: &[Row] = &[$(Row {
            check: Check::$check,
            topic: $topic,
            name: $name,
            worth: $worth,
            must_see: $must_see,
            depends_on: &[$(Check::$earlier)?],
            symptoms: checks!(@list $($symptoms)?),
        }),*];
    };
    (@list) => { &[] };
    (@list $list:expr) => { &$list };
}

// A row has the check's topic, its name, its worth, and what must be seen for it to pass. `after` names a check
// that it depends on, and `causes` lists how its failure shows in a game.
checks! {
    Builds: Make, "make", 20, ItStart;

    WholeGames: Game("whole games"), "whole_games", 9, GamesFinish;
    MovingCards: Game("rules for moving cards"), "moving_cards", 2, Play(&[Hit, Miss]), causes [NoWayToWin];
    Books: Game("rules for books"), "books", 2, Play(&[Book]), causes [NoWayToWin];
    TurnOrder: Game("rules for whose turn it is"), "turn_order", 2, Play(&[Hit, Miss, Book]), causes [WrongPlayerNamed];
    Ending: Game("rules for the end"), "ending", 2, Play(&[End]);
    WrongRank: Game("a rank that is not held"), "wrong_rank", 3, Play(&[Refusal]), causes [NoRefusal];
    Replay: Game("playing again"), "replay", 3, Text(&[Yes, No]);
    OpeningText: Game("format of the opening"), "opening_text", 1, Text(&[Turn]);
    TableText: Game("format of the hand and books"), "table_text", 1, Text(&[Turn]);
    PromptText: Game("format of the prompts"), "prompt_text", 1, Text(&[Turn]);
    OutcomeText: Game("format of each outcome"), "outcome_text", 1, Text(&[Hit, Miss, Book]);
    HiddenCards: Game("hiding the computer's cards"), "hidden_cards", 1, Play(&[ComputersDraw]);
    ErrorText: Game("format of the error"), "error_text", 1, Text(&[Refusal]);
    EndingText: Game("format of the ending"), "ending_text", 1, Text(&[End]);

    AddToAHand: Function(AddCard), "to_a_hand", 2, Cases, causes [WrongDeal, WrongHandOver, WrongDraw];
    AddToAnEmptyHand: Function(AddCard), "to_an_empty_hand", 2, Cases, causes [WrongDeal, WrongDraw];
    AddNull: Function(AddCard), "null", 0, Cases;
    RemoveAnyPlace: Function(RemoveCard), "any_place", 2, Cases, causes [WrongHandOver, BookNotLaid, NotAfresh];
    RemoveEqualCopy: Function(RemoveCard), "equal_copy", 1, Cases, causes [WrongHandOver, BookNotLaid];
    RemoveRightSuit: Function(RemoveCard), "right_suit", 1, Cases, causes [WrongHandOver];
    RemoveAbsent: Function(RemoveCard), "absent_card", 1, CasesWithNoWork;
    BookIsLaid: Function(CheckAddBook), "lays_a_book", 2, Cases, causes [BookNotLaid, NoWayToWin];
    BookInAnyHand: Function(CheckAddBook), "any_hand", 1, Cases, causes [BookNotLaid, NoWayToWin];
    BookOfEveryRank: Function(CheckAddBook), "every_rank", 1, Cases, causes [BookNotLaid, NoWayToWin];
    BookAfterOthers: Function(CheckAddBook), "after_other_books", 1, Cases, causes [BookNotLaid, NoWayToWin];
    NoBook: Function(CheckAddBook), "no_book", 1, CasesWithNoWork, causes [BookOfFewerThanFour];
    SearchOneCard: Function(Search), "one_card", 1, Cases, causes [WrongHandOver, TakesAnyRank, TakesNoRank];
    SearchManyCards: Function(Search), "many_cards", 1, Cases, causes [WrongHandOver, TakesAnyRank, TakesNoRank];
    SearchEmptyHand: Function(Search), "empty_hand", 1, CasesWithNoWork;
    TransferOneCard: Function(Transfer), "one_card", 1, Cases, causes [WrongHandOver];
    TransferAnyPlace: Function(Transfer), "any_place", 1, Cases, causes [WrongHandOver];
    TransferSeveral: Function(Transfer), "several_cards", 2, Cases, causes [WrongHandOver];
    TransferTenAndAce: Function(Transfer), "ten_and_ace", 1, Cases, causes [WrongHandOver];
    TransferNothing: Function(Transfer), "no_card", 1, CasesWithNoWork;
    OverAtSeven: Function(GameOver), "seven_books", 1, Cases, causes [WrongEnd, NoWayToWin];
    NotOverBefore: Function(GameOver), "fewer_books", 1, CasesWithNoWork, causes [WrongEnd];
    ResetHand: Function(Reset), "empties_the_hand", 1, Cases, causes [NotAfresh];
    ResetBooks: Function(Reset), "clears_the_books", 1, Cases, causes [NotAfresh];
    ResetFrees: Function(Reset), "frees_memory", 1, Cases;
    ComputerHeldRank: Function(ComputerPlay), "held_rank", 1, Cases, causes [ComputerAsksForAnyRank, Quits];
    ComputerSmallHands: Function(ComputerPlay), "small_hands", 1, Cases, causes [ComputerAsksForAnyRank, Quits];
    ComputerAtRandom: Function(ComputerPlay), "at_random", 1, Cases;
    ComputerEmptyHand: Function(ComputerPlay), "empty_hand", 0, Cases;
    UserHeldRank: Function(UserPlay), "held_rank", 1, Cases, causes [TakesNoRank, Quits];
    UserWrongRank: Function(UserPlay), "wrong_rank", 1, Cases, causes [TakesAnyRank, Quits];
    UserTen: Function(UserPlay), "ten", 1, Cases, causes [TakesNoRank];
    UserEndOfInput: Function(UserPlay), "end_of_input", 0, Cases;

    ShuffleWholeDeck: Function(Shuffle), "whole_deck", 3, Cases, causes [DeckRunsOut];
    ShuffleNewOrder: Function(Shuffle), "new_order", 1, Cases, causes [SameDeal];
    ShuffleEveryPlace: Function(Shuffle), "every_place", 1, Cases, after ShuffleNewOrder;
    ShuffleRefills: Function(Shuffle), "refills", 1, Cases, causes [NoSecondGame];
    DealFromTheDeck: Function(Deal), "from_the_deck", 1, Cases, causes [WrongDeal];
    DealSeven: Function(Deal), "seven_cards", 1, Cases, causes [WrongDeal];
    DealUsesItsCards: Function(Deal), "uses_its_cards", 2, Cases, causes [WrongDeal, DeckRunsOut];
    DealShortDeck: Function(Deal), "short_deck", 0, Cases;
    NextNewCards: Function(NextCard), "new_cards", 2, Cases, causes [WrongDeal, WrongDraw, DeckRunsOut];
    NextWholeDeck: Function(NextCard), "whole_deck", 1, Cases, after NextNewCards, causes [WrongDraw, DeckRunsOut];
    NextEmptyDeck: Function(NextCard), "empty_deck", 0, Cases;
    SizeOfAFullDeck: Function(DeckSize), "full_deck", 1, Cases, causes [DeckRunsOut];
    SizeAfterDraws: Function(DeckSize), "after_draws", 1, Cases, after SizeOfAFullDeck, causes [DeckRunsOut];
}

impl Check {
    /// In the order of the parts.
    pub fn all() -> impl DoubleEndedIterator<Item = Check> {
        TABLE.iter().map(|row| row.check)
    }

    fn row(self) -> &'static Row {
        &TABLE[self as usize]
    }

    pub fn topic(self) -> Topic {
        self.row().topic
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
        format!("{group}.{}", self.row().name)
    }

    /// Unless the course gives it another.
    pub fn worth(self) -> u32 {
        self.row().worth
    }

    /// The assignment does not ask for it, and a careful solution does it.
    pub fn is_optional(self) -> bool {
        self.worth() == 0
    }

    pub fn must_see(self) -> MustSee {
        self.row().must_see
    }

    /// The check that is a part of this one, so that failing it fails both.
    pub fn depends_on(self) -> Option<Check> {
        self.row().depends_on.first().copied()
    }

    pub fn causes(self, symptom: Symptom) -> bool {
        self.row().symptoms.contains(&symptom)
    }

    pub fn needs_no_work(self) -> bool {
        self.must_see() == CasesWithNoWork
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
