//! `cargo bench`: this engine beside the `go-fish` crate, measured in turns in one run.

use std::{hint::black_box, process::Command, time::Instant};

use gofish::{
    Deck, Level, Random, RecordedGame, Rules, Sampler, Seat, SeededRng,
    rand::RngExt,
    seeded_rng,
    sim::{Series, sampled_playouts},
};

const ROUNDS: usize = 7;
/// About what two experts make.
const EXPERT_ASKS_A_GAME: f64 = 52.5;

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
fn sim(players: &str, games: u64, threads: u8, rules: &str) -> f64 {
    let arguments = format!(
        "sim --players {players} --seed 1 --games {games} --threads {threads} --rules {rules}"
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

/// As the simulator plays the rules that lanes do not serve.
fn scalar_games(games: u64) -> f64 {
    let series = Series::new(Rules::CLASSIC, 1).expect("valid rules");
    per_second(games, || {
        black_box(series.play(0..games, |_, _| Random).expect("legal asks"));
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

/// Draws `each` samples at every position, after reading its events once.
fn samples(each: u64, draw: fn(&Sampler, &mut SeededRng) -> RecordedGame) -> f64 {
    let (positions, mut rng) = (positions(), seeded_rng(1));
    per_second(each * positions.len() as u64, || {
        for position in &positions {
            let sampler = Sampler::of(position, Seat::FIRST);
            for _ in 0..each {
                black_box(draw(&sampler, &mut rng));
            }
        }
    })
}

/// At every tenth position, each ask 64 times in each of 20 samples.
fn playouts() -> f64 {
    let (positions, mut games) = (positions(), 0);
    let start = Instant::now();
    for position in positions.iter().step_by(10) {
        let sampler = Sampler::of(position, position.game().turn().expect("a mover"));
        games += 20 * 64 * sampled_playouts(&sampler, 20, 64, 1).expect("a mover").len();
    }
    games as f64 / start.elapsed().as_secs_f64()
}

/// Each a second.
struct Round {
    crate_games: f64,
    classic: f64,
    two_threads: f64,
    bicycle: f64,
    memory: f64,
    scalar: f64,
    c_games: f64,
    expert_moves: f64,
    c_expert_games: f64,
    first_samples: f64,
    further_samples: f64,
    samples_by_belief: f64,
    playouts: f64,
}

fn main() {
    let round = |_| Round {
        crate_games: go_fish_crate(50_000),
        classic: sim("random,random", 3_000_000, 1, "classic"),
        two_threads: sim("random,random", 6_000_000, 2, "classic"),
        bicycle: sim("random,random", 3_000_000, 1, "bicycle"),
        memory: sim("memory,memory", 3_000_000, 1, "classic"),
        scalar: scalar_games(500_000),
        c_games: c_api(100_000, c"random"),
        expert_moves: expert_moves(3_000),
        c_expert_games: c_api(3_000, c"expert"),
        first_samples: samples(1, Sampler::sample),
        further_samples: samples(20, Sampler::sample),
        samples_by_belief: samples(20, Sampler::sample_by_belief),
        playouts: playouts(),
    };
    let rounds: Vec<Round> = (0..ROUNDS).map(round).collect();
    let median = |value: fn(&Round) -> f64| {
        let mut values: Vec<f64> = rounds.iter().map(value).collect();
        values.sort_by(f64::total_cmp);
        values[ROUNDS / 2]
    };
    let rate = |name: &str, value| println!("{name:<42}{:>10.0} a second", median(value));
    rate("go-fish 0.2 crate, games", |round| round.crate_games);
    rate("gofish sim, games", |round| round.classic);
    rate("gofish sim, 2 threads, games", |round| round.two_threads);
    rate("gofish sim, bicycle rules, games", |round| round.bicycle);
    rate("gofish sim, memory bots, games", |round| round.memory);
    rate("scalar engine, games", |round| round.scalar);
    rate("C API, games", |round| round.c_games);
    rate("expert, moves", |round| round.expert_moves);
    rate("playouts from samples", |round| round.playouts);

    let ratio =
        |name: &str, target: &str, value| println!("{name:<42}{:>10.2} {target}", median(value));
    ratio("bicycle / the crate", "(target 20)", |round| round.bicycle / round.crate_games);
    ratio("2 threads / 1 thread", "(target 1.8)", |round| round.two_threads / round.classic);
    ratio("lanes / scalar", "", |round| round.classic / round.scalar);
    ratio("memory bots in lanes / scalar", "(target 1.5)", |round| round.memory / round.scalar);
    ratio("a game in C / a scalar game", "(target at most 2)", |round| {
        round.scalar / round.c_games
    });
    ratio("an expert's move in C / in the simulator", "(target at most 1.5)", |round| {
        round.expert_moves / (EXPERT_ASKS_A_GAME * round.c_expert_games)
    });
    ratio("a first sample / a scalar game", "(target at most 36)", |round| {
        round.scalar / round.first_samples
    });
    ratio("a further sample / a scalar game", "(target at most 26)", |round| {
        round.scalar / round.further_samples
    });
    ratio("a sample by belief / an even sample", "(target at most 3)", |round| {
        round.further_samples / round.samples_by_belief
    });
}
