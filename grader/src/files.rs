//! The files that staff name: those that are read, and those that are written whole or not at all.

use std::{
    fs::{File, Permissions},
    io::{Read, Write},
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use tempfile::NamedTempFile;

pub fn read_within(path: &Path, limit: u64) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .context("cannot read it")?;
    ensure!(bytes.len() as u64 <= limit, "it may have at most {} MiB", limit >> 20);
    Ok(bytes)
}

/// It is begun before the work, so that a mistyped folder is known at once.
pub struct Draft {
    file: NamedTempFile,
    path: PathBuf,
}

impl Draft {
    pub fn of(path: &Path) -> anyhow::Result<Draft> {
        let is_a_file =
            path.metadata().map_or(!path.to_string_lossy().ends_with('/'), |it| it.is_file());
        ensure!(is_a_file, "cannot write {path:?}: it must be a file's name");
        let folder = std::path::absolute(path)?.with_file_name("");
        ensure!(folder.is_dir(), "cannot write {path:?}: there is no such folder");
        let file =
            tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder);
        Ok(Draft {
            file: file.with_context(|| format!("cannot write {path:?}"))?,
            path: path.to_owned(),
        })
    }

    pub fn handle(&self) -> anyhow::Result<File> {
        Ok(self.file.as_file().try_clone()?)
    }

    /// Adds `rest` to what was written through a handle, and gives the file its name.
    pub fn finish(self, rest: &[u8]) -> anyhow::Result<()> {
        let Draft { mut file, path } = self;
        let written = file.write_all(rest).and_then(|()| Ok(file.persist(&path)?));
        written.map(drop).with_context(|| format!("cannot write {path:?}"))
    }
}
