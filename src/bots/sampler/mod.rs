//! Whole games that one seat cannot tell from the real one.
//!
//! Given the asks, a game is its deck. `evidence` turns a seat's events into limits on which card may
//! lie where in the deck, `start` finds one deck within those limits, and `walk` shuffles it within them.
//! `choices` weighs the decks, for samples that follow the belief.

mod choices;
mod evidence;
mod start;
mod walk;

use std::sync::OnceLock;

use choices::Choices;
use evidence::Evidence;
use rand::Rng;
use walk::Walk;

use crate::{Ask, Deck, Event, Game, RecordedGame, Rules, Seat};

/// Draws games that give one seat exactly the events that it has seen.
///
/// It knows those events and nothing else. For [`sample`](Self::sample), every deck that gives them is about as likely
/// as any other. [`sample_by_belief`](Self::sample_by_belief) also weighs the asks that the opponents chose.
///
/// ```
/// use gofish::{Deck, Level, RecordedGame, Rules, Sampler, Seat, seeded_rng};
///
/// let (me, mut rng) = (Seat::FIRST, seeded_rng(1));
/// let mut real = RecordedGame::deal(Rules::CLASSIC, Deck::shuffled(&mut rng))?;
/// for _ in 0..20 {
///     real.ask(Level::Random.suggest(&real, 1).expect("the game is young"))?;
/// }
/// let sample = Sampler::of(&real, me).sample(&mut rng);
/// assert!(sample.events_seen_by(me).eq(real.events_seen_by(me)));
/// assert_ne!(sample.game().pool(), real.game().pool());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sampler {
    rules: Rules,
    seat: Seat,
    asks: Vec<Ask>,
    walk: Walk,
    choices: OnceLock<Choices>,
}

/// The events are not one seat's, from the deal to the start of a turn or the end, of any game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no game under these rules gives that seat those events")]
pub struct ImpossibleEvents;

impl Sampler {
    /// The sampler for `seat` in a game as it stands.
    pub fn of(record: &RecordedGame, seat: Seat) -> Sampler {
        Sampler::unchecked(*record.game().rules(), seat, record.events_seen_by(seat))
            .expect("the real deck is within the limits")
    }

    /// The sampler for a seat whose game is held elsewhere, from all of its events.
    ///
    /// # Errors
    /// If no game gives that seat those events.
    pub fn new(rules: Rules, seat: Seat, events: &[Event]) -> Result<Sampler, ImpossibleEvents> {
        let sampler =
            Sampler::unchecked(rules, seat, events.iter().copied()).ok_or(ImpossibleEvents)?;
        match sampler.record(sampler.walk.first_deck()) {
            Some(record) if record.events_seen_by(seat).eq(events.iter().copied()) => Ok(sampler),
            Some(_) | None => Err(ImpossibleEvents),
        }
    }

    /// A game with its whole history, ready to be played on.
    pub fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> RecordedGame {
        self.record(self.walk.deck(rng)).expect("a deck within the limits allows every ask")
    }

    /// The game that [`sample`](Self::sample) gives, without its history.
    pub fn sample_game<R: Rng + ?Sized>(&self, rng: &mut R) -> Game {
        self.game(self.walk.deck(rng))
    }

    /// As [`sample`](Self::sample), but a deck is likelier the better it explains the opponents' asks, as [`Belief`](crate::Belief)
    /// judges them. So an opponent who takes every sure hit seldom holds a rank that this seat has shown.
    pub fn sample_by_belief<R: Rng + ?Sized>(&self, rng: &mut R) -> RecordedGame {
        self.record(self.deck_by_belief(rng)).expect("a deck within the limits allows every ask")
    }

    /// The game that [`sample_by_belief`](Self::sample_by_belief) gives, without its history.
    pub fn sample_game_by_belief<R: Rng + ?Sized>(&self, rng: &mut R) -> Game {
        self.game(self.deck_by_belief(rng))
    }

    fn deck_by_belief<R: Rng + ?Sized>(&self, rng: &mut R) -> Deck {
        let gather =
            || Choices::gather(self.rules, self.seat, self.some_game().events_seen_by(self.seat));
        self.walk.weighted_deck(self.choices.get_or_init(gather), rng)
    }

    fn game(&self, deck: Deck) -> Game {
        let mut game = Game::deal(self.rules, deck, |_| {}).expect("these rules were played");
        for &ask in &self.asks {
            game.ask(ask, |_| {}).expect("a deck within the limits allows every ask");
        }
        game
    }

    /// Any one of the games that it may draw.
    pub(crate) fn some_game(&self) -> RecordedGame {
        self.record(self.walk.first_deck()).expect("a deck within the limits allows every ask")
    }

    pub(crate) fn seat(&self) -> Seat {
        self.seat
    }

    fn unchecked(rules: Rules, seat: Seat, events: impl Iterator<Item = Event>) -> Option<Sampler> {
        let (evidence, asks) = Evidence::gather(rules, events)?;
        let first = start::find(&evidence)?;
        Some(Sampler {
            rules,
            seat,
            asks,
            walk: Walk::new(&evidence, first),
            choices: OnceLock::new(),
        })
    }

    fn record(&self, deck: Deck) -> Option<RecordedGame> {
        let mut record = RecordedGame::deal(self.rules, deck).ok()?;
        for &ask in &self.asks {
            record.ask(ask).ok()?;
        }
        Some(record)
    }
}
