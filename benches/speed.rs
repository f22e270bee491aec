//! `cargo bench`: this engine beside the `go-fish` crate, measured in turns in one run.

use std::{hint::black_box, process::Command, time::Instant};

use gofish::{
    Deck, Level, RecordedGame, Rules, Sampler, Seat, rand::RngExt, seeded_rng, sim::Series,
};

const ROUNDS: usize = 7;

fn per_second(count: u64, work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    count as f64 / start.elapsed().as_secs_f64()
}

/// Random against random. The crate always plays out all thirteen books.
fn go_fish_crate(games: u64) -> f64 {
    use go_fish::{Deck, Game, Hook, PlayerId};
    let mut rng = seeded_rng(1);
    per_second(games, || {
        for _ in 0..games {
            let mut game = Game::new(Deck::new().shuffle(), 2);
            while let Some(mover) = game.get_current_player() {
                let target = PlayerId::new(u8::from(mover.id == PlayerId::new(0)));
                let rank = mover.hand.books[rng.random_range(0..mover.hand.books.len())].rank;
                game.take_turn(Hook { target, rank }).expect("a legal turn");
            }
            assert!(black_box(&game).is_finished);
        }
    })
}

/// The real program, start-up included.
fn sim(games: u64, threads: u8, rules: &str) -> f64 {
    let arguments = format!(
        "sim --players random,random --seed 1 --games {games} --threads {threads} --rules {rules}"
    );
    per_second(games, || {
        let output = Command::new(env!("CARGO_BIN_EXE_gofish")).args(arguments.split(' ')).output();
        assert!(output.expect("gofish starts").status.success());
    })
}

#[allow(unsafe_code, reason = "it calls the C API as C would")]
fn c_api(games: u64, bot: &std::ffi::CStr) -> f64 {
    use std::ffi::{c_char, c_int, c_void};
    unsafe extern "C" {
        fn gofish_rules_new(
            preset: *const c_char,
            players: c_int,
            rules: *mut *mut c_void,
        ) -> c_int;
        fn gofish_rules_free(rules: *mut c_void);
        fn gofish_game_new(rules: *const c_void, seed: u64, game: *mut *mut c_void) -> c_int;
        fn gofish_game_bot_ask(
            game: *const c_void,
            bot: *const c_char,
            seed: u64,
            ask: *mut [c_int; 2],
        ) -> c_int;
        fn gofish_game_ask(game: *mut c_void, target: c_int, rank: c_int) -> c_int;
        fn gofish_game_free(game: *mut c_void);
    }
    let (mut rules, mut game, mut ask) = (std::ptr::null_mut(), std::ptr::null_mut(), [0; 2]);
    // SAFETY: the declarations are the header's, and each handle is used between its new and its free.
    per_second(games, || unsafe {
        assert_eq!(gofish_rules_new(c"classic".as_ptr(), 2, &mut rules), 0);
        for seed in 0..games {
            assert_eq!(gofish_game_new(rules, seed, &mut game), 0);
            while gofish_game_bot_ask(game, black_box(bot).as_ptr(), seed, &mut ask) == 0 {
                assert_eq!(gofish_game_ask(game, ask[0], ask[1]), 0);
            }
            gofish_game_free(game);
        }
        gofish_rules_free(rules);
    })
}

/// Expert against expert, so that all the time is its thinking and its listening.
fn expert_moves(games: u64) -> f64 {
    let series = Series::new(Rules::CLASSIC, 1).expect("valid rules");
    let start = Instant::now();
    series.play_levels(0..games, &[Level::Expert; 2]).asks() as f64 / start.elapsed().as_secs_f64()
}

/// Every position of some classic games.
fn positions() -> Vec<RecordedGame> {
    let mut positions = Vec::new();
    for seed in 0..100 {
        let deck = Deck::shuffled(&mut seeded_rng(seed));
        let mut record = RecordedGame::deal(Rules::CLASSIC, deck).expect("valid rules");
        while let Some(ask) = Level::Random.suggest(&record, seed) {
            positions.push(record.clone());
            record.ask(ask).expect("a legal ask");
        }
    }
    positions
}

/// So many samples at each position, after reading its events once.
fn samples(each: u64) -> f64 {
    let (positions, mut rng) = (positions(), seeded_rng(1));
    per_second(each * positions.len() as u64, || {
        for position in &positions {
            let sampler = Sampler::of(position, Seat::FIRST);
            for _ in 0..each {
                black_box(sampler.sample(&mut rng));
            }
        }
    })
}

fn main() {
    type Case = (&'static str, fn() -> f64);
    let cases: [Case; 9] = [
        ("go-fish 0.2 crate, games", || go_fish_crate(50_000)),
        ("gofish sim, 1 thread, games", || sim(1_000_000, 1, "classic")),
        ("gofish sim, 2 threads, games", || sim(2_000_000, 2, "classic")),
        ("gofish sim, bicycle rules, games", || sim(500_000, 1, "bicycle")),
        ("C API, games", || c_api(100_000, c"random")),
        ("expert, moves", || expert_moves(2_000)),
        ("C API, expert, games", || c_api(2_000, c"expert")),
        ("samples, one a position", || samples(1)),
        ("samples, twenty a position", || samples(20)),
    ];
    let rounds: Vec<_> = (0..ROUNDS).map(|_| cases.map(|(_, measure)| measure())).collect();
    let median = |value: &dyn Fn(&[f64; 9]) -> f64| {
        let mut values: Vec<f64> = rounds.iter().map(value).collect();
        values.sort_by(f64::total_cmp);
        values[ROUNDS / 2]
    };
    for (case, (name, _)) in cases.iter().enumerate() {
        println!("{name:<34}{:>10.0} a second", median(&|round| round[case]));
    }
    println!("1 thread / the crate   {:>6.2} (target 10)", median(&|round| round[1] / round[0]));
    println!("2 threads / 1 thread   {:>6.2} (target 1.8)", median(&|round| round[2] / round[1]));
    println!("bicycle / the crate    {:>6.2}", median(&|round| round[3] / round[0]));
    // Two experts make about this many asks in a game.
    let c_cost = median(&|round| round[5] / (52.5 * round[6]));
    println!("an expert's move in C / in the simulator {c_cost:>6.2} (target at most 1.5)");
    println!(
        "a first sample / a game   {:>6.2} (target at most 20)",
        median(&|round| round[1] / round[7])
    );
    println!("a further sample / a game {:>6.2}", median(&|round| round[1] / round[8]));
}
