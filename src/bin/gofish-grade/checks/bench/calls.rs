//! Calling one of the submission's functions, whatever its parameters.

use gofish::{Card, Rank, Seat};

use super::{Bench, COMPUTER, USER};
use crate::{
    adapter::{Function, Gives, Role, Signature, Slot, Value, Who, put_text},
    build::declarations::Type,
    checks::{
        check::{Flaw, Step},
        way::Mode,
    },
    probe::{Event, Fault, Owner, Trouble, narrow},
};

/// What uninitialised memory holds in [`Mode::Dirty`]: no card, no small number and no address.
const RUBBISH: u8 = 0xa5;
/// A function may wait this often for Enter, as a pause.
const PAUSE_LIMIT: u32 = 3;
/// A function that calls stand-ins this often is in an endless loop.
const EVENT_LIMIT: u32 = 1000;
/// Leaks are counted around the first calls of a case, which show all that later ones would.
const LEAK_COUNTS: u32 = 3;

/// What a call is about. Each function takes what its parameters ask for.
#[derive(Clone)]
pub struct Input {
    pub subject: Seat,
    pub card: Option<Card>,
    /// Where that card lies, if the function is to get that very one and not a copy.
    pub card_address: Option<u64>,
    pub rank: Option<Value>,
    /// NULL in place of each player.
    pub has_no_player: bool,
}

impl Input {
    pub fn of(subject: Seat) -> Input {
        Input { subject, card: None, card_address: None, rank: None, has_no_player: false }
    }

    pub fn with_card(self, card: Card) -> Input {
        Input { card: Some(card), ..self }
    }

    /// A function that takes a card in place of a rank gets the rank's spade.
    pub fn with_rank(self, rank: Rank, spelling: Value) -> Input {
        Input { rank: Some(spelling), ..self.with_card(Card::new(rank, gofish::Suit::Spades)) }
    }

    fn seat(&self, who: Who) -> Seat {
        match who {
            Who::Subject => self.subject,
            Who::Other if self.subject == USER => COMPUTER,
            Who::Other => USER,
        }
    }
}

#[derive(Debug, Default)]
pub struct Reply {
    /// The result, if it is a number.
    pub number: Option<i64>,
    /// The result or the output parameter, read as a rank.
    pub rank: Option<Value>,
    /// The address of the card that it gave; 0 for NULL.
    pub card: Option<u64>,
    /// The card that it was given, for a check to write over.
    pub given_card: Option<u64>,
    /// It has not returned, and waits for more than was typed.
    pub is_waiting: bool,
}

impl Bench<'_> {
    /// Calls the function under test.
    pub fn test(&mut self, input: &Input) -> Result<Reply, Trouble> {
        let is_dirty = self.plan.mode == Mode::Dirty;
        let counts_leaks = is_dirty && self.tests < LEAK_COUNTS;
        if counts_leaks {
            self.probe.count_leaks(0)?;
        }
        self.tests += 1;
        self.probe.fill_new_memory(if is_dirty { RUBBISH } else { 0 })?;
        let (reply, result) = self.call_entry(self.plan.function.entry(), input)?;
        self.probe.fill_new_memory(0)?;
        if counts_leaks && !reply.is_waiting && self.probe.count_leaks(result)? > 0 {
            self.leak.get_or_insert(self.probe.trace());
        }
        let gives = self.plan.adapter.entry(self.plan.function).routine.result.target();
        if gives.is_some() && self.probe.was_on_the_stack(result) {
            self.flaw(Flaw::Memory, "it returns the address of a local variable".to_owned());
        }
        Ok(reply)
    }

    /// Calls another function, or does its work where the way has a stand-in for it.
    pub fn call(&mut self, function: Function, input: &Input) -> Result<Reply, Trouble> {
        if self.plan.way.stand_ins.contains(&function) {
            self.stand_in(function, input)
        } else if self.plan.adapter.signature(function).is_some() {
            Ok(self.call_entry(function.entry(), input)?.0)
        } else {
            Err(Trouble::Wrong(format!("{} cannot be called", function.name())))
        }
    }

    /// Whether [`Bench::call`] can do this function's work.
    pub fn can_call(&self, function: Function) -> bool {
        self.plan.way.stand_ins.contains(&function)
            || self.plan.adapter.signature(function).is_some()
    }

    /// The template's `int` result is 0 for success. A result of another type is the author's affair.
    pub fn expect_success(&mut self, reply: &Reply) {
        self.expect_result(reply, 0);
    }

    pub fn expect_result(&mut self, reply: &Reply, expected: i64) {
        if let Some(number) =
            reply.number.filter(|&number| self.gives_an_int() && number != expected)
        {
            let happened = match number {
                -1000..=1000 => format!("it returned {number}, not {expected}"),
                _ => format!(
                    "it returned no {expected} but a stray number, as if a `return` were missing"
                ),
            };
            self.flaw(Flaw::Result, format!("that is done, but {happened}"));
        }
    }

    pub fn gives_an_int(&self) -> bool {
        self.plan.adapter.entry(self.plan.function).routine.result == Type::INT
    }

    /// Also gives the result's own word.
    pub(super) fn call_entry(
        &mut self,
        entry: usize,
        input: &Input,
    ) -> Result<(Reply, u64), Trouble> {
        let signature = self.plan.adapter.entries[entry].signature.as_ref();
        let signature = signature.ok_or(Trouble::Wrong("it cannot be called".to_owned()))?;
        let arguments = signature.roles.iter().map(|role| self.argument(role, input));
        let arguments: Vec<u64> = arguments.collect::<Result<_, _>>()?;
        self.probe.order_call(entry, &arguments)?;
        Ok(match self.run_until_it_returns()? {
            Some(result) => (self.read_reply(signature, &arguments, result), result),
            None => (Reply { is_waiting: true, ..Reply::default() }, 0),
        })
    }

    /// `None` if `user_play` waits for more than there is to type.
    fn run_until_it_returns(&mut self) -> Result<Option<u64>, Trouble> {
        let mut pauses = 0;
        for _ in 0..EVENT_LIMIT {
            match self.probe.next_event(self.plan.patience)? {
                Event::Returned(result) => return Ok(Some(result)),
                Event::Entered(call) => self.answer_for(&call)?,
                Event::Left(_) | Event::Exiting => self.probe.resume()?,
                Event::Stopped(fault) => return Err(Trouble::Fault(fault)),
                Event::WaitingForInput => match self.typing.pop_front() {
                    Some(line) => self.type_line(&line)?,
                    None if self.plan.function == Function::UserPlay => return Ok(None),
                    None if pauses < PAUSE_LIMIT => {
                        pauses += 1;
                        self.type_line("")?;
                    }
                    None => return Err(Trouble::Wrong("it waits for input".to_owned())),
                },
            }
        }
        Err(Trouble::Fault(Fault::Hang { inside: None }))
    }

    /// [`END_OF_INPUT`](Bench::END_OF_INPUT) stands for Ctrl-D.
    fn type_line(&mut self, line: &str) -> Step {
        if line == Bench::END_OF_INPUT {
            self.probe.terminal.type_end_of_input()?;
        } else {
            self.probe.terminal.type_line(line)?;
        }
        Ok(())
    }

    pub const END_OF_INPUT: &'static str = "\x04";

    fn argument(&mut self, role: &Role, input: &Input) -> Result<u64, Trouble> {
        let card = input.card.unwrap_or(Card::new(Rank::FIVE, gofish::Suit::Spades));
        Ok(match role {
            Role::Player(_) | Role::Players if input.has_no_player => 0,
            Role::Player(who) => self.player(input.seat(*who)),
            Role::Players => self.player(USER),
            Role::NumberOfPlayers => 2,
            Role::Hand(who) => {
                let player = self.player(input.seat(*who));
                self.player_layout()?.hand.start(&self.probe.memory, player).unwrap_or(0)
            }
            Role::HandLink(who) => {
                self.player(input.seat(*who)) + self.player_layout()?.hand.offset
            }
            Role::Card => match input.card_address {
                Some(address) => address,
                None => self.put_card(card)?,
            },
            Role::CardOut => self.probe.allocate(self.card_layout()?.size, Owner::Grader)?,
            Role::Deck => self.deck(),
            Role::Cards => {
                self.deck_layout()?.pile.start(&self.probe.memory, self.deck()).unwrap_or(0)
            }
            Role::Rank(slot) => {
                let stored = self.plan.spelling.ranks.value(card.rank().index());
                self.put_rank(card, input.rank.as_ref().unwrap_or(stored), slot)?
            }
            Role::Suit(slot) => {
                self.put_value(self.plan.spelling.suits.value(card.suit() as usize), slot)?
            }
            Role::RankOut(_) => put_text(&mut self.probe, b"")?,
            Role::Text => put_text(&mut self.probe, b"Player")?,
            Role::Number => self.plan.way.guess.cast_unsigned(),
            Role::NumberLink => match self.guess_cell {
                Some(cell) => cell,
                None => *self
                    .guess_cell
                    .insert(put_text(&mut self.probe, &self.plan.way.guess.to_le_bytes())?),
            },
        })
    }

    /// Where cards point to their rank, the text is the very one that they point to, since some
    /// solutions compare the pointers.
    fn put_rank(&mut self, card: Card, value: &Value, slot: &Slot) -> Result<u64, Trouble> {
        let field = &self.card_layout()?.rank;
        if field.slot == Slot::Text && *slot == Slot::Text {
            let address = self.put_card(card)?;
            if field.read(&self.probe.memory, address).as_ref() == Some(value) {
                return Ok(self.probe.memory.pointer(address + field.offset).unwrap_or(0));
            }
        }
        self.put_value(value, slot)
    }

    fn put_value(&mut self, value: &Value, slot: &Slot) -> Result<u64, Trouble> {
        match value.converted(slot) {
            Value::Number(number) => Ok(number.cast_unsigned()),
            Value::Text(text) => put_text(&mut self.probe, &text),
        }
    }

    fn read_reply(&self, signature: &Signature, arguments: &[u64], result: u64) -> Reply {
        let memory = &self.probe.memory;
        let mut reply = Reply::default();
        match &signature.gives {
            Gives::Nothing => {}
            Gives::Number(integer) => {
                reply.number = Some(narrow(result.cast_signed(), integer));
                reply.rank = reply.number.map(Value::Number);
            }
            Gives::Text if result == 0 => reply.rank = Some(Value::text("")),
            Gives::Text => {
                let text = memory.text(result).map(Value::Text);
                reply.rank = text.or(Some(Value::Number(result.cast_signed())));
            }
            Gives::Card => {
                reply.card = Some(result);
                reply.rank =
                    self.card_layout().ok().and_then(|card| card.rank.read(memory, result));
            }
        }
        for (role, &argument) in signature.roles.iter().zip(arguments) {
            match role {
                Role::RankOut(slot) => reply.rank = slot.read(memory, argument),
                Role::CardOut if reply.card.is_none() => reply.card = Some(argument),
                Role::Card => reply.given_card = Some(argument),
                _ => {}
            }
        }
        reply
    }
}
