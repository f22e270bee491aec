//! Which version of one student's code is graded, and whether that is certain.

use std::{fs, path::Path};

use gofish::sandbox::Confinement;

use super::{Files, files, packed, read, solution, tar, titles, zip};
use crate::observe::submission::Submission;

const UUID: &str = "3f2a9c1e-7b4d-4e0a-9c55-123456789012";
const MOODLE: &str = "Ann_1_assignsubmission_file/";

#[derive(Debug, PartialEq)]
enum Said {
    Nothing,
    Note,
    Doubt,
}

fn unpack(prefix: &str, entries: &[Files]) -> Submission {
    let entries =
        entries.concat().into_iter().map(|(name, content)| (format!("{prefix}{name}"), content));
    // A second student keeps a lone folder from being taken for the class.
    let (class, _work) = read(&entries.chain(solution("zed/", "")).collect());
    assert_eq!(class.hand_ins.len(), 2, "{:?}", titles(&class));
    class.hand_ins[0].unpack(&Confinement::default()).unwrap()
}

/// The solution that is graded has all of its files, and the `deck.c` that says "new".
#[track_caller]
fn assert_new(prefix: &str, entries: &[Files], expected: Said) {
    let Submission { root, files, doubts, notes, .. } = &unpack(prefix, entries);
    let said = match (doubts.is_empty(), notes.is_empty()) {
        (false, _) => Said::Doubt,
        (true, false) => Said::Note,
        (true, true) => Said::Nothing,
    };
    assert_eq!(files, &["Makefile", "deck.c", "player.c"].map(Path::new));
    let deck = fs::read_to_string(root.join("deck.c")).unwrap();
    assert_eq!((&*deck, said), ("new", expected), "{doubts:?} {notes:?}");
}

fn archive(name: &str, deck: &str) -> Files {
    files(&[(name, &packed(deck))])
}

fn loose(name: &str, text: &str) -> Files {
    files(&[(name, text.as_bytes())])
}

#[test]
fn canvas_file_ids_tell_the_newest() {
    let check = |entries: &[Files], said| assert_new("ann_41_", entries, said);
    let mut resubmitted =
        Vec::from_iter((1..8).map(|n| archive(&format!("99{n}_a-{n}.tar.gz"), "old")));
    resubmitted
        .extend([archive("990_a.tar.gz", "old"), archive(&format!("1000_a-{UUID}.tar.gz"), "new")]);
    check(&resubmitted, Said::Note);
    check(&[solution("999_", "old"), loose("1000_deck-1.c", "new")], Said::Note);
    check(&[solution("999_", "old"), loose(&format!("1000_deck-{UUID}.c"), "new")], Said::Note);
    check(&[solution("999_", "new"), loose("998_deck (1)-2.c", "old")], Said::Note);
    check(&[archive("700_a.tgz", "old"), loose("701_deck.c", "new")], Said::Note);
    check(&[archive("701_a.tgz", "new"), loose("700_deck.c", "old")], Said::Note);
    check(&[archive("700_a.tgz", "new"), loose("701_deck.c", "new")], Said::Nothing);
    check(&[archive("700_a.tgz", "old"), solution("701_", "new")], Said::Note);
    check(&[archive("701_a.tgz", "new"), solution("700_", "old")], Said::Note);
    check(&[archive("700_a.tgz", "new"), archive("701_b.zip", "new")], Said::Nothing);
    check(&[archive("700_z.tgz", "old"), archive("701_a.tgz", "new")], Said::Doubt);
    check(&[archive("700_a.tgz", "new"), loose("701_b.zip", "damaged")], Said::Doubt);
}

#[test]
fn an_archive_without_a_solution_is_no_version() {
    let other = |name: &str, inner: &str| files(&[(name, &zip(&loose(inner, "")))]);
    let solution = archive("700_a.tgz", "new");
    assert_new("ann_41_", &[solution.clone(), other("701_b.zip", "report.pdf")], Said::Nothing);
    assert_new("ann_41_", &[solution, other("701_b.zip", "test.c")], Said::Note);
}

#[test]
fn a_number_that_the_code_uses_is_no_version() {
    let makefile = loose("700_Makefile-1", "gofish: part-1.o part-2.o");
    let parts = [loose("701_part-1.c", ""), loose("702_part-2.c", "")].concat();
    let submission = unpack("ann_41_", &[makefile, parts.clone()]);
    assert_eq!(submission.files, ["Makefile", "part-1.c", "part-2.c"].map(Path::new));
    assert_eq!(unpack("ann_41_", &[loose("700_Makefile", "gofish: *.c"), parts]).doubts.len(), 1);
}

#[test]
fn the_last_attempt_on_blackboard_is_graded() {
    let check = |entries: &[Files], said| assert_new("hw_ann_attempt_2026-10-0", entries, said);
    let extra = loose("1-12-00-00_extra.c", "");
    check(&[solution("1-12-00-00_", "old"), extra, solution("2-09-00-00_", "new")], Said::Note);
    check(&[archive("1-12-00-00_z.zip", "old"), archive("2-09-00-00_a.zip", "new")], Said::Note);
    check(&[archive("1-12-00-00_a.zip", "old"), loose("2-09-00-00_deck.c", "new")], Said::Doubt);
    check(&[archive("1-12-00-00_a.zip", "new"), loose("2-09-00-00.txt", "")], Said::Doubt);
}

#[test]
fn without_times_the_newest_is_a_doubt() {
    for prefix in [MOODLE, "ann/"] {
        let check = |entries: &[Files], said| assert_new(prefix, entries, said);
        check(&[archive("a.tgz", "old"), archive("a (1).tgz", "new")], Said::Doubt);
        check(&[archive("v9.tgz", "old"), archive("v10.tgz", "new")], Said::Doubt);
        check(&[archive("old.tgz", "old"), archive("work.tgz", "new")], Said::Doubt);
        check(&[archive("a.tgz", "old"), loose("deck.c", "new")], Said::Doubt);
        check(&[archive("a.tgz", "new"), loose("deck.c", "new")], Said::Nothing);
    }
    assert_new(MOODLE, &[solution("", "old"), loose("deck (1).c", "new")], Said::Doubt);
    assert_new(MOODLE, &[solution("", "new"), archive("a.tgz", "old")], Said::Doubt);
    assert_new(MOODLE, &[solution("a/", "new"), archive("a.tgz", "new")], Said::Nothing);
    assert_eq!(unpack("ann/", &[solution("", ""), loose("deck-1.c", "")]).doubts.len(), 1);
}

#[test]
fn an_archive_is_known_by_its_content_and_is_not_opened_inside_a_solution() {
    let inner = files(&[("work", &tar(&solution("john.o/", "new")))]);
    assert_new("", &[files(&[("gofish", &zip(&inner))])], Said::Nothing);
    let submission = unpack("ann/", &[solution("", "new"), loose("backup.zip", "damaged")]);
    assert_eq!((submission.files.len(), submission.doubts.len()), (4, 0));
}
