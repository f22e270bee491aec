//! The files of a submission, copied under limits and without their litter.

use std::{
    fs::{self, File},
    io::Read,
    os::unix::fs::PermissionsExt,
    path::{Component, Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use walkdir::WalkDir;

use crate::process::check_interrupt;

use super::{archive, is_named, root::is_the_templates};

const SIZE_LIMIT: u64 = 64 << 20;
const ENTRY_LIMIT: usize = 5000;
/// A zip may hold a tarball, and a platform may put either in another.
const ARCHIVE_DEPTH: usize = 2;
/// More archives than this in one submission are a class.
const ARCHIVE_LIMIT: usize = 8;
const TOO_LARGE: &str = "it holds more than 64 MiB";

pub struct Copy {
    pub folder: PathBuf,
    /// Relative to the folder.
    pub files: Vec<PathBuf>,
    entries: usize,
    bytes: u64,
}

/// macOS litter, version control, the starter's scratch, and whatever would let `make` skip its work.
pub fn is_litter(name: &str) -> bool {
    name.starts_with("._")
        || ["__MACOSX", ".DS_Store", ".git", ".play"].contains(&name)
        || [".o", ".d", ".gch", ".dSYM"].iter().any(|end| name.ends_with(end))
}

fn is_program(content: &[u8]) -> bool {
    [&b"\x7fELF"[..], b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ\x90"]
        .iter()
        .any(|magic| content.starts_with(magic))
}

impl Copy {
    pub fn into(folder: PathBuf) -> Copy {
        Copy { folder, files: Vec::new(), entries: 0, bytes: 0 }
    }

    /// A whole submission: a folder, or an archive.
    pub fn add_path(&mut self, path: &Path) -> anyhow::Result<()> {
        let kind = fs::metadata(path).context("cannot open it")?;
        ensure!(kind.is_dir() || kind.is_file(), "it is neither a folder nor a file");
        if kind.is_dir() {
            self.add_folder(path, Path::new(""))
        } else {
            archive::unpack(path, Path::new(""), self)
        }
    }

    /// A file or a folder that is part of a hand-in, under this name.
    pub fn add_piece(&mut self, path: &Path, name: &Path) -> anyhow::Result<()> {
        let kind = fs::metadata(path).context("cannot open it")?;
        if kind.is_dir() {
            return self.add_folder(path, name);
        }
        match self.admit(name, kind.len())?.filter(|_| kind.is_file()) {
            Some(place) => self.add_file(
                place,
                kind.permissions().mode(),
                File::open(path).context("cannot open it")?,
            ),
            None => Ok(()),
        }
    }

    /// Unpacks the archives among the files, unless the code is there without them.
    pub fn open_inner_archives(&mut self) -> anyhow::Result<()> {
        for _ in 0..ARCHIVE_DEPTH {
            if self.files.iter().any(|file| is_the_templates(file)) {
                break;
            }
            let is_an_archive =
                |file: &mut PathBuf| archive::without_its_ending(&file.to_string_lossy()).is_some();
            let archives: Vec<PathBuf> = self.files.extract_if(.., is_an_archive).collect();
            ensure!(
                archives.len() <= ARCHIVE_LIMIT,
                "it holds {} archives; if they are a class, grade it with --class",
                archives.len()
            );
            for name in archives {
                // The folder takes the archive's name, so the archive moves aside.
                let (place, aside) =
                    (self.folder.join(&name), self.folder.with_extension("archive"));
                fs::rename(place, &aside)?;
                archive::unpack(&aside, &name, self).with_context(|| name.display().to_string())?;
            }
        }
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path, within: &Path) -> anyhow::Result<()> {
        let entries = WalkDir::new(folder).min_depth(1).into_iter();
        for entry in entries.filter_entry(|entry| !is_litter(&entry.file_name().to_string_lossy()))
        {
            let entry = entry?;
            let name = &within.join(entry.path().strip_prefix(folder)?);
            let Some(place) = self.admit(name, 0)? else { continue };
            if entry.file_type().is_dir() {
                fs::create_dir_all(place)?;
            } else if entry.file_type().is_file() {
                let file =
                    File::open(entry.path()).with_context(|| format!("cannot read {name:?}"))?;
                self.add_file(place, entry.metadata()?.permissions().mode(), file)?;
            }
        }
        Ok(())
    }

    /// Where a name of the submission's lies in the copy.
    pub fn place_of(&self, name: &Path) -> anyhow::Result<PathBuf> {
        let mut place = self.folder.clone();
        for part in name.components() {
            match part {
                Component::Normal(part) => place.push(part),
                Component::CurDir | Component::RootDir => {}
                _ => bail!("the path {name:?} leads outside it"),
            }
        }
        Ok(place)
    }

    /// Counts an entry that claims this size, and gives its place unless it is litter.
    pub fn admit(&mut self, name: &Path, size: u64) -> anyhow::Result<Option<PathBuf>> {
        self.entries += 1;
        ensure!(self.entries <= ENTRY_LIMIT, "it holds more than {ENTRY_LIMIT} files and folders");
        let place = self.place_of(name)?;
        ensure!(size <= SIZE_LIMIT - self.bytes, TOO_LARGE);
        if name.iter().any(|part| is_litter(&part.to_string_lossy())) {
            self.bytes += size;
            return Ok(None);
        }
        Ok(Some(place))
    }

    pub fn add_file(&mut self, place: PathBuf, mode: u32, file: impl Read) -> anyhow::Result<()> {
        check_interrupt()?;
        let mut content = Vec::new();
        self.bytes += file.take(SIZE_LIMIT - self.bytes + 1).read_to_end(&mut content)? as u64;
        ensure!(self.bytes <= SIZE_LIMIT, TOO_LARGE);
        if !is_program(&content) && !is_named(&place, &["gofish"]) {
            fs::create_dir_all(place.parent().unwrap_or(&self.folder))?;
            fs::write(&place, content)?;
            fs::set_permissions(&place, PermissionsExt::from_mode(0o600 | mode & 0o100))?;
            self.files.push(place.strip_prefix(&self.folder)?.to_owned());
        }
        Ok(())
    }
}
