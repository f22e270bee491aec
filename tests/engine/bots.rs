//! The built-in opponents and the belief.

use gofish::{rand::RngExt, sim::Series, *};
use proptest::{
    collection::vec,
    prelude::{any, prop_assert, prop_assert_eq, proptest},
    sample::select,
};

use crate::common::games::{any_rules, cards, seat, seeded_cases};

/// Plays `levels[seat]` in each seat. `inspect` gets every position with a mover, and each seat's belief.
fn play(
    rules: Rules,
    levels: &[Level],
    seed: u64,
    mut inspect: impl FnMut(&RecordedGame, &[Belief]),
) -> RecordedGame {
    let mut rng = seeded_rng(seed);
    let deck = Deck::shuffled(&mut rng);
    let mut record = RecordedGame::deal(rules, deck).unwrap();
    let bot = |seat: Seat| Bot::new(levels[seat.index()], rules, seat);
    let mut driver = Driver::deal(rules, deck, bot, |_| {}).unwrap();
    let mut advisers = Advisers::default();
    while let Some(mover) = record.game().turn() {
        let beliefs: Vec<_> =
            rules.seats().map(|seat| advisers.belief(&record, seat).clone()).collect();
        inspect(&record, &beliefs);
        let waiting = rules.left_of(mover);
        let out_of_turn = &mut driver.players()[waiting.index()];
        assert_eq!(out_of_turn.choose(record.game().view(waiting), &mut rng), None);
        let ask = driver.choose(&mut rng).unwrap();
        driver.ask(ask, |_| {}).unwrap();
        record.ask(ask).unwrap();
    }
    record
}

/// Each seat and rank's chance, and whether it is really held.
fn forecasts(belief: &Belief, game: &Game) -> impl Iterator<Item = (f32, bool)> {
    game.rules().seats().flat_map(|holder| {
        let held = game.view(holder).hand().ranks();
        belief.chances(holder).into_iter().zip(Rank::all().map(move |rank| held.contains(rank)))
    })
}

fn assert_never_denies_the_truth(belief: &Belief, game: &Game) {
    for (chance, is_held) in forecasts(belief, game) {
        assert!(
            (0.0..=1.0).contains(&chance) && chance != f32::from(!is_held),
            "{chance} in {game:?}"
        );
    }
}

/// The same game with two cards swapped in the deck, if `viewer` could not tell the difference.
fn twin(record: &RecordedGame, viewer: Seat, swap: [usize; 2]) -> Option<RecordedGame> {
    let mut deck = *record.game().deck().cards();
    deck.swap(swap[0], swap[1]);
    let mut twin =
        RecordedGame::deal(*record.game().rules(), Deck::starting_with(&deck).unwrap()).unwrap();
    record.asks().iter().try_for_each(|&ask| twin.ask(ask).map(drop)).ok()?;
    twin.events_seen_by(viewer).eq(record.events_seen_by(viewer)).then_some(twin)
}

proptest! {
    #![proptest_config(seeded_cases(400))]

    #[test]
    fn any_table_plays_legally_to_the_end_and_no_belief_denies_the_truth(
        rules in any_rules(), levels in vec(select(Level::ALL), 6), seed in any::<u64>(),
    ) {
        let record = play(rules, &levels, seed, |record, beliefs| {
            assert_never_denies_the_truth(&beliefs[0], record.game());
        });
        prop_assert!(record.game().end_reason() != Some(EndReason::Stalemate));
    }

    #[test]
    fn events_from_no_real_game_cause_no_panic(rules in any_rules(), seed in any::<u64>(), level in select(Level::ALL)) {
        let record = play(Preset::Classic.rules(6), &[Level::Random; 6], seed, |_, _| {});
        let mut rng = seeded_rng(seed);
        let game = Game::deal(rules, Deck::shuffled(&mut rng), |_| {}).unwrap();
        let mut bot = Bot::new(level, rules, Seat::FIRST);
        for _ in 0..300 {
            bot.observe(record.events()[rng.random_range(0..record.events().len())].revealed());
        }
        let ask = bot.choose(game.view(Seat::FIRST), &mut rng);
        prop_assert_eq!(ask.is_some_and(|ask| game.check(ask).is_ok()), game.turn() == Some(Seat::FIRST));
    }
}

#[test]
fn a_belief_of_0_or_1_is_true_with_pairs_and_through_a_long_stall() {
    let check = |record: &RecordedGame, advisers: &mut Advisers| {
        for viewer in record.game().rules().seats() {
            assert_never_denies_the_truth(advisers.belief(record, viewer), record.game());
        }
    };
    let mut stalemates = 0;
    for seed in 0..200 {
        for (rules, is_stubborn) in
            [(Preset::Pairs.rules(2), false), (Preset::Bicycle.rules(4), true)]
        {
            let mut record =
                RecordedGame::deal(rules, Deck::shuffled(&mut seeded_rng(seed))).unwrap();
            let mut advisers = Advisers::default();
            while let Some(mover) = record.game().turn() {
                let first = record.game().view(mover).legal_asks().next();
                let ask = if is_stubborn { first } else { Level::Random.suggest(&record, seed) };
                record.ask(ask.unwrap()).unwrap();
                check(&record, &mut advisers);
            }
            stalemates += usize::from(record.game().end_reason() == Some(EndReason::Stalemate));
        }
    }
    assert!(stalemates > 20, "only {stalemates} games stalled");
}

#[test]
fn changing_the_hidden_cards_never_changes_a_choice() {
    let (mut rng, mut compared) = (seeded_rng(1), 0);
    for (seed, players) in (0..30).zip((2..=6).cycle()) {
        play(
            Preset::ALL[seed as usize % 4].rules(players),
            &[Level::Memory; 6],
            seed,
            |record, _| {
                let mover = record.game().turn().unwrap();
                let differs = |twin: &RecordedGame| twin.game().pool() != record.game().pool();
                let mut twins = (0..10)
                    .filter_map(|_| twin(record, mover, [0; 2].map(|_| rng.random_range(0..52))));
                if let Some(twin) = twins.find(differs) {
                    compared += 1;
                    Level::ALL.iter().for_each(|level| {
                        assert_eq!(level.suggest(record, seed), level.suggest(&twin, seed))
                    });
                }
            },
        );
    }
    assert!(compared > 500, "only {compared} positions");
}

/// The uncertain forecasts in one tenth of the scale.
#[derive(Clone, Copy, Default)]
struct Tenth {
    forecasts: f64,
    /// The forecasts that came true, less the number that were expected to.
    surplus: f64,
}

fn calibration(rules: Rules, level: Level, games: u64) -> [Tenth; 10] {
    let mut tenths = [Tenth::default(); 10];
    for seed in 0..games {
        play(rules, &[level; 6], seed, |record, beliefs| {
            let belief = &beliefs[record.game().turn().unwrap().index()];
            for (chance, is_held) in forecasts(belief, record.game()) {
                if chance > 0.0 && chance < 1.0 {
                    let tenth = &mut tenths[(chance * 10.0) as usize];
                    tenth.forecasts += 1.0;
                    tenth.surplus += f64::from(is_held) - f64::from(chance);
                }
            }
        });
    }
    tenths
}

#[test]
fn the_belief_is_calibrated() {
    let tables = [
        (Preset::Classic, 2, 2500),
        (Preset::Pairs, 2, 2500),
        (Preset::Pairs, 3, 600),
        (Preset::Classic, 4, 400),
    ];
    for (preset, players, games) in tables {
        for &level in Level::ALL {
            let tenths = calibration(preset.rules(players), level, games);
            let errors = tenths.map(|tenth| 100.0 * tenth.surplus / tenth.forecasts);
            let forecasts: f64 = tenths.iter().map(|tenth| tenth.forecasts).sum();
            let mean =
                tenths.iter().map(|tenth| 100.0 * tenth.surplus.abs()).sum::<f64>() / forecasts;
            println!(
                "{preset}, {players} x {level}: {forecasts} forecasts, off by {mean:.1}: {errors:+.1?}"
            );
            assert!(mean < 1.0 && errors.iter().all(|error| error.abs() <= 3.0));
        }
    }
}

#[test]
fn a_belief_comes_to_know_each_style() {
    type Chance = fn(Style) -> f32;
    let cases: [(u8, Level, Chance); 6] = [
        (2, Level::Random, |style| style.random),
        (2, Level::Memory, |style| style.memory),
        (2, Level::Expert, |style| style.shrewd),
        (4, Level::Random, |style| style.random),
        (4, Level::Memory, |style| style.memory),
        (4, Level::Forgetful, |style| style.forgetful),
    ];
    for (players, level, chance) in cases {
        let at_the_end = |seed| {
            let record = play(Preset::Classic.rules(players), &[level; 6], seed, |_, _| {});
            let style = Belief::of(&record, Seat::FIRST).style(Seat::SECOND);
            let total = style.random + style.memory + style.shrewd + style.forgetful;
            assert!((total - 1.0).abs() < 1e-4, "{style:?}");
            chance(style)
        };
        let mean = (0..100).map(at_the_end).sum::<f32>() / 100.0;
        assert!(mean > 0.5, "{players} x {level}: {mean}");
    }
}

#[test]
fn memory_keeps_what_forgetful_loses() {
    // Player 2 asks for nines once, Player 1 draws one, and then both ask for other things.
    let deck =
        cards("2C 3C 4C 5C 6C 7C 8C  9C 10C JC QC KC AC AD  3D KD 9D KH 4D QD 5D QH 6D JD 7D JH");
    let mut record =
        RecordedGame::deal(Rules::CLASSIC, Deck::starting_with(&deck).unwrap()).unwrap();
    let mut always_nines = Vec::new();
    for theirs in [Rank::NINE].into_iter().chain([Rank::TEN; 4]) {
        record.ask(Ask { target: seat(1), rank: Rank::TWO }).unwrap();
        record.ask(Ask { target: seat(0), rank: theirs }).unwrap();
        let sure = |level: Level| {
            (0..50).all(|seed| level.suggest(&record, seed).unwrap().rank == Rank::NINE)
        };
        always_nines.push([Level::Random, Level::Forgetful, Level::Memory].map(sure));
    }
    assert_eq!(always_nines[1..4], [[false, true, true]; 3]);
    assert_eq!(always_nines[4], [false, false, true]);
}

#[test]
fn the_ladder_is_in_order_and_the_expert_keeps_its_strength() {
    let share = |levels: &[Level], games| {
        let series = Series::new(Preset::Classic.rules(levels.len() as u8), 2026).unwrap();
        series.play_levels(0..games, levels).share(0)
    };
    assert!(share(&[Level::Forgetful, Level::Random], 40_000) > 0.52);
    assert!(share(&[Level::Memory, Level::Forgetful], 40_000) > 0.52);
    assert!((share(&[Level::Memory, Level::Random], 100_000) - 0.597).abs() < 0.006);
    assert!(share(&[Level::Expert, Level::Random], 20_000) > 0.692);
    assert!(share(&[Level::Expert, Level::Memory], 20_000) > 0.57);
    assert!(share(&[Level::Expert, Level::Memory, Level::Memory, Level::Memory], 4_000) > 0.555);
}
