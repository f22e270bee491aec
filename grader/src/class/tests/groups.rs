//! Groups, and sections with a marker each.

use super::term::{Options, Term, assert_has};

const CANVAS: &str = "\
Student,ID,SIS Login ID,Section,Go Fish (8)
Points Possible,,,,100
Ann Ames,11,aames,Lab A,
Bo Birch,22,bbirch,Lab A,
Cy Cole,33,ccole,\"Lecture, Lab B, and Lab C\",
Di Dunn,44,ddunn,Lab B,
";
const MOODLE: &str = "\
Identifier,Full name,Status,Group,Grade,Maximum grade
Participant 13,Ann Ames,Submitted,Team_Red: 1,,100
Participant 14,Bo Birch,Submitted,Team_Red: 1,,100
Participant 12,Cy Cole,Submitted - 1 day late,Team Blue,,100
Participant 15,Di Dunn,Submitted - 1 day late,Team Blue,,100
Participant 16,Ed Eng,No submission,Team Green,,100
";

fn marks(term: &Term, options: Options<'_>) -> String {
    let run = term.run_with(options).unwrap();
    ["Ann", "Bo", "Cy", "Di", "Ed"].map(|name| run.mark_of(name).unwrap_or("-")).join(" ")
}

#[test]
fn moodles_teams_are_matched_by_name_and_never_by_id() {
    let hand_ins = [
        ("Team Red 1_12_assignsubmission_file_a.c", ""),
        ("Team Blue_13_assignsubmission_file_a.c", "fails"),
        ("Renamed_16_assignsubmission_file_a.c", ""),
    ];
    let term = Term::new(MOODLE, "late.points = 10", &hand_ins);
    assert_eq!(marks(&term, Options::default()), "100 100 87 87 -");
    assert_eq!(
        marks(&term, Options { student: Some("dunn di"), ..Options::default() }),
        "- - 87 87 -"
    );
    term.assert_refused(
        Options { student: Some("12"), ..Options::default() },
        r#"write one of "Team Red 1", "Cy Cole""#,
    );
    term.write(
        "course.toml",
        "late.points = 10\n[students.'team blue']\nadjust = -1\n[students.15]\nexcused = true",
    );
    assert_eq!(marks(&term, Options::default()), "100 100 86 96 -");
}

#[test]
fn on_canvas_a_group_is_filled_once_its_partners_are_named_and_nobody_can_zero_it() {
    let zero = "[students.22]\nmark = 0\nreason = 'Nothing'\n";
    let term =
        Term::new(CANVAS, zero, &[("teamred_11_701_a.c", "fails"), ("colecy_33_702_a.c", "")]);
    assert_eq!(marks(&term, Options::default()), "- - 100 - -");
    assert_has(
        &term.run().account,
        &["Bo Birch (22): they may be in the group teamred (11)", "write partners = [...]"],
    );
    term.write("course.toml", format!("[students.11]\npartners = [22]\n{zero}"));
    term.assert_refused(Options::default(), "Canvas would give this mark to all of it");
    for course in [
        "[students.11]\npartners = [22]\nadjust = 1",
        "[students.bbirch]\npartners = ['Ames, Ann']\nadjust = 1",
        "[students.11]\npartners = [22]\n[students.22]\npartners = [11]\nadjust = 1",
    ] {
        term.write("course.toml", course);
        assert_eq!(marks(&term, Options::default()), "98 98 100 - -", "{course}");
    }
    term.write("course.toml", "[students.11]\npartners = [22]\n[students.33]\npartners = [22]");
    term.assert_refused(Options::default(), "Bo Birch (22) is in another group");
    term.write("course.toml", "[students.11]\nname = 'Ames, Ann'");
    assert_eq!(marks(&term, Options::default()), "97 - 100 - -");
}

#[test]
fn each_marker_sees_one_section_and_leaves_the_others_record_alone() {
    let course = "[sections.'Lab A']\ndecisions = 'a.toml'\n[sections.'Lab B']\ndecisions = 'b.toml'\n[sections.Mine]\nstudents = [11, 'Cy Cole']";
    let term = Term::new(
        CANVAS,
        course,
        &[("amesann_11_701_a.c", "unsure"), ("colecy_33_702_a.c", "unsure")],
    );
    let section = |name| Options { section: Some(name), ..Options::default() };
    term.write("a.toml", "[students.11]\naccept = true");
    let account = term.run_with(section("lab a")).unwrap().account;
    assert!(
        account.contains("Bo Birch") && !account.contains("Cy") && !account.contains("Di"),
        "{account}"
    );
    term.assert_refused(Options::default(), "b.toml: cannot read it");
    term.write("b.toml", "[students.33]\ngameplay.replay = 1");
    assert_eq!(marks(&term, section("Lab B")), "- - 98 - -");
    assert_eq!(marks(&term, Options::default()), "97 - 98 - -");
    assert_eq!(marks(&term, section("Mine")), "97 - 98 - -");

    term.write("class/amesann_11_701_a.c", "unsure again");
    marks(&term, section("Lab B"));
    assert_eq!(marks(&term, section("Lab A")), "- - - - -");
    term.assert_refused(section("Lab"), "the gradebook has no section \"Lab\"; it has \"Lab A\"");
    term.write("b.toml", "[students.22]\nexcused = true");
    term.assert_refused(section("Lab B"), "b.toml, line 1: \"22\" is not in the section");
}
