//! Reading the table from the running program's memory.

use gofish::{Card, CardSet, Rank};

use super::record::Table;
use crate::{
    observe::{
        adapter::{Adapter, CardLayout, Gives, Pile, Role, Slot, Value},
        checks::LearntByChecks,
        probe::{Call, Probe, narrow},
    },
    rubric::Function,
};

pub struct Watcher<'a> {
    adapter: &'a Adapter<'a>,
    card: &'a CardLayout,
    learnt: &'a LearntByChecks<'a>,
    /// The players that were dealt to in this game, in order.
    dealt: Vec<u64>,
    /// The player that `user_play` is given.
    user: Option<u64>,
    /// The text has shown that Player 1 is the other one.
    swaps_seats: bool,
    /// How this game's hands are read, once its first table has been seen.
    hand: Option<Pile>,
    /// The last place for a book, which is unused when a game starts.
    blank_book: Option<Option<Value>>,
    /// This game began with the last one's books in their places, which a count or an end mark may have
    /// put out of use.
    has_old_books: bool,
    /// The deck's address, and what its `top_card` held before this game's deal.
    full_deck: Option<(u64, i64)>,
    pub has_a_sound_deck: bool,
}

impl<'a> Watcher<'a> {
    /// `None` if the submission's cards cannot be read.
    pub fn new(learnt: &'a LearntByChecks<'a>, swaps_seats: bool) -> Option<Watcher<'a>> {
        Some(Watcher {
            adapter: &learnt.adapter,
            card: learnt.adapter.layouts.card.as_ref()?,
            learnt,
            dealt: Vec::new(),
            user: None,
            swaps_seats,
            full_deck: None,
            hand: None,
            blank_book: None,
            has_old_books: false,
            has_a_sound_deck: true,
        })
    }

    pub fn swap_the_seats(&mut self) {
        self.swaps_seats = !self.swaps_seats;
    }

    pub fn start_a_game(&mut self) {
        self.dealt.clear();
        self.hand = None;
    }

    pub fn has_seen_a_deal(&self) -> bool {
        !self.dealt.is_empty()
    }

    /// The players that a call is given by pointer.
    pub fn players_in(&self, function: Function, call: &Call) -> Vec<u64> {
        let (Some(signature), Some(player)) =
            (self.adapter.signature(function), &self.adapter.layouts.player)
        else {
            return Vec::new();
        };
        let parameters = &self.adapter.callee(function).routine.parameters;
        let is_copied = parameters.iter().any(|parameter| parameter.kind.is_struct(&player.key));
        if is_copied { Vec::new() } else { signature.players_in(call, player.size) }
    }

    pub fn note_a_deal(&mut self, probe: &Probe, call: &Call) {
        if let (Some(signature), Some(deck)) =
            (self.adapter.signature(Function::Deal), &self.adapter.layouts.deck)
            && let Some(address) = deck.passed_in(signature, call).or(deck.global_address(probe))
            && let Ok(places) = deck.pile.addresses(&probe.memory, address)
            && self.dealt.is_empty()
        {
            self.full_deck = deck
                .top
                .as_ref()
                .and_then(|top| Some((address, top.number(&probe.memory, address)?)));
            self.has_a_sound_deck = self.card.cards_among(&probe.memory, &places) == CardSet::FULL;
        }
        for player in self.players_in(Function::Deal, call) {
            if !self.dealt.contains(&player) {
                self.dealt.push(player);
            }
        }
    }

    pub fn has_an_empty_deck(&self, probe: &Probe) -> bool {
        let drawn = || {
            let (address, full) = self.full_deck?;
            let top = self.adapter.layouts.deck.as_ref()?.top.as_ref()?;
            Some(top.number(&probe.memory, address)?.abs_diff(full))
        };
        // A faulty `next_card` may give up one card early.
        drawn().is_some_and(|drawn| drawn >= Card::COUNT as u64 - 1)
    }

    /// Cards that multiply make each turn slower than the last, and such a game would take minutes.
    pub fn has_an_overfull_hand(&self, probe: &Probe) -> bool {
        let (Some(layout), Some(seats)) = (&self.adapter.layouts.player, self.seats(probe)) else {
            return false;
        };
        seats.into_iter().any(|player| {
            layout.hand.counted(&probe.memory, player) > Some(2 * Card::COUNT as i64)
                && layout.hand.addresses(&probe.memory, player).is_err()
        })
    }

    /// Whether the program itself has shown which player is the person.
    pub fn knows_the_user(&self) -> bool {
        self.user.is_some()
    }

    pub fn note_the_user(&mut self, call: &Call) {
        self.user = self.players_in(Function::UserPlay, call).first().copied().or(self.user);
    }

    /// The two that were dealt to, or else the globals. Whoever `user_play` is given is one of them.
    pub fn seats(&self, probe: &Probe) -> Option<[u64; 2]> {
        let globals = self.adapter.layouts.player.as_ref()?.global_seats(probe);
        let [mut first, second] = self.dealt.first_chunk().copied().or(globals)?;
        if self.dealt.len() < 2 && self.user != Some(second) {
            first = self.user.unwrap_or(first);
        }
        let is_reversed = self.user.or(globals.map(|[user, _]| user)) == Some(second);
        Some(if is_reversed != self.swaps_seats { [second, first] } else { [first, second] })
    }

    pub fn table(&mut self, probe: &Probe) -> Option<Table> {
        let (layout, seats) = (self.adapter.layouts.player.as_ref()?, self.seats(probe)?);
        // Some solutions count their way along a list, and leave old nodes or no NULL at its end.
        let runs_on = |&player: &u64| {
            let cards = layout.hand.cards(&probe.memory, player, self.card);
            layout.hand.counted(&probe.memory, player) == Some(7)
                && cards.map_or(true, |cards| cards.len() > 7)
        };
        let pile = match &self.hand {
            Some(pile) => pile,
            None => &Pile { ends_by_count: seats.iter().any(runs_on), ..layout.hand.clone() },
        };
        let hand = |player| {
            let held = pile.cards(&probe.memory, player, self.card).ok()?;
            let mut hand: Vec<Card> = held.into_iter().map(|(card, _)| card).collect();
            hand.sort();
            Some(hand)
        };
        let hands = [Some(hand(seats[0])?), Some(hand(seats[1])?)];
        let last_place = || layout.books.values(&probe.memory, seats[0]).pop().flatten();
        let blank =
            vec![self.blank_book.get_or_insert_with(last_place).clone(); layout.books.places.len()];
        if self.hand.is_none() {
            let has_several =
                |&player: &u64| layout.books.used(&probe.memory, player, &blank).len() > 1;
            self.has_old_books = seats.iter().any(has_several);
        }
        if hands.iter().flatten().all(|hand| !hand.is_empty()) {
            self.hand = Some(pile.clone());
        }
        let books = |player| {
            if self.has_old_books {
                return layout.books.counted(&probe.memory, player)?.try_into().ok();
            }
            layout.books.exist().then(|| layout.books.number(&probe.memory, player, &blank))
        };
        Some(Table { hands, books: seats.map(books) })
    }

    /// The rank that a call of `computer_play` gave.
    pub fn rank_chosen(&self, probe: &Probe, call: &Call) -> Option<Rank> {
        let signature = self.adapter.signature(Function::ComputerPlay)?;
        let buffer = signature.argument(call, |role| matches!(role, Role::RankOut(_)));
        let (slot, value) = match (buffer, signature.rank_out(), &signature.gives) {
            (Some(buffer), Some(slot), _) => (slot.clone(), slot.read(&probe.memory, buffer)?),
            (_, _, Gives::Number(integer)) => (
                Slot::Number(integer.clone()),
                Value::Number(narrow(call.result.cast_signed(), integer)),
            ),
            (_, _, Gives::Text) => (Slot::Text, Value::Text(probe.memory.text(call.result)?)),
            (_, _, Gives::Card) => {
                return self.card.read(&probe.memory, call.result).map(Card::rank);
            }
            (_, _, Gives::Nothing) => return None,
        };
        self.learnt.computer_notation.read(&value, &slot, &self.card.ranks)
    }

    pub fn is_a_seat(&self, probe: &Probe, player: u64) -> bool {
        self.seats(probe).is_some_and(|seats| seats.contains(&player))
    }
}
