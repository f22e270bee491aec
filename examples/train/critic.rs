//! The critic's inputs. It sees every hand, so it can judge an ask with little noise; it is thrown
//! away after training.

use std::array::from_fn;

use gofish::{
    Belief, BookSize, CardSet, Ending, Game, Ledger, Rank, Seat,
    expert::{features::bucket, network::Inputs},
};

use crate::goal::Opposition;

/// One rank's cards and how many of them are shown: see [`rank_state`].
pub const RANK_STATES: usize = 65;
const STALENESS: usize = 7;
/// Whether it is my turn, by the kind of opponent.
const SITUATIONS: usize = 2 * Opposition::KINDS;
/// A rank's state counts three times: by each side's staleness, and by the situation.
const RANK_INPUTS: usize = RANK_STATES * (2 * STALENESS + SITUATIONS);
pub const INPUTS: usize = RANK_INPUTS + 53 + 2 * 14 + (6 + 1) * Opposition::KINDS + 2 * 6 + 5 + 4;

/// Each side is how many it holds, and how many of those are shown. I hold up to three, and they up to the
/// rest of four.
fn rank_state((i_hold, i_showed): (usize, u8), (they_hold, they_showed): (usize, u8)) -> usize {
    let their_states = [15, 10, 6, 3][i_hold];
    let first = [0, 15, 35, 53][i_hold] + usize::from(i_showed) * their_states;
    first + they_hold * (they_hold + 1) / 2 + usize::from(they_showed)
}

/// A game with every hand on the table.
#[derive(Clone, Copy)]
pub struct OpenGame<'a> {
    pub game: &'a Game,
    pub ledger: &'a Ledger,
    /// The learner's.
    pub belief: &'a Belief,
    pub me: Seat,
    pub opposition: Opposition,
}

impl OpenGame<'_> {
    /// Each rank's state, with the opponents taken as one.
    pub fn rank_states(self) -> [usize; Rank::COUNT] {
        let (view, accounts) = (self.game.view(self.me), &self.ledger.accounts);
        let (mut their_hand, mut they_showed) = (CardSet::EMPTY, [0; 16]);
        for seat in view.opponents() {
            their_hand |= self.game.view(seat).hand();
            they_showed = from_fn(|rank| they_showed[rank] + accounts[seat.index()].shown[rank]);
        }
        let mut states = [0; Rank::COUNT];
        for rank in Rank::all() {
            states[rank.index()] = rank_state(
                (view.hand().of_rank(rank).len(), accounts[self.me.index()].shown[rank.index()]),
                (their_hand.of_rank(rank).len(), they_showed[rank.index()]),
            );
        }
        states
    }

    pub fn inputs(self) -> Inputs {
        let OpenGame { game, ledger, belief, me, opposition } = self;
        let (view, rules, opposition) = (game.view(me), game.rules(), opposition as usize);
        let players = usize::from(rules.players);
        let until_my_turn = (me.index() + players - game.turn().unwrap_or(me).index()) % players;
        let situation = 2 * opposition + usize::from(until_my_turn == 0);
        let my_draws = &ledger.accounts[me.index()].draws_since_void;
        let mut their_draws = [0; 16];
        for seat in view.opponents() {
            let draws = &ledger.accounts[seat.index()].draws_since_void;
            their_draws = from_fn(|rank| draws[rank].max(their_draws[rank]));
        }

        let mut inputs = Inputs::starting_at(0);
        for (rank, state) in self.rank_states().into_iter().enumerate() {
            let in_play = f32::from(ledger.booked[rank] < 4);
            for draws in [my_draws[rank], their_draws[rank]] {
                let choice = state * STALENESS + bucket(draws);
                inputs.value_in(choice, RANK_STATES * STALENESS, in_play);
            }
            inputs.value_in(state * SITUATIONS + situation, RANK_STATES * SITUATIONS, in_play);
            // The ranks share their weights.
            inputs.rewind(RANK_INPUTS);
        }
        inputs.value_in(0, RANK_INPUTS, 0.0);
        inputs.one_hot(view.pool_size(), 53);
        inputs.one_hot(view.book_count(me), 14);
        inputs.one_hot(view.opponents().map(|seat| view.book_count(seat)).max().unwrap_or(0), 14);
        inputs.one_hot(until_my_turn * Opposition::KINDS + opposition, 6 * Opposition::KINDS);
        // What it is worth to have recognised the opponent.
        let suspicion = belief.style(rules.left_of(me)).random;
        inputs.value_in(opposition, Opposition::KINDS, 2.0 * suspicion);
        // Who is to draw the last card.
        inputs.one_hot(2 * until_my_turn + view.pool_size() % 2, 2 * 6);
        inputs.one_hot(players - 2, 5);
        inputs.value(rules.book == BookSize::Pair);
        inputs.value(rules.ending == Ending::PoolEmpty);
        inputs.value(!rules.again_after_hit);
        inputs.value(!rules.again_after_book);
        debug_assert_eq!(inputs.end(), INPUTS);
        inputs
    }
}
