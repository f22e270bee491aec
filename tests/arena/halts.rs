//! Silent programs, Ctrl-C, and a machine that runs short.

use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::{
    common::{feed, terminal::wait_until},
    report, said, script, shell_bot, sim,
};

#[test]
fn a_silent_program_is_named_at_once_and_retired() {
    let folder = tempdir().unwrap();
    let silent = script(folder.path(), "./silent", "echo >>starts; exec sleep 600");
    let [text, news] = said(&mut sim(
        folder.path(),
        &format!("{silent},random"),
        "--move-time 20 --threads 1 --games 5000",
    ));
    let lines = Vec::from_iter(news.lines());
    assert!(
        matches!(lines[..], [first, second] if first.contains("game 0") && first.contains("flush") && second.contains("retired")),
        "{news}"
    );
    assert!(text.contains("It was retired"), "{text}");
    assert!(std::fs::read(folder.path().join("starts")).unwrap().len() <= 6);
}

#[test]
fn a_program_that_finishes_some_games_is_never_retired() {
    let folder = shell_bot("if [ $seat = 1 ]; then exit; else echo $1; fi");
    let results = report(
        folder.path(),
        "sh bot.sh,random",
        "--seed 1 --games 80 --threads 1 --move-time 60000",
    );
    assert_eq!(
        (&results["retired"], &results["players"][0]["forfeits"]["crash"]["games"]),
        (&Value::Null, &json!(40))
    );
}

#[test]
fn ctrl_c_does_not_wait_for_a_program_and_ranks_nobody_who_has_not_played() {
    let folder = shell_bot("touch asked; exec sleep 3600");
    let mut command = sim(
        folder.path(),
        "random,memory,slow=sh bot.sh",
        "--round-robin --games 10 --move-time 3600000",
    );
    let running = command.stdout(Stdio::piped()).spawn().unwrap();
    wait_until("the first ask", || folder.path().join("asked").exists());
    kill_process(Pid::from_child(&running), Signal::TERM).unwrap();
    let output = running.wait_with_output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(
        text.contains("Not ranked, because they played no game: slow") && !text.contains("forfeit"),
        "{text}"
    );
}

#[test]
fn a_lack_of_file_handles_is_an_error_and_no_forfeit() {
    let folder = shell_bot("echo $1");
    let mut command = Command::new("sh");
    command.args(["-c", "ulimit -n 24 && exec \"$@\"", "sh", env!("CARGO_BIN_EXE_gofish")]);
    command.args(["sim", "--players", "sh bot.sh,random"]);
    let output =
        feed(command.args(["--threads", "32", "--games", "4000"]).current_dir(&folder), b"");
    let [text, error] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(1));
    assert!(error.contains("no program is at fault") && !text.contains("forfeit"), "{text}{error}");
}

#[test]
fn a_forfeit_quotes_the_fatal_error_and_blames_isolation_only_for_a_refusal() {
    for (errors, quoted, is_a_refusal) in [
        ("no log: Permission denied\\nZeroDivisionError: oops", "ZeroDivisionError: oops", false),
        ("TypeError: oops\\n    at Error.here\\n\\nNode.js v20", "TypeError: oops", false),
        ("PermissionError: Permission denied: x", "PermissionError: Permission denied: x", true),
    ] {
        let folder = shell_bot(&format!("printf '{errors}\\n' >&2; exit 1"));
        let [_, news] =
            said(&mut sim(folder.path(), "sh bot.sh,random", "--games 1 --move-time 60000"));
        assert!(news.contains(&format!("wrote \"{quoted}\"")), "{news}");
        let is_isolated = cfg!(target_os = "linux");
        assert_eq!(news.contains("--no-isolation"), is_a_refusal && is_isolated, "{news}");
    }
    let folder = shell_bot("");
    assert!(said(&mut sim(folder.path(), "./bot.sh,random", "--games 1"))[1].contains("chmod +x"));
}
