//! Each ask's share of the wins when the game is played out at random.

use gofish::{
    sim::{
        AskShare, MOST_PLAYOUTS, PlayoutError, playouts, playouts_by, sampled_playouts,
        sampled_playouts_by,
    },
    *,
};
use proptest::prelude::{any, prop_assert, prop_assert_eq, proptest};

use crate::common::games::{any_rules, cards, played, seat, seeded_cases};

/// The mover's share of one playout, by the public engine alone.
fn share_by_hand(mut game: Game, first: Ask, rng: &mut SeededRng) -> f64 {
    let me = game.turn().unwrap();
    game.ask(first, |_| {}).unwrap();
    while let Some(mover) = game.turn() {
        game.ask(Random.choose(game.view(mover), rng).unwrap(), |_| {}).unwrap();
    }
    f64::from(game.winners().any(|winner| winner == me)) / game.winners().count() as f64
}

proptest! {
    #![proptest_config(seeded_cases(150))]

    #[test]
    fn every_legal_ask_gets_a_share_that_owes_nothing_to_a_hidden_card(
        rules in any_rules(), seed in any::<u64>(), asks in 0..40_usize,
    ) {
        let record = played(rules, seed, asks);
        let Some(mover) = record.game().turn() else {
            prop_assert_eq!(playouts(record.game(), 1, seed), Err(PlayoutError::GameOver));
            return Ok(());
        };
        let sampler = Sampler::of(&record, mover);
        let sampled = sampled_playouts(&sampler, 3, 2, seed)?;
        for shares in [&playouts(record.game(), 3, seed)?, &sampled] {
            prop_assert!(shares.iter().map(|found| found.ask).eq(record.game().view(mover).legal_asks()));
            prop_assert!(shares.iter().all(|found| (0.0..=1.0).contains(&found.share)));
        }
        let twin = sampler.sample(&mut seeded_rng(seed));
        prop_assert_eq!(sampled_playouts(&Sampler::of(&twin, mover), 3, 2, seed)?, sampled);
    }
}

#[test]
fn the_shares_are_those_of_games_played_by_hand() {
    const GAMES: u32 = 3000;
    let rng = &mut seeded_rng(1);
    for rules in [Rules::CLASSIC, Preset::Pagat.rules(2), Preset::Pairs.rules(3)] {
        let record = played(rules, 4, 15);
        let sampler = Sampler::of(&record, record.game().turn().unwrap());
        let known = playouts(record.game(), GAMES, 1).unwrap();
        let sampled = sampled_playouts(&sampler, GAMES / 2, 2, 1).unwrap();
        for (shares, is_sampled) in [(known, false), (sampled, true)] {
            for AskShare { ask, share, .. } in shares {
                let mut play = |_| {
                    let game = if is_sampled { sampler.sample_game(rng) } else { *record.game() };
                    share_by_hand(game, ask, rng)
                };
                let by_hand = (0..GAMES).map(&mut play).sum::<f64>() / f64::from(GAMES);
                assert!((share - by_hand).abs() < 0.05, "{share} for {by_hand}: {ask:?}");
            }
        }
    }
}

#[test]
fn an_ask_that_ties_the_game_at_once_has_half_the_wins() {
    let mut rules = Preset::Pagat.rules(2);
    rules.hand_size = 5;
    // Player 2 lays the fives and keeps one king; Player 1 can take it for a book, and so tie at once.
    let deck = Deck::starting_with(&cards("KC KD KH 3C 4C  5C 5D 5H 5S KS")).unwrap();
    let shares = playouts(&Game::deal(rules, deck, |_| {}).unwrap(), 100, 1).unwrap();
    let kings = shares.iter().find(|found| found.ask.rank == Rank::KING).unwrap();
    assert_eq!(kings.share, 0.5);
}

#[test]
fn what_cannot_be_played_out_is_refused() {
    let record = played(Rules::CLASSIC, 1, 0);
    let sampler = Sampler::of(&record, seat(0));
    let too_many = MOST_PLAYOUTS + 1;
    assert_eq!(playouts(record.game(), 0, 1), Err(PlayoutError::Count(0)));
    assert_eq!(playouts(record.game(), too_many, 1), Err(PlayoutError::Count(too_many.into())));
    assert_eq!(sampled_playouts(&sampler, 1 << 16, 1 << 16, 1), Err(PlayoutError::Count(1 << 32)));
    assert_eq!(
        sampled_playouts(&Sampler::of(&record, seat(1)), 1, 1, 1),
        Err(PlayoutError::NotMyTurn)
    );
    let finished = played(Rules::CLASSIC, 1, 1000);
    assert_eq!(
        sampled_playouts(&Sampler::of(&finished, seat(0)), 1, 1, 1),
        Err(PlayoutError::GameOver)
    );
}

#[test]
fn playouts_by_memory_are_the_games_of_memory_bots_who_have_heard_it_all() {
    const GAMES: u32 = 2000;
    let rng = &mut seeded_rng(1);
    for rules in [Rules::CLASSIC, Preset::Pagat.rules(2), Preset::Classic.rules(3)] {
        let record = played(rules, 4, 20);
        let (game, me) = (record.game(), record.game().turn().unwrap());
        let bot = |seat| Bot::new(Level::Memory, rules, seat);
        let mut start = Driver::deal(rules, *game.deck(), bot, |_| {}).unwrap();
        record.asks().iter().for_each(|&ask| start.ask(ask, |_| {}).unwrap());
        for AskShare { ask, share, .. } in playouts_by(Level::Memory, &record, GAMES, 1).unwrap() {
            let mut by_hand = 0.0;
            for _ in 0..GAMES {
                let (mut driver, mut next) = (start.clone(), Some(ask));
                while let Some(ask) = next {
                    driver.ask(ask, |_| {}).unwrap();
                    next = driver.choose(rng);
                }
                let winners = driver.game().winners();
                by_hand +=
                    f64::from(winners.clone().any(|winner| winner == me)) / winners.count() as f64;
            }
            // Four standard errors of the difference.
            assert!((share - by_hand / f64::from(GAMES)).abs() < 0.064, "{ask:?} under {rules:?}");
        }
        let sampler = Sampler::of(&record, me);
        let twin = Sampler::of(&sampler.sample(rng), me);
        let sampled = |level, sampler| sampled_playouts_by(level, sampler, 5, 20, 1);
        assert_eq!(sampled(Level::Memory, &sampler), sampled(Level::Memory, &twin));
        assert_ne!(sampled(Level::Memory, &sampler), sampled(Level::Random, &sampler));
        assert_eq!(sampled(Level::Expert, &sampler), Err(PlayoutError::Level(Level::Expert)));
    }
}

/// Seat 1's costs in whole games against `memory`.
fn costs_of(level: Level, games: u64, playouts: u32) -> Vec<sim::AskCost> {
    let costs_in_a_game = |seed| {
        let deck = Deck::shuffled(&mut seeded_rng(seed));
        let mut record = RecordedGame::deal(Rules::CLASSIC, deck).unwrap();
        while let Some(mover) = record.game().turn() {
            let level = if mover == Seat::FIRST { level } else { Level::Memory };
            record.ask(level.suggest(&record, seed).unwrap()).unwrap();
        }
        sim::ask_costs(&record, |seat| seat == Seat::FIRST, playouts, seed).unwrap()
    };
    (0..games).flat_map(costs_in_a_game).collect()
}

#[test]
fn luck_in_the_playouts_adds_nothing_to_the_sum_of_the_costs() {
    // With 16 playouts the luckiest ask is some 10 points above another, and the true gaps are under 1.
    let costs = costs_of(Level::Memory, 40, 16);
    let mean = costs.iter().map(|found| found.cost).sum::<f64>() / costs.len() as f64;
    assert!(mean.abs() < 0.015 && costs.iter().any(|found| found.cost > 0.1), "{mean}");
}

#[test]
fn a_weak_players_asks_cost_more_than_a_strong_ones() {
    let [weak, strong] = [Level::Random, Level::Expert]
        .map(|level| costs_of(level, 12, 2000).iter().map(|found| found.cost).sum::<f64>() / 12.0);
    assert!(weak > strong + 0.05, "{weak} and {strong}");
}
