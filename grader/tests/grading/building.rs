//! The `compilation` part, and what a failed build leaves to mark.

use std::fs;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::{assert_none, failures, grade, grader, points, solution};

#[test]
#[ignore = "slow; CI runs it"]
fn what_cannot_be_built_costs_only_its_own_part() {
    let class = tempdir().unwrap();
    let paths = ["NO_MAKEFILE", "BAD_MAIN", "BAD_DECK", "DIES_AT_START", "BAD_PLAYER"]
        .map(|switches| solution(class.path(), switches));
    fs::remove_file(paths[0].join("Makefile")).unwrap();
    fs::write(paths[1].join("gofish.c"), "int main(void) { oops }").unwrap();
    fs::write(paths[2].join("deck.c"), "oops").unwrap();
    fs::write(paths[0].join("scratch.c"), "int unfinished(void) { return }").unwrap();
    fs::write(paths[4].join("player.c"), "#warning card not found\nint oops = ;").unwrap();
    let class = grade(&mut grader(), &paths);
    let expected =
        json!([[0, 30, 35, 15], [0, 0, 35, 15], [0, 0, 35, 0], [0, 0, 35, 15], [0, 0, 0, 15]]);
    assert_eq!(class.iter().map(points).collect::<Value>(), expected, "{class:?}");
    let reasons = [
        "no Makefile",
        "gofish.c:1 does not compile",
        "deck.c:1 does not",
        "does not start",
        "player.c:2 does not",
    ];
    for (marks, reason) in class.iter().zip(reasons) {
        assert!(marks["by_hand"][0].as_str().unwrap().contains(reason), "{}", marks["by_hand"]);
    }
    assert!(failures(&class[1], &["compilation"])[0].contains("gofish.c:1:"));
    assert!(failures(&class[4], &["compilation"])[0].contains("player.c:2:"), "{}", class[4]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_makefile_may_name_any_compiler_and_ask_for_what_this_machine_lacks() {
    let class = tempdir().unwrap();
    let makefiles = [
        "gofish:\n\t/opt/local/bin/gcc-4.8 -Wall -Werror=unused-variable -static -o gofish *.c\n",
        "CC = /usr/bin/cc\ngofish:\n\t$(CC) -O2 -s -fsanitize=address -o gofish *.c -lasan\n",
    ];
    let paths = [0, 1].map(|number| {
        let folder = solution(class.path(), &format!("GLOBALS_IN_HEADERS MAKEFILE_{number}"));
        fs::write(folder.join("Makefile"), makefiles[number]).unwrap();
        fs::write(folder.join("spare.c"), "void spare(void) { int unused; }\n").unwrap();
        folder
    });
    assert_none(
        grade(&mut grader(), &paths).iter().filter(|marks| marks["total"] != 100).collect(),
    );
}
