//! The upload, for each site's export and each kind of decision.

use std::fs;

use super::term::{Options, Term, assert_has};
use crate::{
    observe::submission::{entry::Entry, fingerprint},
    packing::{Member, tar_gz, zip},
};

const CANVAS: &str = "\
Student,ID,SIS Login ID,Section,Notes,Quiz (7),Go Fish (8),Final Score
,,,,,,Manual Posting,
    Points Possible,,,,,10.00,50.00,(read only)
\"Lee, Zoë\",11,zl,A,ill,9.00,,90.00
\"Ng, Al\",22,an,A,,EX,,
\"Ox, Bo\",33,bo,A,,,,
\"Pi, Cy\",44,cp,A,,,EX,
\"Qu, Di\",55,dq,A,,,12.00,
\"Ra, Ed\",77,er,A,,,,
";
const UPLOAD: &str = "Student,ID,SIS Login ID,Section,Go Fish (8)\nPoints Possible,,,,50.00\n\"Lee, Zoë\",11,zl,A,48.5\n";
const MOODLE: &str = "\
\u{feff}Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Grade can be changed\",\"Last modified (grade)\",\"Feedback comments\"
\"Participant 11\",\"Zoë Late\",\"Submitted for grading - 2 hours 5 mins late\",,20.00,Yes,-,old
\"Participant 33\",\"Bo Ox\",\"No submission - Assignment is overdue by: 2 days\",,20.00,Yes,-,
\"Participant 55\",\"Di Qu\",\"Submitted for grading - Graded\",3.00,20.00,No,-,
";
const GO_FISH: Options<'_> =
    Options { column: Some(" go fish"), section: None, student: None, overwrite: None };

fn canvas(export: &str, course: &str) -> Term {
    let hand_ins = [
        ("leezoe_11_701_a.c", "fails"),
        ("ngal_22_702_a.c", "unsure"),
        ("picy_44_703_a.c", ""),
        ("qudi_55_704_a.c", ""),
        ("x_66_705_a.c", ""),
        ("someoneelse_77_706_a.c", ""),
    ];
    Term::new(export, course, &hand_ins)
}

#[test]
fn the_upload_has_our_column_and_the_marks_that_can_stand_and_everyone_else_is_listed() {
    let run = canvas(CANVAS, "").run_with(GO_FISH).unwrap();
    assert_eq!(run.upload, UPLOAD);
    assert_has(
        &run.account,
        &[
            "The upload has 1 mark for \"Go Fish (8)\", out of 50.",
            "Not filled in\n  Ng, Al (22): still to mark by hand\n  Pi, Cy (44): its cell says EX\n  Ra, Ed (77): the download has someoneelse (77)",
            "Handed in nothing\n  Ox, Bo (33)\n",
            "Not on the roster\n  x (66)\n",
            "  Qu, Di (55): the site has 12, and the grader 50, out of 50. To keep the site's mark and take it off this list, write mark = 24 (out of 100) and a reason, in place of any other points for them\n",
        ],
    );
}

#[test]
fn however_a_spreadsheet_saved_it_the_upload_is_the_same() {
    let european =
        |text: &str| text.replace(", ", "~").replace(',', ";").replace('~', ", ").replace('.', ",");
    for export in [
        format!("\u{feff}{}", CANVAS.replace('\n', "\r\n")),
        CANVAS.replace('\n', "\r"),
        CANVAS.trim_end().to_owned(),
        CANVAS.replace(", ", "~").replace(',', "\t").replace('~', ", "),
        format!(
            "sep=,\nMarks, autumn\n\n{}{}",
            CANVAS.replace("\n\"Ox", "\n\n\"Ox"),
            ",,,,,,,\n".repeat(30_000)
        ),
        CANVAS.replace("(8)", "(8) "),
    ] {
        assert_eq!(
            canvas(&export, "").run_with(GO_FISH).unwrap().upload,
            UPLOAD,
            "{:.300}",
            export
        );
    }
    let upload = canvas(&european(CANVAS), "").run_with(GO_FISH).unwrap().upload;
    assert_eq!(upload, european(UPLOAD).replace('"', ""));
    let formula = canvas(&CANVAS.replace(",zl,", ",=1+1,"), "").run_with(GO_FISH).unwrap().upload;
    assert_has(&formula, &[",'=1+1,"]);
}

#[test]
fn moodle_says_who_is_late_and_always_gets_a_decimal_point() {
    let hand_ins = [
        ("Zoë Late_11_assignsubmission_file_a.c", "fails"),
        ("Di Qu_55_assignsubmission_file_a.c", ""),
    ];
    let run =
        Term::new(&MOODLE.replace(',', ";").replace(".00", ",00"), "late.points = 1", &hand_ins)
            .run();
    assert_eq!(
        run.upload,
        "Identifier;Full name;Maximum Grade;Last modified (grade);Grade\nParticipant 11;Zoë Late;20,00;-;19.2\n"
    );
    assert_has(
        &run.account,
        &["Di Qu (55): Moodle has locked", "Semicolon", "before the feedback zip"],
    );
}

#[test]
fn what_cannot_be_filled_is_refused_with_its_cause() {
    for (file, column, cause) in [
        (
            CANVAS.to_owned(),
            None,
            "several assignments; give --column one of \"Quiz (7)\", \"Go Fish (8)\"",
        ),
        (CANVAS.to_owned(), Some("Final Score"), "no assignment is called \"Final Score\""),
        (
            CANVAS.replace("Go Fish", "Go Fish Final Grade"),
            Some("8"),
            "Canvas would not import the column",
        ),
        (
            CANVAS.replace("50.00", "0.00"),
            Some("8"),
            "line 3: the assignment's points are \"0.00\"",
        ),
        (CANVAS.replace("50.00", "1.000"), Some("8"), "line 3: \"1.000\" may be thousands"),
        (CANVAS.replace("Points Possible", "x"), Some("8"), "no row of Points Possible"),
        (
            CANVAS.replace(",22,", ",2.2E+16,").replace('\n', "\r\n"),
            Some("8"),
            "line 5: \"2.2E+16\" is not an id",
        ),
        (CANVAS.replace("\"Ng, Al\"", "\nNg, Al"), Some("8"), "line 6: \"Al\" is not an id"),
        (CANVAS.replace("zl,A", "zl,A,B"), Some("8"), "line 4: the row has more cells"),
        (CANVAS.replace("bo,A,,,,", "bo"), Some("8"), "line 6: the row ends before"),
        (MOODLE.replace("Maximum Grade", "Scale"), None, "marked on a scale"),
        (MOODLE.replace("Identifier", "ID-Nummer"), None, "worksheet in English"),
        (MOODLE.to_owned(), Some("Status"), "leave --column out"),
        ("S\0t\0".to_owned(), None, "CSV UTF-8"),
        ("a\n".repeat(20_001), None, "more than 20000 rows"),
        (String::new(), None, "it is empty"),
    ] {
        canvas(&file, "").assert_refused(Options { column, ..Options::default() }, cause);
    }
    let term = canvas("", "");
    term.write("export.csv", Vec::from_iter(CANVAS.chars().map(|c| c as u8)));
    term.assert_refused(GO_FISH, "CSV UTF-8");
}

const ANN: &str = "Student,ID,Section,Go Fish (8)\nPoints Possible,,,100\nAnn Ames,11,A,\n";

#[test]
fn points_and_adjustments_come_before_the_late_penalty_and_follow_new_weights() {
    let term = Term::new(ANN, "", &[("amesann_LATE_11_701_a.c", "unsure")]);
    let total = |weights: &str, decision: &str| {
        term.write(
            "course.toml",
            format!("late.percent = 10\n{weights}\n[students.11]\n{decision}"),
        );
        term.run().class[0].marks.settled().map(|total| total.to_string())
    };
    for (weights, decision, expected) in [
        ("", "adjust = -2", None),
        ("", "accept = true", Some("87.3")),
        ("", "accept = true\nadjust = +5", Some("91.8")),
        ("", "Gameplay.Replay = 2\nsearch = 1", Some("87.3")),
        ("functions.search = 6", "gameplay.replay = 2\nsearch = 1", Some("88.2")),
        ("functions.search = 6", "gameplay.replay = 2\nsearch = 6", Some("91.8")),
        ("functions.search = 1.5", "gameplay.replay = 2\nsearch = 6", Some("87.75")),
        ("", "gameplay = 10\nadjust = -100", Some("0")),
    ] {
        assert_eq!(total(weights, decision).as_deref(), expected, "{weights}, {decision}");
    }
    term.write("course.toml", "[students.11]\nsearch = 4");
    term.assert_refused(
        Options::default(),
        "course.toml, line 1: search is worth 3, so it cannot get 4",
    );
}

#[test]
fn a_mark_from_the_site_is_safe_from_a_decision_that_was_deleted_and_from_new_weights() {
    let term = Term::new(&ANN.replace("A,\n", "A,49\n"), "", &[("amesann_11_701_a.c", "")]);
    for (course, uploaded) in [
        ("", None),
        ("[students.11]\nmark = 20\nreason = 'x'", Some("20")),
        ("", None),
        ("[students.11]\nmark = 49\nreason = 'x'", None),
        ("functions.search = 103\n[students.11]\nmark = 49\nreason = 'x'", None),
        ("", None),
    ] {
        term.write("course.toml", course);
        let run = term.run();
        assert_eq!(run.mark_of("Ann"), uploaded, "{course}");
        assert_eq!(run.account.contains("from 49/100 to 49/200"), course.contains("103"));
    }
}

#[test]
fn a_lost_record_releases_no_mark_from_the_site_and_overwrite_releases_only_those_named() {
    let term = Term::new(
        &format!("{}Bo Ox,22,A,48\n", ANN.replace("A,\n", "A,49\n")),
        "[students.11]\nmark = 0\nreason = 'x'\n[students.22]\naccept = true",
        &[("amesann_11_701_a.c", ""), ("oxbo_22_702_a.c", "unsure")],
    );
    let ann = ["11".to_owned()];
    for (overwrite, uploaded) in
        [(None, [None, None]), (Some(&ann[..]), [Some("0"), None]), (None, [Some("0"), None])]
    {
        let run = term.run_with(Options { overwrite, ..Options::default() }).unwrap();
        assert_eq!(["Ann", "Bo"].map(|name| run.mark_of(name)), uploaded);
    }
}

#[test]
fn the_same_files_in_a_new_archive_are_no_new_hand_in() {
    let term = Term::new("", "", &[]);
    let members = |text: &str| [Member::file("a/deck.c", text)];
    let archives = [zip(&members("x")), tar_gz(&members("x")), zip(&members("y"))];
    let [first, same, other] = archives.map(|archive| {
        term.write("a.zip", archive.unwrap());
        fingerprint([Entry::at(&term.path("a.zip"))])
    });
    assert!(first == same && first != other);
}

#[test]
fn a_part_that_staff_mark_is_filled_from_a_sheet_and_lapses_like_any_decision() {
    let term = Term::new(
        ANN,
        "[staff_parts.Style]\nworth = 25\ncsv = 'style.csv'",
        &[("amesann_11_701_a.c", "")],
    );
    assert_eq!(term.run().class[0].marks.reasons_to_mark_by_hand(), ["style has no points yet"]);
    term.write(
        "style.csv",
        "\u{feff}Name;STYLE;Comments\r\nAmes, Ann;12,5;Long functions\r\n;;\r\n",
    );
    let run = term.run();
    assert_eq!(run.mark_of("Ann"), Some("90"));
    assert!(run.class[0].marks.decision.given().all(|given| given.comment.is_some()));
    term.write("class/amesann_11_701_a.c", "new");
    assert_eq!(term.run().mark_of("Ann"), None);
    for (sheet, cause) in [
        ("id,style\n12,3", "style.csv: line 2: \"12\" is not in the download"),
        ("id,style\n11,good", "line 2: \"good\" is not a number"),
        ("id,style\n11,7,5", "line 2: the row has more cells"),
        ("id,style\n11,3\nann ames,4", "line 3: amesann (11) has both 3 and 4"),
        ("id,style\n11,26", "style is worth 25, so it cannot get 26"),
        ("11,3", "its first row must be headings"),
    ] {
        term.write("style.csv", sheet);
        term.assert_refused(Options::default(), cause);
    }
}

#[test]
fn a_mark_for_nothing_lapses_when_something_comes_even_if_both_are_new_in_one_run() {
    let term = Term::new(&format!("{ANN}Bo Ox,22,A,\n"), "", &[("amesann_11_701_a.c", "")]);
    term.run();
    term.write("course.toml", "[students.22]\nmark = 0\nreason = 'Nothing'");
    term.write("class/oxbo_22_702_a.c", "");
    let run = term.run();
    assert_eq!(run.mark_of("Bo"), None);
    assert_has(&run.account, &["oxbo (22): a new hand-in; from no mark to no mark"]);
}

#[test]
fn what_a_marker_builds_in_a_students_folder_is_no_new_hand_in() {
    let term = Term::new(
        "",
        "",
        &[
            ("a/deck.c", "x"),
            ("b/deck.c", "x"),
            ("b/deck.o", "o"),
            ("b/.DS_Store", ""),
            ("c/Deck.c", "x"),
        ],
    );
    let [a, b, c] =
        ["a", "b", "c"].map(|name| fingerprint([Entry::at(&term.path("class").join(name))]));
    assert!(a == b && a != c);
}

#[test]
fn the_files_of_earlier_releases_give_the_marks_that_they_gave() {
    let fixture = |name| {
        fs::read(format!("{}/tests/fixtures/formats/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    };
    let term = canvas(&CANVAS.replace("50.00", "107").replace("12.00", ""), "");
    fs::remove_file(term.path("class/someoneelse_77_706_a.c")).unwrap();
    term.write("course.toml", fixture("course-0.2.toml"));
    let marks = || {
        let run = term.run_with(GO_FISH).unwrap();
        ["Lee", "Ng", "Ox", "Qu"].map(|name| run.mark_of(name).unwrap_or("none").to_owned())
    };
    assert_eq!(marks(), ["95.3", "85", "0", "107"]);
    term.write("course.lock", fixture("course-1.lock"));
    assert_eq!(marks(), ["95.3", "85", "0", "107"]);
    term.write("course.lock", fixture("course-1.lock"));
    term.write("class/ngal_22_702_a.c", "unsure again");
    assert_eq!(marks(), ["95.3", "none", "0", "107"]);
}
