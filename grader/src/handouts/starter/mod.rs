//! `--starter`: the files that a student begins with.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use gofish::frontend::command::with_slashes;

pub const FILES: [(&str, &str); 8] = [
    ("card.h", include_str!("files/card.h")),
    ("deck.h", include_str!("files/deck.h")),
    ("player.h", include_str!("files/player.h")),
    ("stub.h", include_str!("files/stub.h")),
    ("deck.c", include_str!("files/deck.c")),
    ("player.c", include_str!("files/player.c")),
    ("gofish.c", include_str!("files/gofish.c")),
    ("Makefile", include_str!("files/Makefile")),
];
/// Tells the Makefile where this grader is. It is no part of the hand-in.
pub const LOCAL: &str = "local.mk";

/// Writes `assignment2` in `parent`, unless that is already the folder's name.
pub fn write(parent: &Path) -> anyhow::Result<()> {
    // Windows's shells leave the tilde as it is.
    let parent = match parent.strip_prefix("~") {
        Ok(rest) => dirs::home_dir().context("there is no home folder")?.join(rest),
        Err(_) => parent.to_owned(),
    };
    let folder = if parent.ends_with("assignment2") { parent } else { parent.join("assignment2") };
    let grader = with_slashes(&std::env::current_exe()?).replace('$', "$$").replace('#', "\\#");
    let local = format!("# Where the grader was when it wrote this folder.\nGRADER ?= {grader}\n");
    let files = FILES.into_iter().chain([(LOCAL, local.as_str())]);
    let files: Vec<(PathBuf, &str)> =
        files.map(|(name, content)| (folder.join(name), content)).collect();

    let existing = files.iter().map(|(path, _)| path).find(|path| path.symlink_metadata().is_ok());
    ensure!(
        existing.is_none(),
        "{:?} exists, so nothing was written; name another folder",
        existing.unwrap_or(&folder)
    );
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {folder:?}"))?;
    let mut written = Vec::new();
    for (path, content) in &files {
        let outcome = File::create_new(path)
            .inspect(|_| written.push(path))
            .and_then(|mut file| file.write_all(content.as_bytes()));
        if let Err(error) = outcome {
            for path in written {
                let _ = fs::remove_file(path);
            }
            return Err(error).with_context(|| format!("cannot write {path:?}"));
        }
    }
    let folder = with_slashes(&folder);
    let next = "make play      # plays now, borrowing what you have not written\n  \
                make check     # grades it, on Linux or WSL\n  \
                make handin    # packs it";
    Ok(writeln!(io::stdout(), "Written. Next:\n  cd {}\n  {next}", shlex::try_quote(&folder)?)?)
}
