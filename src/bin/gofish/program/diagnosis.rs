//! The likely reason for a program's failure, in words for its author.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, ErrorKind, Read},
    path::Path,
};

use super::{Cause, Fault, Program, fault::quote};

/// How languages report a call that isolation has refused.
const REFUSALS: [&str; 4] = ["permission denied", "not permitted", "eacces", "eperm"];
/// What a refused import looks like.
const MISSING_CODE: [&str; 2] = ["no module named", "cannot find module"];
/// Node and Java follow the error with a stack and other lines.
const ERROR_NAMES: [&str; 2] = ["Error", "Exception"];
/// The kernel reads no more of a script's first line.
const FIRST_LINE_LIMIT: u64 = 256;

fn mentions(text: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| text.to_lowercase().contains(phrase))
}

fn last_words(errors: &str) -> Option<&str> {
    let lines = || errors.lines().filter(|line| !line.trim().is_empty());
    let names_an_error = |line: &&str| {
        !line.starts_with(char::is_whitespace) && ERROR_NAMES.iter().any(|name| line.contains(name))
    };
    lines().rfind(names_an_error).or(lines().next_back())
}

/// Isolation is blamed only if the error itself is a refusal, and suggested only if it may be one.
pub fn add_the_last_words(program: &Program, fault: &mut Fault, errors: &str) {
    let last = last_words(errors);
    if let Some(line) = last {
        fault.account +=
            &format!(" On standard error it wrote {}; --trace shows the rest.", quote(line));
    }
    let Some(cell) = &program.cell else { return };
    if last.is_some_and(|line| mentions(line, &REFUSALS)) {
        fault.account += &format!(" {}", cell.rule());
    } else if fault.cause == Cause::Crash && last.is_none_or(|line| mentions(line, &MISSING_CODE)) {
        fault.account += " If it needs files outside its own folder, try --no-isolation.";
    }
}

/// What to do about a program that does not start, if that is known.
pub fn advice_on_starting(program: &Program, error: &io::Error) -> Option<String> {
    let file = Path::new(&program.words[0]);
    match (error.kind(), &program.cell) {
        (ErrorKind::PermissionDenied, Some(cell)) if which::which(file).is_ok() => {
            Some(cell.rule())
        }
        (ErrorKind::PermissionDenied, _) if file.is_file() => Some(
            "Make it executable with chmod +x, or name its interpreter, as in \"python3 bot.py\"."
                .to_owned(),
        ),
        (ErrorKind::NotFound, _) if file.is_file() => {
            let mut first = Vec::new();
            BufReader::new(File::open(file).ok()?.take(FIRST_LINE_LIMIT))
                .read_until(b'\n', &mut first)
                .ok()?;
            let first = String::from_utf8_lossy(first.strip_prefix(b"#!")?);
            let ending = if first.ends_with("\r\n") { ", with a Windows line ending" } else { "" };
            Some(format!("Its first line names {}{ending}, which is not there.", quote(&first)))
        }
        _ => None,
    }
}
