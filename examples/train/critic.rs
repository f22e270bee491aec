//! The critic's inputs. It sees every hand, so it can judge an ask with little noise; it is thrown
//! away after training.

use gofish::{
    BookSize, Ending, Game, Rank, Seat,
    expert::{Ledger, features::bucket, network::Inputs},
};

/// One rank's cards and how many of them are shown: up to three mine, up to four theirs.
const RANK_STATES: usize = 10 * 15;
const STALENESS: usize = 7;
pub const INPUTS: usize = 2 * RANK_STATES * STALENESS + 53 + 2 * 14 + 6 * 3 + 5 + 4;

fn pair_index(held: usize, shown: usize) -> usize {
    held * (held + 1) / 2 + shown
}

/// `opposition` tells the kinds of opponent apart, from 0 to 2.
pub fn inputs(game: &Game, ledger: &Ledger, me: Seat, opposition: usize) -> Inputs {
    let (view, rules) = (game.view(me), game.rules());
    let mut inputs = Inputs::starting_at(0);
    let size = RANK_STATES * STALENESS;
    for rank in Rank::all().filter(|rank| ledger.booked[rank.index()] < 4) {
        let held = |seat| game.view(seat).hand().of_rank(rank).len();
        let shown = |seat: Seat| usize::from(ledger.accounts[seat.index()].shown[rank.index()]);
        let staleness =
            |seat: Seat| bucket(ledger.accounts[seat.index()].draws_since_void[rank.index()]);
        let theirs =
            pair_index(view.opponents().map(held).sum(), view.opponents().map(shown).sum());
        let state = (pair_index(held(me), shown(me)) * 15 + theirs) * STALENESS;
        inputs.one_hot(state + staleness(me), size);
        inputs.one_hot(state + view.opponents().map(staleness).max().unwrap_or(0), size);
        // The ranks share their weights.
        inputs.rewind(2 * size);
    }
    inputs.value_in(0, 2 * size, 0.0);
    inputs.one_hot(view.pool_size(), 53);
    inputs.one_hot(view.book_count(me), 14);
    inputs.one_hot(view.opponents().map(|seat| view.book_count(seat)).max().unwrap_or(0), 14);
    let players = usize::from(rules.players);
    let until_my_turn = (me.index() + players - game.turn().unwrap_or(me).index()) % players;
    inputs.one_hot(until_my_turn * 3 + opposition, 6 * 3);
    inputs.one_hot(players - 2, 5);
    inputs.value(rules.book == BookSize::Pair);
    inputs.value(rules.ending == Ending::PoolEmpty);
    inputs.value(!rules.again_after_hit);
    inputs.value(!rules.again_after_book);
    debug_assert_eq!(inputs.end(), INPUTS);
    inputs
}
