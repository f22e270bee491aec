//! The full-screen programs under a shell: suspended, killed, interrupted, and left without a terminal.

use std::process::Command;

use tempfile::TempDir;

use crate::common::{
    system::{living_in, only_child_of, state_of},
    terminal::{Terminal, wait_until},
};

const PROGRAMS: [&str; 2] =
    [concat!(env!("CARGO_BIN_EXE_gofish"), " tui"), env!("CARGO_BIN_EXE_tictactoe")];

fn bash(arguments: &[&str], data: &TempDir) -> Command {
    let mut command = Command::new("bash");
    command.args(arguments).envs(living_in(data.path())).env("TERM", "xterm");
    command.env("PS1", "READY> ").env("HISTFILE", "/dev/null");
    command
}

fn shell_running(line: &str, data: &TempDir) -> Terminal {
    let mut terminal = Terminal::start(&bash(&["--norc", "-i"], data), 100, 30);
    terminal.wait_for("READY>");
    terminal.press(&format!("{line}\n"));
    terminal.wait_for("quit");
    terminal
}

#[test]
fn ctrl_z_under_a_script_gives_the_shell_back_and_fg_goes_on() {
    let data = tempfile::tempdir().unwrap();
    for program in PROGRAMS {
        let mut terminal = shell_running(&format!("sh -c '{program}; true'"), &data);
        let game = only_child_of(only_child_of(terminal.pid()));
        terminal.press("\x1a");
        terminal.wait_for("Stopped");
        wait_until("the program to stop", || state_of(game) == Some('T'));
        terminal.press("fg\n");
        terminal.wait_for("quit");
        terminal.press("\x03");
        wait_until("the program to end", || state_of(game).is_none());
    }
}

#[test]
fn kill_ends_a_suspended_program_even_after_bg() {
    let data = tempfile::tempdir().unwrap();
    for (program, first) in PROGRAMS.into_iter().zip(["true", "bg; wait"]) {
        let mut terminal = shell_running(program, &data);
        let game = only_child_of(terminal.pid());
        terminal.press("\x1a");
        terminal.wait_for("Stopped");
        terminal.press(&format!("{first}; kill %1\n"));
        wait_until("the program to end", || state_of(game).is_none());
    }
}

#[test]
fn ctrl_c_ends_it_whatever_input_is_pending() {
    let data = tempfile::tempdir().unwrap();
    let many_keys = "\x1b[B".repeat(1000);
    for program in PROGRAMS {
        for pending in ["\x1b[200~a paste that never ends", "\x1b[<0;1", &many_keys] {
            let command = bash(&["-c", &format!("exec {program}")], &data);
            let mut terminal = Terminal::start(&command, 80, 24);
            terminal.wait_for("quit");
            terminal.press(&format!("{pending}\x03"));
            assert!(terminal.finish().success() && terminal.is_restored(), "{pending:?}");
        }
    }
}

/// The terminal is not the program's controlling one, so closing it sends no SIGHUP.
#[test]
#[cfg(target_os = "linux")]
fn it_ends_when_its_terminal_closes_without_a_signal() {
    use rustix::{
        pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt},
        termios::{LocalModes, tcgetattr},
    };

    let data = tempfile::tempdir().unwrap();
    for program in PROGRAMS {
        let master =
            openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
        let path = ptsname(&master, Vec::new()).unwrap().into_string().unwrap();
        let line = format!("exec setsid {program} <>{path} >&0 2>&0");
        let mut game = bash(&["-c", &line], &data).spawn().unwrap();
        let modes = || tcgetattr(&master).unwrap().local_modes;
        wait_until("raw mode", || !modes().contains(LocalModes::ICANON));
        drop(master);
        wait_until("the program to end", || state_of(game.id()).is_none());
        game.wait().unwrap();
    }
}
