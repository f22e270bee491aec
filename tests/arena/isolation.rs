//! What a program can reach.

use std::{fs, os::unix::fs::symlink, path::Path};

use tempfile::tempdir;

use crate::{said, script, sim};

const SHORT: &str = "--games 2 --threads 1 --move-time 60000";

/// Whether a bot in `class/one` gets away with `deed`, with a rival in `class/two`.
fn is_allowed(bot: &'static str, deed: &str, options: &str) -> bool {
    let folder = tempdir().unwrap();
    let rival = script(folder.path(), "class/two/bot", "");
    fs::write(folder.path().join("class/two/notes"), "secret").unwrap();
    symlink("class/two", folder.path().join("link")).unwrap();
    let bot = script(folder.path(), bot, &format!("{{ {deed}; }} >/dev/null || exit 1"));
    let [text, news] = said(&mut sim(folder.path(), &format!("{bot},{rival}"), options));
    assert!(text.contains("2 games"), "{news}");
    assert_eq!(text.contains("forfeited"), news.contains("--no-isolation"), "{deed}: {news}");
    !text.contains("forfeited")
}

#[test]
fn a_program_has_its_own_folder_and_nothing_else() {
    for deed in [
        "cat class/two/notes",
        "echo >>class/two/notes",
        "ls class/two",
        "chmod 700 class/two",
        "echo >stray",
        "cat /proc/$PPID/cmdline",
        "kill -0 $PPID",
    ] {
        assert!(!is_allowed("class/one/bot", deed, SHORT), "{deed}");
        assert!(is_allowed("class/one/bot", deed, &format!("{SHORT} --no-isolation")), "{deed}");
    }
    for deed in [
        "touch class/one/log && chmod +x class/one/log",
        "mktemp",
        "read -r line </proc/self/status",
        "cat /proc/self/maps",
        "sleep 600 & kill $!",
        "echo a >/dev/shm/gofish-test && test ! -e /dev/shm/gofish-test",
    ] {
        assert!(is_allowed("class/one/bot", deed, SHORT), "{deed}");
    }
}

#[test]
fn a_forfeit_says_what_was_refused_even_if_the_program_says_nothing() {
    for (deed, told) in [
        ("cat notes", "It was not allowed to read \"/"),
        ("echo >>notes", "It was not allowed to write \"/"),
        ("kill -0 $PPID", "It was not allowed to signal or inspect another process."),
        ("setsid -w true", "It was not allowed to leave its process group."),
    ] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("notes"), "").unwrap();
        let bot = script(folder.path(), "a/bot", &format!("{{ {deed}; }} 2>/dev/null || exit 1"));
        let [_, news] = said(&mut sim(folder.path(), &format!("{bot},random"), SHORT));
        assert!(news.contains(told), "{deed}: {news}");
    }
}

#[test]
fn a_command_with_no_plain_folder_reads_what_it_names_and_writes_nothing_of_the_organisers() {
    let folder = tempdir().unwrap();
    for file in [
        "grades.csv",
        "a/lib.jar",
        "b/more.jar",
        "class/c/bot.py",
        "class/d/bot.py",
        "Bot.class",
        "Helper.class",
    ] {
        script(folder.path(), file, "");
    }
    let asks = "while read -r kind ask rest; do case $kind in game) echo ready ;; ask) echo $ask ;; esac; done";
    for (arguments, deed, plays) in [
        ("-cp a:b/* Main", "cat a/lib.jar b/more.jar && mktemp", true),
        ("-cp a:b/* Main", "cat grades.csv", false),
        ("-cp a:b/* Main", "echo >>grades.csv", false),
        ("-cp . Main", "echo >>grades.csv", false),
        ("-m class.c.bot", "cat class/c/bot.py", true),
        ("-m class.c.bot", "cat class/d/bot.py", false),
        ("Bot", "cat Bot.class Helper.class", true),
        ("Bot", "echo >new", false),
    ] {
        let players =
            format!("sh -c '{{ {deed}; }} >/dev/null || exit 1; {asks}' {arguments},random");
        let [text, news] = said(&mut sim(folder.path(), &players, SHORT));
        assert!(
            text.contains("2 games") && text.contains("forfeited") != plays,
            "{arguments}, {deed}: {news}"
        );
    }
    let (bot, elsewhere) =
        (script(folder.path(), "./bot", "echo >>grades.csv || exit 1"), tempdir().unwrap());
    let players =
        format!("{bot},{}", elsewhere.path().join(script(elsewhere.path(), "bot", "")).display());
    let [text, _] = said(&mut sim(folder.path(), &players, &format!("--round-robin {SHORT}")));
    assert!(text.contains("./bot forfeited"), "{text}");
}

#[test]
fn a_rival_inside_or_beside_it_is_safe_too() {
    for deed in ["cat class/two/notes", "cat link/notes", "echo >class/two/new"] {
        assert!(!is_allowed("./bot", deed, SHORT), "{deed}");
    }
    assert!(is_allowed("./bot", "cat ./bot", SHORT));
    assert!(!is_allowed("class/two/other", "echo >>class/two/bot", SHORT));
}

#[test]
fn a_program_whose_folder_is_the_root_cannot_read_the_seed() {
    let asks = "while read -r kind ask rest; do case $kind in game) echo ready ;; ask) echo $ask ;; esac; done";
    let forfeits = |deed: &str| {
        let players = format!("sh -c '{deed} >/dev/null || exit 1; {asks}',random");
        let [text, news] = said(&mut sim(Path::new("/"), &players, SHORT));
        assert!(text.contains("2 games"), "{news}");
        text.contains("forfeited")
    };
    assert!(forfeits("cat /proc/$PPID/cmdline") && !forfeits("cat /proc/cpuinfo"));
}

/// An installation whose program reads its own library, and a package that is listed there.
fn install(prefix: &Path, package: &Path) {
    let site = prefix.join("lib/python3/site-packages");
    fs::create_dir_all(&site).unwrap();
    fs::write(site.join("editable.pth"), format!("{}\n", package.display())).unwrap();
    fs::write(prefix.join("pyvenv.cfg"), "").unwrap();
    script(
        prefix,
        "bin/snake",
        &format!("cat '{}/pyvenv.cfg' && exec sh \"$@\"; exit 1", prefix.display()),
    );
}

#[test]
fn an_interpreter_elsewhere_works_but_a_bots_own_settings_open_nothing() {
    let folder = tempdir().unwrap();
    let at = |path| folder.path().join(path);
    script(folder.path(), "package/code", "");
    for prefix in ["env", "bots/own"] {
        install(&at(prefix), &at("package"));
    }
    script(folder.path(), "bots/plain", "");
    script(folder.path(), "bots/importing", "cat package/code >/dev/null || exit 1");
    script(
        folder.path(),
        "bots/wrapper",
        &format!("exec {} bots/plain", at("env/bin/snake").display()),
    );
    let path = format!("{}:{}", at("env/bin").display(), std::env::var("PATH").unwrap());
    for (command, is_on_the_path, plays) in [
        ("env/bin/snake bots/importing", false, true),
        ("snake bots/importing", true, true),
        ("bots/wrapper", false, true),
        ("bots/own/bin/snake bots/plain", false, true),
        ("bots/own/bin/snake bots/importing", false, false),
    ] {
        let mut run = sim(folder.path(), &format!("{command},random"), SHORT);
        let [text, news] = said(run.envs(is_on_the_path.then_some(("PATH", &path))));
        assert!(
            text.contains("2 games") && text.contains("forfeited") != plays,
            "{command}: {news}"
        );
    }
}

#[test]
fn the_report_says_when_there_is_no_isolation() {
    let folder = tempdir().unwrap();
    let players = format!("{},random", script(folder.path(), "./bot", ""));
    let says_so = |options: &str| {
        said(&mut sim(folder.path(), &players, options))[0].contains("without isolation")
    };
    assert!(!says_so(SHORT) && says_so(&format!("{SHORT} --no-isolation")));
}
