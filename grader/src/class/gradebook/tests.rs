use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

use super::*;
use crate::{
    class::{Graded, Identity},
    marking::{Marks, course::Course, mark_beside_passes},
    rubric::{Check, Observation, Verdict},
    sites::Student,
};

const CANVAS: &str = "\
Student,ID,SIS Login ID,Section,Quiz (7),Go Fish (8),Final Score
,,,,,Manual Posting,
    Points Possible,,,,10.00,50.00,(read only)
\"Lee, Zoë\",11,zl,A,9.00,,90.00
\"Ng, Al\",22,an,A,EX,,
\"Ox, Bo\",33,bo,A,,,
\"Pi, Cy\",44,cp,A,,EX,
\"Qu, Di\",55,dq,A,,12.00,
";
const MOODLE: &str = "\
\u{feff}Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Grade can be changed\",\"Last modified (grade)\"
\"Participant 11\",\"Zoë Late\",\"Submitted for grading - 2 hours 5 mins late\",,20.00,Yes,-
\"Participant 33\",\"Bo Ox\",\"No submission - Assignment is overdue by: 2 days\",,20.00,Yes,-
\"Participant 55\",\"Di Qu\",\"Submitted for grading - Graded\",3.00,20.00,No,-
";

/// 11 has 97, 22 needs a person, 33 handed in nothing, 44 and 55 have 100, and 66 is a stranger.
fn fill(file: &[u8], column: Option<&str>) -> Result<(Vec<u8>, String), String> {
    let gradebook =
        Gradebook::parse(file.to_vec(), column).map_err(|error| format!("{error:#}"))?;
    let marks_of = |id: u32| {
        let seen = match id {
            11 => vec![Observation::new(Check::Replay, Verdict::Failed, "")],
            22 => vec![Observation::new(Check::Replay, Verdict::Unsure, "")],
            _ => Vec::new(),
        };
        let student = Student {
            name: if id == 11 { "leezoe" } else { "x" }.to_owned(),
            id: Some(id.to_string()),
            late: None,
        };
        let identity = Identity { student: Some(student), ..Identity::default() };
        let marks = mark_beside_passes(&seen, &Course::default());
        Graded {
            identity,
            marks: Marks { gradebook_points: Some(gradebook.roster.points), ..marks },
            code: None,
        }
    };
    let graded = [11, 22, 44, 55, 66].map(marks_of);
    let filled = gradebook.fill(&graded.each_ref().map(|marks| marks.identity.clone()), &graded);
    Ok((filled.file, filled.account.iter().map(ToString::to_string).collect()))
}

fn filled_canvas() -> String {
    CANVAS.replace("9.00,,90", "9.00,48.5,90").replace("12.00", "50")
}

#[test]
fn canvas_gets_the_marks_that_can_stand_and_everyone_else_is_listed() {
    let (file, account) = fill(CANVAS.as_bytes(), Some(" go fish")).unwrap();
    assert_eq!(String::from_utf8(file).unwrap(), filled_canvas());
    for told in [
        "2 of 5 rows are filled in \"Go Fish (8)\", out of 50.",
        "Not filled in\n  Ng, Al (22): it needs a person; then give its mark in the course file\n  Pi, Cy (44): its cell says EX\n",
        "Handed in nothing\n  Ox, Bo (33)\n",
        "Not on the roster\n  x (66)\n",
        "  Qu, Di (55): 12.00 is now 50\n",
        "with another name\n  Ng, Al (22) is x (22) in the download\n",
    ] {
        assert!(account.contains(told), "{told:?} in\n{account}");
    }
}

#[test]
fn however_a_spreadsheet_saved_it_only_the_marks_change() {
    let european =
        |text: &str| text.replace(", ", "~").replace(',', ";").replace('~', ", ").replace('.', ",");
    type Save<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let ways: [Save<'_>; 8] = [
        &|text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        &|text| text.replace('\n', "\r").into(),
        &|text| text.trim_end().into(),
        &|text| european(text).into(),
        &|text| {
            format!("sep=,\nMarks, autumn\n\n{}\n,,,,,,\n", text.replace("\n\"Ox", "\n\n\"Ox"))
                .into()
        },
        &|text| text.chars().map(|c| c as u8).collect(),
        &|text| {
            text.replace("Student,", "LastName,FirstName,")
                .replace("\n,", "\n,,")
                .replace("ble,", "ble,,")
                .replace('"', "")
                .into()
        },
        &|text| text.replace(",11,", ",11.0,").replace("(8)", "(8) ").into(),
    ];
    for save in ways {
        let (file, _) = fill(&save(CANVAS), Some("8")).unwrap();
        assert_eq!(
            file.escape_ascii().to_string(),
            save(&filled_canvas()).escape_ascii().to_string()
        );
    }
    let quoted = CANVAS.replace("50.00", "\"50,00\"");
    assert!(
        String::from_utf8(fill(quoted.as_bytes(), Some("8")).unwrap().0)
            .unwrap()
            .contains("9.00,\"48,5\",90")
    );
}

#[test]
fn moodle_says_who_is_late_and_always_gets_a_decimal_point() {
    let roster = Gradebook::parse(MOODLE.into(), None).unwrap().roster;
    assert_eq!(
        Vec::from_iter(roster.lines.iter().map(|line| line.late)),
        [Some(true), Some(false), Some(false)]
    );
    assert_eq!(
        Vec::from_iter(roster.lines.iter().map(|line| line.doubt.is_some())),
        [false, true, false]
    );
    let european = MOODLE.replace(',', ";").replace(".00", ",00");
    let (file, account) = fill(european.as_bytes(), None).unwrap();
    assert_eq!(String::from_utf8(file).unwrap(), european.replace("late\";;", "late\";19.4;"));
    assert!(
        account.contains("Di Qu (55): Moodle has locked") && account.contains("Semicolon"),
        "{account}"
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
        (CANVAS.replace("\"Ng, Al\"", "Ng, Al"), Some("8"), "line 5: \"Al\" is not an id"),
        (CANVAS.replace("zl,A", "zl,A,B"), Some("8"), "line 4: the row has more cells"),
        (CANVAS.replace("bo,A,,,", "bo"), Some("8"), "line 6: the row ends before"),
        (MOODLE.replace("Maximum Grade", "Scale"), None, "marked on a scale"),
        (MOODLE.replace("Identifier", "ID-Nummer"), None, "worksheet in English"),
        (MOODLE.to_owned(), Some("Status"), "leave --column out"),
        ("S\0t\0".to_owned(), None, "UTF-16"),
        (String::new(), None, "it is empty"),
    ] {
        let error = fill(file.as_bytes(), column).unwrap_err();
        assert!(error.contains(cause), "{cause:?} in {error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn replacing_a_cell_changes_that_cell_alone(
        table in vec(vec("[a ,;\"\r\n]{0,4}", 2..4), 1..4),
        ending in select(vec!["\n", "\r\n", "\r"]),
        has_a_last_ending: bool,
        (row, column) in (0..3usize, 0..3usize),
    ) {
        let quoted = |cell: &String| {
            if cell.contains([',', '"', '\r', '\n']) { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell.clone() }
        };
        let save = |table: &[Vec<String>]| {
            let rows = table.iter().map(|row| Vec::from_iter(row.iter().map(quoted)).join(","));
            (Vec::from_iter(rows).join(ending) + if has_a_last_ending { ending } else { "" }).into_bytes()
        };
        let row = row % table.len();
        let (column, mut expected) = (column % table[row].len(), table.clone());
        expected[row][column] = "1,5".to_owned();
        let file = save(&table);
        let place = sheet::rows(&file, b',')[row].cells[column].bytes.clone();
        prop_assert_eq!(sheet::with_cells_replaced(&file, b',', &[(place, "1,5".to_owned())]), save(&expected));
    }
}
