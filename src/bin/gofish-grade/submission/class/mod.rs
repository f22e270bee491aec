//! Who handed in what: one submission, or a class as a learning platform lets it be downloaded.

mod names;

use std::{
    collections::BTreeMap,
    fs::{self, File},
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use names::Entry;
use serde::Serialize;

use gofish::sandbox::Jail;

use crate::submission::{Submission, archive, is_litter};

const STUDENT_LIMIT: usize = 2000;
const ENTRY_LIMIT: usize = 200_000;
/// A zip's list of entries is read into memory, and may be most of the file.
const DOWNLOAD_LIMIT: u64 = 4 << 30;

/// What the file names tell of a student.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Student {
    pub name: String,
    pub id: Option<String>,
    /// `None` where the names do not tell.
    pub late: Option<bool>,
}

#[derive(Clone, Debug, Default)]
pub struct Identity {
    pub path: String,
    /// `None` outside a class.
    pub student: Option<Student>,
    /// The arguments by which the grader finds this hand-in again.
    pub arguments: Vec<String>,
}

/// One file or folder of a hand-in.
enum Piece {
    OnDisk(PathBuf),
    /// By its place in the class's zip.
    Zipped(usize),
}

pub struct HandIn {
    pub identity: Identity,
    /// The submission, or the class that it is in.
    source: PathBuf,
    /// In a class, each with its name in the hand-in.
    pieces: Option<Vec<(PathBuf, Piece)>>,
}

/// A path that would not be taken for an option.
fn as_argument(path: &Path) -> String {
    let path = path.to_string_lossy();
    if path.starts_with('-') { format!("./{path}") } else { path.into_owned() }
}

impl HandIn {
    pub fn at(path: &Path) -> HandIn {
        let identity = Identity {
            path: path.to_string_lossy().into_owned(),
            student: None,
            arguments: vec![as_argument(path)],
        };
        HandIn { identity, source: path.to_owned(), pieces: None }
    }

    pub fn unpack(&self, jail: &Jail) -> anyhow::Result<Submission> {
        let Some(pieces) = &self.pieces else {
            let submission = Submission::assemble(jail, |copy| copy.add_path(&self.source))?;
            ensure!(
                submission.others.is_empty(),
                "it holds several solutions, such as {} and {}; name one, or grade them all with --class",
                submission.name,
                submission.others[0]
            );
            return Ok(submission);
        };
        Submission::assemble(jail, |copy| {
            let mut zip = None;
            for (name, piece) in pieces {
                match piece {
                    Piece::OnDisk(path) => copy.add_piece(path, name)?,
                    Piece::Zipped(place) => {
                        let zip = match &mut zip {
                            Some(zip) => zip,
                            None => zip.insert(archive::open_zip(File::open(&self.source)?)?),
                        };
                        archive::copy_zipped(zip, *place, name, copy)?;
                    }
                }
            }
            Ok(())
        })
    }

    /// Whether `--student` means this one: by its id, its name or its place in the download.
    pub fn is_called(&self, wanted: &str) -> bool {
        let student = self.identity.student.iter();
        let names = student
            .flat_map(|own| own.id.iter().chain([&own.name]))
            .chain(self.identity.arguments.last());
        names.into_iter().any(|name| name.trim().eq_ignore_ascii_case(wanted.trim()))
    }
}

/// The hand-ins in a folder or a zip, by name.
pub fn read(path: &Path) -> anyhow::Result<Vec<HandIn>> {
    let kind = fs::metadata(path).context("cannot open it")?;
    let listed = if kind.is_dir() { list_a_folder(path)? } else { list_a_zip(path, kind.len())? };
    let mut class: BTreeMap<String, HandIn> = BTreeMap::new();
    for Listed { top, rest, is_a_folder, piece } in listed {
        let Some(Entry { student, key, file }) = names::parse(&top, is_a_folder) else { continue };
        let hand_in = class.entry(key.clone()).or_insert_with(|| {
            let arguments =
                vec!["--class".to_owned(), as_argument(path), "--student".to_owned(), key];
            let identity = Identity {
                path: path.join(&top).to_string_lossy().into_owned(),
                student: None,
                arguments,
            };
            HandIn { identity, source: path.to_owned(), pieces: Some(Vec::new()) }
        });
        let known = hand_in.identity.student.get_or_insert_with(|| student.clone());
        known.late = known.late.max(student.late);
        hand_in
            .pieces
            .get_or_insert_default()
            .push((Path::new(&file).join(rest).components().collect(), piece));
        ensure!(
            class.len() <= STUDENT_LIMIT,
            "it holds more than {STUDENT_LIMIT} hand-ins; split it"
        );
    }
    ensure!(
        !class.is_empty(),
        "it holds no hand-ins: no folders, archives, or files named as by Canvas or Moodle"
    );
    let mut class = Vec::from_iter(class.into_values());
    class.sort_by_key(|own| {
        own.identity.student.as_ref().map(|student| student.name.to_lowercase())
    });
    Ok(class)
}

/// A file or a folder of the download.
struct Listed {
    /// The name of the download's own entry that it is, or is in.
    top: String,
    /// Its path below that.
    rest: PathBuf,
    is_a_folder: bool,
    piece: Piece,
}

fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || is_litter(name)
}

fn list_a_folder(folder: &Path) -> anyhow::Result<Vec<Listed>> {
    let mut listed = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let top = entry.file_name().to_string_lossy().into_owned();
        if !is_hidden(&top) {
            let (is_a_folder, piece) = (entry.path().is_dir(), Piece::OnDisk(entry.path()));
            listed.push(Listed { top, rest: PathBuf::new(), is_a_folder, piece });
        }
        ensure!(listed.len() <= ENTRY_LIMIT, "it holds more than {ENTRY_LIMIT} entries");
    }
    listed.sort_by(|a, b| a.top.cmp(&b.top));
    match &listed[..] {
        [Listed { top, is_a_folder: true, piece: Piece::OnDisk(only), .. }]
            if !names::is_a_platforms(top) =>
        {
            let inner = list_a_folder(only)?;
            Ok(if is_a_class(&inner) { inner } else { listed })
        }
        _ => Ok(listed),
    }
}

/// Whether these entries of a lone folder are hand-ins, rather than one student's files.
fn is_a_class(entries: &[Listed]) -> bool {
    let mut tops = Vec::from_iter(entries.iter().map(|entry| (&entry.top, entry.is_a_folder)));
    tops.dedup();
    let is_code = |name: &str| name.ends_with(".c") || name.eq_ignore_ascii_case("Makefile");
    let hand_ins =
        tops.iter().filter(|(top, is_a_folder)| names::parse(top, *is_a_folder).is_some());
    tops.iter().any(|(top, _)| names::is_a_platforms(top))
        || (hand_ins.count() > 1 && !tops.iter().any(|(top, _)| is_code(top)))
}

fn list_a_zip(path: &Path, size: u64) -> anyhow::Result<Vec<Listed>> {
    ensure!(size <= DOWNLOAD_LIMIT, "it is larger than 4 GiB; unzip it and grade the folder");
    let zip = archive::open_zip(File::open(path)?).context("a class is a folder or a zip")?;
    ensure!(zip.len() <= ENTRY_LIMIT, "it holds more than {ENTRY_LIMIT} entries");
    let below = |depth: usize| -> Vec<Listed> {
        let entry = |place| {
            let name = archive::zipped_name(&zip, place);
            let mut parts = name.split('/').filter(|part| !["", "."].contains(part));
            let top = parts.by_ref().take(depth + 1).collect::<Vec<_>>();
            let rest: PathBuf = parts.collect();
            let is_a_folder = name.ends_with('/') || !rest.as_os_str().is_empty();
            let is_shown = top.len() == depth + 1 && !top.iter().any(|part| is_hidden(part));
            is_shown.then(|| Listed {
                top: top[depth].to_owned(),
                rest,
                is_a_folder,
                piece: Piece::Zipped(place),
            })
        };
        let mut listed = Vec::from_iter((0..zip.len()).filter_map(entry));
        listed.sort_by(|a, b| a.top.cmp(&b.top));
        listed
    };
    let listed = below(0);
    let is_wrapped = listed.iter().all(|entry| {
        entry.top == listed[0].top && entry.is_a_folder && !names::is_a_platforms(&entry.top)
    });
    Ok(Some(below(1)).filter(|inner| is_wrapped && is_a_class(inner)).unwrap_or(listed))
}
