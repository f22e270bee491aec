//! Symbolic links in a hand-in. Each becomes a copy of what it leads to, if that is in the hand-in too.

use std::{
    fs::{self, File},
    mem,
    os::unix::fs::PermissionsExt,
    path::{Component, Path, PathBuf},
};

use super::copy::Copy;

/// Links that lead to one another are followed this far.
const LONGEST_CHAIN: usize = 4;

/// Where the link at `name` leads, by its words alone. `None` if that is outside the hand-in.
fn destination(name: &Path, target: &Path) -> Option<PathBuf> {
    let mut path = PathBuf::new();
    for part in name.parent()?.components().chain(target.components()) {
        match part {
            Component::Normal(part) => path.push(part),
            Component::CurDir => {}
            Component::ParentDir if path.pop() => {}
            _ => return None,
        }
    }
    Some(path)
}

impl Copy {
    /// `name` has been admitted. The link is followed once all the files are in.
    pub fn add_link(&mut self, name: &Path, target: &Path) {
        let name = super::pack::relative(name);
        // A link to a folder that it is in would have no end.
        if let Some(destination) = destination(&name, target).filter(|it| !name.starts_with(it)) {
            self.links.push((name, destination));
        }
    }

    /// Only what is already in the copy is read, so no link can bring in a file from outside.
    pub fn follow_the_links(&mut self) -> anyhow::Result<()> {
        for _ in 0..LONGEST_CHAIN {
            for (name, destination) in mem::take(&mut self.links) {
                let files = self.files_in(&destination);
                for file in &files {
                    let twin =
                        PathBuf::from_iter(name.iter().chain(file.strip_prefix(&destination)?));
                    let (original, is_new) =
                        (self.folder.join(file), !self.folder.join(&twin).exists());
                    if let Some(place) = self.admit(&twin, 0)?
                        && is_new
                    {
                        let mode = fs::metadata(&original)?.permissions().mode();
                        self.add_file(place, mode, File::open(original)?)?;
                        self.linked.insert(twin);
                    }
                }
                if files.is_empty() {
                    self.links.push((name, destination));
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_leads_nowhere_once_it_has_left_the_hand_in() {
        let leads = |target| destination(Path::new("a/b.c"), Path::new(target));
        assert_eq!(leads("../src/./b.c"), Some("src/b.c".into()));
        assert_eq!([leads("../../a/c.c"), leads("/etc/passwd")], [None, None]);
    }
}
