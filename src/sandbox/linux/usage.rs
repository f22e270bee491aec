//! What a program holds of the disk. Files count by their length, which is the same on every file
//! system.

use std::{
    collections::BTreeMap,
    fs, io,
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
};

use procfs::{
    FromRead, ProcResult,
    process::{MMapPath, MemoryMaps, Process},
};
use rustix::{fs::OFlags, process::Pid};

use super::{
    folders::{Folders, if_still_there},
    processes::{self, if_visible},
};

/// Any name can still be added to a path of this length.
const LONGEST_PATH: usize = libc::PATH_MAX as usize - 300;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub bytes: u64,
    pub files: u64,
}

impl Usage {
    fn of(lengths: impl ExactSizeIterator<Item = u64>) -> Usage {
        Usage { files: lengths.len() as u64, bytes: lengths.fold(0, u64::saturating_add) }
    }

    pub fn plus(self, other: Usage) -> Usage {
        Usage {
            bytes: self.bytes.saturating_add(other.bytes),
            files: self.files.saturating_add(other.files),
        }
    }
}

/// All that has a name in the folders.
pub struct Listing {
    /// Each folder comes before its content.
    pub lengths: BTreeMap<PathBuf, u64>,
    /// Some folder lies too deep to be looked into.
    is_too_deep: bool,
}

impl Listing {
    pub fn of(folders: &Folders) -> io::Result<Listing> {
        let mut listing = Listing { lengths: BTreeMap::new(), is_too_deep: false };
        let mut pending = folders.roots().to_vec();
        while let Some(path) = pending.pop() {
            let Some(file) = if_still_there(fs::symlink_metadata(&path))? else { continue };
            if file.is_dir() && path.as_os_str().len() > LONGEST_PATH {
                listing.is_too_deep = true;
            } else if file.is_dir() {
                let content = content_of(&path, file.mode(), folders);
                pending.extend(if_still_there(content)?.unwrap_or_default());
            }
            listing.lengths.insert(path, if file.is_file() { file.len() } else { 0 });
        }
        Ok(listing)
    }

    /// What cannot be measured counts as too much.
    pub fn usage(&self) -> Usage {
        let usage = Usage::of(self.lengths.values().copied());
        if self.is_too_deep { Usage { files: u64::MAX, ..usage } } else { usage }
    }
}

fn content_of(path: &Path, mode: u32, folders: &Folders) -> io::Result<Vec<PathBuf>> {
    let folder = folders.open(path, OFlags::NOFOLLOW)?;
    // A folder can be made unreadable from the start.
    if mode & 0o700 != 0o700 {
        folder.set_mode(mode)?;
    }
    fs::read_dir(folder.path())?.map(|entry| Ok(path.join(entry?.file_name()))).collect()
}

/// The files that have lost their names, and that the session of `leader` still keeps on the disk. Only root can
/// learn the length of one that is mapped and no longer open, so that counts as `unknown_length`.
pub fn of_deleted_files(leader: Pid, folders: &Folders, unknown_length: u64) -> io::Result<Usage> {
    let mut lengths = BTreeMap::new();
    for member in processes::of_session(leader)? {
        // Each thread may have handles of its own.
        for thread in entries(Path::new(&format!("/proc/{}/task", member.pid)))? {
            for link in entries(&thread.join("fd"))?.into_iter().chain([thread.join("exe")]) {
                if let Some(file) = if_still_there(fs::metadata(&link))?
                    && file.nlink() == 0
                    && if_still_there(fs::read_link(&link))?.is_some_and(|at| folders.contain(&at))
                {
                    lengths.insert(file.ino(), file.len());
                }
            }
        }
        for inode in deleted_mappings(member.pid, folders)? {
            lengths.entry(inode).or_insert(unknown_length);
        }
    }
    Ok(Usage::of(lengths.into_values()))
}

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder).and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    Ok(if_still_there(paths)?.unwrap_or_default())
}

fn deleted_mappings(process: i32, folders: &Folders) -> io::Result<Vec<u64>> {
    let Some(process) = if_visible(Process::new(process))? else { return Ok(Vec::new()) };
    let Some(LossyMaps(maps)) = if_visible(process.read("maps"))? else { return Ok(Vec::new()) };
    let is_deleted = |path: &Path| path.to_string_lossy().ends_with(" (deleted)");
    let inodes = maps.into_iter().filter_map(|map| match map.pathname {
        MMapPath::Path(path) if is_deleted(&path) && folders.contain(&path) => Some(map.inode),
        _ => None,
    });
    Ok(inodes.collect())
}

/// `procfs` refuses a path that is not UTF-8, and the program chooses its own.
struct LossyMaps(MemoryMaps);

impl FromRead for LossyMaps {
    fn from_read<R: io::Read>(mut reader: R) -> ProcResult<LossyMaps> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes)?;
        MemoryMaps::from_read(String::from_utf8_lossy(&bytes).as_bytes()).map(LossyMaps)
    }
}
