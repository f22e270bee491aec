//! A runaway is stopped, and is the one that forfeits.

use std::{fs, path::Path, process::Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::{common::terminal::wait_until, said, script, shell_bot, sim};

/// The report of `first` against a sound rival that keeps a log, and what was said on the way.
fn against_a_sound_rival(folder: &Path, first: &str, limits: &str) -> (Value, String) {
    script(folder, "runaway/run", first);
    script(folder, "sound/run", "echo started >>log");
    let options = format!("--json --games 40 --threads 1 --move-time 60000 {limits}");
    let [report, news] = said(&mut sim(folder, "runaway/,sound/", &options));
    let report: Value = serde_json::from_str(&report).unwrap_or_else(|_| panic!("{news}"));
    assert_eq!(
        (&report["players"][1]["forfeits"], &report["players"][1]["wins"]),
        (&json!({}), &json!(40)),
        "{news}"
    );
    assert_eq!(report["players"][0]["forfeits"]["limit"]["games"], 40, "{news}");
    (report, news)
}

#[test]
fn each_runaway_forfeits_with_the_limit_that_it_passed() {
    for (first, limit, told) in [
        ("while :; do sleep 600 & done", "--process-limit 20", "more than 20 processes at once"),
        ("tail /dev/zero", "--memory-limit 64", "more than 64 MiB of memory"),
        ("yes >>$TMPDIR/log", "--disk-limit 8", "more than 8 MiB of files"),
        ("exec 3>log; rm log; yes >&3", "--disk-limit 8", "more than 8 MiB of files"),
        (
            "while :; do n=$((n+1)); head -c 500000 /dev/zero >log; mv log log.$$.$n; done",
            "--disk-limit 8",
            "more than 8 MiB of files",
        ),
    ] {
        let (_, news) = against_a_sound_rival(tempdir().unwrap().path(), first, limit);
        assert!(news.contains(told), "{first}: {news}");
    }
}

#[test]
fn the_disk_limit_counts_only_what_the_bot_adds_and_nothing_of_its_folder_is_removed() {
    let folder = tempdir().unwrap();
    for name in ["runaway", "sound"] {
        fs::create_dir(folder.path().join(name)).unwrap();
        fs::write(folder.path().join(name).join("log"), vec![b'x'; 3 << 20]).unwrap();
    }
    let (report, _) = against_a_sound_rival(
        folder.path(),
        "head -c 2000000 /dev/zero >>log; sleep 600",
        "--disk-limit 1",
    );
    // Starting it again gives it no more room.
    let length = folder.path().join("runaway/log").metadata().unwrap().len();
    assert!((4 << 20..12 << 20).contains(&length), "{length}");
    assert!(report["programs"][1]["peak_memory_bytes"].as_u64() > Some(100_000));
}

#[test]
fn a_program_that_is_killed_from_outside_forfeits_nothing() {
    let folder = shell_bot("[ -e pid ] || { echo $$ >new; mv new pid; exec sleep 600; }; echo $1");
    let mut command =
        sim(folder.path(), "sh bot.sh,random", "--json --games 2 --threads 1 --move-time 600000");
    let running = command.stdout(Stdio::piped()).spawn().unwrap();
    wait_until("the first ask", || folder.path().join("pid").exists());
    let pid = fs::read_to_string(folder.path().join("pid")).unwrap().trim().parse().unwrap();
    kill_process(Pid::from_raw(pid).unwrap(), Signal::KILL).unwrap();
    let report: Value =
        serde_json::from_slice(&running.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!((&report["games"], &report["players"][0]["forfeits"]), (&json!(2), &json!({})));

    let folder = shell_bot("kill -KILL $$");
    assert!(
        said(&mut sim(folder.path(), "sh bot.sh,random", "--games 1 --move-time 60000"))[0]
            .contains("by a crash")
    );
}
