//! The students' download.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::{TempDir, tempdir};
use walkdir::WalkDir;

use crate::{
    common::{every_rank, feed, in_repo, make::LIBRARIES, stdout_of},
    grader, starter_in,
};

/// Unpacked, and then moved to a path with a space.
fn kit(course: &str) -> (TempDir, PathBuf) {
    let home = tempdir().unwrap();
    fs::write(home.path().join("course.toml"), course).unwrap();
    // With its debugging information, this build of the library would pass a kit's limit.
    let libraries = tempdir().unwrap();
    for name in ["libgofish.a", "libgofish-main.a"] {
        let mut strip = Command::new("objcopy");
        stdout_of(
            strip.arg("--strip-debug").args([LIBRARIES.join(name), libraries.path().join(name)]),
            b"",
        );
    }
    let mut write = grader();
    write.current_dir(&home).env("LIBGOFISH", libraries.path());
    stdout_of(write.args(["--course", "course.toml", "--kit", "assignment2.tar.gz"]), b"");
    stdout_of(Command::new("tar").current_dir(&home).args(["-xzf", "assignment2.tar.gz"]), b"");
    let folder = home.path().join("my work");
    fs::rename(home.path().join("assignment2"), &folder).unwrap();
    (home, folder)
}

/// Whether it succeeds, and all that it prints. There is no Rust on its `PATH`.
fn make(folder: &Path, arguments: &str) -> (bool, String) {
    let mut make = Command::new("make");
    make.current_dir(folder).env_clear().env("PATH", "/usr/bin:/bin");
    let output = feed(make.arg("-s").args(arguments.split(' ')), &every_rank("n", 200));
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn edit(file: PathBuf, old: &str, new: &str) {
    let text = fs::read_to_string(&file).unwrap();
    assert!(text.contains(old), "{old} in {file:?}");
    fs::write(file, text.replace(old, new)).unwrap();
}

#[track_caller]
fn assert_makes(folder: &Path, arguments: &str, succeeds: bool, phrase: &str) {
    let (success, said) = make(folder, arguments);
    assert!(success == succeeds && said.contains(phrase), "make {arguments}, {phrase:?}:\n{said}");
}

#[test]
fn a_student_goes_from_the_kit_to_a_hand_in() {
    let course = "# Ask Quetzal.\n[functions]\ngame_over = 5\n[students.Quetzal]\nmark = 1\nreason = 'Quetzal was ill'\n";
    let (_home, folder) = kit(course);
    let solution = fs::read_to_string(in_repo("grader/tests/fixtures/solution/player.c")).unwrap();
    let longest_line = solution.lines().max_by_key(|line| line.len()).unwrap().trim();
    for file in WalkDir::new(&folder)
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file())
    {
        let text = String::from_utf8_lossy(&fs::read(file.path()).unwrap()).into_owned();
        assert!(!text.contains("Quetzal") && !text.contains(longest_line), "{file:?}");
    }
    let rules = fs::read_to_string(folder.join("docs/rules.md")).unwrap();
    assert!(
        rules.contains("seven books wins")
            && rules.contains("`sample-game.txt`")
            && !rules.contains("`--"),
        "{rules}"
    );
    assert!(
        fs::read_to_string(folder.join("docs/points.txt")).unwrap().contains("worth 103 points")
    );

    assert_makes(&folder, "play", true, " Wins! 7-");
    let unwritten = "Score: 0/5\n  player        0/5\n\nnot written yet (-5): game_over\n";
    assert_eq!(make(&folder, "check ONLY=game_over"), (false, unwritten.to_owned()));
    edit(
        folder.join("player.c"),
        "NOT_WRITTEN(search);",
        "return target->card_list->next->next->next->next->next->next->next->next != 0;",
    );
    assert_makes(&folder, "play", false, ", in search: return target->card_list->next");
    edit(
        folder.join("player.c"),
        "return target->card_list->next->next->next->next->next->next->next->next != 0;",
        "NOT_WRITTEN(search);",
    );
    edit(
        folder.join("player.c"),
        "NOT_WRITTEN(game_over);",
        "/*\nNOT_WRITTEN(game_over);\n*/ return target->book[6] != 0;",
    );
    edit(folder.join("deck.c"), "int shuffle(void)\n{\n", "int\nshuffle(void) {");
    assert_makes(&folder, "play", true, "Yours: game_over\n");
    assert_makes(&folder, "check only=game_over", true, "Score: 5/5\n");
    fs::write(folder.join("banner.dat"), "GO FISH").unwrap();
    for _second_time in [false, true] {
        assert_makes(&folder, "handin", true, "assignment2-solutions.tar.gz: 25/103\n");
    }
    let listing = stdout_of(
        Command::new("tar").current_dir(&folder).args(["-tzf", "assignment2-solutions.tar.gz"]),
        b"",
    );
    let mut names =
        Vec::from_iter(listing.lines().map(|name| name.strip_prefix("assignment2/").unwrap()));
    names.sort_unstable();
    assert_eq!(
        names.join(" "),
        " Makefile START-HERE banner.dat card.h deck.c deck.h docs/ docs/checks.md docs/pointers.md docs/points.txt docs/rules.md docs/sample-game.txt gofish.c player.c player.h stub.h"
    );

    // It builds here, but its hand-in lacks the header.
    fs::write(folder.join("../mine.h"), "").unwrap();
    edit(
        folder.join("deck.c"),
        "#include \"stub.h\"",
        "#include \"stub.h\"\n#include \"../mine.h\"",
    );
    assert_makes(&folder, "handin", false, "THE HAND-IN DOES NOT BUILD");
    edit(folder.join("deck.c"), "#include \"../mine.h\"", "");

    // As on a system that its programs do not fit.
    fs::write(folder.join(".kit/gofish-grade"), "\x7fELF").unwrap();
    for target in ["play", "check"] {
        assert_makes(&folder, target, false, "copy this whole folder");
    }
    assert_makes(&folder, "gofish handin", true, "It builds.");
}

#[test]
#[ignore = "slow; CI runs it"]
fn make_play_names_a_change_that_the_borrowed_functions_do_not_fit() {
    let of_a_player = "add_card remove_card check_add_book search transfer_cards game_over reset_player computer_play user_play deal_player_cards";
    let cases = [
        (
            "player.h",
            "struct hand *card_list;",
            "int id; struct hand *card_list;",
            "struct player: id is new, and comes before card_list",
            &*format!("main {of_a_player}"),
        ),
        (
            "player.h",
            "size_t hand_size;",
            "size_t hand_size; int books;",
            "struct player: libgofish would not keep up the new books",
            of_a_player,
        ),
        (
            "deck.h",
            "int top_card;",
            "long top_card;",
            "struct deck: top_card is now size_t, and was int",
            "shuffle deal_player_cards next_card deck_size",
        ),
        (
            "player.*",
            "target, char rank)",
            "target, int rank)",
            "search: its type is now int (struct player *, int), and was int (struct player *, char)",
            "main search",
        ),
        ("player.h", "hand_size;", "count;", "", ""),
    ];
    for (files, old, new, change, misfits) in cases {
        let home = tempdir().unwrap();
        let folder = starter_in(home.path());
        for ending in ["c", "h"].into_iter().filter(|&ending| ending == "h" || files.ends_with('*'))
        {
            edit(folder.join(files).with_extension(ending), old, new);
        }
        std::os::unix::fs::symlink(&*LIBRARIES, folder.join("lib")).unwrap();
        let (success, said) = make(&folder, "play LIBGOFISH=lib");
        let expected = format!(
            "you have changed:\n  {change}\nThese borrowed functions no longer fit:\n  {misfits}\n"
        );
        assert!(
            if change.is_empty() {
                success && said.contains(" Wins! 7-")
            } else {
                !success && said.contains(&expected)
            },
            "{said}"
        );
    }
}
