//! A class that is graded again and again, by the one command that its course file gives.

use std::{
    fs::{self, Permissions},
    os::unix::fs::{PermissionsExt, symlink},
    path::Path,
};

use tempfile::tempdir;

use crate::{
    common::{feed, refusal_of},
    course::{assert_has, names_in},
    edited, grader,
};

const COURSE: &str = "\
[files]
class = 'class'
gradebook = 'export.csv'
upload = 'upload.csv'
feedback_zip = 'feedback.zip'
html = 'class.html'
[students.11]
partners = [22]
";
const WORKSHEET: &str = "\
Identifier,Full name,Status,Grade,Maximum grade
Participant 11,Ann,Submitted,,100
Participant 22,Bo,Submitted,,100
Participant 33,Cy,Submitted,,100
";

/// All that it prints, when it is run from another folder.
fn run(work: &Path, options: &[&str]) -> String {
    let output = feed(
        grader().arg("--no-sanitizer").arg("--course").arg(work.join("course.toml")).args(options),
        b"",
    );
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
#[ignore = "slow; CI runs it"]
fn partners_a_mended_copy_and_a_resubmission_go_through_one_command() {
    let work = tempdir().unwrap();
    let (work, at) = (work.path(), |name| work.path().join(name));
    let typo = [("player.c", "int moved = 0;", "int moved = 0")];
    for (name, edits) in [("Ann_11", &[][..]), ("Bo_22", &[]), ("Cy_33", &typo)] {
        edited(&at("class"), &format!("{name}_assignsubmission_file"), edits);
    }
    fs::write(at("course.toml"), COURSE).unwrap();
    fs::write(at("export.csv"), WORKSHEET).unwrap();
    let upload = || fs::read_to_string(at("upload.csv")).unwrap();
    let said = run(work, &[]);
    assert_has(
        &said,
        &[
            "100/100  Ann (11) with Bo (22)\n",
            "To mark by hand\n  Cy (33): player.c:",
            "spacing\n  Ann (11): a solution that is in gofish's",
        ],
    );
    assert!(upload().ends_with("Ann,100,100\nParticipant 22,Bo,100,100\n"), "{said}");
    assert_eq!(names_in(&at("feedback.zip")).len(), 2);

    let (page, copy) = (fs::read(at("class.html")).unwrap(), at("mended"));
    assert_has(
        &run(work, &["--student", "cy"]),
        &["Fix first: the compile error", "Not filled in\n  Cy (33)"],
    );
    assert_eq!(fs::read(at("class.html")).unwrap(), page);
    let unpack = ["--student", "33", "--unpack", copy.to_str().unwrap()];
    assert_has(&run(work, &unpack), &["[students.\"33\"]\nmended = "]);
    edited(work, "mended", &[]);
    assert_has(&run(work, &unpack), &["is already there"]);
    fs::write(
        at("course.toml"),
        format!("{COURSE}[students.33]\nmended = 'mended'\nadjust = -5\n"),
    )
    .unwrap();
    assert_has(&run(work, &[]), &["Cy (33): from no mark to 95", "as handed in it earned 15"]);
    assert_has(
        &fs::read_to_string(at("class.html")).unwrap(),
        &["fixed your code (player.c from line 92)"],
    );

    edited(&at("class"), "Cy_33_assignsubmission_file", &[]);
    edited(&at("class"), "Bo_22_assignsubmission_file", &typo);
    let said = run(work, &[]);
    assert_has(
        &said,
        &[
            "the partner Bo (22) handed in other code",
            "Cy (33): the hand-in has changed since you decided mended = ",
        ],
    );
    assert_eq!(upload().lines().count(), 1);
    let page = fs::read_to_string(at("class.html")).unwrap().replace("&quot;", "\"");
    let fingerprint = page.split_once("# Cy (33)\n").unwrap().1.lines().next().unwrap();
    let old_copy = format!("{COURSE}[students.33]\nmended = 'mended'\n{fingerprint}\n");
    fs::write(at("course.toml"), old_copy).unwrap();
    assert_has(&run(work, &[]), &["unpack the new hand-in into a new folder"]);
    fs::write(at("course.toml"), format!("{COURSE}[students.33]\nadjust = -5\n{fingerprint}\n"))
        .unwrap();
    run(work, &[]);
    assert!(upload().ends_with("Cy,100,95\n"));
}

#[test]
fn an_output_keeps_its_links_and_its_mode_and_stays_out_of_the_hand_ins() {
    let work = tempdir().unwrap();
    let at = |name| work.path().join(name);
    fs::create_dir_all(at("class/ann")).unwrap();
    for name in ["class/ann/notes", "class.html", "real.xlsx"] {
        fs::write(at(name), "old").unwrap();
    }
    fs::set_permissions(at("class.html"), Permissions::from_mode(0o600)).unwrap();
    symlink("real.xlsx", at("marks.xlsx")).unwrap();
    fs::hard_link(at("real.xlsx"), at("other name")).unwrap();
    symlink("class/ann/notes", at("trap")).unwrap();
    let command = |options: &str| {
        let mut command = grader();
        command.current_dir(&work).args(["--class", "class"]).args(options.split(' '));
        command
    };
    assert_has(&refusal_of(&mut command("--html trap"), 1), &["would change the hand-in"]);
    feed(&mut command("--html class.html --excel marks.xlsx"), b"");
    assert!(
        at("marks.xlsx").is_symlink() && fs::read(at("other name")).unwrap().starts_with(b"PK")
    );
    assert!(fs::read(at("class.html")).unwrap().starts_with(b"<!doctype"));
    assert_eq!(at("class.html").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}
