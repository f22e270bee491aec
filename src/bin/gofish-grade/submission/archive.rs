//! Unpacking a hand-in. Symbolic links and devices are skipped, so nothing can lead outside the copy.

use std::{
    cell::Cell,
    fs::{self, File},
    io::{self, BufRead, BufReader, Read},
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use flate2::bufread::MultiGzDecoder;

use super::copy::Copy;

/// What a `.git` folder may take, which is only read past.
const HISTORY_LIMIT: u64 = 1 << 30;
/// Between two entries' contents. tar reads a long name whole.
const HEADER_LIMIT: u64 = 1 << 20;
const TAR_BLOCK: u64 = 512;

/// The formats that are known by their first bytes and not read.
const OTHER_FORMATS: [(&[u8], &str); 5] = [
    (b"\xfd7zXZ\0", "xz"),
    (b"BZh", "bzip2"),
    (b"\x28\xb5\x2f\xfd", "zstd"),
    (b"7z\xbc\xaf", "7-Zip"),
    (b"Rar!", "RAR"),
];

const ENDINGS: [&str; 9] =
    [".tar.gz", ".tgz", ".tar", ".zip", ".gz", ".tar.xz", ".tar.bz2", ".7z", ".rar"];

pub type Zip = zip::ZipArchive<BufReader<File>>;

/// The name without its ending, if that is an archive's.
pub fn without_its_ending(name: &str) -> Option<&str> {
    let lower = name.to_ascii_lowercase();
    ENDINGS.iter().find_map(|ending| Some(&name[..lower.strip_suffix(ending)?.len()]))
}

/// Unpacks into the folder `within` of the copy. The format is known by the content alone.
pub fn unpack(path: &Path, within: &Path, copy: &mut Copy) -> anyhow::Result<()> {
    let mut file = BufReader::new(File::open(path).context("cannot open it")?);
    let start = file.fill_buf()?;
    if let Some((_, format)) = OTHER_FORMATS.iter().find(|(magic, _)| start.starts_with(magic)) {
        bail!(
            "it is in the {format} format; unpack it and grade the folder, or pack it with `tar czf`"
        );
    }
    if start.starts_with(b"PK") {
        unpack_zip(file.into_inner(), within, copy).context("cannot unpack it as a zip")
    } else if start.starts_with(b"\x1f\x8b") {
        unpack_tar(MultiGzDecoder::new(file), within, copy).context("cannot unpack it as a .tar.gz")
    } else {
        unpack_tar(file, within, copy).context("cannot unpack it as a .tar.gz or a .tar")
    }
}

/// A name in an archive is relative, even if it starts with a slash.
fn below(folder: &Path, name: &Path) -> PathBuf {
    folder.join(name.strip_prefix("/").unwrap_or(name))
}

fn is_history(name: &Path) -> bool {
    name.iter().any(|part| part == ".git")
}

pub fn open_zip(file: File) -> anyhow::Result<Zip> {
    Ok(Zip::new(BufReader::new(file))?)
}

/// With slashes, where Windows may have written backslashes.
pub fn zipped_name(zip: &Zip, place: usize) -> String {
    zip.name_for_index(place).and_then(Result::ok).unwrap_or_default().replace('\\', "/")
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
pub fn copy_zipped(
    zip: &mut Zip,
    place: usize,
    name: &Path,
    copy: &mut Copy,
) -> anyhow::Result<()> {
    if is_history(name) || zipped_name(zip, place).ends_with('/') {
        return Ok(());
    }
    let entry = zip.by_index(place).with_context(|| format!("cannot read {name:?}"))?;
    match copy.admit(name, entry.size())?.filter(|_| !entry.is_symlink()) {
        Some(place) => copy
            .add_file(place, entry.unix_mode().unwrap_or(0), entry)
            .with_context(|| format!("cannot read {name:?}")),
        None => Ok(()),
    }
}

/// Reads no more than it has been allowed.
struct Rationed<'a, R> {
    inner: R,
    allowance: &'a Cell<u64>,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        let left = self.allowance.get().checked_sub(count as u64);
        self.allowance
            .set(left.ok_or(io::Error::other("it holds more than 1 MiB outside its files"))?);
        Ok(count)
    }
}

fn unpack_tar(stream: impl Read, within: &Path, copy: &mut Copy) -> anyhow::Result<()> {
    let allowance = Cell::new(HEADER_LIMIT);
    let mut archive = tar::Archive::new(Rationed { inner: stream, allowance: &allowance });
    let mut history = 0;
    for entry in archive.entries()? {
        let entry = entry?;
        let (name, kind) = (below(within, &entry.path()?), entry.header().entry_type());
        let header_size = HEADER_LIMIT.saturating_sub(allowance.get()).max(TAR_BLOCK);
        allowance.set(entry.size().saturating_add(HEADER_LIMIT));
        if is_history(&name) {
            history += entry.size().min(HISTORY_LIMIT) + header_size;
            ensure!(history <= HISTORY_LIMIT, "its .git folder holds more than 1 GiB");
            continue;
        }
        let Some(place) = copy.admit(&name, entry.size())? else { continue };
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
        } else if kind.is_file() || kind.is_contiguous() || kind.is_gnu_sparse() {
            copy.add_file(place, entry.header().mode().unwrap_or(0), entry)?;
        } else {
            ensure!(entry.size() <= HEADER_LIMIT, "{name:?} is no file, yet holds more than 1 MiB");
        }
    }
    // gzip's checksum comes last, and is checked only once it is read.
    io::copy(&mut archive.into_inner(), &mut io::sink())?;
    Ok(())
}
