//! Games and rules for engine tests.

use gofish::{Strategy as _, *};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

pub fn cards(names: &str) -> Vec<Card> {
    names.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

pub fn seat(index: usize) -> Seat {
    Seat::from_index(index).unwrap()
}

/// The same cases on every run.
pub fn seeded_cases(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(373),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Any rules that can be played, the classic ones often.
pub fn any_rules() -> impl proptest::strategy::Strategy<Value = Rules> {
    use proptest::strategy::Strategy;
    let choices = (
        2..=6u8,
        prop_oneof![1..=8u8, 1..=26u8],
        select(&[BookSize::Four, BookSize::Pair][..]),
        any::<[bool; 3]>(),
        select(&[PassTo::Left, PassTo::Asked][..]),
        select(&[EmptyHand::DrawsOne, EmptyHand::EndsGame][..]),
        select(&[Ending::LeaderUncatchable, Ending::AllBooks, Ending::PoolEmpty][..]),
    );
    let house =
        choices.prop_map(|(players, hand_size, book, again, pass_to, empty_hand, ending)| {
            let mut rules = Rules::CLASSIC;
            (rules.players, rules.hand_size) = (players, hand_size.min(52 / players));
            [rules.again_after_hit, rules.again_after_lucky_draw, rules.again_after_book] = again;
            (rules.book, rules.pass_to, rules.empty_hand, rules.ending) =
                (book, pass_to, empty_hand, ending);
            rules
        });
    prop_oneof![1 => Just(Rules::CLASSIC), 4 => house.prop_filter("playable", |rules| rules.check().is_ok())]
}

/// A game after so many random asks, or at its end if that comes first.
pub fn played(rules: Rules, seed: u64, asks: usize) -> RecordedGame {
    let mut record = RecordedGame::deal(rules, Deck::shuffled(&mut seeded_rng(seed))).unwrap();
    while record.asks().len() < asks
        && let Some(ask) = Level::Random.suggest(&record, seed)
    {
        record.ask(ask).unwrap();
    }
    record
}

/// Plays a random game. `inspect` gets the game and its newest events after the deal and each ask.
pub fn play_randomly(
    rules: Rules,
    seed: u64,
    mut inspect: impl FnMut(&Game, &[TableEvent]),
) -> Game {
    let mut rng = seeded_rng(seed);
    let mut events = Vec::new();
    let mut game = Game::deal(rules, Deck::shuffled(&mut rng), |event| events.push(event)).unwrap();
    for _ in 0..2000 {
        inspect(&game, &events);
        events.clear();
        let Some(mover) = game.turn() else { return game };
        let ask = Random.choose(game.view(mover), &mut rng).unwrap();
        game.ask(ask, |event| events.push(event)).unwrap();
    }
    panic!("the game did not end: {game:?}");
}
