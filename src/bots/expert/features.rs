//! A position and each possible ask, as the network's inputs. Changing these means training again.

use super::network::Inputs;
use crate::{Ask, Belief, BookSize, Ending, PassTo, Rank, Seat, View};

/// Inputs that describe the position; an ask's come after them.
const POSITION_INPUTS: usize = 72;
/// All the inputs.
pub const INPUTS: usize = 189;

/// Finer for small counts, where one more matters most: 0, 1, 2, 3, 4-5, 6-8, more.
pub fn bucket(count: u8) -> usize {
    [0, 1, 2, 3, 4, 4, 5, 5, 5].get(usize::from(count)).copied().unwrap_or(6)
}

/// What the mover knows as it chooses.
pub struct Position<'a> {
    view: View<'a>,
    belief: &'a Belief,
    /// By seat: the chance of each rank under the belief's two theories.
    chances: [[[f32; 16]; 2]; Seat::MAX],
}

impl<'a> Position<'a> {
    /// `belief` is that of the view's seat.
    pub fn new(view: View<'a>, belief: &'a Belief) -> Self {
        let mut chances = [[[0.0; 16]; 2]; Seat::MAX];
        view.opponents().for_each(|seat| chances[seat.index()] = belief.chances_by_theory(seat));
        Position { view, belief, chances }
    }

    /// The asks worth scoring. With no card to draw, a certain miss could only stall the game.
    pub fn candidates(&self) -> impl Iterator<Item = Ask> {
        let hopeful = |ask: &Ask| self.belief.facts.certainty(ask.target, ask.rank) != Some(false);
        let must_try =
            self.view.pool_size() == 0 && self.view.legal_asks().any(|ask| hopeful(&ask));
        self.view.legal_asks().filter(move |ask| !must_try || hopeful(ask))
    }

    fn chance(&self, seat: Seat, rank: Rank) -> f32 {
        self.belief.blend(self.chances[seat.index()].map(|chances| chances[rank.index()]))
    }

    fn shown(&self, seat: Seat, rank: Rank) -> usize {
        self.belief.facts.ledger.accounts[seat.index()].shown[rank.index()].into()
    }

    fn held(&self, rank: Rank) -> usize {
        self.view.hand().of_rank(rank).len()
    }

    /// From 0 to 5: one, two or three cards, secret or shown.
    fn holding(&self, rank: Rank) -> usize {
        (self.held(rank) - 1) * 2 + usize::from(self.shown(self.view.seat(), rank) > 0)
    }

    /// The inputs that all asks share.
    pub fn inputs(&self) -> Inputs {
        let (view, rules) = (self.view, self.view.rules());
        let mut inputs = Inputs::starting_at(0);
        inputs.one_hot(rules.players - 2, 5);
        inputs.value(rules.book == BookSize::Pair);
        inputs.value(!rules.again_after_hit);
        inputs.value(rules.pass_to == PassTo::Asked);
        inputs.value(rules.ending == Ending::PoolEmpty);

        let pool = view.pool_size();
        inputs.value(pool as f32 / 20.0);
        inputs.one_hot(if pool < 8 { pool } else { 6 + pool / 4 }, 16);
        inputs.value(pool % 2 == 1);
        let books = view.book_count(view.seat());
        let rival_books = view.opponents().map(|seat| view.book_count(seat)).max().unwrap_or(0);
        inputs.one_hot(books, 7);
        inputs.one_hot(rival_books, 7);
        inputs.value((books as f32 - rival_books as f32) / 3.0);
        inputs.value(self.belief.attentive() * 2.0 - 1.0);

        // Each kind of holding: how many there are, and how many of them would hit.
        let (mut holdings, mut hits, mut sure_hits, mut theirs) =
            ([0.0; 6], [0.0; 6], [0.0; 3], [0.0; 3]);
        let (mut best_guess, mut safe_asks) = (0.0f32, 0.0);
        for rank in Rank::all() {
            let shown = view.opponents().map(|seat| self.shown(seat, rank)).sum::<usize>().min(3);
            if self.held(rank) > 0 {
                let chance =
                    view.opponents().map(|seat| self.chance(seat, rank)).fold(0.0, f32::max);
                holdings[self.holding(rank)] += 0.5;
                hits[self.holding(rank)] += chance;
                if shown > 0 {
                    sure_hits[(self.held(rank) + shown).min(4) - 2] += 1.0;
                } else {
                    best_guess = best_guess.max(chance);
                    safe_asks += f32::from(self.shown(view.seat(), rank) == self.held(rank));
                }
            } else if shown > 0 {
                theirs[shown - 1] += 0.5;
            }
        }
        for value in holdings.into_iter().chain(hits).chain(sure_hits).chain(theirs) {
            inputs.value(value);
        }
        inputs.value(best_guess);
        inputs.value(safe_asks / 3.0);
        let accounts = &self.belief.facts.ledger.accounts;
        inputs.value(f32::from(accounts[view.seat().index()].secrets()) / 4.0);
        inputs.one_hot(view.hand().ranks().len() - 1, 8);
        debug_assert_eq!(inputs.end(), POSITION_INPUTS);
        inputs
    }

    /// The inputs of one ask.
    pub fn ask_inputs(&self, Ask { target, rank }: Ask) -> Inputs {
        let (view, belief, r) = (self.view, self.belief, rank.index());
        let accounts = &belief.facts.ledger.accounts;
        let (mine, theirs) = (&accounts[view.seat().index()], &accounts[target.index()]);
        let (held, holding, chance) =
            (self.held(rank), self.holding(rank), self.chance(target, rank));
        let (i_showed, they_showed) = (self.shown(view.seat(), rank), self.shown(target, rank));
        let mut inputs = Inputs::starting_at(POSITION_INPUTS);

        // What each side holds and has given away.
        inputs.one_hot((held * (held + 1) / 2 - 1 + i_showed) * 4 + they_showed, 36);
        inputs.value_in(holding, 6, if they_showed > 0 { 0.0 } else { 2.0 * chance });
        self.chances[target.index()].iter().for_each(|chances| inputs.value(chances[r]));
        let (unplaced, with_them) =
            (belief.facts.unplaced[r], belief.place_chance(Some(target), rank));
        inputs.value_in(they_showed, 3, 2.0 * unplaced * with_them);
        let needed = view.rules().book.cards().saturating_sub(held + they_showed);
        let books_it = (0..needed).map(|_| with_them).product::<f32>();
        inputs.value(if needed as f32 <= unplaced { books_it } else { 0.0 });
        inputs.value(
            4.0 * unplaced * belief.place_chance(None, rank) / (view.pool_size() as f32 + 2.0),
        );

        // How stale each side's knowledge is.
        inputs.one_hot(bucket(theirs.draws_since_void[r]), 7);
        inputs.one_hot(bucket(mine.draws_since_void[r]) + 7 * usize::from(they_showed > 0), 14);
        inputs.one_hot(bucket(theirs.asks_since_named[r]) + 7 * usize::from(they_showed > 0), 14);
        inputs.one_hot(bucket(mine.asks_since_named[r]) + 7 * usize::from(i_showed > 0), 14);

        // The target, and the rest of the table.
        inputs.one_hot(bucket(theirs.secrets()), 7);
        inputs.value(f32::from(theirs.cards) / 8.0);
        inputs.value(theirs.shown.iter().filter(|&&count| count > 0).count() as f32 / 4.0);
        let players = usize::from(view.rules().players);
        inputs.one_hot((target.index() + players - view.seat().index()) % players - 1, 5);
        let bystanders = || view.opponents().filter(|&seat| seat != target);
        inputs.value(bystanders().map(|seat| self.chance(seat, rank)).fold(0.0, f32::max));
        inputs.value(bystanders().map(|seat| self.chance(seat, rank)).sum::<f32>());
        inputs.value(bystanders().map(|seat| self.shown(seat, rank)).sum::<usize>() as f32);
        inputs.value(
            bystanders().filter(|&seat| view.book_count(seat) > view.book_count(target)).count()
                as f32,
        );
        inputs.value(belief.facts.ledger.booked[r] > 0);
        debug_assert_eq!(inputs.end(), INPUTS);
        inputs
    }
}
