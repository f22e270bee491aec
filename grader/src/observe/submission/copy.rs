//! The files of a submission, copied under limits and without their litter.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{self, Read},
    iter,
    os::unix::fs::PermissionsExt,
    path::{Component, Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use walkdir::WalkDir;

use crate::observe::process::check_interrupt;

use super::{archive, format, is_named};

pub const SIZE_LIMIT: u64 = 64 << 20;
pub const ENTRY_LIMIT: usize = 5000;
const TOO_LARGE: &str = "it holds more than 64 MiB";

pub struct Copy {
    pub folder: PathBuf,
    /// Relative to the folder.
    pub files: BTreeSet<PathBuf>,
    /// Each file that was an archive when it was copied.
    pub archives: BTreeSet<PathBuf>,
    /// Each symbolic link that is still to be followed, and where it leads.
    pub(super) links: Vec<(PathBuf, PathBuf)>,
    /// The files that are copies of what a link led to.
    pub(super) linked: BTreeSet<PathBuf>,
    entries: usize,
    bytes: u64,
}

/// A file or a folder of macOS's, of version control's or of the starter's, with all that is in it.
pub fn is_litter(name: &str) -> bool {
    name.starts_with("._")
        || ["__MACOSX", ".DS_Store", ".git", ".kit", ".play"].contains(&name)
        || [".gch", ".dSYM"].iter().any(|end| name.ends_with(end))
}

/// A file that would let `make` skip its work. A folder of such a name may be a student's.
pub(super) fn is_built(file: &Path) -> bool {
    is_named(file, &["gofish"]) || file.extension().is_some_and(|end| end == "o" || end == "d")
}

pub(super) fn is_program(content: &[u8]) -> bool {
    [&b"\x7fELF"[..], b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ\x90"]
        .iter()
        .any(|magic| content.starts_with(magic))
}

impl Copy {
    pub fn into(folder: PathBuf) -> Copy {
        Copy {
            folder,
            files: BTreeSet::new(),
            archives: BTreeSet::new(),
            links: Vec::new(),
            linked: BTreeSet::new(),
            entries: 0,
            bytes: 0,
        }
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

    /// Puts a folder with an archive's content in the archive's place.
    pub fn open_archive(&mut self, name: &Path) -> anyhow::Result<()> {
        let aside = self.folder.with_extension("archive");
        fs::rename(self.folder.join(name), &aside)?;
        self.files.remove(name);
        archive::unpack(&aside, name, self)
    }

    pub fn files_in(&self, folder: &Path) -> Vec<PathBuf> {
        let from_there = self.files.range(folder.to_owned()..);
        from_there.take_while(|file| file.starts_with(folder)).cloned().collect()
    }

    /// Removes a file, or each file in a folder.
    pub fn remove(&mut self, name: &Path) -> io::Result<()> {
        for file in self.files_in(name) {
            fs::remove_file(self.folder.join(&file))?;
            self.files.remove(&file);
        }
        Ok(())
    }

    pub fn rename(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(self.folder.join(from), self.folder.join(to))?;
        self.files.remove(from);
        self.files.insert(to.to_owned());
        Ok(())
    }

    pub fn read(&self, file: &Path) -> io::Result<Vec<u8>> {
        fs::read(self.folder.join(file))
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
            } else if entry.path_is_symlink() {
                let target = fs::read_link(entry.path())?;
                // A whole path can still lead into the folder.
                let inside = target.strip_prefix(folder.canonicalize()?);
                let from_the_top =
                    |path| PathBuf::from_iter(iter::repeat_n("..", entry.depth() - 1)).join(path);
                self.add_link(name, &inside.map_or_else(|_| target.clone(), from_the_top));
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
        ensure!(size <= self.room(), TOO_LARGE);
        if name.iter().any(|part| is_litter(&part.to_string_lossy())) {
            self.bytes += size;
            return Ok(None);
        }
        Ok(Some(place))
    }

    /// A Makefile may need a folder that is empty.
    pub fn add_empty_folder(&mut self, name: &Path) -> anyhow::Result<()> {
        if let Some(place) = self.admit(name, 0)? {
            fs::create_dir_all(place)?;
        }
        Ok(())
    }

    fn room(&self) -> u64 {
        SIZE_LIMIT.saturating_sub(self.bytes)
    }

    pub fn add_file(
        &mut self,
        mut place: PathBuf,
        mode: u32,
        file: impl Read,
    ) -> anyhow::Result<()> {
        check_interrupt()?;
        let mut content = Vec::new();
        self.bytes += file.take(self.room() + 1).read_to_end(&mut content)? as u64;
        ensure!(self.bytes <= SIZE_LIMIT, TOO_LARGE);
        let is_an_archive = format::is_an_archive(&place.to_string_lossy(), &content);
        if is_an_archive && is_built(&place) {
            place.as_mut_os_string().push(".archive");
        }
        if is_program(&content) || is_built(&place) {
            return Ok(());
        }
        fs::create_dir_all(place.parent().unwrap_or(&self.folder))?;
        fs::write(&place, content)?;
        fs::set_permissions(&place, PermissionsExt::from_mode(0o600 | mode & 0o100))?;
        let name = place.strip_prefix(&self.folder)?;
        if is_an_archive {
            self.archives.insert(name.to_owned());
        }
        self.files.insert(name.to_owned());
        Ok(())
    }
}
