//! Every entry of any download is in its own student's row, or is listed as left out.

use std::{collections::BTreeSet, fs};

use gofish::sandbox::Confinement;
use proptest::{
    prelude::{Just, ProptestConfig, Strategy, any, prop_assert_eq, proptest},
    sample::{select, subsequence},
    test_runner::RngSeed,
};
use tempfile::tempdir;

use super::{
    Class, Container, Files, WRAPPER, download, files, packed, read, solution, tarball, titles, zip,
};
use crate::class::directory::Directory;
use crate::sites::{self, Plain, Site};

const NAMES: [&str; 12] = [
    "ann",
    "Ann",
    "anna.k",
    "john.o",
    "maria.d",
    "late",
    "anon",
    "feedback",
    "Jose\u{301}",
    "two words",
    "two_parts",
    "-=\u{1b}[2J",
];

/// The files of one student, whose `deck.c` holds their number. `form` picks among a layout's ways.
fn hand_in(layout: &'static dyn Site, number: usize, name: &str, form: u8) -> Files {
    let deck = number.to_string();
    let (id, file) = (100 + number, 7000 + 10 * number);
    let one = |name: String| vec![(name, packed(&deck))];
    let with_older = |old: String, new: String| vec![(old, packed("old")), (new, packed(&deck))];
    let attempt = |day: u8| format!("Go_Fish 2_s{id}_attempt_2026-10-0{day}-12-00-00");
    match (layout.key(), form % 6) {
        ("canvas", 0) => one(format!("{name}_{id}_{file}_a.tar.gz")),
        ("canvas", 1) => one(format!("{name}_LATE_{id}_{file}_2026_10_03.tgz")),
        ("canvas", 2) => solution(&format!("{name}_{id}_{file}_"), &deck),
        ("canvas", 3) => one(format!("LATE_anon_kT{id}_{file}_a")),
        ("canvas", 4) => one(format!("team_{number}_LATE_{id}_{file}_a.zip")),
        ("canvas", _) => {
            with_older(format!("{name}_{id}_999_a.tgz"), format!("{name}_{id}_{file}_a-1.tgz"))
        }
        ("moodle", 0) => one(format!("{name}_{id}_assignsubmission_file_/a.tgz")),
        ("moodle", 1) => one(format!("{name}_{id}_assignsubmission_file_a_1_2_b.tgz")),
        ("moodle", 2) => solution(&format!("{name}_{id}_assignsubmission_file/"), &deck),
        ("moodle", 3) => solution(&format!("{name}_{id}_assignsubmission_file_"), &deck),
        ("moodle", _) => {
            let text = format!("{name}_{id}_assignsubmission_onlinetext/onlinetext.html");
            let files = solution(&format!("{name}_{id}_assignsubmission_file/a/"), &deck);
            [files, vec![(text, Vec::new())]].concat()
        }
        ("blackboard", 0 | 1) => one(format!("{}_a.tgz", attempt(1))),
        ("blackboard", 2 | 3) => {
            let receipt = (format!("{}.txt", attempt(1)), format!("Name: {name} (s{id})\n").into());
            [solution(&format!("{}_", attempt(1)), &deck), vec![receipt]].concat()
        }
        ("blackboard", _) => {
            with_older(format!("{}_z.tgz", attempt(1)), format!("{}_a.tgz", attempt(2)))
        }
        ("plain", 0) => solution(&format!("{name}/"), &deck),
        ("plain", 1) => solution(&format!("{name}_2026_10_03/"), &deck),
        ("plain", 2) => one(format!("{name}_2026_10_{}.tar.gz", 10 + number)),
        ("plain", 3) => one(format!("{name}.tar.gz (1)")),
        ("plain", 4) => one(name.to_owned()),
        _ => {
            vec![(format!("{name}.zip"), zip(&solution(&format!("{name}/"), &deck)))]
        }
    }
}

fn strays() -> Files {
    files(&[
        ("marks.csv", b"name,id"),
        ("marks_2026_10_03.csv", b"name,id"),
        ("marks.xlsx", &zip(&files(&[("xl/workbook.xml", b"")]))),
        ("erin.c", b"int main;"),
        (".DS_Store", b""),
        (".git/HEAD", b""),
        ("__MACOSX/._ann_1_2_a.c", b""),
        ("reports/ann.txt", b"ann (7), late: 98/100\n"),
        ("upload.zip", &zip(&files(&[("setup.sh", b""), ("grader/gofish-grade", b"")]))),
    ])
}

/// The name of the download's own entry that a file is, or is in.
fn top(path: &str) -> String {
    path.split_inclusive('/').next().unwrap().to_owned()
}

/// Each file with the number of its student; none for a stray.
type OwnedFiles = Vec<(Option<usize>, (String, Vec<u8>))>;

fn any_download() -> impl Strategy<Value = (&'static dyn Site, OwnedFiles)> {
    let layouts = select(&sites::ALL[..]);
    let (names, strays) = (subsequence(&NAMES[..], 2..6), subsequence(strays(), 0..=9));
    (layouts, names, any::<[u8; 6]>(), any::<bool>(), strays).prop_flat_map(
        |(layout, names, forms, has_one_by_hand, strays)| {
            let mut all = Vec::from_iter(strays.into_iter().map(|file| (None, file)));
            for (number, name) in names.iter().enumerate() {
                let files = hand_in(layout, number, name, forms[number]);
                all.extend(files.into_iter().map(|file| (Some(number), file)));
            }
            if has_one_by_hand {
                let files = hand_in(&Plain as &dyn Site, names.len(), "mailed", forms[5]);
                all.extend(files.into_iter().map(|file| (Some(names.len()), file)));
            }
            (Just(layout), Just(all).prop_shuffle())
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(373),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_entry_is_in_its_students_row_or_is_left_out(
        (layout, all) in any_download(),
        container in select(&[Container::Folder, Container::Zip, Container::WrappedZip, Container::Tarball][..]),
    ) {
        let work = tempdir().unwrap();
        let path = download(work.path(), container, &all.iter().map(|(_, file)| file.clone()).collect());
        let class = Class::read(&path, None, None).unwrap();
        prop_assert_eq!(class.site, layout);
        let entries_of = |student| {
            let files = all.iter().filter(|(owner, _)| *owner == student);
            Vec::from_iter(BTreeSet::from_iter(files.map(|(_, (name, _))| top(name))))
        };

        let wrapper = if container == Container::WrappedZip { WRAPPER } else { "" };
        let left_out = class.left_out.iter().map(|entry| entry.name.strip_prefix(wrapper).unwrap());
        prop_assert_eq!(Vec::from_iter(left_out), entries_of(None));

        let mut students = Vec::new();
        for hand_in in &class.hand_ins {
            let submission = hand_in.unpack(&Confinement::default()).unwrap();
            let deck = fs::read_to_string(submission.root.join("deck.c")).unwrap();
            let student = Some(deck.parse::<usize>().unwrap());
            let mut entries = Vec::from_iter(hand_in.entries().map(|entry| entry.full_name()));
            entries.sort();
            prop_assert_eq!(entries, entries_of(student));
            students.push(student);

            let key = hand_in.identity.arguments.last().unwrap();
            let again = Class::read(&path, None, None).unwrap().hand_ins;
            let again = &again[Directory::of(&again).find(key).unwrap()];
            prop_assert_eq!(&again.identity.path, &hand_in.identity.path);
        }
        students.sort();
        let expected = BTreeSet::from_iter(all.iter().filter_map(|(owner, _)| *owner));
        prop_assert_eq!(students, Vec::from_iter(expected.into_iter().map(Some)));
    }
}

#[test]
fn a_download_that_lies_beside_its_own_entries_is_no_student() {
    let plain = [solution("ann/", ""), files(&[("bob.tgz", &packed(""))])].concat();
    let canvas = files(&[("ann_41_700_a.tgz", &packed("")), ("bob_42_701_a.tgz", &packed(""))]);
    let under = |folder: &str, files: &Files| {
        Vec::from_iter(
            files.iter().map(|(name, content)| (format!("{folder}{name}"), content.clone())),
        )
    };
    for entries in [plain, canvas] {
        let wrapped = under("class/", &entries);
        let alone = titles(&read(&entries).0);
        for (unpacked, archive) in [
            (&entries, zip(&entries)),
            (&entries, tarball(&entries)),
            (&wrapped, zip(&entries)),
            (&wrapped, zip(&wrapped)),
        ] {
            let (class, _work) =
                read(&[unpacked.clone(), files(&[("class.zip", &archive)])].concat());
            assert_eq!(titles(&class), alone);
            assert!(class.left_out[0].reason.contains("the download itself"));
        }
    }
}

#[test]
fn two_sections_downloads_are_not_two_students() {
    let section = files(&[("ann_41_700_a.tgz", &packed("")), ("bob_42_701_a.tgz", &packed(""))]);
    let unpacked = section.iter().map(|(name, content)| (format!("a/{name}"), content.clone()));
    let others = files(&[("b.zip", &zip(&section)), ("cy.tgz", &packed(""))]);
    let (class, _work) = read(&unpacked.chain(others).collect());
    assert_eq!(titles(&class), ["cy"]);
    assert_eq!(Vec::from_iter(class.left_out.iter().map(|entry| &entry.name)), ["a/", "b.zip"]);
}

#[test]
fn a_lone_folder_is_a_student_unless_it_holds_a_class() {
    let with_folders =
        [solution("ann/", ""), files(&[("ann/a/x", b""), ("ann/b/x", b"")])].concat();
    let with_homework =
        [solution("ann/c/assignment1/", ""), solution("ann/c/assignment2/", "")].concat();
    let nested =
        [solution("a/b/ann/", ""), solution("a/b/bob/", ""), solution("a/b/cy/", "")].concat();
    let with_a_makefile = [nested.clone(), files(&[("a/b/Makefile", b"")])].concat();
    for (files, expected) in [
        (with_folders, &["ann"][..]),
        (with_homework, &["ann"]),
        (nested, &["ann", "bob", "cy"]),
        (with_a_makefile, &["ann", "bob", "cy"]),
    ] {
        assert_eq!(titles(&read(&files).0), expected);
    }
}

#[test]
fn an_entry_that_a_tarball_holds_twice_is_listed() {
    let work = tempdir().unwrap();
    let entries = files(&[("ann.tgz", &packed("old")), ("ann.tgz", &packed("new"))]);
    let class =
        Class::read(&download(work.path(), Container::Tarball, &entries), None, None).unwrap();
    let submission = class.hand_ins[0].unpack(&Confinement::default()).unwrap();
    assert_eq!(fs::read(submission.root.join("deck.c")).unwrap(), b"new");
    assert_eq!((class.hand_ins.len(), &*class.left_out[0].name), (1, "ann.tgz"));
}
