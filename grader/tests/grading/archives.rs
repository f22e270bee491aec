//! What a submission may come as.

use std::{fs, path::PathBuf};

use flate2::{Compression, write::GzEncoder};
use tempfile::tempdir;

use crate::{assert_none, grade, grader, solution};

/// Writes each name as it is, which `tar::Builder` would refuse to do for some.
pub fn archive(
    path: PathBuf,
    entries: impl IntoIterator<Item = (String, tar::EntryType, Vec<u8>)>,
) -> PathBuf {
    let mut builder =
        tar::Builder::new(GzEncoder::new(fs::File::create(&path).unwrap(), Compression::fast()));
    for (name, kind, mut content) in entries {
        let mut header = tar::Header::new_gnu();
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_entry_type(kind);
        if kind.is_symlink() || kind.is_hard_link() {
            header.set_link_name_literal(std::mem::take(&mut content)).unwrap();
        }
        header.set_size(content.len() as u64);
        header.set_cksum();
        builder.append(&header, &content[..]).unwrap();
    }
    builder.into_inner().unwrap().finish().unwrap();
    path
}

pub fn file(name: &str, content: impl Into<Vec<u8>>) -> (String, tar::EntryType, Vec<u8>) {
    (name.to_owned(), tar::EntryType::Regular, content.into())
}

pub fn zip(entries: impl IntoIterator<Item = (String, Vec<u8>)>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in entries {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, &content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_hand_in_is_found_among_its_litter_and_nothing_is_left_or_changed() {
    let (class, scratch) = (tempdir().unwrap(), tempdir().unwrap());
    let folder = solution(class.path(), "LEAVES_A_CHILD");
    let listing = || {
        fs::read_dir(&folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .map(|path| (fs::read(&path).unwrap(), path))
            .collect::<Vec<_>>()
    };
    let before = listing();
    let code = before.iter().map(|(content, path)| {
        let windows = format!(
            "{}{}",
            if path.ends_with("Makefile") { "" } else { "\u{feff}" },
            String::from_utf8_lossy(content).replace('\n', "\r\n")
        );
        file(&format!("./ann/ece322/assignment2/{}", path.file_name().unwrap().display()), windows)
    });
    let litter = [
        "assignment2/deck.o",
        "assignment2/gofish",
        "assignment2/._deck.c",
        "assignment2/deck.h.gch",
        "assignment1/Makefile",
        "assignment1/a.c",
    ];
    let litter = litter.map(|name| file(&format!("ann/ece322/{name}"), "stale"));
    let link =
        ("ann/out".to_owned(), tar::EntryType::Symlink, class.path().to_str().unwrap().into());
    let hand_in = archive(
        class.path().join("ann.tar.gz"),
        code.chain(litter).chain([link, file("ann/out/escaped", "")]),
    );

    let marks = grade(grader().env("TMPDIR", scratch.path()), &[hand_in, folder.clone()]);
    assert_none(marks.iter().filter(|marks| marks["total"] != 100).collect());
    assert!(listing() == before && !class.path().join("escaped").exists());
    assert_eq!(fs::read_dir(&scratch).unwrap().count(), 0);
    let is_ours = |process: fs::DirEntry| {
        process.path().join("exe").read_link().is_ok_and(|program| program.starts_with(&scratch))
    };
    assert!(!fs::read_dir("/proc").unwrap().flatten().any(is_ours));
}

#[test]
fn what_cannot_be_graded_says_why_and_the_rest_goes_on() {
    let class = tempdir().unwrap();
    let at = |name: &str| class.path().join(name);
    fs::write(at("notes.tar.gz"), "not an archive").unwrap();
    fs::write(at("a.tar.xz"), b"\xfd7zXZ\0...").unwrap();
    let named = |names: &[&str]| zip(names.iter().map(|&name| (name.to_owned(), Vec::new())));
    fs::write(at("up.zip"), named(&["..\\escaped.c"])).unwrap();
    fs::write(
        at("two.zip"),
        named(&["one/assignment2/player.c", "one/assignment2/old/player.c", "two/player.c"]),
    )
    .unwrap();
    let partner = named(&["player.c"]);
    fs::write(
        at("pair.zip"),
        zip(["a.zip", "b.zip"].map(|name| (name.to_owned(), partner.clone()))),
    )
    .unwrap();
    fs::write(at("a.tar.bz2"), "BZh9...").unwrap();
    let mut damaged = fs::read(archive(at("damaged.tar.gz"), [file("a.c", "int a;")])).unwrap();
    let checksum = damaged.len() - 8;
    damaged[checksum] ^= 1;
    fs::write(at("damaged.tar.gz"), damaged).unwrap();
    let cases = [
        (at("damaged.tar.gz"), "checksum"),
        (at("up.zip"), "leads outside"),
        (at("two.zip"), "several solutions, such as ./one/assignment2 and ./two"),
        (at("pair.zip"), "several solutions, such as ./a.zip and ./b.zip"),
        (at("a.tar.xz"), "the xz format"),
        (at("a.tar.bz2"), "the bzip2 format"),
        (archive(at("up.tar.gz"), [file("../../escaped.c", "")]), "leads outside"),
        (archive(at("big.tar.gz"), [file("a.c", vec![0; (64 << 20) + 1])]), "more than 64 MiB"),
        (
            archive(at("many.tar.gz"), (0..5001).map(|number| file(&format!("{number}.o"), ""))),
            "more than 5000",
        ),
        (archive(at("essay.tar.gz"), [file("essay.txt", "")]), "no C code"),
        (at("notes.tar.gz"), "cannot unpack"),
        (at("absent"), "No such file"),
    ];
    for (marks, (_, cause)) in
        grade(&mut grader(), &cases.clone().map(|(path, _)| path)).iter().zip(cases)
    {
        assert!(
            marks["error"].as_str().unwrap().contains(cause) && marks["total"].is_null(),
            "{marks}"
        );
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn hard_links_are_kept_and_the_history_does_not_count() {
    let class = tempdir().unwrap();
    let mut entries = vec![file("a/.git/pack", vec![0; (64 << 20) + 1])];
    entries.extend((0..5001).map(|number| file(&format!("a/.git/objects/{number}"), "")));
    for entry in fs::read_dir(solution(class.path(), "")).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        entries.push(file(&format!("a/old/{name}.bak"), fs::read(entry.path()).unwrap()));
        entries.push((
            format!("a/{name}"),
            tar::EntryType::Link,
            format!("a/old/{name}.bak").into(),
        ));
    }
    let marks = &grade(&mut grader(), &[archive(class.path().join("a.tar.gz"), entries)])[0];
    assert_eq!(marks["total"], 100, "{marks}");
}

#[test]
fn a_zip_may_use_deflate64_and_hold_an_empty_folder() {
    let class = tempdir().unwrap();
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default();
    zip.add_directory("obj", options).unwrap();
    // No folder, but a slip in an editor.
    zip.start_file("deck.c\\", options).unwrap();
    std::io::Write::write_all(&mut zip, &[b'x'; 200]).unwrap();
    for file in fs::read_dir(solution(class.path(), "")).unwrap().map(Result::unwrap) {
        let mut content = fs::read(file.path()).unwrap();
        if file.file_name() == "Makefile" {
            content.extend(b"\ngofish: | obj\n");
        }
        zip.start_file(file.file_name().to_str().unwrap(), options).unwrap();
        std::io::Write::write_all(&mut zip, &content).unwrap();
    }
    // Deflate64 reads Deflate that has no repeat of 258 bytes, so only the method has to change.
    let mut bytes = zip.finish().unwrap().into_inner();
    let mut changed = 0;
    for (header, method) in [(b"PK\x03\x04", 8), (b"PK\x01\x02", 10)] {
        for at in 0..bytes.len() {
            if bytes[at..].starts_with(header) && bytes[at + method] == 8 {
                bytes[at + method] = 9;
                changed += 1;
            }
        }
    }
    assert!(changed > 0);
    let path = class.path().join("a.zip");
    fs::write(&path, bytes).unwrap();
    let marks = &grade(grader().args(["--only", "compilation"]), &[path])[0];
    assert_eq!(marks["total"], 20, "{marks}");
}

#[test]
#[ignore = "slow; CI runs it"]
fn of_two_versions_one_is_graded_and_the_other_is_named() {
    let class = tempdir().unwrap();
    let [right, faulty] =
        ["", "SEARCH_FIRST_ONLY"].map(|switches| solution(class.path(), switches));
    let files = |folder: &PathBuf, place: &str| {
        let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let name = |path: &PathBuf| format!("{place}/{}", path.file_name().unwrap().display());
        Vec::from_iter(paths.map(|path| file(&name(&path), fs::read(&path).unwrap())))
    };
    let cases =
        [("assignment2/final", true), ("assignment2_final", true), ("assignment2/old", false)];
    let paths = Vec::from_iter(cases.iter().enumerate().map(|(number, (place, _))| {
        let entries = [files(&faulty, "assignment2"), files(&right, place)].concat();
        archive(class.path().join(format!("{number}.tar.gz")), entries)
    }));
    let marks = grade(grader().args(["--only", "search", "--only", "compilation"]), &paths);
    for (marks, (place, is_by_hand)) in marks.iter().zip(cases) {
        let said = &marks[if is_by_hand { "by_hand" } else { "findings" }];
        assert_eq!((&marks["player"], marks["by_hand"][0].is_string()), (&2.into(), is_by_hand));
        assert!(said.to_string().contains(&format!("./{place} holds another version")), "{marks}");
    }
}
