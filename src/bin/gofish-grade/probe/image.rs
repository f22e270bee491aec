//! A program with the probe in it, and its symbols.

use std::{
    collections::HashMap,
    fs, io,
    path::{Path, PathBuf},
};

use object::{Object, ObjectKind, ObjectSymbol};

use crate::{
    process::{self, Limits},
    submission::Submission,
};

pub struct Image {
    pub path: PathBuf,
    pub limits: Limits,
    /// It is loaded at an address that the kernel chooses.
    pub is_movable: bool,
    symbols: HashMap<String, u64>,
}

/// A line of the submission.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub function: String,
    /// As in `player.c:112`.
    pub line: String,
}

impl Image {
    pub fn open(path: PathBuf, limits: Limits) -> anyhow::Result<Image> {
        let bytes = fs::read(&path)?;
        let file = object::File::parse(&*bytes)?;
        let defined = file.symbols().filter(|symbol| symbol.is_definition());
        let symbols =
            defined.filter_map(|symbol| Some((symbol.name().ok()?.to_owned(), symbol.address())));
        let is_movable = file.kind() == ObjectKind::Dynamic;
        Ok(Image { path, limits, is_movable, symbols: symbols.collect() })
    }

    pub fn symbol(&self, name: &str) -> Option<u64> {
        self.symbols.get(name).copied()
    }

    /// Those of these addresses in the file that lie in the submission's own code.
    pub fn frames(&self, addresses: &[u64], submission: &Submission) -> io::Result<Vec<Frame>> {
        if addresses.is_empty() {
            return Ok(Vec::new());
        }
        let mut command = process::command("addr2line", submission.scratch(), Limits::Build);
        command.args(["--functions", "--exe"]).arg(&self.path);
        command.args(addresses.iter().map(|address| format!("{address:x}")));
        let output = process::run(command, &submission.tool_jail)?.output;
        let lines: Vec<&str> = output.lines().collect();
        let frames = lines.chunks_exact(2).filter_map(|pair| {
            let (file, line) = pair[1].split(" (discriminator").next()?.rsplit_once(':')?;
            let file: PathBuf =
                Path::new(file).strip_prefix(&submission.root).ok()?.components().collect();
            let line = format!("{}:{}", file.display(), line.parse::<u32>().ok()?);
            Some(Frame { function: pair[0].to_owned(), line })
        });
        Ok(frames.collect())
    }
}

/// As in ` at player.c:112`, with the callers after it, or nothing where no frame is known.
pub fn place(frames: &[Frame]) -> String {
    let Some((first, callers)) = frames.split_first() else { return String::new() };
    let mut lines: Vec<&str> = callers.iter().map(|frame| frame.line.as_str()).collect();
    lines.dedup();
    lines.truncate(3);
    let from =
        if lines.is_empty() { String::new() } else { format!(" (from {})", lines.join(", ")) };
    format!(" at {}{from}", first.line)
}

/// An account that ends in a [`place`], less its callers. One fault may be reached from many lines.
pub fn without_callers(account: &str) -> &str {
    account.split_once(" (from ").map_or(account, |(fault, _)| fault)
}
