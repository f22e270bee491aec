//! `tictactoe`, by lines and on a real pseudo-terminal.

use std::process::Command;

use crate::common::{stdout_of, terminal::Terminal};

fn tictactoe(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tictactoe"));
    command.args(arguments);
    command
}

/// Slashes end the lines.
fn play(arguments: &[&str], lines: &str) -> String {
    stdout_of(&mut tictactoe(arguments), lines.replace('/', "\n").as_bytes())
}

#[test]
fn games_end_in_a_win_or_a_draw_and_the_tally_is_kept() {
    let output = play(
        &["--ascii"],
        "\u{feff}Ann\r/ /1/4/2/5/3/maybe/ Yes\r/1/2/3/5/4/6/8/7/9/y/1/2/3/4/5/6/8/7/9/N",
    );
    let results: Vec<_> = output.lines().filter(|line| line.ends_with(['!', '.'])).collect();
    assert_eq!(
        results,
        [
            "Ann is O and starts. Player 2 is X.",
            "Ann wins!",
            "Error: answer Y or N.",
            "It's a draw.",
            "Ann wins!"
        ]
    );
    assert!(output.contains("|[O]|[O]|[O]|\n+---+---+---+\n| X | X | 6 |") && output.is_ascii());
    assert!(output.ends_with("Goodbye. Tally: Ann 2, Player 2 0, drawn 1\n"), "{output}");
}

#[test]
fn lines_may_end_in_lf_crlf_or_a_bare_cr() {
    let lines = "Ann//1/4//2/5/3/n/";
    let game = play(&[], lines);
    assert!(game.contains("Ann wins"), "{game}");
    for ending in ["\r\n", "\r"] {
        assert_eq!(play(&[], &lines.replace('/', ending)), game);
    }
}

#[test]
fn a_taken_box_costs_the_turn_unless_forgiven() {
    let output = play(&[], "Ann/Bob/1/1/2/2/3");
    assert!(
        output.contains("Box 1 is already taken by O. As a penalty, Bob loses this turn.")
            && output.contains("\nAnn wins!\n")
    );
    let output = play(&["--forgiving"], "Ann/Bob/1/1/2");
    assert!(output.contains("Choose another.") && output.contains("│ O │ X │ 3 │"), "{output}");
}

#[test]
fn a_line_that_is_no_box_asks_the_same_player_again() {
    let output = play(&[], &format!("Ann/Bob/a/0/10//1 2/5{}5/", " ".repeat(5000)));
    assert_eq!((output.matches("Error: ").count(), output.matches("Ann's turn").count()), (6, 7));
    assert!(!output.contains("Bob's turn"));
}

#[test]
fn a_long_name_is_cut_and_never_spills() {
    let output = play(&[], &format!("{}/B\x1bob/", "魚".repeat(100_000)));
    assert!(
        output.contains(&format!("\n{} is O and starts. Bob is X.", "魚".repeat(30))),
        "{output}"
    );
}

#[test]
fn the_end_of_input_quits_anywhere() {
    for lines in ["", "Ann/", "Ann/Bob/5/", "Ann/Bob/1/4/2/5/3/", "Ann/Bob/Q/"] {
        assert_eq!(play(&[], lines).contains("You quit"), lines.ends_with("b/5/"));
    }
}

#[test]
fn the_computer_takes_the_second_seat() {
    for skill in ["easy", "perfect"] {
        let output = play(&["--computer", skill], "Ann/1/1/1/1/1/1/1/1/1/");
        assert!(
            output.contains("Computer marks box") && output.contains("\nComputer wins!\n"),
            "{output}"
        );
    }
}

#[test]
fn arrows_digits_and_the_mouse_play_a_game() {
    let [up, down, right, left] = ["A", "B", "C", "D"].map(|key| format!("\x1b[{key}").repeat(4));
    let mut terminal = Terminal::start(&tictactoe(&[]), 80, 24);
    terminal.wait_for("Name of player 1");
    terminal.press(&format!("Annx\x7f\r{}\r", "b".repeat(40)));
    terminal.wait_for(&format!("Ann is O and starts. {} is X.", "b".repeat(30)));
    for (keys, cursor) in [(&down, "[ 8 ]"), (&right, "[ 9 ]"), (&up, "[ 3 ]"), (&left, "[ 1 ]")] {
        terminal.press(keys);
        terminal.wait_for(cursor);
    }
    terminal.press("\r\r");
    terminal.wait_for("As a penalty, bbb");
    terminal.wait_for("Ann's turn (O)");
    terminal.press("\x1b[C\r9");
    terminal.wait_until("the X", |terminal| terminal.text().contains("[ X ]"));
    terminal.click("3");
    terminal.wait_for("Tally: Ann 1");
    let highlighted = |row| {
        (0..80).filter(|&column| terminal.screen().cell(row, column).unwrap().inverse()).count()
    };
    assert_eq!((highlighted(5), highlighted(9)), (27, 0));
    terminal.press("y");
    terminal.wait_for("[ 5 ]");
    terminal.press("5q");
    assert!(terminal.finish().success() && terminal.is_restored());
    assert!(terminal.text().contains("You quit before the game's end. Goodbye. Tally: Ann 1"));
}

#[test]
fn on_a_terminal_the_computer_replies_and_plain_can_be_forced() {
    let mut terminal = Terminal::start(&tictactoe(&["--computer", "perfect"]), 40, 24);
    terminal.wait_for("Name of player 1");
    terminal.press("\r1");
    terminal.wait_for("Computer marks box 5.");

    let mut terminal = Terminal::start(&tictactoe(&[]), 40, 24);
    terminal.wait_for("Name of player 1");
    terminal.press("Ann\r");
    terminal.wait_for("Tab: play against the computer");
    terminal.press("Bo\t\t");
    terminal.wait_for("The computer: perfect");
    terminal.press("\r1");
    terminal.wait_for("Computer marks box 5.");

    let mut terminal = Terminal::start(&tictactoe(&["--plain"]), 80, 24);
    terminal.wait_for("Name of player 1");
    assert!(terminal.is_restored());
    terminal.press("\x04");
    assert!(terminal.finish().success());
}
