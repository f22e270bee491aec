//! Whether a file is an archive, and of which kind.

/// A tar's mark lies in its first block.
pub const START: u64 = 512;
const TAR_MARK_AT: usize = 257;

const MARKS: [(&[u8], Format); 9] = [
    (b"PK\x03\x04", Format::Zip),
    (b"PK\x05\x06", Format::Zip),
    (b"PK\x07\x08", Format::Zip),
    (b"\x1f\x8b", Format::Gzip),
    (b"\xfd7zXZ\0", Format::Unread("xz")),
    (b"BZh", Format::Unread("bzip2")),
    (b"\x28\xb5\x2f\xfd", Format::Unread("zstd")),
    (b"7z\xbc\xaf", Format::Unread("7-Zip")),
    (b"Rar!", Format::Unread("RAR")),
];

const ENDINGS: [&str; 9] =
    [".tar.gz", ".tgz", ".tar", ".zip", ".gz", ".tar.xz", ".tar.bz2", ".7z", ".rar"];

/// Files with these endings are zips as well, but hold no code.
const DOCUMENTS: [&str; 9] =
    [".docx", ".xlsx", ".xlsm", ".pptx", ".odt", ".ods", ".odp", ".pages", ".numbers"];

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Zip,
    Gzip,
    Tar,
    /// Known by its first bytes, and not read.
    Unread(&'static str),
}

impl Format {
    /// By a file's first [`START`] bytes.
    pub fn of(start: &[u8]) -> Option<Format> {
        if let Some(&(_, format)) = MARKS.iter().find(|(mark, _)| start.starts_with(mark)) {
            return Some(format);
        }
        let mark = start.get(TAR_MARK_AT..)?;
        (mark.starts_with(b"ustar\0") || mark.starts_with(b"ustar  \0")).then_some(Format::Tar)
    }
}

/// The name without its ending, if that is an archive's.
pub fn without_its_ending(name: &str) -> Option<&str> {
    let lower = name.to_ascii_lowercase();
    ENDINGS.iter().find_map(|ending| Some(&name[..lower.strip_suffix(ending)?.len()]))
}

/// The ending counts as well as the content, so that a damaged archive is reported as one.
pub fn is_an_archive(name: &str, start: &[u8]) -> bool {
    let lower = name.to_ascii_lowercase();
    let is_a_document = DOCUMENTS.iter().any(|ending| lower.ends_with(ending));
    without_its_ending(name).is_some() || (Format::of(start).is_some() && !is_a_document)
}
