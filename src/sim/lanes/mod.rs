//! The play of `random` and `memory` in vector lanes, sixteen games at once.
//!
//! This is a second copy of the rules, so it is held to the first: for the same seeds it gives exactly the
//! engine's games, and the tests of `series` and `playouts` compare the two on every instruction set.

#[cfg(test)]
pub(super) mod cases;
mod chance;
mod choice;
mod decks;
mod games;
mod hands;

use chance::Dice;
use choice::{AtRandom, ByMemory, Choice};
use decks::{Decks, PackedDecks};
pub(super) use games::Endings;
use games::Games;
use hands::{Hands, word_of};

use crate::{BookSize, Card, Deck, Game, Rank, RankSet, Rules, Seat, simd::*};

pub(super) const LANES: usize = 16;

type Lanes<S> = u32x16<S>;
type Mask<S> = mask32x16<S>;

/// Seeds for the lanes: lane `i` has `first + i * step`.
#[derive(Clone, Copy)]
pub(super) struct Seeds {
    pub(super) first: u64,
    pub(super) step: u64,
}

/// Whether lanes can play by these rules.
pub(super) fn serve(rules: &Rules) -> bool {
    // Every field is named, so that a new rule does not compile until the lanes play it or refuse it.
    let Rules {
        players,
        book,
        hand_size: _,
        again_after_hit: _,
        again_after_lucky_draw: _,
        again_after_book: _,
        pass_to: _,
        empty_hand: _,
        ending: _,
    } = *rules;
    players == 2 && book == BookSize::Four
}

/// Shuffles and deals a deck in each lane, and plays it once for each of `plays`: with player 0 first, and then
/// with player 1 first. `remembers` is by player.
#[inline(always)]
pub(super) fn play_deals<S: Simd>(
    simd: S,
    rules: &Rules,
    remembers: [bool; 2],
    shuffles: Seeds,
    plays: [Seeds; 2],
) -> [Endings; 2] {
    let (mut decks, mut dice) = (Decks::all(&Deck::in_order()), Dice::seeded(simd, shuffles));
    decks.shuffle(simd, 0, &mut dice);
    let decks = PackedDecks::new(simd, &decks);
    let games = Games::deal(simd, rules, &decks);
    let [first, second] = [Dice::seeded(simd, plays[0]), Dice::seeded(simd, plays[1])];
    let mut endings = match remembers {
        [false, false] => {
            [games.play_out(simd, AtRandom, first), games.play_out(simd, AtRandom, second)]
        }
        [one, other] => [
            games.play_out(simd, ByMemory::new(simd, [one, other], [RankSet::EMPTY; 2]), first),
            games.play_out(simd, ByMemory::new(simd, [other, one], [RankSet::EMPTY; 2]), second),
        ],
    };
    for endings in &mut endings {
        endings.doubtful |= dice.doubtful().to_bitmask();
    }
    endings
}

/// Unfinished games, one to a lane, that have the same rules, mover and size of pool.
pub(super) struct Positions {
    rules: Rules,
    mover: Seat,
    drawn: usize,
    decks: Decks,
    /// The mover's and the other player's.
    hands: [[u32; LANES]; 2],
    /// The ranks that each of them has shown, if they play by memory.
    shown: Option<[RankSet; 2]>,
}

impl Positions {
    /// `game` in every lane.
    pub(super) fn all(game: &Game, mover: Seat, shown: Option<[RankSet; 2]>) -> Positions {
        Positions {
            shown,
            rules: *game.rules(),
            mover,
            drawn: Card::COUNT - game.pool().len(),
            decks: Decks::all(game.deck()),
            hands: words_of(game, mover).map(|word| [word; LANES]),
        }
    }

    pub(super) fn set(&mut self, lane: usize, game: &Game) {
        self.decks.set(lane, game.deck());
        [self.hands[0][lane], self.hands[1][lane]] = words_of(game, self.mover);
    }

    /// Shuffles each pool if there are seeds for that. Then, for each of `ranks`, asks for it and plays on.
    #[inline(always)]
    pub(super) fn try_asks<S: Simd>(
        &self,
        simd: S,
        ranks: &[Rank],
        shuffles: Option<Seeds>,
        plays: Seeds,
    ) -> Vec<Endings> {
        let (mut decks, mut doubtful) = (self.decks.clone(), 0);
        if let Some(seeds) = shuffles {
            let mut dice = Dice::seeded(simd, seeds);
            decks.shuffle(simd, self.drawn, &mut dice);
            doubtful = dice.doubtful().to_bitmask();
        }
        let (decks, dice) = (PackedDecks::new(simd, &decks), Dice::seeded(simd, plays));
        let hands = [
            Hands(Lanes::load_array(simd, self.hands[0])),
            Hands(Lanes::load_array(simd, self.hands[1])),
        ];
        let mut all_endings = Vec::with_capacity(ranks.len());
        for rank in ranks {
            let games = Games::resume(&self.rules, &decks, hands, self.drawn);
            let mut endings = match self.shown {
                None => play_after(simd, games, *rank, AtRandom, dice),
                Some(shown) => {
                    play_after(simd, games, *rank, ByMemory::new(simd, [true; 2], shown), dice)
                }
            };
            endings.doubtful |= doubtful;
            all_endings.push(endings);
        }
        all_endings
    }
}

#[inline(always)]
fn play_after<S: Simd>(
    simd: S,
    mut games: Games<'_, S>,
    rank: Rank,
    mut choice: impl Choice<S>,
    dice: Dice<S>,
) -> Endings {
    games.ask(Lanes::splat(simd, rank.index() as u32), &mut choice);
    games.play_out(simd, choice, dice)
}

fn words_of(game: &Game, mover: Seat) -> [u32; 2] {
    [mover, game.rules().left_of(mover)].map(|seat| word_of(game.view(seat)))
}
