//! The C main and the Rust binary, held to the same bytes.

use std::process::Command;

use proptest::{collection::vec, prelude::*, sample::select};

use crate::common::{
    c::C_MAIN, every_rank, games::seeded_cases, refusal_of, stdout_of, terminal::Terminal,
};

const PROMPT: &str = "Player 1's turn, enter a Rank: ";
const REPLAY: &str = "Do you want to play again [Y/N]: ";
const NO_RANK: &str = "Error - a rank is one of 2 3 4 5 6 7 8 9 10 J Q K A\n";
const NOT_HELD: &str = "Error - must have at least one card from rank to play\n";

fn mains(arguments: &[&str]) -> [Command; 2] {
    let mut mains = [Command::new(env!("CARGO_BIN_EXE_gofish")), Command::new(&*C_MAIN)];
    mains.iter_mut().for_each(|main| _ = main.args(arguments));
    mains
}

/// What both print.
fn play(arguments: &[&str], input: &[u8]) -> String {
    let [rust, c] = mains(arguments).map(|mut main| stdout_of(&mut main, input));
    assert!(rust == c, "{arguments:?}\n---- Rust\n{rust}\n---- C\n{c}");
    for line in rust.lines() {
        assert!(line.bytes().all(|byte| matches!(byte, b' '..=b'~')), "{line:?}");
        assert!(!line.ends_with(' ') || line == PROMPT || line == REPLAY, "{line:?}");
    }
    rust
}

/// What follows the first prompt of seed 1.
fn response_to(input: &[u8]) -> String {
    play(&["--seed", "1"], input).split_once(PROMPT).unwrap().1.to_owned()
}

/// The lines that bring seed 1 to its first replay prompt.
fn one_game() -> Vec<u8> {
    let output = play(&["--seed", "1"], &every_rank("n", 200));
    let game = output.split_once(REPLAY).unwrap().0;
    game.lines()
        .filter_map(|line| line.strip_prefix(PROMPT))
        .flat_map(|line| format!("{line}\n").into_bytes())
        .collect()
}

#[test]
fn they_agree_over_hundreds_of_seeds() {
    let mut everything = String::new();
    for seed in (0..300).chain([u32::MAX]) {
        let seed = seed.to_string();
        for arguments in [&["--seed", &seed][..], &["--hit-passes", "--seed", &seed]] {
            let games = play(arguments, &every_rank("y", 30));
            assert!(games.contains(" Wins! 7-") && games.ends_with(": \nExiting.\n"));
            everything += &games;
        }
    }
    let rare = [
        "...\n    - Player 1 books",
        "...\n    - Player 2 books",
        "1 has no cards, draws",
        "2 has no cards, draws a card",
        "1 Wins!",
        "2 Wins!",
        "y\nShuffling deck...\n",
    ];
    for case in rare {
        assert!(everything.contains(case), "no game had {case:?}");
    }
}

#[test]
fn every_way_to_name_a_rank_means_that_rank() {
    let spellings = [
        (
            "5",
            &[
                " 5 \n",
                "5\r\n",
                "\u{feff}5\n",
                "5",
                "5's\n",
                "5’S\n",
                "five\n",
                "5s\n",
                "\u{a0}5\n",
            ][..],
        ),
        ("10", &["t\n", "T\n", "10H\n", "th\n", "TENS\n", "10's\n"]),
        ("Q", &["q\n", "Queen\n", "q♠\n"]),
        ("A", &["ace\n", "as\n"]),
        ("K", &["Kings\n"]),
        ("7", &["seven\n"]),
        ("6", &["sixes\n"]),
    ];
    for (rank, typed) in spellings {
        let holds = |seed: &String| !play(&["--seed", seed], rank.as_bytes()).contains(NOT_HELD);
        let seed = (1..100).map(|seed| seed.to_string()).find(holds).unwrap();
        let outcome = |input: &str| {
            let output = play(&["--seed", &seed], input.as_bytes());
            output.split_once(PROMPT).unwrap().1.split_once('\n').unwrap().1.to_owned()
        };
        let padded = format!("{0}{rank}{0}\n", " ".repeat(1000));
        for input in typed.iter().copied().chain([&*padded]) {
            assert_eq!(outcome(input), outcome(rank), "{input:?}");
        }
    }
}

#[test]
fn lines_may_end_in_lf_crlf_or_a_bare_cr() {
    let lines = String::from_utf8([every_rank("y", 40), b"\n\nx\n".to_vec()].concat()).unwrap();
    let games = play(&["--seed", "1"], lines.as_bytes());
    assert!(games.contains("y\nShuffling deck..."));
    for ending in ["\r\n", "\r"] {
        assert!(
            play(&["--seed", "1"], lines.replace('\n', ending).as_bytes()) == games,
            "{ending:?}"
        );
    }
}

#[test]
fn anything_else_gets_one_error_and_the_prompt() {
    let long = format!("5{}5", " ".repeat(40));
    let cases: [(&[u8], &str); 9] = [
        (b"1", "1"),
        (b"11", "11"),
        (b"22", "22"),
        (b"2 3", "2 3"),
        (b"1H", "1H"),
        (b"\xff\xfe", "??"),
        (b"5\0", "5"),
        (b"\x1b[2J \x07", "[2J"),
        (long.as_bytes(), "5..."),
    ];
    for (line, echo) in cases {
        assert_eq!(
            response_to(&[line, b"\n"].concat()),
            format!("{echo}\n{NO_RANK}{PROMPT}\nExiting.\n")
        );
    }
    assert_eq!(response_to(b"\n \r\n"), format!("\n{PROMPT}\n{PROMPT}\nExiting.\n"));
    assert_eq!(response_to(b""), "\nExiting.\n");
}

#[test]
fn a_rank_that_is_not_held_changes_nothing() {
    let game = play(&["--seed", "1"], &one_game());
    let typed: Vec<_> = game.split(PROMPT).skip(1).collect();
    let taken: String = typed
        .iter()
        .filter(|rest| !rest.contains("Error"))
        .map(|rest| format!("{}\n", rest.lines().next().unwrap()))
        .collect();
    assert!(game.contains(NOT_HELD));
    let lines = |text: &str| {
        text.lines()
            .filter(|line| !line.starts_with(PROMPT) && !line.starts_with("Error"))
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    assert_eq!(lines(&play(&["--seed", "1"], taken.as_bytes())), lines(&game));
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow; CI runs it"]
fn a_line_larger_than_the_memory_limit_is_one_error() {
    for (main, before) in
        mains(&[]).iter().flat_map(|main| [(main, Vec::new()), (main, one_game())])
    {
        let input = [before, vec![b'5'; 100 << 20]].concat();
        let mut limited = Command::new("sh");
        limited.args(["-c", "ulimit -d 32000 && exec \"$0\" --seed 1"]).arg(main.get_program());
        let output = stdout_of(&mut limited, &input);
        let after = output.split_once(&format!("{}...\n", "5".repeat(32))).unwrap().1;
        assert!(after.starts_with("Error - ") && after.lines().count() == 3, "{after}");
    }
}

#[test]
fn the_replay_prompt_takes_yes_and_no_only() {
    let game = one_game();
    let answer = |input: &str| {
        let output = play(&["--seed", "1"], &[&game, input.as_bytes()].concat());
        output.split_once(REPLAY).unwrap().1.to_owned()
    };
    assert!(answer("y\n").starts_with("y\nShuffling deck...\n"));
    assert!(answer(" Yes \r\n").starts_with("Yes\nShuffling deck...\n"));
    assert_eq!(answer("n\n"), "n\nExiting.\n");
    assert_eq!(answer("\nNO"), format!("\n{REPLAY}NO\nExiting.\n"));
    assert_eq!(answer("yn\n"), format!("yn\nError - answer Y or N\n{REPLAY}\nExiting.\n"));
    assert_eq!(answer(""), "\nExiting.\n");
}

#[test]
fn they_agree_on_arbitrary_bytes_at_the_replay_prompt() {
    let game = one_game();
    let pieces: &[&[u8]] = &[
        b"\n",
        b"\r",
        b" ",
        b"\x0b",
        b"\0",
        b"\xEF\xBB\xBF",
        b"y",
        b"es",
        b"N",
        b"0123456789abcdef",
    ];
    let piece =
        prop_oneof![4 => select(pieces).prop_map(<[u8]>::to_vec), 1 => vec(any::<u8>(), 1..3)];
    proptest!(seeded_cases(200), |(pieces in vec(piece, 0..40))| {
        play(&["--seed", "1"], &[game.clone(), pieces.concat()].concat());
    });
}

#[test]
fn without_a_seed_each_run_deals_differently() {
    for mut main in mains(&[]) {
        assert_ne!(stdout_of(&mut main, b""), stdout_of(&mut main, b""));
    }
}

#[test]
fn bad_arguments_are_named() {
    for arguments in
        [&["--seed", "x"][..], &["--seed=4294967296"], &["--seed", "-1"], &["--seed"], &["--nope"]]
    {
        for mut main in mains(arguments) {
            let culprit = arguments.last().unwrap().trim_start_matches("--seed=");
            assert!(refusal_of(&mut main, 2).contains(culprit));
        }
    }
}

#[test]
fn a_closed_output_ends_the_program_quietly() {
    for (main, sigpipe) in mains(&[]).iter().flat_map(|main| [(main, "-"), (main, "")]) {
        let script =
            format!("yes x 2>/dev/null | (trap '{sigpipe}' PIPE; exec \"$0\") | head -n 1");
        let output =
            Command::new("sh").args(["-c", &script]).arg(main.get_program()).output().unwrap();
        assert_eq!(
            (&output.stdout[..], &output.stderr[..]),
            (&b"Shuffling deck...\n"[..], &b""[..])
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    use std::{fs::File, io::Write, process::Stdio};

    for mut main in mains(&[]) {
        let full = File::create("/dev/full").unwrap();
        let mut child =
            main.stdin(Stdio::piped()).stdout(full).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(b"5\n").ok();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains("No space left"));
    }
}

#[test]
fn on_a_terminal_a_typed_game_reads_like_a_piped_one() {
    let input = String::from_utf8([one_game(), b"y\n".to_vec()].concat()).unwrap();
    let piped = play(&["--seed", "1"], input.as_bytes());
    for main in mains(&["--seed", "1"]) {
        let mut terminal = Terminal::start(&main, 80, 24);
        let mut seen = 0;
        for line in input.split_inclusive('\n').chain(["\x04"]) {
            terminal.wait_until("a prompt", |terminal| {
                let new = &terminal.printed[seen..];
                new.ends_with(PROMPT.as_bytes()) || new.ends_with(REPLAY.as_bytes())
            });
            seen = terminal.printed.len();
            terminal.press(line);
        }
        assert!(terminal.finish().success());
        assert_eq!(String::from_utf8_lossy(&terminal.printed).replace("\r\n", "\n"), piped);
    }
}
