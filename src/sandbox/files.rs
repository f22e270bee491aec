//! What graded code may read and write, by Landlock.

use std::{io, path::PathBuf};

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetError,
    RulesetStatus, path_beneath_rules,
};

/// The newest that is asked for. An older kernel gives what it has.
const VERSION: ABI = ABI::V5;

/// Where an installation keeps its tools. Its `src` and its `etc` may hold anything.
const TOOL_FOLDERS: [&str; 8] =
    ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share"];
/// The sanitizer reads `/proc`, where Landlock guards the files and memory of outside processes.
const READABLE: [&str; 7] = [
    "/etc/ld.so.cache",
    "/etc/ld.so.conf",
    "/etc/ld.so.conf.d",
    "/etc/localtime",
    "/proc",
    "/dev/random",
    "/dev/urandom",
];
/// `/dev/tty` is the program's own terminal, if it has one.
const WRITABLE: [&str; 3] = ["/dev/null", "/dev/zero", "/dev/tty"];

pub fn system_paths(tools: &[PathBuf]) -> Vec<PathBuf> {
    let mut prefixes = Vec::from(["/", "/usr", "/usr/local"].map(PathBuf::from));
    let installed = tools
        .iter()
        .filter_map(|tool| Some(tool.canonicalize().ok()?.parent()?.parent()?.to_owned()));
    prefixes.extend(installed);
    prefixes.sort();
    prefixes.dedup();
    let folders = prefixes.iter().flat_map(|prefix| TOOL_FOLDERS.map(|folder| prefix.join(folder)));
    folders.chain(READABLE.map(PathBuf::from)).filter(|path| path.exists()).collect()
}

fn build(readable: &[PathBuf], writable: &[PathBuf]) -> Result<RulesetCreated, RulesetError> {
    let devices = AccessFs::MakeChar | AccessFs::MakeBlock;
    let writing = AccessFs::from_all(VERSION) & !devices;
    Ruleset::default()
        .handle_access(AccessFs::from_all(VERSION))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(VERSION)))?
        .add_rules(path_beneath_rules(writable, writing))?
        .add_rules(path_beneath_rules(WRITABLE, writing))
}

pub fn rules(readable: &[PathBuf], writable: &[PathBuf]) -> io::Result<RulesetCreated> {
    build(readable, writable).map_err(io::Error::other)
}

/// Binds this thread.
pub fn enter(rules: RulesetCreated) -> io::Result<()> {
    match rules.restrict_self() {
        Ok(status) if status.ruleset != RulesetStatus::NotEnforced => Ok(()),
        _ => Err(io::ErrorKind::PermissionDenied.into()),
    }
}

/// Binds this thread, to find out.
pub fn are_available() -> bool {
    rules(&[], &[]).and_then(enter).is_ok()
}
