//! From a site's download to its gradebook and its feedback, under a course's own rules.

use std::{
    fs::{self, File},
    io::Read,
    os::unix::fs::PermissionsExt,
    path::Path,
};

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::{
    CACHE,
    archives::{archive, file, zip},
    classes::files,
    common::{feed, refusal_of},
    grader,
};

const CANVAS: &str = "\
Student,ID,Section,Go Fish (8)
    Points Possible,,,50.00
Ann,11,A,
Zoë,22,A,
Cy,33,A,
Di,44,A,
Ed,55,A,
";
const UPLOAD: &str = "Student,ID,Section,Go Fish (8)\nPoints Possible,,,50.00\n";
const COURSE: &str = "[functions]\ngame_over = 4\n[parts]\nplayer = 35\n[late]\npercent = 10\n";

/// Ann is late with two faults, Zoë has the same code, Cy's is damaged, and a stranger has no code.
fn canvas_class() -> TempDir {
    let work = tempdir().unwrap();
    let code = files(work.path(), "OVER_AT_SIX LUCKY_DRAW_PASSES", "");
    let packed =
        archive(work.path().join("a"), code.iter().map(|(name, content)| file(name, &content[..])));
    let download = zip([
        ("ann_LATE_11_800_hw.tar.gz".to_owned(), fs::read(packed).unwrap()),
        ("<b>zoë&_22_801_hw.zip".to_owned(), zip(code)),
        ("cy_33_802_hw.zip".to_owned(), b"oops".to_vec()),
        ("stranger_66_803_deck.c".to_owned(), Vec::new()),
    ]);
    for (name, content) in [
        ("class.zip", &download[..]),
        ("export.csv", CANVAS.as_bytes()),
        ("course.toml", COURSE.as_bytes()),
    ] {
        fs::write(work.path().join(name), content).unwrap();
    }
    work
}

/// Standard output and standard error.
fn run(work: &Path, options: &str) -> [String; 2] {
    let mut command = grader();
    command.current_dir(work).args("--class class.zip --course course.toml".split(' '));
    let output = feed(command.args(options.split(' ')), b"");
    [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
}

fn member(zip: impl Read + std::io::Seek, name: &str) -> Vec<u8> {
    let mut content = Vec::new();
    zip::ZipArchive::new(zip).unwrap().by_name(name).unwrap().read_to_end(&mut content).unwrap();
    content
}

pub fn names_in(zip: &Path) -> Vec<String> {
    let zip = zip::ZipArchive::new(File::open(zip).unwrap()).unwrap();
    let mut names = Vec::from_iter(zip.file_names().map(|name| name.unwrap().into_owned()));
    names.sort();
    names
}

#[track_caller]
pub fn assert_has(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "{phrase:?} in\n{text}");
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn every_output_has_the_same_mark_and_a_second_run_marks_nothing_again() {
    let work = canvas_class();
    let (work, at) = (work.path(), |name| work.path().join(name));
    let everything = "--gradebook export.csv --feedback letters --feedback-zip back.zip --excel marks.xlsx --html class.html";
    let [filled, summary] = run(work, everything);
    assert_eq!(filled, format!("{UPLOAD}Ann,11,A,43.2\nZoë,22,A,48\n"), "{summary}");
    assert_has(
        &summary,
        &[
            "Not filled in\n  Cy (33): still to mark by hand",
            "Handed in nothing\n  Di (44)\n  Ed (55)\n",
            "Not on the roster\n  stranger (66)\n",
            "  <b>zoë& (22), ann (11): a solution that is in gofish's public source code\n",
            "Not in the feedback zip\n  cy (33): still to mark by hand\n",
        ],
    );
    let letter = fs::read_to_string(at("letters/ann_11.txt")).unwrap();
    assert_has(
        &letter,
        &[
            "ann (11), late: 86.4/100\n",
            "Before the late penalty the mark is 96/100. Being late costs 9.6",
            "that is 43.2/50",
            "error (-2): game_over",
        ],
    );
    assert_eq!(names_in(&at("back.zip")), ["<b>zoë&_22_801_hw.zip", "ann_LATE_11_800_hw.tar.gz"]);
    let answer = member(File::open(at("back.zip")).unwrap(), "<b>zoë&_22_801_hw.zip");
    assert!(
        member(std::io::Cursor::new(answer), "feedback.txt")
            .starts_with("<b>zoë& (22): 96/100\n".as_bytes())
    );
    let part =
        |name| String::from_utf8(member(File::open(at("marks.xlsx")).unwrap(), name)).unwrap();
    assert_has(&part("xl/sharedStrings.xml"), &["<t>&lt;b&gt;zoë&amp;</t>"]);
    assert_has(&part("xl/worksheets/sheet1.xml"), &["<v>86.4</v>"]);
    let page = fs::read_to_string(at("class.html")).unwrap();
    assert_has(
        &page,
        &[
            "<b>86.4/100</b>",
            "&lt;b&gt;zoë&amp;",
            "<em>to mark by hand",
            "<li class=\"error\"><mark>int game_over(",
            "Zoë (22)",
            "[students.&quot;22&quot;]",
        ],
    );
    assert!(!page.contains("<b>zoë"));

    assert_has(
        &run(work, "--csv")[0],
        &[
            "by_hand,earned,late_penalty,changed_because,decisions,members\n",
            ",20,28,33,15,86.4,100,",
            ",96,9.6,,,\n",
        ],
    );
    let [remembered, summary] = run(work, "--json");
    assert_has(&summary, &["2 of 4 hand-ins were not run again"]);
    let [afresh, summary] = run(work, "--json --no-cache");
    assert!(afresh == remembered && !summary.contains("not run again"), "{summary}");
    assert_eq!(
        run(work, "--gradebook export.csv --student 22")[0],
        format!("{UPLOAD}Zoë,22,A,48\n")
    );
    run(work, "--feedback again");
    assert_eq!(
        fs::read_to_string(at("again/ann_11.txt")).unwrap(),
        letter.replace("  On the gradebook's scale that is 43.2/50.\n", "")
    );
    let cache = CACHE.with(|cache| cache.path().join("gofish-grade"));
    assert_eq!(cache.metadata().unwrap().permissions().mode() & 0o777, 0o700);

    let decisions = "[students.11]\nexcused = true\n[students.cy]\nmark = 61\nreason = 'By e-mail'\n[students.44]\nmark = 30.5\nreason = 'On paper'\n";
    fs::write(at("course.toml"), COURSE.replace("= 4", "= 8") + decisions).unwrap();
    let [filled, summary] = run(work, everything);
    assert_has(&filled, &["11,A,47\n", "22,A,47\n", "33,A,30.5\n", "44,A,15.25\n"]);
    assert_has(
        &summary,
        &[
            "2 of 5 hand-ins were not run again",
            "ann (11): from 86.4 to 94\n",
            "Handed in nothing\n  Ed (55)\n",
        ],
    );
    assert_has(
        &fs::read_to_string(at("letters/cy_33.txt")).unwrap(),
        &["cy (33): 61/100\n", "given 61: By e-mail"],
    );
    let rows: Vec<Value> =
        serde_json::from_str(&run(work, "--gradebook export.csv --json")[0]).unwrap();
    let totals = Value::from_iter(
        rows.iter().map(|row| json!([row["id"], row["total"], row["changed_because"]])),
    );
    let expected = json!([
        ["22", 94, null],
        ["11", 94, null],
        ["33", 61, "By e-mail"],
        ["66", 0, null],
        ["44", 30.5, "On paper"]
    ]);
    assert_eq!(totals, expected);
}

#[test]
fn only_a_hand_in_that_has_changed_or_did_not_build_is_run_again() {
    let work = tempdir().unwrap();
    let class = work.path().join("class");
    fs::create_dir_all(class.join("ann")).unwrap();
    fs::write(class.join("ann/Makefile"), "gofish:\n\tcc -o gofish deck.c\n").unwrap();
    let (source, mut seen_before) = (class.join("ann/deck.c"), Vec::new());
    let mut grade = |options: &str| {
        let output = feed(grader().arg("--class").arg(&class).args(options.split(' ')), b"");
        seen_before.push(String::from_utf8_lossy(&output.stderr).contains("not run again"));
    };
    let other_tools = "--only compilation --no-sanitizer";
    for (code, options) in [
        ("oops", "--only compilation"),
        ("oops", "--only compilation"),
        ("\"a\"", "--only compilation"),
        ("\"a\"", "--only compilation"),
        ("\"b\"", "--only compilation"),
        ("\"b\"", other_tools),
    ] {
        fs::write(&source, format!("#include <stdio.h>\nint main(void) {{ puts({code}); }}"))
            .unwrap();
        grade(options);
    }
    for entry in fs::read_dir(CACHE.with(|cache| cache.path().join("gofish-grade"))).unwrap() {
        fs::write(entry.unwrap().path(), "{\"observ").unwrap();
    }
    grade(other_tools);
    assert_eq!(seen_before, [false, false, false, true, false, false, false]);
}

#[test]
fn moodles_lateness_comes_from_its_worksheet() {
    let work = tempdir().unwrap();
    let at = |name| work.path().join(name);
    let worksheet = "Identifier;Full name;Status;Grade;Maximum Grade\r\nParticipant 7;A_n;Submitted for grading - 2 days late;;20,00\r\n";
    fs::write(at("class.zip"), zip(files(work.path(), "", "A_n_7_assignsubmission_file/")))
        .unwrap();
    fs::write(at("sheet.csv"), worksheet).unwrap();
    fs::write(at("course.toml"), "[late]\npoints = 12.5\n").unwrap();
    assert_has(
        &run(work.path(), "--csv")[1],
        &["only Moodle's grading worksheet says who is late"],
    );
    let [filled, summary] = run(work.path(), "--gradebook sheet.csv --feedback-zip back.zip");
    assert!(filled.ends_with(";Grade\nParticipant 7;A_n;20,00;17.5\n"), "{filled}{summary}");
    let letter =
        member(File::open(at("back.zip")).unwrap(), "A n_7_assignsubmission_file_/feedback.txt");
    assert!(letter.starts_with(b"A_n (7), late: 87.5/100\n"));
}

#[test]
fn a_slip_is_refused_before_any_grading_and_changes_nothing() {
    let work = canvas_class();
    fs::write(work.path().join("other.csv"), CANVAS.replace(",A,\n", "9,A,\n")).unwrap();
    fs::write(
        work.path().join("moodle.csv"),
        "Identifier,Status,Grade,Maximum Grade\nParticipant 11,,,10\n",
    )
    .unwrap();
    let mark = "mark = 1\nreason = 'x'\n";
    for (course, options, cause) in [
        (
            "\n[students.12]\nexcused = true".to_owned(),
            "--csv",
            "course.toml, line 2: \"12\" is not in the download",
        ),
        (format!("[students.44]\n{mark}"), "--csv", "give --gradebook too"),
        (
            format!("[students.45]\n{mark}"),
            "--gradebook export.csv",
            "line 1: \"45\" is not in the download or the gradebook",
        ),
        (
            format!("[students.11]\n{mark}[students.ANN]\n{mark}"),
            "--csv",
            "line 4: \"ANN\" is the same student as course.toml, line 1",
        ),
        ("[late]\npercnt = 1".to_owned(), "--csv", "course.toml, line 2: unknown field `percnt`"),
        (String::new(), "--gradebook other.csv", "no id in the download is in the gradebook"),
        (String::new(), "--gradebook moodle.csv", "the gradebook is Moodle's, but"),
        (String::new(), "--feedback-zip ./class.zip", "overwrit"),
        (String::new(), "--html course.lock", "overwrit"),
        (
            "files.gradebook = 'export.csv'\nfiles.upload = './export.csv'".to_owned(),
            "--csv",
            "overwrit",
        ),
        ("[students.11]\nmended = 'absent'".to_owned(), "--csv", "there is no mended copy at"),
        (String::new(), "--overwrite", "no gradebook is named"),
        (
            String::new(),
            "--gradebook export.csv --overwrite 11, 99",
            "the gradebook has no id \"99\"",
        ),
        (String::new(), "--excel marks.xlsx --html absent/class.html", "there is no such folder"),
    ] {
        fs::write(work.path().join("course.toml"), course).unwrap();
        let files = fs::read_dir(&work).unwrap().count();
        let mut command = grader();
        command.current_dir(&work).args(["--class", "class.zip", "--course", "course.toml"]);
        assert_has(&refusal_of(command.args(options.split(' ')), 1), &[cause]);
        assert_eq!(fs::read_dir(&work).unwrap().count(), files);
    }
}
