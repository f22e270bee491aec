//! How much of what happened was luck: the card that was drawn, or the ask that a bot picked at random.
//!
//! Each is a lottery among the ranks whose chances are known. A learnt table gives every outcome a worth, and
//! the luck is the winner's worth less the average. So luck averages to zero however wrong the table is,
//! and taking it from a result removes noise and nothing else: about four fifths of the variance.

use gofish::{Ask, Rank};

use crate::{
    critic::{OpenGame, RANK_STATES},
    goal::Opposition,
};

/// The pool's size at which each stage of the game begins. The last few cards matter most.
const STAGES: [usize; 9] = [29, 21, 14, 9, 6, 4, 3, 2, 1];
const ROWS: usize = Opposition::KINDS * Outcome::KINDS * (STAGES.len() + 1);
/// The share of the evidence for a worth that outlasts a batch, since the critic moves on.
const RETENTION: f32 = 0.97;
/// Keeps a rare outcome's first few sightings from setting its worth.
const SCEPTICISM: f32 = 0.05;

#[derive(Clone, Copy)]
enum Outcome {
    IDraw,
    IDrawWhatIAsked,
    TheyDraw,
    TheyDrawWhatTheyAsked,
    TheyAsk,
}

impl Outcome {
    const KINDS: usize = 5;
}

pub struct Lottery {
    /// For each rank, where its worth is in the table.
    places: [u16; Rank::COUNT],
    /// For each rank, whether it won, less its chance; times the stake.
    surprises: [f32; Rank::COUNT],
}

/// The lotteries that the next ask may bring.
pub struct Lotteries<'a> {
    open: OpenGame<'a>,
    states: [usize; Rank::COUNT],
    in_pool: [u8; Rank::COUNT],
    stage: usize,
    /// How far the chance of winning moves with its log-odds. Luck counts for little in a game that is decided.
    stake: f32,
}

impl<'a> Lotteries<'a> {
    pub fn new(open: OpenGame<'a>, chance_of_winning: f32) -> Self {
        let stage = STAGES.iter().filter(|&&size| open.game.pool().len() <= size).count();
        let stake = chance_of_winning * (1.0 - chance_of_winning);
        let mut in_pool = [0; Rank::COUNT];
        for card in open.game.pool() {
            in_pool[card.rank().index()] += 1;
        }
        Lotteries { open, states: open.rank_states(), in_pool, stage, stake }
    }

    /// The draw that follows `ask`, if it misses.
    pub fn draw(&self, ask: Ask) -> Option<Lottery> {
        let game = self.open.game;
        let top = game.pool().first()?;
        if game.view(ask.target).hand().ranks().contains(ask.rank) {
            return None;
        }
        let (plain, lucky) = if game.turn() == Some(self.open.me) {
            (Outcome::IDraw, Outcome::IDrawWhatIAsked)
        } else {
            (Outcome::TheyDraw, Outcome::TheyDrawWhatTheyAsked)
        };
        let mut lottery = self.lottery(plain, self.in_pool, top.rank());
        lottery.places[ask.rank.index()] = self.place(lucky, ask.rank.index());
        Some(lottery)
    }

    /// The choice of `ask`, if it is by a bot that picks at random.
    pub fn choice(&self, ask: Ask) -> Option<Lottery> {
        let OpenGame { game, ledger, me, opposition, .. } = self.open;
        let view = game.view(game.turn().filter(|&mover| mover != me)?);
        let held = view.hand().ranks();
        let mut tickets = [0; Rank::COUNT];
        match opposition {
            Opposition::Random => {}
            Opposition::Memory => {
                for target in view.opponents() {
                    let shown = &ledger.accounts[target.index()].shown;
                    for rank in held.iter() {
                        tickets[rank.index()] += u8::from(shown[rank.index()] > 0);
                    }
                }
            }
            Opposition::Expert => return None,
        }
        if tickets == [0; Rank::COUNT] {
            for rank in held.iter() {
                tickets[rank.index()] = 1;
            }
        }
        Some(self.lottery(Outcome::TheyAsk, tickets, ask.rank))
    }

    fn lottery(&self, outcome: Outcome, tickets: [u8; Rank::COUNT], winner: Rank) -> Lottery {
        debug_assert!(tickets[winner.index()] > 0);
        let each = self.stake / f32::from(tickets.iter().sum::<u8>());
        let mut surprises = tickets.map(|count| -f32::from(count) * each);
        surprises[winner.index()] += self.stake;
        Lottery { places: std::array::from_fn(|rank| self.place(outcome, rank)), surprises }
    }

    fn place(&self, outcome: Outcome, rank: usize) -> u16 {
        let kind = self.open.opposition as usize * Outcome::KINDS + outcome as usize;
        ((kind * (STAGES.len() + 1) + self.stage) * RANK_STATES + self.states[rank]) as u16
    }
}

impl Lottery {
    fn terms(&self) -> impl Iterator<Item = (usize, f32)> {
        self.places.into_iter().map(usize::from).zip(self.surprises)
    }
}

/// What each outcome is worth to the learner, in log-odds of winning.
pub struct Luck {
    worths: Vec<f32>,
    evidence: Vec<f32>,
}

impl Luck {
    pub fn new() -> Luck {
        Luck { worths: vec![0.0; ROWS * RANK_STATES], evidence: vec![0.0; ROWS * RANK_STATES] }
    }

    /// In wins.
    pub fn of(&self, lottery: &Lottery) -> f32 {
        lottery.terms().map(|(place, surprise)| self.worths[place] * surprise).sum()
    }

    /// One step of recursive least squares, for each worth by itself.
    pub fn step(&mut self, Errors(errors): &Errors) {
        for ((worth, evidence), error) in self.worths.iter_mut().zip(&mut self.evidence).zip(errors)
        {
            // The tiny term keeps the evidence for what never happens out of the slow subnormal range.
            *evidence = RETENTION * *evidence + error.evidence + 1e-20;
            *worth += error.slope / (*evidence + SCEPTICISM);
        }
    }
}

/// What a batch of games says of each worth.
pub struct Errors(Vec<Error>);

#[derive(Clone, Copy, Default)]
struct Error {
    slope: f32,
    evidence: f32,
}

impl Errors {
    pub fn none() -> Errors {
        Errors(vec![Error::default(); ROWS * RANK_STATES])
    }

    /// `unexplained` is how far the critic's verdict moved beyond the luck that was found.
    pub fn add(&mut self, lottery: &Lottery, unexplained: f32) {
        for (place, surprise) in lottery.terms() {
            self.0[place].slope += surprise * unexplained;
            self.0[place].evidence += surprise * surprise;
        }
    }

    pub fn absorb(&mut self, other: &Errors) {
        for (total, error) in self.0.iter_mut().zip(&other.0) {
            total.slope += error.slope;
            total.evidence += error.evidence;
        }
    }
}

#[cfg(test)]
mod tests {
    use gofish::{
        Belief, Bot, Deck, Driver, Ledger, Preset, Rules, Seat, SeededRng, rand::RngExt, seeded_rng,
    };

    use super::*;

    /// The luck of each lottery in a game among bots of one level.
    fn lucks(luck: &Luck, rules: Rules, opposition: Opposition, rng: &mut SeededRng) -> Vec<f32> {
        let (me, mut ledger, mut lucks) = (Seat::FIRST, Ledger::default(), Vec::new());
        let belief = &Belief::new(rules, me);
        let (deck, bot) = (Deck::shuffled(rng), |seat| Bot::new(opposition.level(), rules, seat));
        let mut driver =
            Driver::deal(rules, deck, bot, |event| ledger.observe(event.revealed())).unwrap();
        while let Some(ask) = driver.choose(rng) {
            let open = OpenGame { game: driver.game(), ledger: &ledger, belief, me, opposition };
            let lotteries = Lotteries::new(open, 0.5);
            let held = [lotteries.choice(ask), lotteries.draw(ask)];
            lucks.extend(held.iter().flatten().map(|lottery| luck.of(lottery)));
            driver.ask(ask, |event| ledger.observe(event.revealed())).unwrap();
        }
        lucks
    }

    #[test]
    fn luck_averages_to_zero_whatever_the_worths() {
        let (mut rng, mut luck) = (seeded_rng(1), Luck::new());
        for (place, worth) in luck.worths.iter_mut().enumerate() {
            // The trend makes a wrong chance add up over the games, rather than cancel.
            *worth = (place % RANK_STATES) as f32 + rng.random_range(0.0..10.0);
        }
        for rules in [Rules::CLASSIC, Preset::Pagat.rules(4), Preset::Pairs.rules(3)] {
            for opposition in [Opposition::Random, Opposition::Memory] {
                let lucks: Vec<_> =
                    (0..500).flat_map(|_| lucks(&luck, rules, opposition, &mut rng)).collect();
                let spread = lucks.iter().map(|luck| luck * luck).sum::<f32>().sqrt();
                let total: f32 = lucks.iter().sum();
                assert!(total.abs() < 4.0 * spread, "{opposition:?}: {total} ± {spread}");
            }
        }
    }
}
