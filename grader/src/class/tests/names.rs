//! Which layout a download's names give, and which students.

use gofish::sandbox::Confinement;

use super::{Class, Files, files, packed, read, solution, titles};
use crate::class::directory::Directory;
use crate::sites::{Canvas, Plain, Site};

/// A name that ends in a slash is a folder, and any other an archive.
fn named(names: &[&str]) -> Files {
    let entry = |name: &&str| {
        if name.ends_with('/') { solution(name, "") } else { files(&[(name, &packed(""))]) }
    };
    names.iter().flat_map(entry).collect()
}

fn doubts(class: &Class) -> Vec<String> {
    let submissions =
        class.hand_ins.iter().map(|hand_in| hand_in.unpack(&Confinement::default()).unwrap());
    submissions.map(|submission| submission.doubts.join("; ")).collect()
}

#[test]
fn a_name_tells_the_student() {
    for (entry, name, id, late) in [
        ("one_12_345_hw_2_1.tar.gz", "one", Some("12"), Some(false)),
        ("one_12_345_2026_10_03.zip", "one", Some("12"), Some(false)),
        ("one_2026_98765_a.zip", "one", Some("2026"), Some(false)),
        ("two_part_LATE_12_345_a.zip", "two_part", Some("12"), Some(true)),
        ("late_7_8_a.zip", "late", Some("7"), Some(false)),
        ("LATE_anon_p9WzR_800_a.zip", "anon_p9WzR", Some("p9WzR"), Some(true)),
        ("anon_12345_800_a.zip", "anon_12345", Some("12345"), Some(false)),
        ("Student Ö_99_assignsubmission_file_/", "Student Ö", Some("99"), None),
        (". Ö_99_assignsubmission_file/", ". Ö", Some("99"), None),
        ("A_B_99_assignsubmission_file_my_a.zip", "A_B", Some("99"), None),
        ("Default group_assignsubmission_file/", "Default group", None, None),
        ("hw_2_1234_attempt_2026-10-03-12-00-00_a.zip", "1234", Some("1234"), None),
        ("three.TAR.GZ", "three", None, None),
        ("three.tar.gz (1)", "three", None, None),
    ] {
        let (class, _work) = read(&named(&[entry]));
        let student = class.hand_ins[0].identity.student.as_ref().unwrap();
        assert_eq!((&*student.name, student.id.as_deref(), student.late), (name, id, late));
        assert_eq!(doubts(&class), [""], "{entry}");
    }
}

#[test]
fn numbers_that_canvas_did_not_write_are_no_ids() {
    let dates = ["2026_10_03", "2026_1_5", "13_10_2026", "10_13_26", "20261003_1200", "2026_10"];
    for date in dates {
        for shape in ["ann_#_final.zip", "ann_late_#_a/", "#_ann_a.zip"] {
            let (class, _work) = read(&named(&[&shape.replace('#', date)]));
            assert_eq!(class.site, &Plain as &dyn Site, "{shape} {date}");
        }
    }
    for names in [
        &["ann_2_41_hw.zip", "bob_2_42_hw.zip"][..],
        &["ece_322_2_ann.zip", "ece_322_2_bob.zip"],
        &["team_41_2_final/", "team_41_3_final/"],
        &["ann/", "bob/", "cy_41_700_a.zip"],
    ] {
        let (class, _work) = read(&named(names));
        assert_eq!(
            (class.site, class.hand_ins.len()),
            (&Plain as &dyn Site, names.len()),
            "{names:?}"
        );
    }
}

#[test]
fn a_number_may_end_a_groups_name() {
    let (class, _work) = read(&named(&["team_1_41_700_a.zip", "team_2_42_701_a.zip"]));
    assert_eq!(titles(&class), ["team_1 (41)", "team_2 (42)"]);
    let (class, _work) =
        read(&files(&[("team_1_41_700_deck.c", b""), ("team_1_41_701_player.c", b"")]));
    assert_eq!(titles(&class), ["team_1 (41)"]);
    let (class, _work) =
        read(&files(&[("ann_1_700_41_deck.c", b""), ("ann_1_701_42_player.c", b"")]));
    assert_eq!(titles(&class), ["ann (1)"]);
    assert!(doubts(&read(&named(&["team_1_41_700_a.zip"])).0)[0].contains("the group team_1"));
}

#[test]
fn entries_that_may_not_be_one_students_keep_their_rows_and_say_so() {
    for (names, doubted) in [
        (&["a_41_700_a.zip", "b_41_701_a.zip", "c_42_702_a.zip", "c_43_703_a.zip"][..], 2),
        (&["A_1_assignsubmission_file/", "B_1_assignsubmission_file/"], 2),
        (&["ann/", "Ann.zip", "ann (1).zip", "bob/"], 3),
        (&["ann_41_700_a.zip", "mailed.zip"], 1),
    ] {
        let doubts = doubts(&read(&named(names)).0);
        let count = doubts.iter().filter(|doubt| doubt.contains("check who")).count();
        assert_eq!((doubts.len(), count), (names.len(), doubted), "{doubts:?}");
    }
}

#[test]
fn a_receipt_tells_where_the_user_starts() {
    let (class, _work) = read(&files(&[
        ("hw_2_a_b_attempt_2026-10-03-12-00-00.txt", b"Name: First (Nick) Last (a_b)\r\n"),
        ("hw_2_a_c_attempt_2026-10-03-12-00-00_deck.c", b""),
    ]));
    assert_eq!(titles(&class), ["a_c (a_c)", "First (Nick) Last (a_b)"]);
}

#[test]
fn an_entry_with_no_files_says_what_it_is() {
    for (name, what) in [
        ("ann_41_text.html", "a text entry"),
        ("ann_LATE_41_link.html", "a link"),
        ("team_1_41_text.html", "a text entry"),
        ("anon_kT4bQ_text.html", "a text entry"),
        ("Ann_1_assignsubmission_onlinetext_/onlinetext.html", "online text"),
        ("Ann_1_assignsubmission_onlinetext_onlinetext.html", "online text"),
        ("hw_ann_attempt_2026-10-03-12-00-00.txt", "a receipt"),
    ] {
        let (class, _work) = read(&files(&[(name, b"")]));
        let error = class.hand_ins[0].unpack(&Confinement::default()).err().unwrap().to_string();
        assert!(error.starts_with(&format!("it is {what}, with no files")), "{error}");
    }
}

#[test]
fn a_student_is_found_in_any_case_and_form_unless_several_match() {
    let entries = named(&["Jose\u{301} Groß/", "Zo\u{eb}.zip", "ann/", "Ann/"]);
    let (class, _work) = read(&entries);
    let find = |wanted: &str| match Directory::of(&class.hand_ins).find(wanted) {
        Ok(place) => class.hand_ins[place].identity.title(),
        Err(error) => error.to_string(),
    };
    assert_eq!(find("JOS\u{c9} GROSS"), "Jose\u{301} Groß");
    assert_eq!(find("zoe\u{308}"), "Zo\u{eb}");
    assert_eq!(find("Ann/"), "Ann");
    assert_eq!(find("ann"), r#""ann" matches 2 students; write one of "Ann/", "ann/""#);
    assert_eq!(find("Gross, Jos\u{e9}"), "Jose\u{301} Groß");
    assert!(find("bob").starts_with(r#""bob" is not in the download"#));
}

#[test]
fn the_layout_can_be_overridden_and_a_replay_keeps_it() {
    for (entry, layout, name, title) in [
        ("ann_41_700_a.zip", &Plain as &dyn Site, "plain", "ann_41_700_a"),
        ("ann_2026_10_a.zip", &Canvas as &dyn Site, "canvas", "ann (2026)"),
    ] {
        let (chosen, work) = read(&named(&[entry]));
        let class = Class::read(&work.path().join("download"), Some(layout), None).unwrap();
        assert_ne!(chosen.site, layout);
        assert_eq!(titles(&class), [title]);
        assert_eq!(class.hand_ins[0].identity.arguments[2..4], ["--layout", name]);
    }
}
