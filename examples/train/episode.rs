//! One training game, and what the two networks learn from it.
//!
//! The critic learns the chance of winning by TD(λ). For the policy, every candidate ask is tried on
//! a copy of the real game and the critic rates each result, so one move teaches about all its
//! alternatives. How the chosen ask really turned out then corrects the critic's error.

use gofish::{
    Ask, Belief, Deck, Driver, Game, Rules, Seat, SeededRng, Strategy, TableEvent,
    expert::{
        Ledger,
        features::Position,
        network::{Activations, Inputs, Network, WIDE, add_scaled},
    },
    rand::RngExt,
};

use crate::{critic, learner::Gradient};

/// How much of a return comes from what followed, rather than from the critic.
const LAMBDA: f32 = 0.85;

pub struct Table<'a> {
    pub rules: Rules,
    pub me: Seat,
    /// By seat, with `None` for the learner.
    pub opponents: Vec<Option<Box<dyn Strategy + 'a>>>,
    pub opposition: usize,
}

/// The networks, and the gradients that games add to.
pub struct Lesson<'a> {
    policy: Network<'a>,
    critic: Network<'a>,
    /// The reward for keeping choices open, in wins.
    temperature: f32,
    pub policy_gradient: Gradient,
    pub critic_gradient: Gradient,
}

struct Candidate {
    ask: Ask,
    inputs: Inputs,
    seen: Activations,
    probability: f32,
    rating: f32,
}

struct Decision {
    shared: Inputs,
    candidates: Vec<Candidate>,
    chosen: usize,
}

struct Step {
    inputs: Inputs,
    seen: Activations,
    decision: Option<Decision>,
}

fn chance(seen: &Activations) -> f32 {
    1.0 / (1.0 + (-seen.output).exp())
}

fn reward(game: &Game, me: Seat) -> f32 {
    f32::from(game.winners().any(|winner| winner == me)) / game.winners().count() as f32
}

impl<'a> Lesson<'a> {
    pub fn new(policy: Network<'a>, critic: Network<'a>, temperature: f32) -> Self {
        Lesson {
            policy,
            critic,
            temperature,
            policy_gradient: Gradient::zero(policy),
            critic_gradient: Gradient::zero(critic),
        }
    }

    /// Plays one game, and gives the learner's share of the win.
    pub fn play(&mut self, mut table: Table<'_>, rng: &mut SeededRng) -> f32 {
        let (rules, me) = (table.rules, table.me);
        let (mut belief, mut ledger) = (Belief::new(rules, me), Ledger::default());
        let mut events: Vec<TableEvent> = Vec::new();
        let opponent_in = |seat: Seat| table.opponents[seat.index()].take();
        let mut driver =
            Driver::deal(rules, Deck::shuffled(rng), opponent_in, |event| events.push(event))
                .expect("valid rules");
        let mut steps = Vec::with_capacity(96);
        while driver.game().turn().is_some() {
            for event in events.drain(..) {
                belief.observe(event.seen_by(me));
                ledger.observe(event.revealed());
            }
            let (inputs, seen) = self.judge(driver.game(), &ledger, &table);
            let (ask, decision) = match driver.choose(rng) {
                Some(opponents_ask) => (opponents_ask, None),
                None => {
                    let decision = self.decide(driver.game(), &belief, &ledger, &table, rng);
                    (decision.candidates[decision.chosen].ask, Some(decision))
                }
            };
            steps.push(Step { inputs, seen, decision });
            driver.ask(ask, |event| events.push(event)).expect("a legal ask");
        }
        let game = *driver.game();
        let mut target = reward(&game, me);
        for step in steps.iter().rev() {
            step.decision.iter().for_each(|decision| self.teach_policy(decision, target));
            let slopes = self.critic_gradient.through_head(
                self.critic,
                &step.seen,
                target - chance(&step.seen),
            );
            self.critic_gradient.through_inputs(&step.inputs, &slopes);
            target = LAMBDA * target + (1.0 - LAMBDA) * chance(&step.seen);
        }
        reward(&game, me)
    }

    fn judge(&self, game: &Game, ledger: &Ledger, table: &Table<'_>) -> (Inputs, Activations) {
        let inputs = critic::inputs(game, ledger, table.me, table.opposition);
        let seen = self.critic.finish(self.critic.accumulate([0.0; WIDE], &inputs));
        (inputs, seen)
    }

    fn rate(&self, mut game: Game, mut ledger: Ledger, table: &Table<'_>, ask: Ask) -> f32 {
        game.ask(ask, |event| ledger.observe(event.revealed())).expect("a legal ask");
        if game.turn().is_some() {
            chance(&self.judge(&game, &ledger, table).1)
        } else {
            reward(&game, table.me)
        }
    }

    fn decide(
        &self,
        game: &Game,
        belief: &Belief,
        ledger: &Ledger,
        table: &Table<'_>,
        rng: &mut SeededRng,
    ) -> Decision {
        let position = Position::new(game.view(table.me), belief);
        let shared = position.inputs();
        let sums = self.policy.accumulate([0.0; WIDE], &shared);
        let mut candidates = Vec::with_capacity(12);
        candidates.extend(position.candidates().map(|ask| {
            let inputs = position.ask_inputs(ask);
            let seen = self.policy.finish(self.policy.accumulate(sums, &inputs));
            Candidate { ask, inputs, seen, probability: 0.0, rating: 0.0 }
        }));
        let best = candidates.iter().map(|option| option.seen.output).fold(f32::MIN, f32::max);
        candidates
            .iter_mut()
            .for_each(|option| option.probability = (option.seen.output - best).exp());
        // The hopeless ones would teach next to nothing, and cost most of the time.
        candidates.retain(|option| option.probability > 1e-3);
        let total: f32 = candidates.iter().map(|option| option.probability).sum();
        let contested = candidates.len() > 1;
        for option in &mut candidates {
            option.probability /= total;
            if contested {
                option.rating = self.rate(*game, *ledger, table, option.ask);
            }
        }
        let mut left: f32 = rng.random();
        let chosen = candidates.iter().position(|option| {
            left -= option.probability;
            left < 0.0
        });
        Decision { shared, chosen: chosen.unwrap_or(0), candidates }
    }

    /// `outcome` is the return that followed the chosen ask.
    fn teach_policy(&mut self, Decision { shared, candidates, chosen }: &Decision, outcome: f32) {
        if candidates.len() == 1 {
            return;
        }
        let temperature = self.temperature;
        let worth = |option: &Candidate| option.rating - temperature * option.probability.ln();
        let average: f32 = candidates.iter().map(|option| option.probability * worth(option)).sum();
        let surprise = outcome - candidates[*chosen].rating;
        let mut shared_slopes = [0.0; WIDE];
        for (index, option) in candidates.iter().enumerate() {
            let slope = option.probability * (worth(option) - average)
                + surprise * (f32::from(index == *chosen) - option.probability);
            let slopes = self.policy_gradient.through_head(self.policy, &option.seen, slope);
            self.policy_gradient.through_inputs(&option.inputs, &slopes);
            add_scaled(&mut shared_slopes, 1.0, &slopes);
        }
        self.policy_gradient.through_inputs(shared, &shared_slopes);
    }
}
