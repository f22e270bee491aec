//! The grader's own versions of the functions that others call. In place of faulty ones, they show
//! whether a caller has a fault of its own.

use gofish::{Card, Rank};

use super::{Bench, COMPUTER, Input, Reply, USER};
use crate::{
    adapter::{Function, Notation, Role, Slot, Value, Who},
    checks::check::Step,
    probe::{Call, Trouble, narrow},
};

impl Bench<'_> {
    pub const REPLACEABLE: [Function; 6] = [
        Function::NextCard,
        Function::DeckSize,
        Function::AddCard,
        Function::RemoveCard,
        Function::CheckAddBook,
        Function::Search,
    ];

    /// For a call that a check makes.
    pub(super) fn stand_in(&mut self, function: Function, input: &Input) -> Result<Reply, Trouble> {
        let result = self.do_the_work(function, self.player(input.subject), input.card, None)?;
        Ok(Reply { number: Some(result.cast_signed()), card: Some(result), ..Reply::default() })
    }

    /// For a call that the submission makes. One that cannot be read runs as it is.
    pub(super) fn answer_for(&mut self, call: &Call) -> Step {
        let function = Function::of_entry(call.entry);
        let signature =
            self.plan.adapter.entries.get(call.entry).and_then(|entry| entry.signature.as_ref());
        let (Some(function), Some(signature)) = (function, signature) else {
            return Ok(self.probe.resume()?);
        };
        let player = signature.argument(call, |role| *role == Role::Player(Who::Subject));
        let card =
            signature.argument(call, |role| *role == Role::Card).and_then(|at| self.card_at(at));
        let rank = signature.rank_in().and_then(|slot| {
            let word = signature.argument(call, |role| matches!(role, Role::Rank(_)))?;
            let value = match slot {
                Slot::Number(integer) => Value::Number(narrow(word.cast_signed(), integer)),
                Slot::Letters(_) | Slot::Text => Value::Text(self.probe.memory.text(word)?),
            };
            Notation::all()
                .find_map(|notation| notation.read(&value, slot, &self.plan.spelling.ranks))
        });
        let result =
            self.do_the_work(function, player.unwrap_or(self.player(COMPUTER)), card, rank)?;
        Ok(self.probe.skip_call(result)?)
    }

    fn do_the_work(
        &mut self,
        function: Function,
        player: u64,
        card: Option<Card>,
        rank: Option<Rank>,
    ) -> Result<u64, Trouble> {
        const FAILURE: u64 = u64::MAX;
        let held = |bench: &Self| {
            bench.player_layout()?.hand.cards(&bench.probe.memory, player, bench.plan.spelling)
        };
        match (function, card) {
            (Function::NextCard, _) => self.draw(),
            (Function::DeckSize, _) => Ok((Card::COUNT as u64).saturating_sub(self.drawn()?)),
            (Function::AddCard, Some(card)) => self.push(player, card).map(|()| 0),
            (Function::RemoveCard, Some(card)) => {
                let Some((_, address)) = held(self)?.into_iter().find(|&(own, _)| own == card)
                else {
                    return Ok(FAILURE);
                };
                self.player_layout()?.hand.remove(&mut self.probe, player, address).map(|()| 0)
            }
            (Function::Search, _) => {
                let rank = rank.or(card.map(Card::rank));
                Ok(held(self)?.iter().any(|(own, _)| Some(own.rank()) == rank).into())
            }
            // No case that takes this stand-in has four of a rank.
            (Function::CheckAddBook, _) => Ok(0),
            _ => Ok(FAILURE),
        }
    }

    fn drawn(&self) -> Result<u64, Trouble> {
        let moved = self.top().zip(self.full_top).map(|(top, full)| top.abs_diff(full));
        moved.ok_or(Trouble::Wrong("the deck has no count of its cards".to_owned()))
    }

    /// Gives the card's address, or NULL.
    fn draw(&mut self) -> Result<u64, Trouble> {
        let (drawn, mut addresses) = (self.drawn()? as usize, self.deck_addresses()?);
        let counts_down = self.full_top > Some(Card::COUNT as i64 / 2);
        if counts_down {
            addresses.reverse();
        }
        let Some(&address) = addresses.get(drawn) else { return Ok(0) };
        let (top, deck) = (&self.deck_layout()?.top, self.deck());
        top.iter()
            .try_for_each(|top| top.add(&mut self.probe, deck, if counts_down { -1 } else { 1 }))?;
        Ok(address)
    }

    /// Draws cards by `next_card`, which may keep counts of its own.
    pub fn take(&mut self, count: usize) -> Step {
        for _ in 0..count {
            self.call(Function::NextCard, &Input::of(USER))?;
        }
        Ok(())
    }
}
