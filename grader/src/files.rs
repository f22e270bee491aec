//! The files that staff name: those that are read, and those that are written whole or not at all.

use std::{
    fs::{self, File, Permissions},
    io::{self, Read, Write},
    os::unix::fs::{MetadataExt, PermissionsExt},
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use tempfile::NamedTempFile;

/// As many as Linux follows.
const LINK_LIMIT: usize = 40;

pub fn read_within(path: &Path, limit: u64) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .context("cannot read it")?;
    ensure!(bytes.len() as u64 <= limit, "it may have at most {} MiB", limit >> 20);
    Ok(bytes)
}

/// Where a write to `path` would go, whether or not anything is there yet.
pub fn real_path(path: &Path) -> PathBuf {
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    for _ in 0..LINK_LIMIT {
        let Ok(target) = fs::read_link(&path) else { break };
        path = path.with_file_name("").join(target);
    }
    path.canonicalize().unwrap_or_else(|_| match path.parent().zip(path.file_name()) {
        Some((folder, name)) => real_path(folder).join(name),
        None => path.clone(),
    })
}

pub fn is_one_file(first: &Path, second: &Path) -> bool {
    let inode = |path: &Path| path.metadata().ok().map(|file| (file.dev(), file.ino()));
    real_path(first) == real_path(second)
        || inode(first).is_some_and(|it| Some(it) == inode(second))
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(path.with_file_name(""))
}

/// It comes before the work, so that a mistyped folder is known at once.
pub fn check_the_output(path: &Path) -> anyhow::Result<()> {
    let is_a_file =
        path.metadata().map_or(!path.to_string_lossy().ends_with('/'), |it| it.is_file());
    ensure!(is_a_file, "cannot write {path:?}: it must be a file's name");
    let real = real_path(path);
    ensure!(real.with_file_name("").is_dir(), "cannot write {path:?}: there is no such folder");
    draft_beside(&real).map(drop).with_context(|| format!("cannot write {path:?}"))
}

/// A link stays a link, and a file keeps its mode.
pub fn write_whole(path: &Path, content: &[u8]) -> anyhow::Result<()> {
    let write = || {
        let real = real_path(path);
        let mut draft = draft_beside(&real)?;
        let earlier = real.metadata().ok();
        if let Some(earlier) = &earlier {
            draft.as_file().set_permissions(earlier.permissions())?;
        }
        draft.write_all(content)?;
        match earlier {
            // Its other names would keep the old content.
            Some(earlier) if !earlier.is_file() || earlier.nlink() > 1 => fs::write(&real, content),
            _ => Ok(draft.persist(&real).map(drop)?),
        }
    };
    write().with_context(|| format!("cannot write {path:?}"))
}
