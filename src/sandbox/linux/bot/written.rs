//! The files that a bot has written to. Only these are measured, since its folder may be large, and others may write there.

use std::{
    collections::BTreeMap,
    fs, mem,
    ops::Bound,
    path::{Path, PathBuf},
};

use crate::sandbox::system::usage::Usage;

#[derive(Debug, Default)]
pub struct WrittenFiles {
    files: BTreeMap<PathBuf, Written>,
    /// At the last look, they were past a limit.
    pub(super) is_over: bool,
}

#[derive(Clone, Copy, Debug)]
struct Written {
    /// Before the bot first wrote to it. `None` if it was not there.
    first_length: Option<u64>,
    /// At the last look. A file is noted just before it is made, so it is forgotten only at the second.
    was_missing: bool,
}

fn length_of(path: &Path) -> Option<u64> {
    fs::symlink_metadata(path).ok().map(|file| if file.is_file() { file.len() } else { 0 })
}

impl WrittenFiles {
    fn first_length(&self, path: &Path) -> Option<u64> {
        self.files.get(path).map_or_else(|| length_of(path), |file| file.first_length)
    }

    pub(super) fn note(&mut self, path: PathBuf, moved_from: Option<PathBuf>) {
        let mut first_length = self.first_length(&path);
        if let Some(from) = moved_from {
            first_length = first_length.max(self.first_length(&from));
            let inside = self
                .files
                .range((Bound::Excluded(from.clone()), Bound::Unbounded))
                .map_while(|(file, &written)| Some((file.strip_prefix(&from).ok()?, written)));
            let moved = Vec::from_iter(inside.map(|(rest, written)| {
                (path.join(rest), Written { was_missing: false, ..written })
            }));
            self.files.extend(moved);
        }
        self.files.insert(path, Written { first_length, was_missing: false });
    }

    /// What they have grown by, and how many are new.
    pub(super) fn usage(&mut self) -> Usage {
        let mut usage = Usage::default();
        self.files.retain(|path, file| {
            let length = length_of(path);
            let bytes = length.unwrap_or(0).saturating_sub(file.first_length.unwrap_or(0));
            usage = usage.plus(Usage {
                bytes,
                files: (length.is_some() && file.first_length.is_none()).into(),
            });
            let was_missing = mem::replace(&mut file.was_missing, length.is_none());
            length.is_some() || file.first_length.is_some() || !was_missing
        });
        usage
    }
}
