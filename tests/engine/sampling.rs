//! Samples of the hidden cards: always consistent, blind to the truth, and evenly spread.

use std::collections::HashMap;

use gofish::{
    rand::{RngExt, seq::SliceRandom},
    *,
};
use proptest::{
    prelude::{any, prop_assert, prop_assert_eq, proptest},
    sample::select,
};

use crate::common::games::{any_rules, seat, seeded_cases};

/// The game after each ask.
fn positions(rules: Rules, level: Level, seed: u64) -> impl Iterator<Item = RecordedGame> {
    let dealt = RecordedGame::deal(rules, Deck::shuffled(&mut seeded_rng(seed))).unwrap();
    std::iter::successors(Some(dealt), move |record| {
        let mut next = record.clone();
        next.ask(level.suggest(record, seed)?).unwrap();
        Some(next)
    })
}

proptest! {
    #![proptest_config(seeded_cases(500))]

    #[test]
    fn a_sample_gives_the_same_events_and_owes_nothing_to_the_hidden_cards(
        rules in any_rules(), level in select(&[Level::Random, Level::Memory][..]), seed in any::<u64>(),
    ) {
        let me = seat(seed as usize % usize::from(rules.players));
        for real in positions(rules, level, seed) {
            let sample = Sampler::of(&real, me).sample(&mut seeded_rng(seed));
            let events: Vec<Event> = sample.events_seen_by(me).collect();
            prop_assert!(real.events_seen_by(me).eq(events.iter().copied()));
            let from_afar = Sampler::new(rules, me, &events).unwrap();
            prop_assert_eq!(from_afar.sample_game(&mut seeded_rng(seed)), *sample.game());
            if (real.asks().len() as u64).wrapping_add(seed).is_multiple_of(4) {
                let weighed = Sampler::of(&real, me).sample_by_belief(&mut seeded_rng(seed));
                prop_assert!(weighed.events_seen_by(me).eq(events.iter().copied()));
                prop_assert_eq!(from_afar.sample_game_by_belief(&mut seeded_rng(seed)), *weighed.game());
            }
        }
    }

    #[test]
    fn events_from_no_game_are_refused(rules in any_rules(), seed in any::<u64>()) {
        let real = positions(rules, Level::Random, seed).take(30).last().unwrap();
        let (mut events, rng) = (Vec::from_iter(real.events_seen_by(seat(0))), &mut seeded_rng(seed));
        let (from, to) = (rng.random_range(0..events.len()), rng.random_range(0..events.len()));
        events[to] = events[from];
        if let Ok(sampler) = Sampler::new(rules, seat(0), &events) {
            prop_assert!(sampler.sample(rng).events_seen_by(seat(0)).eq(events.iter().copied()));
        }
        events.shuffle(rng);
        events.push(events[0]);
        events.insert(0, Event::Turn { seat: seat(5), again: true });
        prop_assert_eq!(Sampler::new(rules, seat(0), &events).err(), Some(ImpossibleEvents));
    }
}

/// By seat and rank, the share of `games` in which that seat holds that rank.
fn shares_held(games: impl Iterator<Item = Game>) -> Vec<f64> {
    let (mut held, mut count) = (vec![0.0; Seat::MAX * Rank::COUNT], 0.0);
    for game in games {
        count += 1.0;
        for seat in game.rules().seats() {
            for rank in game.view(seat).hand().ranks().iter() {
                held[seat.index() * Rank::COUNT + rank.index()] += 1.0;
            }
        }
    }
    held.into_iter().map(|times| times / count).collect()
}

fn sampled_shares(real: &RecordedGame, me: Seat, samples: usize) -> Vec<f64> {
    let (sampler, mut rng) = (Sampler::of(real, me), seeded_rng(1));
    shares_held((0..samples).map(|_| sampler.sample_game(&mut rng)))
}

/// Shuffles the places that `me` did not see drawn, until the replay gives the same events.
fn by_rejection(real: &RecordedGame, me: Seat, tries: usize) -> Vec<Game> {
    let events: Vec<Event> = real.events_seen_by(me).collect();
    let mut is_seen = events.iter().filter_map(|event| match event {
        Event::Dealt { card, .. } | Event::Refilled { card, .. } | Event::Fished { card, .. } => {
            Some(card.is_some())
        }
        _ => None,
    });
    let unseen: Vec<usize> = (0..Card::COUNT).filter(|_| is_seen.next() != Some(true)).collect();
    let (mut deck, mut rng) = (*real.game().deck().cards(), seeded_rng(2));
    let mut cards: Vec<Card> = unseen.iter().map(|&place| deck[place]).collect();
    let try_once = |_| {
        cards.shuffle(&mut rng);
        for (&place, &card) in unseen.iter().zip(&cards) {
            deck[place] = card;
        }
        let (mut expected, mut is_alike) = (events.iter(), true);
        let mut compare =
            |event: TableEvent| is_alike &= expected.next() == Some(&event.seen_by(me));
        let deck = Deck::starting_with(&deck).unwrap();
        let mut game = Game::deal(*real.game().rules(), deck, &mut compare).unwrap();
        real.asks().iter().try_for_each(|&ask| game.ask(ask, &mut compare)).ok()?;
        (is_alike && expected.next().is_none()).then_some(game)
    };
    (0..tries).filter_map(try_once).collect()
}

#[test]
fn early_samples_agree_with_rejection_under_each_preset() {
    let mut compared = 0;
    for (seed, &preset) in (0..12).zip(Preset::ALL.iter().cycle()) {
        let real = positions(preset.rules(2 + seed as u8 / 4), Level::Random, seed).nth(3).unwrap();
        let accepted = by_rejection(&real, seat(0), 150_000);
        if accepted.len() < 300 {
            continue;
        }
        compared += 1;
        // Four standard errors of a share of one half, and one point for the sampler's own.
        let allowed = 2.0 / (accepted.len() as f64).sqrt() + 0.01;
        let truth = shares_held(accepted.into_iter());
        for (sampled, truth) in sampled_shares(&real, seat(0), 10_000).into_iter().zip(truth) {
            assert!(
                (sampled - truth).abs() < allowed,
                "{preset}, seed {seed}: {sampled} for {truth}"
            );
        }
    }
    assert!(compared >= 6, "only {compared} positions could be compared");
}

#[test]
fn samples_by_belief_know_that_memory_would_have_taken_a_rank_that_was_shown() {
    let (me, them, mut rng) = (seat(0), seat(1), seeded_rng(1));
    // How often they hold such a rank: really, by belief, and in even samples.
    let (mut held, mut cases) = ([0.0; 3], 0.0);
    for seed in 0..400 {
        let mut shown = RankSet::EMPTY;
        for real in positions(Rules::CLASSIC, Level::Memory, seed) {
            let hand = real.game().view(me).hand().ranks();
            shown = shown.intersection(hand);
            if real.game().turn() != Some(me) {
                continue;
            }
            if real.asks().len() % 3 == 0 {
                let (sampler, chances) =
                    (Sampler::of(&real, me), Belief::of(&real, me).chances(them));
                let games = [
                    *real.game(),
                    sampler.sample_game_by_belief(&mut rng),
                    sampler.sample_game(&mut rng),
                ];
                for rank in shown
                    .iter()
                    .filter(|rank| chances[rank.index()] > 0.0 && chances[rank.index()] < 1.0)
                {
                    cases += 1.0;
                    for (count, game) in held.iter_mut().zip(&games) {
                        *count += f64::from(game.view(them).hand().ranks().contains(rank));
                    }
                }
            }
            shown.insert(Level::Memory.suggest(&real, seed).unwrap().rank);
        }
    }
    let [truth, by_belief, even] = held.map(|count| 100.0 * count / cases);
    assert!((by_belief - truth).abs() < 3.0 && even - truth > 5.0, "{truth}, {by_belief}, {even}");
}

/// With two players, the exact chance that the second holds each rank, by counting every way in which
/// they could have drawn their unseen cards. A hand is a count of each rank's cards that are still secret.
struct Census {
    ways: HashMap<[u8; Rank::COUNT], f64>,
    /// The cards that the first seat has not seen, and those that it has seen the second get.
    unseen: CardSet,
    shown: CardSet,
    fishing_for: Option<Rank>,
    rules: Rules,
}

impl Census {
    fn observe(&mut self, event: Event) {
        let them = seat(1);
        match event {
            Event::Dealt { card: None, .. } | Event::Refilled { card: None, .. } => self.draw(None),
            Event::Fished { card: None, .. } => self.draw(self.fishing_for),
            Event::Dealt { seat, card: Some(card) }
            | Event::Refilled { seat, card: Some(card) }
            | Event::Fished { seat, card: Some(card), .. } => {
                // The more of its rank that they hold, the likelier it is that they hold this very card.
                let left = self.unseen.of_rank(card.rank()).len() as f64;
                for (hand, ways) in &mut self.ways {
                    *ways *= left - f64::from(hand[card.rank().index()]);
                }
                self.unseen -= card.into();
                if seat == them {
                    self.shown |= card.into();
                }
            }
            Event::Hit { seat, rank, cards, .. } if seat == them => {
                self.must_hold(rank);
                self.shown |= cards;
            }
            Event::Missed { seat, rank, .. } if seat == them => {
                self.must_hold(rank);
                self.fishing_for = Some(rank);
            }
            Event::Hit { rank, cards, .. } => self.give_up(rank, cards),
            Event::Missed { rank, .. } => self.give_up(rank, CardSet::EMPTY),
            Event::Booked { seat, rank, cards } if seat == them => self.give_up(rank, cards),
            Event::Turn { .. } => {
                let (shown, book) = (self.shown, self.rules.book.cards());
                let held = |hand: &[u8], rank: Rank| {
                    usize::from(hand[rank.index()]) + shown.of_rank(rank).len()
                };
                self.ways.retain(|hand, _| Rank::all().all(|rank| held(hand, rank) < book));
            }
            _ => {}
        }
    }

    fn draw(&mut self, except: Option<Rank>) {
        for (hand, ways) in std::mem::take(&mut self.ways) {
            for rank in Rank::all().filter(|&rank| Some(rank) != except) {
                let left = self.unseen.of_rank(rank).len() as f64 - f64::from(hand[rank.index()]);
                if left > 0.0 {
                    let mut larger = hand;
                    larger[rank.index()] += 1;
                    *self.ways.entry(larger).or_default() += ways * left;
                }
            }
        }
    }

    fn must_hold(&mut self, rank: Rank) {
        if self.shown.of_rank(rank).is_empty() {
            self.ways.retain(|hand, _| hand[rank.index()] > 0);
        }
    }

    fn give_up(&mut self, rank: Rank, cards: CardSet) {
        let secrets = (cards - self.shown).len();
        for (mut hand, ways) in std::mem::take(&mut self.ways) {
            if usize::from(std::mem::take(&mut hand[rank.index()])) == secrets {
                self.ways.insert(hand, ways);
            }
        }
        self.unseen -= cards;
        self.shown -= cards;
    }

    fn chance(&self, rank: Rank) -> f64 {
        let holds = |hand: &[u8]| hand[rank.index()] > 0 || self.shown.ranks().contains(rank);
        let held: f64 =
            self.ways.iter().filter(|(hand, _)| holds(*hand)).map(|(_, ways)| ways).sum();
        held / self.ways.values().sum::<f64>()
    }
}

#[test]
fn at_every_stage_of_a_classic_game_samples_agree_with_counting() {
    const SAMPLES: usize = 20_000;
    let (rules, mut errors) = (Rules::CLASSIC, Vec::new());
    // The last four have positions that swaps alone get wrong by 13 to 67 points.
    for seed in [0, 1, 3, 2, 7, 9, 15] {
        let ways = HashMap::from([([0; Rank::COUNT], 1.0)]);
        let (unseen, shown) = (CardSet::FULL, CardSet::EMPTY);
        let (mut census, mut told) = (Census { ways, unseen, shown, fishing_for: None, rules }, 0);
        let is_checked = |real: &RecordedGame| {
            real.asks().len() % 12 == 4
                || real.game().pool().len() < 6 && real.asks().len().is_multiple_of(2)
        };
        for real in positions(rules, Level::ALL[seed as usize % 4], seed).filter(is_checked) {
            for event in real.events_seen_by(seat(0)).skip(told) {
                census.observe(event);
            }
            told = real.events().len();
            let sampled = &sampled_shares(&real, seat(0), SAMPLES)[Rank::COUNT..];
            let truths = Rank::all().map(|rank| (sampled[rank.index()], census.chance(rank)));
            let doubtful = truths.filter(|(sampled, truth)| sampled != truth);
            errors.extend(doubtful.map(|(sampled, truth)| 100.0 * (sampled - truth).abs()));
        }
    }
    let mean = errors.iter().sum::<f64>() / errors.len() as f64;
    let worst = errors.iter().copied().fold(0.0, f64::max);
    println!(
        "{} chances: off by {mean:.2} points on average, and {worst:.2} at most",
        errors.len()
    );
    assert!(errors.len() > 200 && mean < 0.4 && worst < 2.0);
}
