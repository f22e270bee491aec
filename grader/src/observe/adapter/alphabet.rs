//! Which stored value is which rank or suit, learnt from a shuffled deck.

use std::collections::BTreeSet;

use gofish::{Rank, Suit};

use super::{
    notation::Numbering,
    value::{Slot, Value},
};

/// Each way in which ten is written, the likeliest first.
pub const TENS: [&str; 5] = ["10", "T", "X", "1", "0"];

/// The value of each rank, or of each suit, in the engine's order.
#[derive(Clone, Debug, PartialEq)]
pub struct Alphabet {
    values: Vec<Value>,
    /// The letters of a text that count. After them there may be anything.
    width: usize,
}

/// The rank's number, where one is kept in place of a letter.
fn small_number(value: &Value) -> Option<i64> {
    match value {
        &Value::Number(number) => Some(number),
        Value::Text(text) if text.len() == 2 && text[0] == 0 => None,
        Value::Text(text) => Some(text.first().copied().unwrap_or(0).into()),
    }
    .filter(|number| (0..=14).contains(number))
}

/// What counts of a value.
fn key(value: &Value, width: usize) -> Value {
    if let Some(number) = small_number(value) {
        return Value::Number(number);
    }
    match value {
        Value::Text(text) => {
            let letters = text.iter().take(width).filter(|byte| !b" \0".contains(byte));
            Value::Text(letters.copied().collect())
        }
        Value::Number(_) => value.clone(),
    }
}

/// The name that a value has by itself, as an enumerator, a letter or a text.
fn name(value: &Value, slot: &Slot) -> Option<String> {
    match (value, slot) {
        (Value::Number(number), Slot::Number(integer)) if !integer.enumerators.is_empty() => {
            let (_, name) = integer.enumerators.iter().find(|(own, _)| own == number)?;
            name.rsplit('_').next().map(str::to_owned)
        }
        (&Value::Number(number @ 2..=10), _) => Some(number.to_string()),
        (&Value::Number(letter @ 33..=126), _) => Some(char::from(letter as u8).to_string()),
        (Value::Number(_), _) => None,
        (Value::Text(text), _) => Some(String::from_utf8_lossy(text).into_owned()),
    }
}

fn rank_index(name: &str) -> Option<usize> {
    match name.parse::<usize>() {
        Ok(number @ 2..=14) => Some(number - 2),
        _ => name.trim_start_matches(['0', ' ', '\0']).parse().ok().map(Rank::index),
    }
}

fn suit_index(name: &str) -> Option<usize> {
    let suit = Suit::from_char(name.chars().next()?)?;
    Suit::ALL.iter().position(|&other| other == suit)
}

impl Alphabet {
    fn of(values: impl Iterator<Item = Value>) -> Alphabet {
        Alphabet { values: values.collect(), width: usize::MAX }
    }

    pub fn index_of(&self, value: &Value) -> Option<usize> {
        let wanted = key(value, self.width);
        self.values.iter().position(|own| key(own, self.width) == wanted)
    }

    pub fn value(&self, index: usize) -> &Value {
        &self.values[index]
    }

    fn lettered_ranks(slot: &Slot, ten: &str) -> Alphabet {
        let symbol = |rank: Rank| if rank == Rank::TEN { ten } else { rank.symbol() };
        let values = Rank::all().map(|rank| Value::text(symbol(rank)).converted(slot));
        Alphabet { width: 1, ..Alphabet::of(values) }
    }

    fn numbered_ranks(numbering: Numbering) -> Alphabet {
        Alphabet::of(Rank::all().map(|rank| Value::Number(numbering.number(rank))))
    }

    /// What the ranks may be, where there is no deck to learn from.
    pub fn guess_ranks(slot: &Slot) -> Vec<Alphabet> {
        let mut guesses = Vec::new();
        if let Slot::Number(integer) = slot {
            let values: Vec<Value> =
                integer.enumerators.iter().map(|&(number, _)| Value::Number(number)).collect();
            guesses.extend(Alphabet::learn_ranks(&values, slot));
        }
        let tens = if matches!(slot, Slot::Number(_)) { &TENS[1..] } else { &TENS };
        guesses.extend(tens.iter().map(|ten| Alphabet::lettered_ranks(slot, ten)));
        if matches!(slot, Slot::Number(_)) {
            guesses.extend(Numbering::ALL.map(Alphabet::numbered_ranks));
        }
        guesses
    }

    pub fn guess_suits(slot: &Slot) -> Alphabet {
        let enumerated = match slot {
            Slot::Number(integer) => {
                integer.enumerators.iter().map(|&(n, _)| Value::Number(n)).collect()
            }
            Slot::Letters(_) | Slot::Text => Vec::new(),
        };
        let letters = Suit::ALL.iter().map(|suit| Value::text(&suit.letter().to_string()));
        let letters = Alphabet { width: 1, ..Alphabet::of(letters.map(|v| v.converted(slot))) };
        Alphabet::learn(&enumerated, slot, letters.clone(), suit_index, &[0, 1, 2, 3])
            .unwrap_or(letters)
    }

    /// Nothing if these are not a deck's ranks. Bare numbers can be read in more ways than one.
    pub fn learn_ranks(deck: &[Value], slot: &Slot) -> Vec<Alphabet> {
        let numbers = deck.iter().map(small_number);
        let has_names = matches!(slot, Slot::Number(integer) if !integer.enumerators.is_empty())
            && deck.iter().filter_map(|value| rank_index(&name(value, slot)?)).count()
                > deck.len() / 2;
        match numbers.collect::<Option<BTreeSet<i64>>>() {
            Some(numbers) if !has_names => {
                let fit = |numbering: &Numbering| {
                    Rank::all().filter(|&rank| numbers.contains(&numbering.number(rank))).count()
                };
                let best = Numbering::ALL.iter().map(fit).max().unwrap_or(0).max(Rank::COUNT / 2);
                let fitting = Numbering::ALL.into_iter().filter(|numbering| fit(numbering) == best);
                fitting.map(Alphabet::numbered_ranks).collect()
            }
            _ => {
                let unnamed = [Rank::TEN, Rank::ACE, Rank::JACK, Rank::QUEEN, Rank::KING];
                let usual = Alphabet::lettered_ranks(slot, "T");
                Vec::from_iter(Alphabet::learn(
                    deck,
                    slot,
                    usual,
                    rank_index,
                    &unnamed.map(Rank::index),
                ))
            }
        }
    }

    pub fn learn_suits(deck: &[Value], slot: &Slot) -> Option<Alphabet> {
        Alphabet::learn(deck, slot, Alphabet::guess_suits(slot), suit_index, &[0, 1, 2, 3])
    }

    /// Whether each value says which suit it is, as a bare number does not.
    pub fn names_its_suits(&self, slot: &Slot) -> bool {
        self.values.iter().all(|value| name(value, slot).as_deref().and_then(suit_index).is_some())
    }

    /// Starts from `usual`. A value takes the place that its name gives it; those without a name,
    /// such as an `X` for ten, take the places of `unnamed` that are left, the commonest first.
    fn learn(
        deck: &[Value],
        slot: &Slot,
        mut usual: Alphabet,
        index_of_name: fn(&str) -> Option<usize>,
        unnamed: &[usize],
    ) -> Option<Alphabet> {
        let size = usual.values.len();
        let keys = |width| deck.iter().map(|value| key(value, width)).collect::<BTreeSet<_>>();
        usual.width =
            [1, 2, usize::MAX].into_iter().min_by_key(|&width| keys(width).len().abs_diff(size))?;
        let with_key = |wanted: &Value| {
            let wanted = wanted.clone();
            deck.iter().filter(move |value| key(value, usual.width) == wanted)
        };
        let mut keys = Vec::from_iter(keys(usual.width));
        keys.sort_by_key(|key| std::cmp::Reverse(with_key(key).count()));
        if keys.len() <= size / 2 {
            return None;
        }

        let mut learnt: Vec<Option<&Value>> = vec![None; size];
        let mut nameless = Vec::new();
        for key in &keys {
            // Of the texts that start alike, the shortest is least likely to end in stray letters.
            let value = with_key(key).min()?;
            let telling = if usual.width == 1 { key } else { value };
            match name(telling, slot).as_deref().and_then(index_of_name) {
                Some(index) if learnt[index].is_none() => learnt[index] = Some(value),
                _ if with_key(key).count() > 1 || deck.len() <= size + 1 => nameless.push(value),
                _ => {}
            }
        }
        let free: Vec<usize> =
            unnamed.iter().copied().filter(|&index| learnt[index].is_none()).collect();
        for (index, value) in free.into_iter().zip(nameless) {
            learnt[index] = Some(value);
        }
        let values = learnt.into_iter().zip(&usual.values);
        let values = values.map(|(learnt, usual)| learnt.unwrap_or(usual).clone()).collect();
        Some(Alphabet { values, width: usual.width })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::observe::build::declarations::Type;

    fn four_of_each(values: impl Iterator<Item = Value>) -> Vec<Value> {
        values.flat_map(|value| vec![value; 4]).collect()
    }

    #[test]
    fn ranks_are_learnt_however_they_are_spelt() {
        for ranks in [
            "2 3 4 5 6 7 8 9 10 J Q K A",
            "2 3 4 5 6 7 8 9 01 J Q K A",
            "2 3 4 5 6 7 8 9 X j q k a",
            "2 3 4 5 6 7 8 9 T J Q K 1",
            "2 3 4 5 6 7 8 9 10 11 12 13 1",
            "02 03 04 05 06 07 08 09 10 0J 0Q 0K 0A",
            "Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace",
        ] {
            let values = || ranks.split(' ').map(Value::text);
            let alphabets = Alphabet::learn_ranks(&four_of_each(values()), &Slot::Text);
            let read: Vec<_> = values().filter_map(|value| alphabets[0].index_of(&value)).collect();
            assert_eq!(read, Vec::from_iter(0..13), "{ranks}");
        }
    }

    #[test]
    fn stray_letters_after_a_rank_are_ignored() {
        let deck: Vec<Value> = (0..52u8)
            .map(|card| Value::Text(vec![b"23456789TJQKA"[usize::from(card / 4)], 100 + card]))
            .collect();
        let alphabets = Alphabet::learn_ranks(&deck, &Slot::Letters(2));
        assert_eq!(alphabets[0].index_of(&Value::text("K?")), Some(Rank::KING.index()));
    }

    #[test]
    fn numbers_from_zero_may_start_at_two_or_at_the_ace() {
        let slot = Slot::of(&Type::INT).unwrap();
        let alphabets = Alphabet::learn_ranks(&four_of_each((0..13).map(Value::Number)), &slot);
        let zeros: Vec<_> =
            alphabets.iter().map(|ranks| ranks.index_of(&Value::Number(0))).collect();
        assert_eq!(zeros, [Some(Rank::TWO.index()), Some(Rank::ACE.index())]);
        assert_eq!(Alphabet::learn_ranks(&vec![Value::Number(0); 52], &slot), []);
    }
}
