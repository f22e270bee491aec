//! The archives inside a hand-in: which to open, and how each stands to the files beside it.

use std::{
    cmp::{Ordering, Reverse},
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
};

use anyhow::ensure;

use super::{
    Remarks,
    copy::Copy,
    is_makefile,
    root::{self, is_code, is_the_templates, is_whole},
    versions::{apparent_order, without_a_copy_number},
};

/// A zip may hold a tarball, and a platform may put either in another.
const DEPTH: usize = 2;
/// More archives than this, at one depth of one submission, are a class.
const LIMIT: usize = 8;

/// The files that were uploaded to a platform one by one. A later one has a greater number, where
/// the platform tells.
pub type UploadTimes = BTreeMap<PathBuf, Option<u64>>;

/// Leaves one version of the code in the copy, and gives the archives that held other code and
/// could as well have been meant.
pub fn open(
    copy: &mut Copy,
    times: &UploadTimes,
    remarks: &mut Remarks,
) -> anyhow::Result<Vec<PathBuf>> {
    let mut opener = ArchiveOpener { copy, times, remarks, opened: [0; DEPTH], rivals: Vec::new() };
    opener.settle(Path::new(""), 0)?;
    Ok(opener.rivals)
}

struct ArchiveOpener<'a> {
    copy: &'a mut Copy,
    times: &'a UploadTimes,
    remarks: &'a mut Remarks,
    opened: [usize; DEPTH],
    rivals: Vec<PathBuf>,
}

/// The machine's error, such as a full disk, and not the archive's.
fn is_the_systems(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.raw_os_error().is_some())
}

impl ArchiveOpener<'_> {
    fn time(&self, file: &Path) -> Option<u64> {
        self.times.get(file).copied().flatten()
    }

    /// `Equal` where it is not known.
    fn compare_times(&self, a: &Path, b: &Path) -> Ordering {
        self.time(a).zip(self.time(b)).map_or(Ordering::Equal, |(a, b)| a.cmp(&b))
    }

    fn settle(&mut self, folder: &Path, depth: usize) -> anyhow::Result<()> {
        if depth == DEPTH {
            return Ok(());
        }
        let archives = self.worth_opening(folder);
        self.opened[depth] += archives.len();
        ensure!(
            self.opened[depth] <= LIMIT,
            "it holds {} archives; if they are a class, grade it with --class",
            self.opened[depth]
        );

        let (mut with_code, mut failures) = (Vec::new(), Vec::new());
        for archive in archives {
            match self.copy.open_archive(&archive).and_then(|()| self.settle(&archive, depth + 1)) {
                Ok(()) if root::find(&self.copy.files_in(&archive)).is_none() => {}
                Ok(()) => with_code.push(archive),
                Err(error) if is_the_systems(&error) => return Err(error),
                Err(error) => {
                    self.copy.remove(&archive)?;
                    failures.push(error.context(archive.display().to_string()));
                }
            }
        }
        if !failures.is_empty() && root::find(&self.copy.files_in(folder)).is_none() {
            return Err(failures.remove(0));
        }
        for error in failures {
            self.remarks.doubts.push(format!("it was graded without {error:#}"));
        }
        match self.keep_the_newest(with_code)? {
            Some(archive) if self.lies_unpacked(&archive, folder)? => {
                Ok(self.copy.remove(&archive)?)
            }
            Some(archive) => self.merge_loose_files(&archive),
            None => Ok(()),
        }
    }

    /// An archive that lies in a solution is a backup, or what `make handin` wrote. One that was
    /// uploaded may be what the student meant.
    fn worth_opening(&self, folder: &Path) -> Vec<PathBuf> {
        let (mut archives, loose): (Vec<_>, Vec<_>) = self
            .copy
            .files_in(folder)
            .into_iter()
            .partition(|file| self.copy.archives.contains(file));
        let is_beside_an_archive =
            |file: &PathBuf| archives.iter().any(|archive| archive.parent() == file.parent());
        let has_code_elsewhere =
            loose.iter().any(|file| is_the_templates(file) && !is_beside_an_archive(file));
        if is_whole(&loose) || has_code_elsewhere {
            archives.retain(|archive| self.times.contains_key(archive));
        }
        archives
    }

    /// Removes the others. One with the template's files comes before one with, say, only tests.
    fn keep_the_newest(&mut self, mut archives: Vec<PathBuf>) -> io::Result<Option<PathBuf>> {
        let is_a_solution = |copy: &Copy, archive: &Path| {
            copy.files_in(archive).iter().any(|file| is_the_templates(file))
        };
        archives.sort_by_cached_key(|archive| {
            Reverse((
                is_a_solution(self.copy, archive),
                self.time(archive),
                apparent_order(archive),
            ))
        });
        let Some((newest, others)) = archives.split_first() else { return Ok(None) };
        let code = self.code_of(&self.copy.files_in(newest))?;
        for other in others {
            let shown = other.display();
            if is_a_solution(self.copy, newest) && !is_a_solution(self.copy, other) {
                let note = format!("{shown} was not graded: it has none of the template's files");
                self.remarks.notes.push(note);
            } else if !self.are_one_students(other, newest)
                || self.code_of(&self.copy.files_in(other))? != code
            {
                self.rivals.push(other.clone());
            }
            self.copy.remove(other)?;
        }
        Ok(Some(newest.clone()))
    }

    /// Partners hand in the same code, so equal content does not show this.
    fn are_one_students(&self, a: &Path, b: &Path) -> bool {
        let [plain_a, plain_b] = [a, b].map(|name| without_a_copy_number(&name.to_string_lossy()));
        plain_a == plain_b || (self.times.contains_key(a) && self.times.contains_key(b))
    }

    /// Whether the rest of the folder has the archive's code, as when staff have unpacked it there.
    fn lies_unpacked(&self, archive: &Path, folder: &Path) -> io::Result<bool> {
        let (packed, rest): (Vec<_>, Vec<_>) =
            self.copy.files_in(folder).into_iter().partition(|file| file.starts_with(archive));
        Ok(self.code_of(&rest)? == self.code_of(&packed)?)
    }

    /// The content of each file of code, by its path in the solution.
    fn code_of(&self, files: &[PathBuf]) -> io::Result<BTreeMap<PathBuf, Vec<u8>>> {
        let root = root::find(files).unwrap_or(Path::new(""));
        let mut code = BTreeMap::new();
        for file in files.iter().filter(|file| is_code(file)) {
            code.insert(file.strip_prefix(root).unwrap_or(file).to_owned(), self.copy.read(file)?);
        }
        Ok(code)
    }

    /// Makes one solution of an opened archive and the files of code that lie beside it.
    fn merge_loose_files(&mut self, archive: &Path) -> anyhow::Result<()> {
        let packed = self.copy.files_in(archive);
        let root = root::find(&packed).unwrap_or(archive);
        let is_loose = |file: &&PathBuf| file.parent() == archive.parent() && is_code(file);
        let loose = Vec::from_iter(self.copy.files.iter().filter(is_loose).cloned());
        let mut changed = Vec::new();
        for file in &loose {
            let is_its_namesake = |other: &&PathBuf| {
                other.file_name() == file.file_name() || (is_makefile(other) && is_makefile(file))
            };
            let namesakes =
                packed.iter().filter(|other| other.starts_with(root)).filter(is_its_namesake);
            let namesake = namesakes.min_by_key(|other| other.components().count());
            match namesake {
                Some(other) if self.copy.read(other)? == self.copy.read(file)? => {}
                _ => changed.push((file, namesake)),
            }
        }

        let orders = Vec::from_iter(loose.iter().map(|file| self.compare_times(file, archive)));
        let shown = archive.display();
        if is_whole(&loose) && !orders.contains(&Ordering::Less) {
            if orders.contains(&Ordering::Equal) && !changed.is_empty() {
                self.remarks.doubts.push(format!(
                    "the loose files were graded, but {shown} has other code, and may be newer"
                ));
            } else if !changed.is_empty() {
                self.remarks
                    .notes
                    .push(format!("{shown} was not graded, because the loose files are newer"));
            }
            return Ok(self.copy.remove(archive)?);
        }
        for (file, namesake) in changed {
            let name = file.file_name().unwrap_or_default();
            let place = namesake.cloned().unwrap_or_else(|| root.join(name));
            let is_needed = is_makefile(file) || is_the_templates(file);
            let (order, name) = (self.compare_times(file, archive), name.display());
            match (namesake, order) {
                (None, _) if is_needed => {
                    self.remarks.notes.push(format!("{name} was added to {shown}, which lacks it"));
                }
                (_, Ordering::Less) => {
                    self.remarks
                        .notes
                        .push(format!("{name} was not graded, because {shown} is newer"));
                    continue;
                }
                (None, _) => self.remarks.doubts.push(format!(
                    "{name} lies beside {shown} and was added to it, though it may not belong there"
                )),
                (Some(_), Ordering::Greater) => self
                    .remarks
                    .notes
                    .push(format!("{name} was uploaded after {shown}, and replaces the one in it")),
                (Some(_), Ordering::Equal) => self.remarks.doubts.push(format!(
                    "the loose {name} was graded, but the one in {shown} differs, and may be newer"
                )),
            }
            self.copy.rename(file, &place)?;
        }
        for file in &loose {
            self.copy.remove(file)?;
        }
        Ok(())
    }
}
