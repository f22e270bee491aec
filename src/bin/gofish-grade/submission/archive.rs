//! Unpacking a hand-in. Symbolic links and devices are skipped, so nothing can lead outside the copy.

use std::{
    cell::Cell,
    fs::{self, File},
    io::{self, BufRead, BufReader, Read},
    os::unix::fs::PermissionsExt,
    path::Path,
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
const OTHER_FORMATS: [(&[u8], &str); 6] = [
    (b"PK", "zip"),
    (b"\xfd7zXZ\0", "xz"),
    (b"BZh", "bzip2"),
    (b"\x28\xb5\x2f\xfd", "zstd"),
    (b"7z\xbc\xaf", "7-Zip"),
    (b"Rar!", "RAR"),
];

pub fn unpack(path: &Path, copy: &mut Copy) -> anyhow::Result<()> {
    let mut file = BufReader::new(File::open(path).context("cannot open it")?);
    let start = file.fill_buf()?;
    if let Some((_, format)) = OTHER_FORMATS.iter().find(|(magic, _)| start.starts_with(magic)) {
        bail!(
            "it is in the {format} format; unpack it and grade the folder, or pack it with `tar czf`"
        );
    }
    if start.starts_with(b"\x1f\x8b") {
        unpack_tar(MultiGzDecoder::new(file), copy).context("cannot unpack it as a .tar.gz")
    } else {
        unpack_tar(file, copy).context("cannot unpack it as a .tar.gz or a .tar")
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

fn unpack_tar(stream: impl Read, copy: &mut Copy) -> anyhow::Result<()> {
    let allowance = Cell::new(HEADER_LIMIT);
    let mut archive = tar::Archive::new(Rationed { inner: stream, allowance: &allowance });
    let mut history = 0;
    for entry in archive.entries()? {
        let entry = entry?;
        let (name, kind) = (entry.path()?.into_owned(), entry.header().entry_type());
        let header_size = HEADER_LIMIT.saturating_sub(allowance.get()).max(TAR_BLOCK);
        allowance.set(entry.size().saturating_add(HEADER_LIMIT));
        if name.iter().any(|part| part == ".git") {
            history += entry.size().min(HISTORY_LIMIT) + header_size;
            ensure!(history <= HISTORY_LIMIT, "its .git folder holds more than 1 GiB");
            continue;
        }
        let Some(place) = copy.admit(&name, entry.size())? else { continue };
        if kind.is_dir() {
            fs::create_dir_all(place)?;
        } else if kind.is_hard_link() {
            // The original may have been left out as litter.
            let original = copy.place_of(&entry.link_name()?.unwrap_or_default())?;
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
