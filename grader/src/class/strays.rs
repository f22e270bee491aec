//! What lies in a download and is nobody's hand-in, though it may look like one.

use std::{
    collections::BTreeSet,
    fs::File,
    io::{BufReader, Cursor, Read, Seek},
    path::{Path, PathBuf},
};

use flate2::read::MultiGzDecoder;

use crate::{
    observe::submission::{
        archive::{walk_tar, zipped_name},
        copy::{SIZE_LIMIT, is_litter},
        entry::{Entry, Kind, Links, as_text},
        format::{self, Format, without_its_ending},
        is_makefile, is_named,
        pack::relative,
        root::{is_code, is_the_templates},
    },
    sites::is_named_by_a_site,
};

/// Enough of an archive to tell a class from a solution.
const NAMES_LISTED: usize = 5000;
const BYTES_LISTED: u64 = 16 << 20;
/// Enough for a report's first line.
const REPORT_START: u64 = 2048;

pub const ANOTHER_DOWNLOAD: &str = "it is a platform's download; grade it by itself with --class";

/// Why this entry is no hand-in. `siblings` are all in its folder, and `feedback` is where this
/// run writes.
pub fn reason(entry: &Entry, siblings: &[Entry], feedback: Option<&Path>) -> Option<&'static str> {
    if is_litter(&entry.name) {
        return Some("it is a file that a system or a tool left behind");
    }
    if is_named_by_a_site(&entry.name) {
        return None;
    }
    if entry.name.starts_with('.') {
        return Some("its name starts with a dot");
    }
    match entry.kind {
        Kind::Folder if is_feedback(entry, feedback) => Some("it is this grader's feedback"),
        Kind::Archive => {
            let paths = paths_in(entry).ok()?;
            if paths.iter().any(|path| path == Path::new("grader/gofish-grade")) {
                return Some("it is this grader's autograder for Gradescope");
            }
            as_a_download(entry, &paths, siblings)
        }
        _ => None,
    }
}

/// A name that lies at the top of a solution, and not of a class.
pub fn is_part_of_a_solution(name: &str) -> bool {
    let name = Path::new(name);
    is_makefile(name) || is_the_templates(name) || is_named(name, &["assignment2", "src"])
}

/// Whether a platform gave most of these names, and they are not one solution's.
pub fn is_a_platforms_download<'a>(names: impl Iterator<Item = &'a String> + Clone) -> bool {
    let platforms = names.clone().filter(|name| is_named_by_a_site(name)).count();
    let is_a_solution = names.clone().any(|name| is_part_of_a_solution(name));
    platforms > 1 && 2 * platforms > names.count() && !is_a_solution
}

/// A report starts with `<student>: 98/100` or `<student>: not graded`.
fn is_a_report(entry: &Entry) -> bool {
    if entry.kind != Kind::File || !entry.name.ends_with(".txt") {
        return false;
    }
    let start = entry.start(REPORT_START).unwrap_or_default();
    let text = String::from_utf8_lossy(&start);
    text.lines().next().unwrap_or_default().split(": ").skip(1).any(|verdict| {
        let score = verdict.split([',', ' ']).next().and_then(|score| score.split_once('/'));
        verdict.starts_with("not graded")
            || score.is_some_and(|(points, worth)| {
                [points, worth].iter().all(|it| it.parse::<f64>().is_ok())
            })
    })
}

/// A folder with no code, which has reports or is about to. They may lie one folder down.
fn is_feedback(folder: &Entry, feedback: Option<&Path>) -> bool {
    let may_be_code =
        |entry: &Entry| entry.kind == Kind::Archive || is_code(Path::new(&entry.name));
    let mut files = Vec::new();
    let Ok(children) = folder.children(Links::Skip) else { return false };
    if children.iter().any(may_be_code) {
        return false;
    }
    for child in children.into_iter().filter(|child| !is_litter(&child.name)) {
        if child.kind != Kind::Folder {
            files.push(child);
            continue;
        }
        match child.children(Links::Skip) {
            Ok(inner) if !inner.iter().any(|entry| entry.holds_files() || may_be_code(entry)) => {
                files.extend(inner);
            }
            _ => return false,
        }
    }
    let real = |path: Option<&Path>| path?.canonicalize().ok();
    let is_written_to = real(feedback)
        .zip(real(folder.path_on_disk()))
        .is_some_and(|(feedback, folder)| feedback.starts_with(folder));
    is_written_to || files.iter().any(is_a_report)
}

/// The first paths in an archive, without litter.
fn paths_in(archive: &Entry) -> anyhow::Result<Vec<PathBuf>> {
    let format = Format::of(&archive.start(format::START)?);
    let mut paths = match archive.path_on_disk() {
        Some(path) => list(format, BufReader::new(File::open(path)?))?,
        None => list(format, Cursor::new(archive.start(SIZE_LIMIT)?))?,
    };
    paths.retain(|path| !path.iter().any(|part| is_litter(&part.to_string_lossy())));
    Ok(paths)
}

fn list(format: Option<Format>, file: impl Read + Seek) -> anyhow::Result<Vec<PathBuf>> {
    let stream: Box<dyn Read> = match format {
        Some(Format::Zip) => {
            let zip = zip::ZipArchive::new(file)?;
            let names = (0..zip.len()).map(|place| zipped_name(&zip, place));
            return Ok(names.take(NAMES_LISTED).map(|name| relative(Path::new(&name))).collect());
        }
        Some(Format::Gzip) => Box::new(MultiGzDecoder::new(file)),
        _ => Box::new(file),
    };
    let mut paths = Vec::new();
    // What was listed before a fault or a limit is enough.
    let _ = walk_tar(stream.take(BYTES_LISTED), |entry, _| {
        paths.push(relative(&entry.path()?));
        anyhow::ensure!(paths.len() < NAMES_LISTED);
        Ok(())
    });
    Ok(paths)
}

/// Why an archive is a whole class's, if it is. Its hand-ins lie at its top, or in one folder.
fn as_a_download(archive: &Entry, paths: &[PathBuf], siblings: &[Entry]) -> Option<&'static str> {
    let names_at = |depth: usize| -> BTreeSet<String> {
        paths.iter().filter_map(|path| path.iter().nth(depth)).map(as_text).collect()
    };
    let (mut names, mut folder) =
        (names_at(0), without_its_ending(&archive.name).map(str::to_owned));
    if names.len() == 1 && !names.iter().any(|name| is_named_by_a_site(name)) {
        (folder, names) = (names.pop_first(), names_at(1));
    }
    let platforms = names.iter().filter(|name| is_named_by_a_site(name)).count();
    if names.iter().any(|name| is_part_of_a_solution(name)) || (names.len() < 2 && platforms == 0) {
        return None;
    }

    let are_all_in = |entries: &[Entry]| {
        names.iter().all(|name| entries.binary_search_by(|entry| entry.name.cmp(name)).is_ok())
    };
    let is_its_folder =
        |entry: &&Entry| entry.kind == Kind::Folder && Some(&entry.name) == folder.as_ref();
    let unpacked =
        siblings.iter().find(is_its_folder).and_then(|entry| entry.children(Links::Skip).ok());
    if are_all_in(siblings) || unpacked.is_some_and(|entries| are_all_in(&entries)) {
        Some("it is the download itself, whose entries lie unpacked beside it")
    } else if is_a_platforms_download(names.iter()) {
        Some(ANOTHER_DOWNLOAD)
    } else {
        None
    }
}
