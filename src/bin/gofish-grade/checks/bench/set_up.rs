//! Bringing a new process to where a case starts: a full deck, and two players with nothing.

use std::collections::{HashMap, VecDeque};

use gofish::{Card, CardSet, Rank, Seat};

use super::{Bench, COMPUTER, Input, Plan, USER, names};
use crate::{
    adapter::{Function, Role, Shape, Value},
    checks::{
        check::{Step, expect},
        way::{DeckStart, Fill, PlayerStart},
    },
    probe::{Call, Event, Owner, Probe, Trouble},
};

/// What is typed at a `main` that asks something before it deals.
const OPENING_ANSWERS: [&str; 3] = ["Y", "1", ""];

impl<'a> Bench<'a> {
    pub fn new(plan: Plan<'a>, probe: Probe<'a>) -> Bench<'a> {
        Bench {
            plan,
            probe,
            seats: [0; 2],
            own_deck: None,
            exemplars: HashMap::new(),
            blank_books: Vec::new(),
            full_top: None,
            guess_cell: None,
            typing: VecDeque::new(),
            tests: 0,
            flaws: Vec::new(),
            leak: None,
        }
    }

    /// The deck is left just before its shuffle if `shuffle` is under test.
    pub fn set_up(&mut self) -> Step {
        let way = self.plan.way;
        self.probe.track_memory()?;
        self.find_room()?;
        if way.deck == DeckStart::Main || way.players == PlayerStart::Main {
            self.run_main()?;
        }
        self.probe.watch(way.stand_ins.iter().map(|function| function.entry()))?;
        if let DeckStart::Helper(entry) = way.deck {
            self.call_entry(entry, &Input::of(USER))?;
        }
        if self.plan.function == Function::Shuffle {
            return Ok(());
        }
        match way.deck {
            DeckStart::Shuffle | DeckStart::Helper(_) => {
                drop(self.call(Function::Shuffle, &Input::of(USER))?)
            }
            DeckStart::Stacked(top) => self.stack_the_deck(top)?,
            DeckStart::Main | DeckStart::None => {}
        }
        if way.deck != DeckStart::None {
            self.note_the_deck()?;
        }
        if self.plan.adapter.layouts.player.is_some() {
            self.empty_the_players()?;
        }
        Ok(())
    }

    /// The globals where there are any, since functions may use them by name.
    fn find_room(&mut self) -> Step {
        let adapter = self.plan.adapter;
        if let Some(player) = &adapter.layouts.player {
            let signature = adapter.signature(self.plan.function);
            let needs_an_array =
                signature.is_some_and(|own| own.has(|role| *role == Role::Players));
            let size = player.size as u64;
            let globals = player.global_seats(&self.probe);
            self.seats = match globals
                .filter(|[user, computer]| !needs_an_array || user + size == *computer)
            {
                Some(seats) => seats,
                None => {
                    let first = self.probe.allocate(2 * player.size, Owner::Grader)?;
                    [first, first + size]
                }
            };
        }
        if let Some(deck) = adapter.layouts.deck.as_ref().filter(|deck| !deck.has_global()) {
            self.own_deck = Some(self.probe.allocate(deck.size, Owner::Grader)?);
        }
        Ok(())
    }

    /// Lets `main` run until it shuffles, for a check of `shuffle`, or else until it deals to the
    /// second player. Neither deal takes place.
    fn run_main(&mut self) -> Step {
        let adapter = self.plan.adapter;
        let goal = if self.plan.function == Function::Shuffle {
            Function::Shuffle
        } else {
            Function::Deal
        };
        let signature =
            adapter.signature(goal).ok_or(Trouble::Wrong("main cannot be followed".to_owned()))?;
        self.probe.watch([Function::Shuffle.entry(), goal.entry()])?;
        self.probe.resume()?;
        let (mut players, mut answers) = (Vec::new(), OPENING_ANSWERS.into_iter());
        loop {
            match self.probe.next_event(self.plan.patience)? {
                Event::Entered(call) if call.entry != goal.entry() => {
                    self.follow_the_deck(Function::Shuffle, &call)?;
                    self.probe.resume()?;
                }
                Event::Entered(call) => {
                    self.follow_the_deck(goal, &call)?;
                    if goal == Function::Shuffle || !signature.takes_a_player() {
                        return Ok(());
                    }
                    players.extend(signature.players_in(&call, self.player_layout()?.size));
                    players.dedup();
                    if let [user, computer, ..] = players[..] {
                        if self.seats != [computer, user] {
                            self.seats = [user, computer];
                        }
                        return Ok(());
                    }
                    self.probe.skip_call(0)?;
                }
                Event::Left(_) => self.probe.resume()?,
                Event::WaitingForInput if answers.len() > 0 => {
                    self.probe.terminal.type_line(answers.next().unwrap_or_default())?;
                }
                Event::Stopped(fault) => return Err(Trouble::Fault(fault)),
                _ => return Err(Trouble::Wrong(format!("main does not call {}", goal.name()))),
            }
        }
    }

    /// Takes the deck to be the one that `main` passes.
    fn follow_the_deck(&mut self, function: Function, call: &Call) -> Step {
        if let Some(signature) = self.plan.adapter.signature(function)
            && self.plan.way.deck == DeckStart::Main
        {
            self.own_deck = self.deck_layout()?.passed_in(signature, call).or(self.own_deck);
        }
        Ok(())
    }

    fn stack_the_deck(&mut self, top: i64) -> Step {
        let (layout, deck) = (self.deck_layout()?, self.deck());
        layout.pile.clear(&mut self.probe, deck)?;
        for place in 0..Card::COUNT {
            // Each rank in turn, so that no seven in a row hold a book.
            let card = Card::new(
                Rank::all().cycle().nth(place).unwrap_or(Rank::TWO),
                gofish::Suit::ALL[place / Rank::COUNT],
            );
            let bytes = self.card_bytes(card)?;
            match layout.pile.shape {
                Shape::Array(_) if !layout.pile.holds_pointers => {
                    self.probe
                        .memory
                        .write(deck + layout.pile.offset + (place * bytes.len()) as u64, &bytes)?;
                }
                _ => layout.pile.push(&mut self.probe, deck, &bytes, self.plan.spelling)?,
            }
        }
        layout
            .top
            .iter()
            .try_for_each(|field| field.write(&mut self.probe, deck, &Value::Number(top)))
    }

    pub fn note_the_deck(&mut self) -> Step {
        self.full_top = self.top();
        let size = self.card_layout()?.size;
        for address in self.deck_addresses()? {
            if let (Some(card), Some(bytes)) =
                (self.card_at(address), self.probe.memory.bytes(address, size))
            {
                self.exemplars.insert(card, bytes);
            }
        }
        Ok(())
    }

    fn empty_the_players(&mut self) -> Step {
        let layout = self.player_layout()?;
        for seat in [USER, COMPUTER] {
            match self.plan.way.players {
                PlayerStart::Zeroed | PlayerStart::Main => {}
                PlayerStart::Helper(entry) => drop(self.call_entry(entry, &Input::of(seat))?),
                PlayerStart::Dealt => drop(self.call(Function::Deal, &Input::of(seat))?),
            }
        }
        for player in self.seats.into_iter().filter(|_| self.plan.way.players == PlayerStart::Dealt)
        {
            layout.hand.clear(&mut self.probe, player)?;
        }
        self.blank_books = layout.books.values(&self.probe.memory, self.player(USER));
        Ok(())
    }

    pub(super) fn card_bytes(&mut self, card: Card) -> Result<Vec<u8>, Trouble> {
        match self.exemplars.get(&card) {
            Some(bytes) => Ok(bytes.clone()),
            None => self.card_layout()?.encode(&mut self.probe, card, self.plan.spelling),
        }
    }

    pub(super) fn put_card(&mut self, card: Card) -> Result<u64, Trouble> {
        let bytes = self.card_bytes(card)?;
        let address = self.probe.allocate(bytes.len(), Owner::Grader)?;
        self.probe.memory.write(address, &bytes)?;
        Ok(address)
    }

    pub(super) fn push(&mut self, player: u64, card: Card) -> Step {
        let bytes = self.card_bytes(card)?;
        self.player_layout()?.hand.push(&mut self.probe, player, &bytes, self.plan.spelling)
    }

    /// Gives an empty-handed player these cards, as if they had arrived in this order.
    pub fn give(&mut self, seat: Seat, cards: &[Card]) -> Step {
        let books = self.number_of_books(seat)?;
        let mut in_order = cards.to_vec();
        if self.plan.prepends && self.plan.way.fill == Fill::Directly {
            in_order.reverse();
        }
        for card in in_order {
            match self.plan.way.fill {
                Fill::Directly => self.push(self.player(seat), card)?,
                Fill::ByFunctions => {
                    drop(self.call(Function::AddCard, &Input::of(seat).with_card(card))?)
                }
            }
        }
        let hand = self.hand(seat)?;
        let was_booked = self.number_of_books(seat)? > books && hand.len() + 4 == cards.len();
        let is_whole = hand.len() == cards.len() && cards.iter().all(|card| hand.contains(card));
        expect(is_whole || was_booked, || {
            format!("given {}, the hand holds {}", names(cards), names(&hand))
        })
    }

    /// Gives an empty-handed player the books of the lowest ranks from three up.
    pub fn give_books(&mut self, seat: Seat, count: usize) -> Step {
        let (books, player) = (&self.player_layout()?.books, self.player(seat));
        for (number, rank) in Rank::all().skip(1).take(count).enumerate() {
            let stored = self.plan.spelling.ranks.value(rank.index());
            if self.plan.way.fill == Fill::ByFunctions {
                self.give(seat, &Vec::from_iter(CardSet::FULL.of_rank(rank).iter()))?;
                self.call(
                    Function::CheckAddBook,
                    &Input::of(seat).with_rank(rank, stored.clone()),
                )?;
                continue;
            }
            match books.places.get(number) {
                Some(place) if books.are_flags() => {
                    place.write(&mut self.probe, player, &Value::Number(1))?;
                }
                Some(place) => {
                    let value = self.plan.way.book_notation.write(
                        rank,
                        &place.slot,
                        &self.plan.spelling.ranks,
                    );
                    place.write(&mut self.probe, player, &value[0])?;
                }
                None => {}
            }
            books.count.iter().try_for_each(|field| field.add(&mut self.probe, player, 1))?;
        }
        let made = self.number_of_books(seat)?;
        expect(made == count || !books.exist(), || format!("given {count} books, it has {made}"))
    }
}
