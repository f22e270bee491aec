//! The critic's inputs. It sees every hand, so it can judge an ask with little noise; it is thrown
//! away after training.

use std::array::from_fn;

use gofish::{
    BookSize, CardSet, Ending, Game, Rank, Seat,
    expert::{Ledger, features::bucket, network::Inputs},
};

/// One rank's cards and how many of them are shown: see [`rank_state`].
const RANK_STATES: usize = 65;
const STALENESS: usize = 7;
/// Whether it is my turn, by the kind of opponent.
const SITUATIONS: usize = 2 * 3;
/// A rank's state counts three times: by each side's staleness, and by the situation.
const RANK_INPUTS: usize = RANK_STATES * (2 * STALENESS + SITUATIONS);
pub const INPUTS: usize = RANK_INPUTS + 53 + 2 * 14 + 6 * 3 + 5 + 4;

/// Each side is how many it holds, and how many of those are shown. I hold up to three, and they up to the
/// rest of four.
fn rank_state((i_hold, i_showed): (usize, u8), (they_hold, they_showed): (usize, u8)) -> usize {
    let their_states = [15, 10, 6, 3][i_hold];
    let first = [0, 15, 35, 53][i_hold] + usize::from(i_showed) * their_states;
    first + they_hold * (they_hold + 1) / 2 + usize::from(they_showed)
}

/// `opposition` tells the kinds of opponent apart, from 0 to 2.
pub fn inputs(game: &Game, ledger: &Ledger, me: Seat, opposition: usize) -> Inputs {
    let (view, rules) = (game.view(me), game.rules());
    let mut inputs = Inputs::starting_at(0);
    let players = usize::from(rules.players);
    let until_my_turn = (me.index() + players - game.turn().unwrap_or(me).index()) % players;
    let situation = 2 * opposition + usize::from(until_my_turn == 0);
    let (hand, mine) = (view.hand(), &ledger.accounts[me.index()]);
    // The opponents as one.
    let (mut their_hand, mut they_showed, mut their_draws) = (CardSet::EMPTY, [0; 16], [0; 16]);
    for seat in view.opponents() {
        let account = &ledger.accounts[seat.index()];
        their_hand |= game.view(seat).hand();
        they_showed = from_fn(|rank| they_showed[rank] + account.shown[rank]);
        their_draws = from_fn(|rank| account.draws_since_void[rank].max(their_draws[rank]));
    }
    for rank in Rank::all() {
        let index = rank.index();
        let state = rank_state(
            (hand.of_rank(rank).len(), mine.shown[index]),
            (their_hand.of_rank(rank).len(), they_showed[index]),
        );
        let in_play = f32::from(ledger.booked[index] < 4);
        for draws in [mine.draws_since_void[index], their_draws[index]] {
            inputs.value_in(state * STALENESS + bucket(draws), RANK_STATES * STALENESS, in_play);
        }
        inputs.value_in(state * SITUATIONS + situation, RANK_STATES * SITUATIONS, in_play);
        // The ranks share their weights.
        inputs.rewind(RANK_INPUTS);
    }
    inputs.value_in(0, RANK_INPUTS, 0.0);
    inputs.one_hot(view.pool_size(), 53);
    inputs.one_hot(view.book_count(me), 14);
    inputs.one_hot(view.opponents().map(|seat| view.book_count(seat)).max().unwrap_or(0), 14);
    inputs.one_hot(until_my_turn * 3 + opposition, 6 * 3);
    inputs.one_hot(players - 2, 5);
    inputs.value(rules.book == BookSize::Pair);
    inputs.value(rules.ending == Ending::PoolEmpty);
    inputs.value(!rules.again_after_hit);
    inputs.value(!rules.again_after_book);
    debug_assert_eq!(inputs.end(), INPUTS);
    inputs
}
