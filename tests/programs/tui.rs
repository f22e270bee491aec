//! `gofish tui` on a real pseudo-terminal.

use std::{path::Path, process::Command, time::Duration};

use crossterm::event::KeyCode;
use gofish::frontend::{
    app::{App, Flow},
    canvas::{Canvas, Look},
    terminal,
};

use crate::common::{
    refusal_of,
    system::{data_folder, living_in, state_of},
    terminal::{Terminal, wait_until},
};

/// More than any game here needs.
const MOST_ASKS: usize = 200;

fn tui(data: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gofish"));
    command.args(["tui", "--seed", "1"]).envs(living_in(data));
    command
}

fn start(command: &Command) -> Terminal {
    let mut terminal = Terminal::start(command, 80, 24);
    terminal.wait_for("quit");
    terminal
}

/// The screen once every key so far has been dealt with, which the help's coming and going proves.
fn settled(terminal: &mut Terminal) -> String {
    terminal.press("?");
    terminal.wait_for("goes on");
    terminal.press("x");
    terminal.wait_until("the help to close", |terminal| {
        terminal.text().lines().last().unwrap().contains("help")
    });
    terminal.text()
}

fn press_until(terminal: &mut Terminal, keys: &str, wanted: &str) {
    for _ in 0..MOST_ASKS {
        if settled(terminal).contains(wanted) {
            return;
        }
        terminal.press(keys);
    }
    panic!("no {wanted:?} in\n{}", terminal.text());
}

#[test]
fn text_pasted_at_the_table_does_nothing() {
    let data = tempfile::tempdir().unwrap();
    let mut terminal = start(&tui(data.path()));
    terminal.press("\x1b[200~quit\x1b[201~\r\r");
    let state = |terminal: &mut Terminal| {
        (settled(terminal), std::fs::read(data_folder(data.path()).join("save.json")).unwrap())
    };
    let before = state(&mut terminal);
    terminal.press("\x1b[200~see the bathhouse photo\r\x1b[201~");
    assert_eq!(state(&mut terminal), before);
}

#[test]
fn a_whole_game_survives_kill_9() {
    let data = tempfile::tempdir().unwrap();
    let mut terminal = start(&tui(data.path()));
    terminal.press("\r\x1b[B\x1b[B\x1b[200~Ann\rspilt\x1b[201~\r");
    terminal.press(&"\r \x1b[C".repeat(6));
    // The selection is not part of the game, so compare the seats and the stage.
    let table =
        |terminal: &mut Terminal| settled(terminal).lines().take(14).collect::<Vec<_>>().join("\n");
    let before = table(&mut terminal);
    assert!(before.contains("Ann") && !before.contains("spilt"), "{before}");
    terminal.signal("KILL");
    terminal.finish();

    let mut terminal = start(&tui(data.path()));
    terminal.click("Continue");
    assert_eq!(table(&mut terminal), before);
    press_until(&mut terminal, "\x1b[C\r ", "The game is over");
    terminal.press("\r");
    terminal.wait_for("A new high score: number 1");
    terminal.press("q");
    assert!(terminal.finish().success() && terminal.is_restored());

    let mut terminal = start(&tui(data.path()));
    assert!(!terminal.text().contains("Continue"));
    terminal.click("High scores");
    terminal.wait_for(" 1  Ann");
}

#[test]
fn bots_move_by_themselves_and_a_small_window_says_so() {
    let data = tempfile::tempdir().unwrap();
    let mut terminal = start(&tui(data.path()));
    terminal.press("\r\rp");
    // Player 1 cannot hit for ever. Enter asks, or else skips the playback and waits for the bot.
    press_until(&mut terminal, "\r", "is thinking");
    terminal.wait_for("Octavia asks");
    for (columns, rows) in [(30, 5), (79, 40)] {
        terminal.resize(columns, rows);
        terminal.wait_for(&format!("It is {columns}x{rows}"));
    }
    terminal.resize(140, 50);
    terminal.wait_for("Your turn");
}

#[test]
fn the_terminal_is_restored_however_the_program_ends() {
    let data = tempfile::tempdir().unwrap();
    for ending in ["q", "\x03", "TERM", "INT", "HUP"] {
        let mut terminal = start(&tui(data.path()));
        assert!(!terminal.is_restored());
        if ending.len() == 1 {
            terminal.press(ending)
        } else {
            terminal.signal(ending)
        }
        let is_taken_for_a_key = ending.len() == 1 || ending == "INT" && !cfg!(target_os = "linux");
        assert_eq!(terminal.finish().success(), is_taken_for_a_key);
        assert!(terminal.is_restored(), "{ending:?}");
    }
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_the_program_continues() {
    let data = tempfile::tempdir().unwrap();
    let mut terminal = start(&tui(data.path()));
    terminal.press("\x1a");
    terminal.wait_until("the shell's screen", |terminal| {
        !terminal.screen().alternate_screen() && !terminal.screen().hide_cursor()
    });
    wait_until("it to stop", || state_of(terminal.pid()) == Some('T'));
    assert!(terminal.is_restored());
    terminal.signal("CONT");
    terminal.wait_for("High scores");
    assert!(!terminal.is_restored());
}

/// The first half runs in a copy of this test program, which the second half starts.
#[test]
fn a_panic_restores_the_terminal() {
    struct Bomb;
    impl App for Bomb {
        type Command = ();
        const MIN_SIZE: (u16, u16) = (1, 1);
        fn command(&self, _: KeyCode) -> Option<()> {
            None
        }
        fn apply(&mut self, (): ()) -> Flow {
            panic!("the bomb went off")
        }
        fn draw(&self, _: &mut Canvas<'_, ()>) {}
        fn timer(&self) -> Option<(Duration, ())> {
            Some((Duration::ZERO, ()))
        }
    }
    if std::env::var_os("BOMB").is_some() {
        terminal::run(&mut Bomb, Look::from_environment(false)).unwrap();
    }
    let mut copy = Command::new(std::env::current_exe().unwrap());
    copy.args(["a_panic_restores_the_terminal", "--nocapture"])
        .env("BOMB", "1")
        .env("RUST_BACKTRACE", "0");
    let mut terminal = Terminal::start(&copy, 80, 50);
    assert!(!terminal.finish().success() && terminal.is_restored());
    assert!(terminal.text().contains("the bomb went off"));
}

#[test]
fn basic_colours_ascii_and_no_color_reach_the_terminal() {
    let data = tempfile::tempdir().unwrap();
    let has =
        |terminal: &Terminal, code: &str| String::from_utf8_lossy(&terminal.printed).contains(code);
    let is_coloured = |terminal: &Terminal| {
        ["[31", "[32", "[35", "[36"].into_iter().any(|code| has(terminal, &format!("{code};49m")))
    };
    let coloured = start(&tui(data.path()));
    assert!(is_coloured(&coloured) && !has(&coloured, "[38;"), "only the basic colours");
    let mut terminal = start(tui(data.path()).arg("--ascii").env("NO_COLOR", "1"));
    terminal.press("\r\r\r ");
    settled(&mut terminal);
    assert!(terminal.printed.is_ascii() && !is_coloured(&terminal));
}

#[test]
fn without_a_terminal_it_points_to_the_classic_game() {
    let data = tempfile::tempdir().unwrap();
    assert!(refusal_of(&mut tui(data.path()), 1).contains("`gofish` alone plays the classic game"));
}
