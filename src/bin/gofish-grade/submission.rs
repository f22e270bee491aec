//! A scratch copy of a submission, without its litter.

use std::{
    cmp::Reverse,
    fs::{self, File},
    io::{BufRead, BufReader, Read},
    os::unix::fs::PermissionsExt,
    path::{Component, Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use flate2::bufread::MultiGzDecoder;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::process::{kill_strays, scratch_folder};

const SIZE_LIMIT: u64 = 64 << 20;
const ENTRY_LIMIT: usize = 5000;
const TOO_LARGE: &str = "it holds more than 64 MiB";

pub struct Submission {
    scratch: TempDir,
    /// Where `make` runs.
    pub root: PathBuf,
    /// The files under `root`, relative to it and sorted.
    pub files: Vec<PathBuf>,
}

impl Submission {
    pub fn unpack(path: &Path) -> anyhow::Result<Submission> {
        let scratch = scratch_folder()?;
        let mut copy =
            Copy { folder: scratch.path().join("code"), files: Vec::new(), entries: 0, bytes: 0 };
        let kind = fs::metadata(path).context("cannot open it")?;
        if kind.is_dir() {
            copy.add_folder(path)?;
        } else {
            ensure!(kind.is_file(), "it is neither a folder nor a file");
            copy.add_archive(path).context("cannot unpack it as a .tar.gz")?;
        }
        copy.files.sort();
        copy.files.dedup();
        let root = find_root(&copy.files).context("it holds no C code and no Makefile")?;
        let files = copy
            .files
            .iter()
            .filter_map(|file| Some(file.strip_prefix(root).ok()?.to_owned()))
            .collect();
        Ok(Submission { root: copy.folder.join(root), files, scratch })
    }

    /// For what the grader builds.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    pub fn with_extension(&self, extension: &str) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().filter(move |file| file.extension().is_some_and(|own| own == extension))
    }

    /// `text` without the scratch folder's name, which differs on every run.
    pub fn tidy(&self, text: &str) -> String {
        text.replace(&format!("{}/", self.root.to_string_lossy().trim_end_matches('/')), "")
            .replace(&format!("{}/", self.scratch().display()), "")
    }
}

impl Drop for Submission {
    fn drop(&mut self) {
        kill_strays(self.scratch());
    }
}

pub fn is_named(file: &Path, names: &[&str]) -> bool {
    file.file_name().is_some_and(|own| names.iter().any(|name| own.eq_ignore_ascii_case(name)))
}

/// The folder most like the assignment's: a Makefile with the template's files at or below it.
fn find_root(files: &[PathBuf]) -> Option<&Path> {
    let is_makefile = |file: &Path| is_named(file, &["Makefile", "GNUmakefile"]);
    let template: Vec<_> = files
        .iter()
        .filter(|file| is_named(file, &["deck.h", "player.h", "deck.c", "player.c"]))
        .collect();
    let code = files.iter().filter(|file| {
        is_makefile(file) || file.extension().is_some_and(|extension| extension == "c")
    });
    let candidates = code.filter_map(|file| Some((file.parent()?, is_makefile(file))));
    let best = candidates.min_by_key(|&(folder, has_makefile)| {
        let has_template = template.iter().any(|file| file.starts_with(folder));
        let beside = template.iter().any(|file| file.parent() == Some(folder));
        (
            Reverse([has_template, has_makefile, is_named(folder, &["assignment2"]), beside]),
            folder.components().count(),
        )
    });
    best.map(|(folder, _)| folder)
}

/// macOS litter, version control, and whatever would let `make` skip its work.
fn is_litter(name: &str) -> bool {
    name.starts_with("._")
        || ["__MACOSX", ".DS_Store", ".git"].contains(&name)
        || [".o", ".d", ".gch", ".dSYM"].iter().any(|end| name.ends_with(end))
}

fn is_program(content: &[u8]) -> bool {
    [&b"\x7fELF"[..], b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ\x90"]
        .iter()
        .any(|magic| content.starts_with(magic))
}

struct Copy {
    folder: PathBuf,
    files: Vec<PathBuf>,
    entries: usize,
    bytes: u64,
}

impl Copy {
    fn add_folder(&mut self, folder: &Path) -> anyhow::Result<()> {
        let entries = WalkDir::new(folder).min_depth(1).into_iter();
        for entry in entries.filter_entry(|entry| !is_litter(&entry.file_name().to_string_lossy()))
        {
            let entry = entry?;
            let name = entry.path().strip_prefix(folder)?;
            let place = self.admit(name)?;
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

    /// Links and devices are skipped, so nothing can lead outside the folder.
    fn add_archive(&mut self, path: &Path) -> anyhow::Result<()> {
        let mut file = BufReader::new(File::open(path)?);
        let start = file.fill_buf()?;
        ensure!(!start.starts_with(b"PK"), "it is a zip file; unzip it and grade the folder");
        let stream: Box<dyn Read> = if start.starts_with(b"\x1f\x8b") {
            Box::new(MultiGzDecoder::new(file))
        } else {
            Box::new(file)
        };
        // The headers count too, since tar reads a long name whole.
        let mut archive = tar::Archive::new(stream.take(2 * SIZE_LIMIT));
        for entry in archive.entries()? {
            let entry = entry?;
            let (name, kind) = (entry.path()?.into_owned(), entry.header().entry_type());
            let place = self.admit(&name)?;
            ensure!(entry.size() <= SIZE_LIMIT - self.bytes, TOO_LARGE);
            if name.iter().any(|part| is_litter(&part.to_string_lossy()))
                || !(kind.is_dir() || kind.is_file())
            {
                self.bytes += entry.size();
            } else if kind.is_dir() {
                fs::create_dir_all(place)?;
            } else {
                self.add_file(place, entry.header().mode().unwrap_or(0), entry)?;
            }
        }
        Ok(())
    }

    /// Counts an entry, and gives its place in the copy.
    fn admit(&mut self, name: &Path) -> anyhow::Result<PathBuf> {
        self.entries += 1;
        ensure!(self.entries <= ENTRY_LIMIT, "it holds more than {ENTRY_LIMIT} files and folders");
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

    fn add_file(&mut self, place: PathBuf, mode: u32, file: impl Read) -> anyhow::Result<()> {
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
