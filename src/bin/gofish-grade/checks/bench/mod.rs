//! One process of the submission, in which one case is set up and run.

mod calls;
mod set_up;
mod stand_ins;

use std::collections::{HashMap, VecDeque};

pub use calls::{Input, Reply};
use gofish::{Card, Rank, Seat};

use super::{
    check::{Flaw, Step, expect},
    way::{Mode, Way},
};
use crate::{
    adapter::{Adapter, CardLayout, DeckLayout, Function, PlayerLayout, Spelling, Value},
    probe::{Probe, Trouble},
    process::Patience,
};

pub const USER: Seat = Seat::FIRST;
pub const COMPUTER: Seat = Seat::SECOND;

/// What a bench is told of the submission and of the run.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub adapter: &'a Adapter,
    pub spelling: &'a Spelling,
    /// `add_card` puts a card at the front.
    pub prepends: bool,
    /// The function under test.
    pub function: Function,
    pub way: &'a Way,
    pub mode: Mode,
    pub patience: &'a Patience,
}

pub struct Bench<'a> {
    pub plan: Plan<'a>,
    pub probe: Probe<'a>,
    /// The address of each seat's player.
    seats: [u64; 2],
    /// The deck's address, where it is no global.
    own_deck: Option<u64>,
    /// Cards as the submission's own code made them, with any extra fields.
    exemplars: HashMap<Card, Vec<u8>>,
    /// The places for books, while there were none.
    blank_books: Vec<Option<Value>>,
    /// What `top_card` held in the full deck.
    full_top: Option<i64>,
    /// Where a parameter of unknown meaning points.
    guess_cell: Option<u64>,
    /// The lines that are typed when the program waits.
    pub typing: VecDeque<String>,
    /// How often the function under test has been called.
    pub tests: u32,
    pub flaws: Vec<(Flaw, String)>,
    /// Where a block was allocated that the function under test lost.
    pub leak: Option<Vec<u64>>,
}

/// Cards as a check writes them, as in `5C 10D`.
pub fn cards(names: &str) -> Vec<Card> {
    names
        .split_whitespace()
        .map(|name| name.parse().expect("a check names its cards rightly"))
        .collect()
}

pub fn names(cards: &[Card]) -> String {
    match cards {
        [] => "no cards".to_owned(),
        _ => cards.iter().map(Card::to_string).collect::<Vec<_>>().join(" "),
    }
}

fn unknown(what: &str) -> Trouble {
    Trouble::Wrong(format!("its {what} has no shape that the grader knows"))
}

impl<'a> Bench<'a> {
    pub fn card_layout(&self) -> Result<&'a CardLayout, Trouble> {
        self.plan.adapter.layouts.card.as_ref().ok_or_else(|| unknown("card"))
    }

    pub fn player_layout(&self) -> Result<&'a PlayerLayout, Trouble> {
        self.plan.adapter.layouts.player.as_ref().ok_or_else(|| unknown("player"))
    }

    pub fn deck_layout(&self) -> Result<&'a DeckLayout, Trouble> {
        self.plan.adapter.layouts.deck.as_ref().ok_or_else(|| unknown("deck"))
    }

    pub fn player(&self, seat: Seat) -> u64 {
        self.seats[seat.index()]
    }

    /// 0 where the deck is a pointer that has not been set.
    pub fn deck(&self) -> u64 {
        let global = || self.deck_layout().ok()?.global_address(&self.probe);
        self.own_deck.or_else(global).unwrap_or(0)
    }

    pub fn flaw(&mut self, flaw: Flaw, happened: String) {
        self.flaws.push((flaw, happened));
    }

    /// Each card of the hand with its address, in the hand's own order.
    pub fn held(&self, seat: Seat) -> Result<Vec<(Card, u64)>, Trouble> {
        self.player_layout()?.hand.cards(&self.probe.memory, self.player(seat), self.plan.spelling)
    }

    /// Sorted, since solutions order their hands as they like.
    pub fn hand(&self, seat: Seat) -> Result<Vec<Card>, Trouble> {
        let mut hand: Vec<Card> = self.held(seat)?.into_iter().map(|(card, _)| card).collect();
        hand.sort();
        Ok(hand)
    }

    /// `whose` names the hand in a finding. A count that differs is only a flaw.
    pub fn expect_hand(&mut self, seat: Seat, whose: &str, expected: &[Card]) -> Step {
        let (hand, mut expected) = (self.hand(seat)?, expected.to_vec());
        expected.sort();
        expect(hand == expected, || format!("{whose} holds {}", names(&hand)))?;
        let pile = &self.player_layout()?.hand;
        if let (Some(field), Some(count)) =
            (&pile.count, pile.counted(&self.probe.memory, self.player(seat)))
            && count != hand.len() as i64
        {
            let happened = format!("{whose} holds {}, but {} is {count}", names(&hand), field.name);
            self.flaw(Flaw::HandSize, happened);
        }
        Ok(())
    }

    /// What the places for books hold that they did not at first.
    pub fn books(&self, seat: Seat) -> Result<Vec<Value>, Trouble> {
        Ok(self.player_layout()?.books.used(
            &self.probe.memory,
            self.player(seat),
            &self.blank_books,
        ))
    }

    pub fn number_of_books(&self, seat: Seat) -> Result<usize, Trouble> {
        Ok(self.player_layout()?.books.number(
            &self.probe.memory,
            self.player(seat),
            &self.blank_books,
        ))
    }

    /// Where the deck's cards lie, drawn or not.
    pub fn deck_addresses(&self) -> Result<Vec<u64>, Trouble> {
        self.deck_layout()?.pile.addresses(&self.probe.memory, self.deck())
    }

    /// `None` stands for what is no card.
    pub fn deck_cards(&self) -> Result<Vec<Option<Card>>, Trouble> {
        Ok(self.deck_addresses()?.into_iter().map(|address| self.card_at(address)).collect())
    }

    pub fn card_at(&self, address: u64) -> Option<Card> {
        self.card_layout().ok()?.read(&self.probe.memory, address, self.plan.spelling)
    }

    pub fn top(&self) -> Option<i64> {
        self.deck_layout().ok()?.top.as_ref()?.number(&self.probe.memory, self.deck())
    }

    /// The values that may stand for `rank` in an argument of the function under test.
    pub fn spellings(&self, rank: Rank) -> Vec<Value> {
        let signature = self.plan.adapter.signature(self.plan.function);
        match signature.and_then(|signature| signature.rank_in()) {
            Some(slot) => self.plan.way.notation.write(rank, slot, &self.plan.spelling.ranks),
            None => vec![self.plan.spelling.ranks.value(rank.index()).clone()],
        }
    }

    /// The rank that the function under test gave, if it gave one.
    pub fn rank_in(&self, reply: &Reply) -> Option<Rank> {
        let slot = self.plan.adapter.signature(self.plan.function)?.rank_out()?;
        self.plan.way.notation.read(reply.rank.as_ref()?, &slot, &self.plan.spelling.ranks)
    }
}
