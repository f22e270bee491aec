//! What each ask of a recorded game cost, by playouts from what the asker knew then.

use rand::Rng;

use super::{AskShare, PlayoutError, lanes, playouts::checked, sampled_playouts_by};
use crate::{Ask, Belief, Level, RecordedGame, Rules, Sampler, Seat, seeded_rng};

/// Playouts from each sample.
const GAMES_EACH: u32 = 16;

/// What one ask cost.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AskCost {
    /// The ask's place in the game, from 0.
    pub index: usize,
    /// Who asked.
    pub seat: Seat,
    /// What they asked.
    pub ask: Ask,
    /// What sort of choice that was.
    pub kind: AskKind,
    /// Cards that were left to draw.
    pub pool: usize,
    /// The ask that won most often.
    pub best: Ask,
    /// The share of the wins after `best`, less the share after `ask`. Luck can make it negative.
    pub cost: f64,
}

/// A sort of choice. An ask is of the first kind that fits it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AskKind {
    /// It was sure to hit.
    SureHit,
    /// Another ask was sure to hit.
    PassedUpASureHit,
    /// It could not hit.
    SureMiss,
    /// Nobody knew that the asker held the rank.
    SecretRank,
    /// Everybody knew that the asker held the rank.
    KnownRank,
}

impl AskKind {
    /// Every kind, in order.
    pub const ALL: &[AskKind] = &[
        AskKind::SureHit,
        AskKind::PassedUpASureHit,
        AskKind::SureMiss,
        AskKind::SecretRank,
        AskKind::KnownRank,
    ];

    /// What the asker did, such as "passed up a sure hit".
    pub const fn description(self) -> &'static str {
        match self {
            AskKind::SureHit => "took a sure hit",
            AskKind::PassedUpASureHit => "passed up a sure hit",
            AskKind::SureMiss => "made an ask that could not hit",
            AskKind::SecretRank => "gave away that it holds a rank",
            AskKind::KnownRank => "asked for a rank it was known to hold",
        }
    }

    fn of(before: &RecordedGame, seat: Seat, ask: Ask) -> AskKind {
        let belief = Belief::of(before, seat);
        let chance = |ask: Ask| belief.chance(ask.target, ask.rank);
        if chance(ask) == 1.0 {
            AskKind::SureHit
        } else if before.game().view(seat).legal_asks().any(|other| chance(other) == 1.0) {
            AskKind::PassedUpASureHit
        } else if chance(ask) == 0.0 {
            AskKind::SureMiss
        } else if belief.own_account().shown[ask.rank.index()] == 0 {
            AskKind::SecretRank
        } else {
            AskKind::KnownRank
        }
    }
}

/// A number of playouts for [`ask_costs`] that takes a second or a few for one player's asks.
pub fn usual_playouts(rules: &Rules) -> u32 {
    if lanes::serve(rules) { 8000 } else { 2000 }
}

/// The cost of each ask that a judged seat made. Every seat plays the playouts as `memory`.
///
/// One set of `playouts` finds the best ask, and a second set measures the cost. With one set alone, the luckiest
/// ask would look best, and even a perfect player's costs would add up to a large sum.
///
/// ```
/// use gofish::{Deck, Level, RecordedGame, Rules, Seat, seeded_rng, sim::ask_costs};
///
/// let mut game = RecordedGame::deal(Rules::CLASSIC, Deck::shuffled(&mut seeded_rng(1)))?;
/// game.ask(Level::Random.suggest(&game, 1).expect("the game is young"))?;
/// let [first] = ask_costs(&game, |seat| seat == Seat::FIRST, 1000, 1)?[..] else { panic!() };
/// assert!(first.cost.abs() < 0.1, "a first ask decides little");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If `playouts` is not from 1 to [`MOST_PLAYOUTS`](super::MOST_PLAYOUTS).
pub fn ask_costs(
    record: &RecordedGame,
    is_judged: impl Fn(Seat) -> bool,
    playouts: u32,
    seed: u64,
) -> Result<Vec<AskCost>, PlayoutError> {
    checked(playouts.into())?;
    let (game, mut rng) = (record.game(), seeded_rng(seed));
    let mut replay = RecordedGame::deal(*game.rules(), *game.deck()).expect("it was dealt before");
    let mut costs = Vec::new();
    for &ask in record.asks() {
        // Drawn for every ask, so that a cost does not depend on which other seats are judged.
        let seeds = [rng.next_u64(), rng.next_u64()];
        if let Some(seat) = replay.game().turn().filter(|&seat| is_judged(seat)) {
            costs.push(cost_of(&replay, seat, ask, playouts, seeds)?);
        }
        replay.ask(ask).expect("it was asked before");
    }
    Ok(costs)
}

fn cost_of(
    before: &RecordedGame,
    seat: Seat,
    ask: Ask,
    playouts: u32,
    [finding_seed, measuring_seed]: [u64; 2],
) -> Result<AskCost, PlayoutError> {
    let (sampler, games_each) = (Sampler::of(before, seat), playouts.min(GAMES_EACH));
    let play_out = |seed| {
        sampled_playouts_by(Level::Memory, &sampler, playouts / games_each, games_each, seed)
    };
    let share_of = |shares: &[AskShare], ask| {
        shares.iter().find(|found| found.ask == ask).expect("a legal ask").share
    };
    let shares = play_out(finding_seed)?;
    // In a tie, the ask that was made is the best.
    let mut best = ask;
    for found in &shares {
        if found.share > share_of(&shares, best) {
            best = found.ask;
        }
    }
    let mut cost = 0.0;
    if best != ask {
        let shares = play_out(measuring_seed)?;
        cost = share_of(&shares, best) - share_of(&shares, ask);
    }
    let (index, pool) = (before.asks().len(), before.game().pool().len());
    Ok(AskCost { index, seat, ask, kind: AskKind::of(before, seat, ask), pool, best, cost })
}
