//! One training game, and what is learnt from it.
//!
//! The critic learns the chance of winning by TD(λ), with the luck taken out of each step.

use gofish::{
    Ask, Belief, BookSize, Deck, Driver, Game, Ledger, Seat, SeededRng, TableEvent,
    expert::{
        features::Position,
        network::{Activations, Inputs, Network, WIDE},
    },
};

use crate::{
    critic::OpenGame,
    decision::Decision,
    goal::Table,
    learner::Gradient,
    luck::{Errors, Lotteries, Lottery, Luck},
};

/// How much of a return comes from what followed, rather than from the critic. More has less of the
/// critic's bias, and more noise.
const LAMBDA: f32 = 0.86;

/// All that is being trained, as it stands for one batch of games.
#[derive(Clone, Copy)]
pub struct Pupil<'a> {
    pub policy: Network<'a>,
    pub critic: Network<'a>,
    pub luck: &'a Luck,
    /// The reward for keeping choices open, in wins.
    pub temperature: f32,
}

/// What some games have taught.
pub struct Lesson {
    pub policy: Gradient,
    pub critic: Gradient,
    pub luck: Errors,
    pub wins: f32,
}

impl Lesson {
    pub fn new(pupil: Pupil<'_>) -> Lesson {
        Lesson {
            policy: Gradient::zero(pupil.policy),
            critic: Gradient::zero(pupil.critic),
            luck: Errors::none(),
            wins: 0.0,
        }
    }

    pub fn absorb(&mut self, other: &Lesson) {
        self.policy.absorb(&other.policy);
        self.critic.absorb(&other.critic);
        self.luck.absorb(&other.luck);
        self.wins += other.wins;
    }
}

/// The critic's, of one position.
struct Verdict {
    inputs: Inputs,
    seen: Activations,
    chance_of_winning: f32,
}

/// One ask, by anybody.
struct Step {
    before: Verdict,
    lotteries: [Option<Lottery>; 2],
    decision: Option<Decision>,
    stakes: f32,
}

fn reward(game: &Game, me: Seat) -> f32 {
    f32::from(game.winners().any(|winner| winner == me)) / game.winners().count() as f32
}

/// Roughly how much an ask matters, beside one in mid-game. At one temperature throughout, a duel's endgame
/// would settle while its opening was still played at random.
fn stakes(game: &Game) -> f32 {
    match (game.rules().players, game.rules().book, game.pool().len()) {
        (2, BookSize::Four, 29..) => 0.5,
        (2, BookSize::Four, 21..29) => 0.7,
        (2, BookSize::Four, 6..12) => 2.0,
        (2, BookSize::Four, ..6) => 3.0,
        _ => 1.0,
    }
}

impl Pupil<'_> {
    /// Plays one game, and adds what it teaches to `lesson`.
    pub fn play(self, table: Table<'_>, lesson: &mut Lesson, rng: &mut SeededRng) {
        let Table { rules, me, opposition, mut opponents } = table;
        let (mut belief, mut ledger) = (Belief::new(rules, me), Ledger::default());
        let mut events: Vec<TableEvent> = Vec::new();
        let opponent_in = |seat: Seat| opponents[seat.index()].take();
        let mut driver =
            Driver::deal(rules, Deck::shuffled(rng), opponent_in, |event| events.push(event))
                .expect("valid rules");
        let mut steps = Vec::with_capacity(96);
        while driver.game().turn().is_some() {
            for event in events.drain(..) {
                belief.observe(event.seen_by(me));
                ledger.observe(event.revealed());
            }
            let opponents_ask = driver.choose(rng);
            let game = driver.game();
            let open = OpenGame { game, ledger: &ledger, belief: &belief, me, opposition };
            let before = self.judge(open);
            let lotteries = Lotteries::new(open, before.chance_of_winning);
            let (ask, decision) = match opponents_ask {
                Some(ask) => (ask, None),
                None => {
                    let position = Position::new(game.view(me), &belief);
                    let rate = |ask| self.rate(open, &lotteries, ask);
                    let decision = Decision::new(self.policy, &position, rate, rng);
                    (decision.ask(), Some(decision))
                }
            };
            let lotteries = [lotteries.choice(ask), lotteries.draw(ask)];
            steps.push(Step { before, lotteries, decision, stakes: stakes(game) });
            driver.ask(ask, |event| events.push(event)).expect("a legal ask");
        }
        self.look_back(&steps, reward(driver.game(), me), lesson);
    }

    fn judge(self, open: OpenGame<'_>) -> Verdict {
        let inputs = open.inputs();
        let seen = self.critic.finish(self.critic.accumulate([0.0; WIDE], &inputs));
        Verdict { chance_of_winning: 1.0 / (1.0 + (-seen.output).exp()), inputs, seen }
    }

    /// The chance of winning after `ask`, less the luck of its draw.
    fn rate(self, open: OpenGame<'_>, lotteries: &Lotteries<'_>, ask: Ask) -> f32 {
        let (mut game, mut ledger) = (*open.game, *open.ledger);
        game.ask(ask, |event| ledger.observe(event.revealed())).expect("a legal ask");
        let chance = if game.turn().is_some() {
            self.judge(OpenGame { game: &game, ledger: &ledger, ..open }).chance_of_winning
        } else {
            reward(&game, open.me)
        };
        chance - lotteries.draw(ask).map_or(0.0, |draw| self.luck.of(&draw))
    }

    fn look_back(self, steps: &[Step], reward: f32, lesson: &mut Lesson) {
        lesson.wins += reward;
        // Of the position after a step: the critic's chance, and how much better it turned out.
        let (mut chance, mut surprise) = (reward, 0.0);
        for Step { before, lotteries, decision, stakes } in steps.iter().rev() {
            let luck: f32 = lotteries.iter().flatten().map(|lottery| self.luck.of(lottery)).sum();
            let mut unexplained = chance - luck - before.chance_of_winning;
            if let Some(decision) = decision {
                let outcome = chance - luck + surprise;
                decision.teach(self.policy, outcome, stakes * self.temperature, &mut lesson.policy);
                unexplained -= decision.luck();
            }
            for lottery in lotteries.iter().flatten() {
                lesson.luck.add(lottery, unexplained);
            }
            (chance, surprise) = (before.chance_of_winning, unexplained + LAMBDA * surprise);
            let slopes = lesson.critic.through_head(self.critic, &before.seen, surprise);
            lesson.critic.through_inputs(&before.inputs, &slopes);
        }
    }
}
