//! A download that is a zip or a tarball, with its files at hand in any order.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::{Component, Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use anyhow::{Context, ensure};
use flate2::bufread::MultiGzDecoder;

use crate::observe::submission::{
    archive::{self, Zip},
    copy::SIZE_LIMIT,
    format::{self, Format},
};

pub const ENTRY_LIMIT: usize = 200_000;
/// A zip's list of entries is read into memory, and may be most of the file.
const DOWNLOAD_LIMIT: u64 = 4 << 30;
const TOO_LARGE: &str = "it is larger than 4 GiB; unpack it and grade the folder";
/// Linux's own limit.
pub const LONGEST_PATH: usize = 4096;

#[derive(Clone, Copy)]
pub enum Content {
    Folder,
    /// A device.
    Other,
    /// A symbolic link. Its target is stored as a file's content is.
    Link {
        place: u64,
        size: u64,
    },
    /// `place` is an index in a zip, or an offset in a tarball's spool.
    File {
        place: u64,
        size: u64,
        mode: u32,
    },
}

enum Store {
    Zip(Zip),
    /// A tarball can only be read from its start, so its files are copied to one without a name,
    /// which goes when the grader does.
    Spool(File),
}

pub struct Pack {
    /// Sorted, so that what is in one folder lies together.
    pub members: Vec<(PathBuf, Content)>,
    /// Files that a later one of the same name replaces.
    pub replaced: Vec<PathBuf>,
    store: Mutex<Store>,
}

/// Without a leading `/` or `./`.
pub fn relative(name: &Path) -> PathBuf {
    name.components()
        .filter(|part| !matches!(part, Component::RootDir | Component::CurDir))
        .collect()
}

#[derive(Default)]
struct Index {
    members: BTreeMap<PathBuf, Content>,
    replaced: Vec<PathBuf>,
}

impl Index {
    fn add(&mut self, name: &Path, mut content: Content) -> anyhow::Result<()> {
        ensure!(name.as_os_str().len() <= LONGEST_PATH, "it holds a path of more than 4096 bytes");
        let mut name = relative(name);
        // A history is never read, so it takes one place however large it is.
        if let Some(depth) = name.iter().position(|part| part == ".git") {
            (name, content) = (name.iter().take(depth + 1).collect(), Content::Folder);
        }
        if name.as_os_str().is_empty() {
            return Ok(());
        }
        if let Some(Content::File { .. }) = self.members.insert(name.clone(), content) {
            self.replaced.push(name);
        }
        let count = self.members.len() + self.replaced.len();
        ensure!(count <= ENTRY_LIMIT, "it holds more than {ENTRY_LIMIT} entries");
        Ok(())
    }

    fn add_zip(&mut self, file: File) -> anyhow::Result<Store> {
        let zip = archive::open_zip(file)
            .context("it cannot be read as a folder or a zip, and it is not a tarball")?;
        ensure!(zip.len() <= ENTRY_LIMIT, "it holds more than {ENTRY_LIMIT} entries");
        // The zip's reader shows only one of each such pair.
        ensure!(
            !zip.has_duplicate_names(),
            "it holds two entries of the same name; unzip it, keep both, and grade the folder"
        );
        for place in 0..zip.len() {
            let (name, entry) = (archive::zipped_name(&zip, place), zip.by_index_data(place)?);
            let content = if name.ends_with('/') {
                Content::Folder
            } else if entry.is_symlink() {
                Content::Link { place: place as u64, size: entry.size() }
            } else {
                let mode = entry.unix_mode().unwrap_or(0);
                Content::File { place: place as u64, size: entry.size(), mode }
            };
            self.add(Path::new(&name), content)?;
        }
        Ok(Store::Zip(zip))
    }

    fn add_tar(&mut self, stream: impl Read, limit: u64) -> anyhow::Result<Store> {
        let mut spool = tempfile::tempfile().context("cannot make a temporary file")?;
        let (mut total, mut spooled) = (0, 0);
        archive::walk_tar(stream, |entry, header_size| {
            let (name, size) = (entry.path()?.into_owned(), entry.size());
            total += size.min(DOWNLOAD_LIMIT) + header_size;
            ensure!(total <= limit, TOO_LARGE);
            let (kind, mode) = (entry.header().entry_type(), entry.header().mode().unwrap_or(0));
            let content = if kind.is_pax_global_extensions() {
                return Ok(());
            } else if kind.is_dir() || archive::is_history(&name) {
                Content::Folder
            } else if kind.is_hard_link() {
                let original = relative(&entry.link_name()?.unwrap_or_default());
                self.members.get(&original).copied().unwrap_or(Content::Other)
            } else if kind.is_symlink() {
                let (target, place) = (entry.link_name_bytes().unwrap_or_default(), spooled);
                spooled += io::copy(&mut &target[..], &mut spool)?;
                Content::Link { place, size: spooled - place }
            } else if archive::has_content(kind) {
                // A file that no hand-in may hold is refused by its size, unread.
                let kept = if size > SIZE_LIMIT { format::START } else { size };
                let place = spooled;
                spooled += io::copy(&mut entry.take(kept), &mut spool)?;
                Content::File { place, size, mode }
            } else {
                Content::Other
            };
            self.add(&name, content)
        })
        .context("cannot unpack it as a tarball")?;
        Ok(Store::Spool(spool))
    }
}

impl Pack {
    pub fn open(path: &Path) -> anyhow::Result<Pack> {
        Pack::within(File::open(path).context("cannot open it")?, DOWNLOAD_LIMIT)
    }

    /// An archive that lies in a hand-in.
    pub fn of_bytes(bytes: &[u8]) -> anyhow::Result<Pack> {
        let mut file = tempfile::tempfile()?;
        file.write_all(bytes)?;
        file.rewind()?;
        Pack::within(file, SIZE_LIMIT)
    }

    fn within(file: File, limit: u64) -> anyhow::Result<Pack> {
        ensure!(file.metadata()?.len() <= limit, TOO_LARGE);
        let mut file = BufReader::new(file);
        let mut index = Index::default();
        let store = match Format::of(file.fill_buf()?) {
            Some(Format::Unread(format)) => return Err(archive::unread(format)),
            Some(Format::Gzip) => index.add_tar(MultiGzDecoder::new(file), limit)?,
            Some(Format::Tar) => index.add_tar(file, limit)?,
            Some(Format::Zip) | None => index.add_zip(file.into_inner())?,
        };
        let members = Vec::from_iter(index.members);
        Ok(Pack { members, replaced: index.replaced, store: Mutex::new(store) })
    }

    /// Lends the content of a file or a link.
    pub fn read<T>(
        &self,
        place: u64,
        size: u64,
        consume: impl FnOnce(&mut dyn Read) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        match &mut *self.store.lock().unwrap_or_else(PoisonError::into_inner) {
            Store::Zip(zip) => consume(&mut zip.by_index(place as usize)?),
            Store::Spool(spool) => {
                spool.seek(SeekFrom::Start(place))?;
                consume(&mut spool.take(size))
            }
        }
    }
}
