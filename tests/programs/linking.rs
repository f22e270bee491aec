//! C programs of every shape on both libraries.

use std::process::Command;

use crate::common::{
    c::{self, C_MAIN, GAME_SOURCES, Link},
    every_rank, feed, in_repo, stdout_of,
};

/// The libraries beside which a program may define the template's names. macOS's static one is not sealed.
const YIELDING: &[Link] = if cfg!(target_os = "linux") {
    &[Link::Sealed, Link::Shared, Link::Symbolic]
} else {
    &[Link::Shared]
};

#[test]
fn the_c_unit_tests_pass_on_both_libraries() {
    let folder = tempfile::tempdir().unwrap();
    let files = std::fs::read_dir(in_repo("c-harness/tests")).unwrap();
    let paths = files.map(|file| file.unwrap().path().display().to_string());
    let suites = Vec::from_iter(paths.filter(|path| path.ends_with("_test.c")));
    assert!(suites.len() >= 5, "{suites:?}");
    for suite in &suites {
        for link in [Link::Static, Link::Shared] {
            let program = folder.path().join("suite");
            c::build(&program, &["-Iinclude", suite, "c-harness/tests/check.c"], link);
            stdout_of(&mut c::run(&program), b"");
        }
    }
}

/// Builds the C main with `extra` arguments and plays one game: its standard output and error.
fn play_with(extra: &[&str], link: Link) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("gofish");
    c::build(&program, &[&GAME_SOURCES[..], extra].concat(), link);
    let output = feed(c::run(&program).args(["--seed", "5"]), &every_rank("n", 100));
    assert!(output.status.success());
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn the_older_headers_link_under_fcommon_and_share_the_globals() {
    let strictly =
        if cfg!(target_os = "macos") { "-Wl,-fatal_warnings" } else { "-Wl,--fatal-warnings" };
    let older = ["-fcommon", strictly, "-Itests/fixtures/older-template"];
    let expected = stdout_of(Command::new(&*C_MAIN).args(["--seed", "5"]), &every_rank("n", 100));
    for &link in [Link::Static].iter().chain(YIELDING) {
        assert_eq!(play_with(&older, link).0, expected, "{link:?}");

        let folder = tempfile::tempdir().unwrap();
        let program = folder.path().join("look");
        let sources = [
            "tests/fixtures/older-template/look.c",
            "-xc",
            "tests/fixtures/older-template/deck.h",
            "-xnone",
        ];
        c::build(&program, &[&older[..], &sources].concat(), link);
        stdout_of(&mut c::run(&program), b"");
    }
}

#[test]
fn a_program_may_bring_its_own_deck() {
    let own = ["-Iinclude", "tests/fixtures/own-half/deck.c"];
    let (game, _) = play_with(&own, Link::Shared);
    assert!(YIELDING.iter().all(|&link| play_with(&own, link).0 == game));
    assert!(game.contains("Player 1's Hand - AS KS QS JS 10S 9S 8S\n"), "{game}");
    assert!(game.contains(" Wins! 7-"));
}

#[test]
fn a_program_may_define_the_globals_and_borrow_the_functions_that_use_them() {
    let source = "#include <deck.h>\n\
        struct deck deck_instance;\n\
        struct player user, computer;\n\
        size_t deck_size(void) { return deck_instance.list[0].suit ? 52 - deck_instance.top_card : 0; }\n\
        int main(void) { return shuffle() || deal_player_cards(&user) || deck_size() != 45 || reset_player(&user); }\n";
    for &link in YIELDING {
        run_source(source, &[], link);
    }
}

#[test]
fn the_table_example_gives_hints_and_resumes_its_saved_game() {
    let folder = tempfile::tempdir().unwrap();
    let (program, saved) = (folder.path().join("table"), folder.path().join("saved"));
    c::build(&program, &["-Iinclude", "examples/table.c"], Link::Shared);
    let play = |input: &str| stdout_of(c::run(&program).arg(&saved), input.as_bytes());
    let (first, second) = (play("hint\n7 K\nquit\n"), play(""));
    assert!(first.contains("% of the time. ") && first.contains("No: target is 7"), "{first}");
    assert_eq!(first.split("Type a").next(), second.split("Type a").next());

    let ranks = "2 3 4 5 6 7 8 9 10 J Q K A".split(' ');
    let every_ask: String = ranks.map(|rank| format!("1 {rank}\n2 {rank}\n3 {rank}\n")).collect();
    let game = play(&every_ask.repeat(500));
    assert!(
        game.contains("Sam asks ") && game.contains(" wins with ") && !saved.exists(),
        "{game}"
    );
}

#[test]
fn a_program_may_bring_its_own_player_and_the_library_never_calls_it() {
    let own = ["-Iinclude", "tests/fixtures/own-half/player.c"];
    let (game, add_card_calls) = play_with(&own, Link::Shared);
    for &link in YIELDING {
        assert_eq!(play_with(&own, link), (game.clone(), add_card_calls.clone()));
    }
    assert!(game.contains(" Wins! 7-"), "{game}");
    let lines: Vec<_> = game.lines().collect();
    let handed_over: usize = (lines.windows(2))
        .filter(|pair| pair.iter().all(|line| line.contains(" has ") && !line.contains(" has no")))
        .map(|pair| pair[0].split(',').count())
        .sum();
    // The fourteen dealt cards are not among them.
    assert_eq!(add_card_calls.len(), game.matches("draws").count() + handed_over);
}

/// Builds and runs a C program that must succeed.
fn run_source(source: &str, extra: &[&str], link: Link) {
    let folder = tempfile::tempdir().unwrap();
    let (file, program) = (folder.path().join("main.c"), folder.path().join("main"));
    std::fs::write(&file, source).unwrap();
    c::build(&program, &[&[file.to_str().unwrap(), "-Iinclude"], extra].concat(), link);
    stdout_of(&mut c::run(&program), b"");
}

#[test]
fn a_program_may_have_its_own_unrelated_names() {
    let source = "#include <gofish_api.h>\n\
        int shuffle(void);\n\
        size_t deck_size(void);\n\
        int user = 7;\n\
        double search(double x) { return 2 * x; }\n\
        int main(void) { return shuffle() + (deck_size() != 52) + (search(user) != 14) + !gofish_strerror(0); }\n";
    for &link in YIELDING {
        run_source(source, &[], link);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_sealed_archive_shows_only_the_headers_names_and_links_beside_other_rust() {
    let archive = &*c::SEALED;
    let symbols =
        stdout_of(Command::new("nm").args(["--defined-only", "--extern-only"]).arg(archive), b"");
    let header = std::fs::read_to_string(in_repo("include/gofish.h")).unwrap();
    let names: Vec<&str> = symbols.lines().filter_map(|line| line.split(' ').nth(2)).collect();
    let is_declared =
        |name: &&str| ["(", ";"].iter().any(|end| header.contains(&format!("{name}{end}")));
    assert!(names.len() > 30 && names.iter().all(is_declared), "{names:?}");

    let folder = tempfile::tempdir().unwrap();
    let other = folder.path().join("libother.a");
    let rust = "#[no_mangle] pub extern \"C\" fn other() -> i32 { std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new(0))).is_ok().into() }";
    stdout_of(
        Command::new("rustc").args(["--crate-type=staticlib", "-", "-o"]).arg(&other),
        rust.as_bytes(),
    );
    let source =
        "#include <deck.h>\nint other(void);\nint main(void) { return shuffle() + other(); }\n";
    run_source(source, &[other.to_str().unwrap()], Link::Sealed);
    run_source(source, &[archive.to_str().unwrap(), other.to_str().unwrap()], Link::Sealed);
}

#[test]
fn the_makefile_chooses_its_flags_by_platform() {
    let plan = |system: &str| {
        let mut make = Command::new("make");
        make.current_dir(in_repo(""))
            .args(["--dry-run", "--always-make", "install"])
            .arg(format!("SYSTEM={system}"));
        stdout_of(&mut make, b"")
    };
    let (linux, macos) = (plan("Linux"), plan("Darwin"));
    assert!(linux.contains("-soname,libgofish.so.0") && !linux.contains(".dylib"), "{linux}");
    assert!(macos.contains("-install_name,@rpath/libgofish.0.dylib"), "{macos}");
    assert!(!macos.contains("-soname") && !macos.contains(".so"), "{macos}");
}
