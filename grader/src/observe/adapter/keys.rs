//! What a person must type for each rank.

use gofish::Rank;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keys {
    /// As in the sample game.
    Capitals,
    SmallLetters,
    NumbersWithAceAs14,
    NumbersWithAceAs1,
}

impl Keys {
    pub const ALL: [Keys; 4] =
        [Keys::Capitals, Keys::SmallLetters, Keys::NumbersWithAceAs14, Keys::NumbersWithAceAs1];

    pub fn of(self, rank: Rank) -> &'static str {
        self.in_place_of(rank.symbol())
    }

    /// `capital` is a rank's symbol, or a spelling of ten.
    pub fn in_place_of(self, capital: &'static str) -> &'static str {
        let keys = match self {
            Keys::Capitals => return capital,
            Keys::SmallLetters => ["j", "q", "k", "a", "t", "x"],
            Keys::NumbersWithAceAs14 => ["11", "12", "13", "14", "T", "X"],
            Keys::NumbersWithAceAs1 => ["11", "12", "13", "1", "T", "X"],
        };
        let place = ["J", "Q", "K", "A", "T", "X"].iter().position(|&letter| letter == capital);
        place.map_or(capital, |place| keys[place])
    }

    /// Whether the text shows or tells that these are to be typed.
    pub fn are_told_in(self, text: &str) -> bool {
        let keys = [Rank::JACK, Rank::QUEEN, Rank::KING].map(|rank| self.of(rank));
        let is_a_suit = |rest: &str| rest.len() <= 1 && "CDHScdhs".contains(rest);
        let mut words = text.split(|c: char| !c.is_alphanumeric());
        let says_lower_case = text.to_lowercase().contains("lower") && self == Keys::SmallLetters;
        says_lower_case
            || words
                .any(|word| keys.iter().any(|key| word.strip_prefix(key).is_some_and(is_a_suit)))
    }
}
