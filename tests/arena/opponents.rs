//! A program against a person.

use std::{fs, path::Path, process::Command};

use crate::{
    common::{
        every_rank, stdout_of,
        system::{data_folder, living_in},
        terminal::{Terminal, wait_until},
    },
    shell_bot,
};

fn gofish(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gofish"));
    command.current_dir(folder).envs(living_in(folder)).args(arguments);
    let bot = format!("mine=sh {}", folder.join("bot.sh").display());
    command.args(["--seed", "1", "--move-time", "600000", "--opponent", &bot]);
    command
}

#[test]
fn the_classic_game_seats_a_program_and_plays_on_after_its_forfeit() {
    let play = |on_ask| stdout_of(&mut gofish(shell_bot(on_ask).path(), &[]), &every_rank("n", 60));
    let [sound, faulty] = ["echo $1", "echo fish"].map(play);
    assert!(sound.contains("Wins!") && !sound.contains("forfeits") && sound == play("echo $1"));
    assert_eq!(faulty.matches("mine forfeits by an illegal answer. It answered").count(), 1);
    assert!(faulty.contains("The memory bot takes over") && faulty.contains("Wins!"), "{faulty}");
}

#[test]
fn the_full_screen_game_says_why_a_program_forfeits_and_saves_no_such_game() {
    let folder = shell_bot("echo fish");
    let mut terminal = Terminal::start(&gofish(folder.path(), &["tui"]), 80, 24);
    terminal.wait_for("not saved");
    // Under this seed the first ask misses.
    terminal.press("\r\r");
    terminal.wait_for("mine forfeits by an illegal answer");
    terminal.press("x ");
    terminal.wait_for("mine ask");
    terminal.press("\x03");
    assert!(terminal.finish().success());
    assert!(fs::read_dir(data_folder(folder.path())).is_err());
}

#[test]
fn the_keys_work_while_a_program_thinks() {
    let folder = shell_bot("touch \"${0%/*}/asked\"; exec sleep 3600");
    let mut terminal = Terminal::start(&gofish(folder.path(), &["tui"]), 80, 24);
    terminal.wait_for("not saved");
    terminal.press("\r\r");
    wait_until("its first ask", || folder.path().join("asked").exists());
    terminal.press("?");
    terminal.wait_for("How to play");
    terminal.press("\x03");
    assert!(terminal.finish().success());
}
