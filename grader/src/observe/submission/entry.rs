//! A file or a folder of a download, whether that is on the disk or packed.

use std::{
    ffi::OsStr,
    fs::{self, File},
    io::Read,
    ops::Range,
    os::unix::ffi::OsStrExt,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, bail, ensure};

use super::pack::{Content, ENTRY_LIMIT, Pack};
use crate::observe::submission::{archive::target_of_a_link, copy::Copy, format};

const NO_FILE: &str = "it is a link or a device";

/// Staff may put a link to a hand-in in a class's folder, but a link in a hand-in must not lead out of it.
#[derive(Clone, Copy, PartialEq)]
pub enum Links {
    Follow,
    Skip,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Folder,
    Archive,
    File,
    /// With the reason.
    Unreadable(String),
}

#[derive(Clone)]
enum Place {
    OnDisk(PathBuf),
    /// A symbolic link on the disk that is not followed there, with its target.
    Link(PathBuf),
    /// The members that it is or holds. `depth` parts of their paths lead to it.
    Packed {
        pack: Arc<Pack>,
        members: Range<usize>,
        depth: usize,
    },
}

#[derive(Clone)]
pub struct Entry {
    pub name: String,
    pub kind: Kind,
    place: Place,
}

/// Bytes that are no UTF-8 are spelt out, so that two names never become one.
pub fn as_text(name: &OsStr) -> String {
    let mut text = String::new();
    for chunk in name.as_bytes().utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    text
}

impl Entry {
    /// The whole download, as a folder, and the files in it that later ones replace.
    pub fn download(path: &Path) -> anyhow::Result<(Entry, Vec<PathBuf>)> {
        let kind = fs::metadata(path).context("cannot open it")?;
        ensure!(kind.is_dir() || kind.is_file(), "it is neither a folder nor a file");
        if kind.is_dir() {
            return Ok((Entry::at(path), Vec::new()));
        }
        let pack = Pack::open(path)?;
        let replaced = pack.replaced.clone();
        Ok((Entry::all_of(pack), replaced))
    }

    /// As a folder.
    pub fn all_of(pack: Pack) -> Entry {
        let place =
            Place::Packed { members: 0..pack.members.len(), pack: Arc::new(pack), depth: 0 };
        Entry { name: String::new(), kind: Kind::Folder, place }
    }

    /// One file or folder.
    pub fn at(path: &Path) -> Entry {
        Entry::new(OsStr::new(""), path.is_dir(), Place::OnDisk(path.to_owned()))
    }

    fn new(name: &OsStr, is_a_folder: bool, place: Place) -> Entry {
        let mut entry = Entry { name: as_text(name), kind: Kind::Folder, place };
        if !is_a_folder {
            let start = entry.start(format::START);
            entry.kind = match &start {
                _ if format::is_an_archive(&entry.name, start.as_deref().unwrap_or_default()) => {
                    Kind::Archive
                }
                Ok(_) => Kind::File,
                Err(error) => Kind::Unreadable(format!("{error:#}")),
            };
        }
        entry
    }

    /// A folder or an archive, which can be a hand-in by itself.
    pub fn holds_files(&self) -> bool {
        matches!(self.kind, Kind::Folder | Kind::Archive)
    }

    /// The name, with a slash after a folder's. No two in one folder are the same.
    pub fn full_name(&self) -> String {
        format!("{}{}", self.name, if self.kind == Kind::Folder { "/" } else { "" })
    }

    pub fn path_on_disk(&self) -> Option<&Path> {
        match &self.place {
            Place::OnDisk(path) => Some(path),
            Place::Link(_) | Place::Packed { .. } => None,
        }
    }

    /// What lies directly in a folder, by name.
    pub fn children(&self, links: Links) -> anyhow::Result<Vec<Entry>> {
        let mut children = Vec::new();
        match &self.place {
            Place::OnDisk(folder) => {
                for child in fs::read_dir(folder).context("cannot open it")? {
                    let child = child?;
                    let (name, path) = (child.file_name(), child.path());
                    children.push(if links == Links::Skip && child.file_type()?.is_symlink() {
                        Entry::new(&name, false, Place::Link(fs::read_link(path)?))
                    } else {
                        Entry::new(&name, path.is_dir(), Place::OnDisk(path))
                    });
                    ensure!(
                        children.len() <= ENTRY_LIMIT,
                        "it holds more than {ENTRY_LIMIT} entries"
                    );
                }
            }
            Place::Link(_) => {}
            Place::Packed { pack, members, depth } => {
                let child_at = |place: usize| {
                    let (path, content) = &pack.members[place];
                    let mut parts = path.iter().skip(*depth);
                    let name = parts.next()?;
                    Some((name, parts.next().is_some() || matches!(content, Content::Folder)))
                };
                let places = Vec::from_iter(members.clone());
                for run in places.chunk_by(|&a, &b| child_at(a) == child_at(b)) {
                    let Some((name, is_a_folder)) = child_at(run[0]) else { continue };
                    let (pack, members) = (Arc::clone(pack), run[0]..run[0] + run.len());
                    let place = Place::Packed { pack, members, depth: depth + 1 };
                    children.push(Entry::new(name, is_a_folder, place));
                }
            }
        }
        children.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(children)
    }

    /// A file's first bytes, up to this many.
    pub fn start(&self, most: u64) -> anyhow::Result<Vec<u8>> {
        let read = |file: &mut dyn Read| {
            let mut start = Vec::new();
            file.take(most).read_to_end(&mut start)?;
            anyhow::Ok(start)
        };
        match &self.place {
            Place::OnDisk(path) => {
                ensure!(fs::metadata(path)?.is_file(), NO_FILE);
                read(&mut File::open(path)?)
            }
            Place::Packed { pack, members, .. } => match pack.members[members.start].1 {
                Content::File { place, size, .. } => pack.read(place, size, read),
                Content::Folder | Content::Other | Content::Link { .. } => bail!(NO_FILE),
            },
            Place::Link(_) => bail!(NO_FILE),
        }
    }

    /// Copies it, with all that it holds, under this name.
    pub fn copy_to(&self, copy: &mut Copy, name: &Path) -> anyhow::Result<()> {
        let (pack, members, depth) = match &self.place {
            Place::OnDisk(path) => return copy.add_piece(path, name),
            Place::Link(target) => {
                if copy.admit(name, 0)?.is_some() {
                    copy.add_link(name, target);
                }
                return Ok(());
            }
            Place::Packed { pack, members, depth } => (pack, members.clone(), *depth),
        };
        for (path, content) in &pack.members[members] {
            let name: PathBuf = name.iter().chain(path.iter().skip(depth)).collect();
            match *content {
                Content::Folder => copy.add_empty_folder(&name)?,
                Content::Other => {}
                Content::Link { place, size } => {
                    if copy.admit(&name, 0)?.is_some() {
                        copy.add_link(
                            &name,
                            &pack.read(place, size, |link| Ok(target_of_a_link(link)?))?,
                        );
                    }
                }
                Content::File { place, size, mode } => {
                    let Some(target) = copy.admit(&name, size)? else { continue };
                    pack.read(place, size, |file| copy.add_file(target, mode, file))
                        .with_context(|| format!("cannot read {name:?}"))?;
                }
            }
        }
        Ok(())
    }
}
