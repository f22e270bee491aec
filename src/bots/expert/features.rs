//! A position and each possible ask, as the network's inputs. Changing these means training again.

use super::{
    inputs::{Inputs, Sink},
    is_duel,
};
use crate::{
    Account, Ask, Belief, BookSize, Counts, Ending, PassTo, Rank, RankSet, Seat, View,
    bots::belief::{
        odds::{self, ByRank, Odds},
        ranks_from,
    },
    simd::*,
};

/// Inputs that describe the position; an ask's come after them.
const POSITION_INPUTS: usize = 140;
/// The table's inputs and one ask's, together.
pub(super) const BANK: usize = 313;
/// The pool's size at which each later stage of a duel begins. Play turns more and more on who will draw the
/// last card, so each stage has its own bank of inputs. Other games need only the first.
const STAGES: [usize; 5] = [28, 20, 14, 8, 4];
/// All the inputs.
pub const INPUTS: usize = (STAGES.len() + 1) * BANK;

/// Rounds in which the belief's chances settle. More would move only the rare high chances, and slow every move.
const ROUNDS: usize = 2;

/// See [`rank_state`].
const RANK_STATES: usize = 29;
/// The states in which the rank is held. They come last.
const HELD_STATES: usize = 25;

/// Finer for small counts, where one more matters most: 0, 1, 2, 3, 4-5, 6-8, more.
#[inline]
pub fn bucket(count: u8) -> usize {
    [0, 1, 2, 3, 4, 4, 5, 5, 5, 6][usize::from(count.min(9))]
}

/// Numbers what is known of a rank: up to three cards held, how many of those are shown, and up to three
/// of the rest shown by opponents.
#[inline(always)]
fn rank_state(held: u8, i_showed: u8, they_showed: u8) -> usize {
    let held = usize::from(held.min(3));
    let (first, their_counts) = ([0, 4, 12, 21][held], [4, 4, 3, 2][held]);
    first + usize::from(i_showed) * their_counts + usize::from(they_showed.min(3))
}

/// What the mover knows as it chooses.
pub struct Position<'a> {
    view: View<'a>,
    belief: &'a Belief,
    /// By seat.
    odds: [Odds; Seat::MAX],
    /// Cards of each rank that opponents have shown.
    on_offer: Counts,
    /// For each rank, the best chance that an opponent has an unseen card of it.
    best_chances: ByRank,
    /// The best of those among the ranks that are held, and that no opponent has shown.
    best_guess: f32,
    /// Over the ranks that are held in secret, how long they may have been.
    age_of_secrets: f32,
    /// Cards of each rank that are expected in the pool.
    in_pool: ByRank,
}

impl<'a> Position<'a> {
    /// `belief` is that of the view's seat.
    pub fn new(view: View<'a>, belief: &'a Belief) -> Self {
        let mut position = Position::blank(view, belief);
        dispatch!(belief.instructions, simd => position.work_out(simd));
        position
    }

    /// Filled in where it stands, since it is too big to move.
    #[inline(always)]
    pub(super) fn blank(view: View<'a>, belief: &'a Belief) -> Self {
        Position {
            view,
            belief,
            odds: Default::default(),
            on_offer: [0; 16],
            best_chances: [0.0; 16],
            best_guess: 0.0,
            age_of_secrets: 0.0,
            in_pool: [0.0; 16],
        }
    }

    #[inline(always)]
    pub(super) fn work_out<S: Simd>(&mut self, simd: S) {
        odds::work_out(simd, self.belief, ROUNDS, &mut self.odds);
        let zero = f32x16::splat(simd, 0.0);
        let (mut in_pool, mut best_chances) = (self.belief.facts.unplaced(simd), zero);
        let mut on_offer = u8x16::splat(simd, 0);
        for seat in self.view.opponents() {
            let odds = &self.odds[seat.index()];
            in_pool -= f32x16::load_array_ref(simd, &odds.cards);
            best_chances = best_chances.max(f32x16::load_array_ref(simd, &odds.any));
            on_offer =
                on_offer.saturating_add(u8x16::load_array_ref(simd, &self.account(seat).shown));
        }
        (self.in_pool, self.best_chances) = (in_pool.to_array(), best_chances.to_array());
        self.on_offer = on_offer.to_array();

        let mine = self.account(self.view.seat());
        let is_held = ranks_from(simd, &self.belief.facts.held).simd_gt(0.0);
        let is_guess = is_held & ranks_from(simd, &self.on_offer).simd_eq(0.0);
        let is_secret = is_held & ranks_from(simd, &mine.shown).simd_eq(0.0);
        let ages = ranks_from(simd, &mine.draws_since_void).min(4.0);
        self.best_guess = is_guess.select(best_chances, zero).reduce_max();
        self.age_of_secrets = is_secret.select(ages, zero).reduce_sum();
    }

    /// The asks worth scoring. With no card to draw, a certain miss could only stall the game.
    pub fn candidates(&self) -> impl Iterator<Item = Ask> {
        let ranks = self.candidate_ranks();
        let asks_of =
            move |target: Seat| ranks[target.index()].iter().map(move |rank| Ask { target, rank });
        self.view.opponents().flat_map(asks_of)
    }

    /// The [`candidates`](Self::candidates), by target.
    #[inline]
    pub(super) fn candidate_ranks(&self) -> [RankSet; Seat::MAX] {
        let (mut legal, mut hopeful) = ([RankSet::EMPTY; Seat::MAX], [RankSet::EMPTY; Seat::MAX]);
        let held = if self.view.is_my_turn() { self.view.hand().ranks() } else { RankSet::EMPTY };
        for target in self.view.targets() {
            legal[target.index()] = held;
            if self.view.pool_size() == 0 {
                let may_hit =
                    |&rank: &Rank| self.belief.facts.certainty(target, rank) != Some(false);
                hopeful[target.index()] = held.iter().filter(may_hit).collect();
            }
        }
        if hopeful.iter().all(|ranks| ranks.is_empty()) { legal } else { hopeful }
    }

    /// The number of the first input in this position's bank.
    #[inline(always)]
    fn bank(&self) -> usize {
        let stage = STAGES.iter().filter(|&&size| self.view.pool_size() <= size).count();
        if is_duel(self.view.rules()) { stage * BANK } else { 0 }
    }

    /// The inputs that all asks share.
    pub fn inputs(&self) -> Inputs {
        let mut inputs = Inputs::starting_at(0);
        self.describe(&mut inputs);
        inputs
    }

    /// The inputs of one ask.
    pub fn ask_inputs(&self, ask: Ask) -> Inputs {
        let mut inputs = Inputs::starting_at(self.bank() + POSITION_INPUTS);
        self.describe_ask(ask, &mut inputs);
        inputs
    }

    #[inline(always)]
    fn account(&self, seat: Seat) -> &'a Account {
        &self.belief.facts.ledger.accounts[seat.index()]
    }

    #[inline(always)]
    pub(super) fn describe(&self, inputs: &mut impl Sink) {
        let (view, rules) = (self.view, self.view.rules());
        *inputs.next() = self.bank();
        inputs.choice(rules.players - 2, 5);
        inputs.flag(rules.book == BookSize::Pair);
        inputs.flag(!rules.again_after_hit);
        inputs.flag(rules.pass_to == PassTo::Asked);
        inputs.flag(rules.ending == Ending::PoolEmpty);

        // How late it is, and the score.
        let pool = view.pool_size();
        inputs.number(pool as f32 / 20.0);
        inputs.choice(if pool < 8 { pool } else { 6 + pool / 4 }, 16);
        inputs.number((pool % 2) as f32);
        let books = view.book_count(view.seat());
        let rival_books = view.opponents().map(|seat| view.book_count(seat)).max().unwrap_or(0);
        inputs.choice(books, 7);
        inputs.choice(rival_books, 7);
        inputs.number((books as f32 - rival_books as f32) / 3.0);

        // The ranks in each state: how many there are, and how many have unseen cards in other hands.
        let mine = self.account(view.seat());
        let first = *inputs.next();
        for rank in 0..Rank::COUNT {
            let state =
                rank_state(self.belief.facts.held[rank], mine.shown[rank], self.on_offer[rank]);
            // The ranks share their weights.
            *inputs.next() = first;
            inputs.put(state, RANK_STATES, [0.5, 0.0][usize::from(state == 0)]);
            inputs.put(state, RANK_STATES, self.best_chances[rank]);
        }
        inputs.number(self.best_guess);
        inputs.number(self.age_of_secrets / 8.0);
        inputs.choice(mine.secrets(), 9);
        inputs.choice(view.hand().ranks().len() - 1, 8);

        // Whoever moves next.
        let next = rules.left_of(view.seat());
        let theirs = self.account(next);
        inputs.choice(theirs.secrets(), 9);
        inputs.choice(theirs.shown.iter().map(|&count| count.min(1)).sum::<u8>(), 8);
        inputs.number(f32::from(theirs.cards) / 8.0);
        for trust in self.belief.trust(next) {
            inputs.number(2.0 * trust);
        }
        debug_assert_eq!(*inputs.next(), self.bank() + POSITION_INPUTS);
    }

    #[inline(always)]
    pub(super) fn describe_ask(&self, ask: Ask, inputs: &mut impl Sink) {
        let (view, facts, rank) = (self.view, &self.belief.facts, ask.rank.index());
        let (mine, theirs) = (self.account(view.seat()), self.account(ask.target));
        let (held, i_showed, they_showed) =
            (facts.held[rank], mine.shown[rank], theirs.shown[rank]);
        let (is_known, is_sure) = (usize::from(i_showed > 0), usize::from(they_showed > 0));
        let odds = &self.odds[ask.target.index()];

        // What each side holds and has given away: by itself, against each kind of player, and by the
        // chance that there is more.
        let state =
            rank_state(held, i_showed, they_showed).saturating_sub(RANK_STATES - HELD_STATES);
        let [_, remembers, is_shrewd] = self.belief.trust(ask.target);
        inputs.choice(state, HELD_STATES);
        inputs.put(state, HELD_STATES, remembers);
        inputs.put(state, HELD_STATES, is_shrewd);
        inputs.put(state, HELD_STATES, 2.0 * odds.any[rank]);
        inputs.number([2.0, 0.0][is_sure] * odds.any[rank]);
        inputs.put(usize::from(held.saturating_sub(1)) * 2 + is_sure, 4, 4.0 * odds.several[rank]);
        inputs.number(self.in_pool[rank] * (4.0 / (view.pool_size() as f32 + 1.0)));
        inputs.flag(view.rules().book == BookSize::Pair && facts.ledger.booked[rank] > 0);

        // How stale each side's knowledge is.
        inputs.choice(bucket(theirs.draws_since_void[rank]), 7);
        inputs.choice(bucket(mine.draws_since_void[rank]) + 7 * is_sure, 14);
        inputs.choice(bucket(theirs.asks_since_named[rank]) + 7 * is_sure, 14);
        inputs.choice(bucket(mine.asks_since_named[rank]) + 7 * is_known, 14);

        if view.rules().players > 2 {
            self.describe_table(ask, inputs);
            debug_assert_eq!(*inputs.next(), BANK);
        }
    }

    /// The target among the other opponents.
    #[inline(always)]
    fn describe_table(&self, Ask { target, rank }: Ask, inputs: &mut impl Sink) {
        let (view, theirs) = (self.view, self.account(target));
        let players = usize::from(view.rules().players);
        inputs.choice(bucket(theirs.secrets()), 7);
        inputs.number(f32::from(theirs.cards) / 8.0);
        inputs.choice((target.index() + players - view.seat().index()) % players - 1, 5);
        let (mut best_chance, mut chances, mut shown, mut leaders) = (0.0_f32, 0.0, 0.0, 0.0);
        for seat in view.opponents().filter(|&seat| seat != target) {
            let has_shown = f32::from(self.account(seat).shown[rank.index()]);
            let chance = self.odds[seat.index()].any[rank.index()].max(has_shown.min(1.0));
            best_chance = best_chance.max(chance);
            chances += chance;
            shown += has_shown;
            leaders += f32::from(view.book_count(seat) > view.book_count(target));
        }
        for value in [best_chance, chances, shown, leaders] {
            inputs.number(value);
        }
    }
}
