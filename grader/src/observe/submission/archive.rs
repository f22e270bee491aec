//! Unpacking a hand-in. No symbolic link or device is made, so nothing can lead outside the copy.

use std::{
    cell::Cell,
    ffi::OsString,
    fs::{self, File},
    io::{self, BufRead, BufReader, Read, Seek},
    os::unix::{ffi::OsStringExt, fs::PermissionsExt},
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, ensure};
use flate2::bufread::MultiGzDecoder;

use super::{copy::Copy, format::Format, pack::LONGEST_PATH};

/// What a `.git` folder may take, which is only read past.
const HISTORY_LIMIT: u64 = 1 << 30;
/// Between two entries' contents. tar reads a long name whole.
const HEADER_LIMIT: u64 = 1 << 20;
const TAR_BLOCK: u64 = 512;

pub type Zip = zip::ZipArchive<BufReader<File>>;

/// Unpacks into the folder `within` of the copy. The format is known by the content alone.
pub fn unpack(path: &Path, within: &Path, copy: &mut Copy) -> anyhow::Result<()> {
    let mut file = BufReader::new(File::open(path).context("cannot open it")?);
    match Format::of(file.fill_buf()?) {
        Some(Format::Unread(format)) => Err(unread(format)),
        Some(Format::Zip) => {
            unpack_zip(file.into_inner(), within, copy).context("cannot unpack it as a zip")
        }
        Some(Format::Gzip) => unpack_tar(MultiGzDecoder::new(file), within, copy)
            .context("cannot unpack it as a .tar.gz"),
        // The oldest tar has no mark by which to know it.
        Some(Format::Tar) | None => {
            unpack_tar(file, within, copy).context("cannot unpack it as a .tar.gz or a .tar")
        }
    }
}

pub fn unread(format: &str) -> anyhow::Error {
    anyhow!(
        "it is in the {format} format; unpack it and grade the folder, or pack it with `tar czf`"
    )
}

/// A name in an archive is relative, even if it starts with a slash.
fn below(folder: &Path, name: &Path) -> PathBuf {
    folder.join(name.strip_prefix("/").unwrap_or(name))
}

pub fn is_history(name: &Path) -> bool {
    name.iter().any(|part| part == ".git")
}

pub fn open_zip(file: File) -> anyhow::Result<Zip> {
    Ok(Zip::new(BufReader::new(file))?)
}

/// With slashes, where Windows may have written backslashes. A name that ends in one is a folder's only if it has no
/// content: `deck.c\` is also what a slip in an editor leaves.
pub fn zipped_name<R: Read + Seek>(zip: &zip::ZipArchive<R>, place: usize) -> String {
    let name = zip.name_for_index(place).and_then(Result::ok).unwrap_or_default();
    let has_content = zip.by_index_data(place).is_ok_and(|entry| entry.size() > 0);
    match name.strip_suffix('\\').filter(|_| has_content) {
        Some(name) => name.replace('\\', "/") + "\\",
        None => name.replace('\\', "/"),
    }
}

fn unpack_zip(file: File, within: &Path, copy: &mut Copy) -> anyhow::Result<()> {
    let mut zip = open_zip(file)?;
    for place in 0..zip.len() {
        let name = below(within, Path::new(&zipped_name(&zip, place)));
        copy_zipped(&mut zip, place, &name, copy)?;
    }
    Ok(())
}

/// Copies one entry of a zip, under this name.
fn copy_zipped(zip: &mut Zip, place: usize, name: &Path, copy: &mut Copy) -> anyhow::Result<()> {
    if is_history(name) {
        return Ok(());
    }
    if zipped_name(zip, place).ends_with('/') {
        return copy.add_empty_folder(name);
    }
    let entry = zip.by_index(place).with_context(|| format!("cannot read {name:?}"))?;
    match copy.admit(name, entry.size())? {
        Some(_) if entry.is_symlink() => {
            copy.add_link(name, &target_of_a_link(entry)?);
            Ok(())
        }
        Some(place) => copy
            .add_file(place, entry.unix_mode().unwrap_or(0), entry)
            .with_context(|| format!("cannot read {name:?}")),
        None => Ok(()),
    }
}

/// A zip keeps it as the link's content.
pub fn target_of_a_link(content: impl Read) -> io::Result<PathBuf> {
    let mut target = Vec::new();
    content.take(LONGEST_PATH as u64).read_to_end(&mut target)?;
    Ok(OsString::from_vec(target).into())
}

/// Reads no more than it has been allowed.
pub struct LimitedReader<'a, R> {
    inner: R,
    allowance: &'a Cell<u64>,
}

impl<R: Read> Read for LimitedReader<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        let left = self.allowance.get().checked_sub(count as u64);
        self.allowance
            .set(left.ok_or(io::Error::other("it holds more than 1 MiB outside its files"))?);
        Ok(count)
    }
}

/// Visits each entry, with the bytes that its headers took. The visitor has to bound the number of
/// entries and their sizes.
pub fn walk_tar<R: Read>(
    stream: R,
    mut visit: impl FnMut(tar::Entry<'_, LimitedReader<'_, R>>, u64) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let allowance = Cell::new(HEADER_LIMIT);
    let mut archive = tar::Archive::new(LimitedReader { inner: stream, allowance: &allowance });
    for entry in archive.entries()? {
        let entry = entry?;
        let header_size = HEADER_LIMIT.saturating_sub(allowance.get()).max(TAR_BLOCK);
        allowance.set(entry.size().saturating_add(HEADER_LIMIT));
        visit(entry, header_size)?;
    }
    // gzip's checksum comes last, and is checked only once it is read.
    io::copy(&mut archive.into_inner(), &mut io::sink())?;
    Ok(())
}

pub fn has_content(kind: tar::EntryType) -> bool {
    kind.is_file() || kind.is_contiguous() || kind.is_gnu_sparse()
}

fn unpack_tar(stream: impl Read, within: &Path, copy: &mut Copy) -> anyhow::Result<()> {
    let mut history = 0;
    walk_tar(stream, |entry, header_size| {
        let (name, kind) = (below(within, &entry.path()?), entry.header().entry_type());
        if is_history(&name) {
            history += entry.size().min(HISTORY_LIMIT) + header_size;
            ensure!(history <= HISTORY_LIMIT, "its .git folder holds more than 1 GiB");
            return Ok(());
        }
        let Some(place) = copy.admit(&name, entry.size())? else { return Ok(()) };
        if kind.is_dir() {
            fs::create_dir_all(place)?;
        } else if kind.is_hard_link() {
            // The original may have been left out as litter.
            let original =
                copy.place_of(&below(within, &entry.link_name()?.unwrap_or_default()))?;
            if original.is_file() {
                copy.add_file(
                    place,
                    original.metadata()?.permissions().mode(),
                    File::open(original)?,
                )?;
            }
        } else if kind.is_symlink() {
            copy.add_link(&name, &entry.link_name()?.unwrap_or_default());
        } else if has_content(kind) {
            copy.add_file(place, entry.header().mode().unwrap_or(0), entry)?;
        } else {
            ensure!(
                entry.size() <= HEADER_LIMIT,
                "{name:?} is not a file, yet holds more than 1 MiB"
            );
        }
        Ok(())
    })
}
