//! Rules as numbered fields: the form that saved games, the C API and menus share.

use super::{BookSize, EmptyHand, Ending, PassTo, Rules};

macro_rules! rules {
    ($($(#[$values:meta])* $rule:ident: $name:literal,)*) => {
        /// One field of [`Rules`], read and written as a small number.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        pub enum Rule {
            $($(#[$values])* $rule,)*
        }

        impl Rule {
            /// Every rule. A rule's place here is its number in C, so new ones go last.
            pub const ALL: &[Rule] = &[$(Rule::$rule),*];

            /// Its name in the arena's protocol and in Python, such as `hand_size`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Rule::$rule => $name,)*
                }
            }
        }
    };
}

rules! {
    /// 2 to 6.
    Players: "players",
    /// 1 to 26.
    HandSize: "hand_size",
    /// 4 or 2.
    BookSize: "book_size",
    /// 0 or 1.
    AgainAfterHit: "again_after_hit",
    /// 0 or 1.
    AgainAfterLuckyDraw: "again_after_lucky_draw",
    /// 0 or 1.
    AgainAfterBook: "again_after_book",
    /// 0 for the left, 1 for the player who was asked.
    PassTo: "pass_to",
    /// 0 draws one, 1 ends the game.
    EmptyHand: "empty_hand",
    /// 0 for an uncatchable leader, 1 for all books, 2 for an empty pool.
    Ending: "ending",
}

impl Rule {
    /// The rule that has this [`name`](Self::name).
    pub fn named(name: &str) -> Option<Rule> {
        Rule::ALL.iter().copied().find(|rule| rule.name() == name)
    }
}

impl Rules {
    /// Rules from a number for each of [`Rule::ALL`], or `None` if one is not among its choices. Rules
    /// past the end of the numbers are classic, so a list that an earlier release stored keeps its meaning.
    pub fn from_numbers(numbers: &[u8]) -> Option<Rules> {
        let mut choices = Rule::ALL.iter().zip(numbers);
        choices.try_fold(Rules::CLASSIC, |rules, (&rule, &value)| rules.with(rule, value))
    }

    /// The number for each of [`Rule::ALL`].
    pub fn numbers(&self) -> Vec<u8> {
        Rule::ALL.iter().map(|&rule| self.get(rule)).collect()
    }

    /// The number that stands for this rule's choice.
    pub const fn get(&self, rule: Rule) -> u8 {
        // Every field is named, so that a new one does not compile without a `Rule`.
        let Rules {
            players,
            hand_size,
            book,
            again_after_hit,
            again_after_lucky_draw,
            again_after_book,
            pass_to,
            empty_hand,
            ending,
        } = *self;
        match rule {
            Rule::Players => players,
            Rule::HandSize => hand_size,
            Rule::BookSize => book.cards() as u8,
            Rule::AgainAfterHit => again_after_hit as u8,
            Rule::AgainAfterLuckyDraw => again_after_lucky_draw as u8,
            Rule::AgainAfterBook => again_after_book as u8,
            Rule::PassTo => pass_to as u8,
            Rule::EmptyHand => empty_hand as u8,
            Rule::Ending => ending as u8,
        }
    }

    /// These rules with one changed, or `None` if `value` is not among its choices.
    /// Whether the choices work together is for [`Rules::check`] to say.
    #[must_use]
    pub const fn with(mut self, rule: Rule, value: u8) -> Option<Rules> {
        match (rule, value) {
            (Rule::Players, 2..=6) => self.players = value,
            (Rule::HandSize, 1..=26) => self.hand_size = value,
            (Rule::BookSize, 4) => self.book = BookSize::Four,
            (Rule::BookSize, 2) => self.book = BookSize::Pair,
            (Rule::AgainAfterHit, 0 | 1) => self.again_after_hit = value == 1,
            (Rule::AgainAfterLuckyDraw, 0 | 1) => self.again_after_lucky_draw = value == 1,
            (Rule::AgainAfterBook, 0 | 1) => self.again_after_book = value == 1,
            (Rule::PassTo, 0) => self.pass_to = PassTo::Left,
            (Rule::PassTo, 1) => self.pass_to = PassTo::Asked,
            (Rule::EmptyHand, 0) => self.empty_hand = EmptyHand::DrawsOne,
            (Rule::EmptyHand, 1) => self.empty_hand = EmptyHand::EndsGame,
            (Rule::Ending, 0) => self.ending = Ending::LeaderUncatchable,
            (Rule::Ending, 1) => self.ending = Ending::AllBooks,
            (Rule::Ending, 2) => self.ending = Ending::PoolEmpty,
            _ => return None,
        }
        Some(self)
    }
}
