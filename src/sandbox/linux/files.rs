//! What graded code may read and write, by Landlock.

use std::{
    error::Error,
    io,
    path::{Path, PathBuf},
};

use landlock::{
    ABI, Access, AccessFs, PathBeneath, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr,
    RulesetError, RulesetStatus,
};
use rustix::{
    fs::{Mode, OFlags},
    io::Errno,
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
    // conda's compilers keep the C library in a folder that is named for the target.
    let entries = prefixes.iter().filter_map(|prefix| prefix.read_dir().ok()).flatten().flatten();
    let targets =
        entries.filter(|entry| entry.file_name().as_encoded_bytes().ends_with(b"-linux-gnu"));
    folders
        .chain(targets.map(|entry| entry.path()))
        .chain(READABLE.map(PathBuf::from))
        .filter(|path| path.exists())
        .collect()
}

pub fn rules(readable: &[PathBuf], writable: &[PathBuf]) -> io::Result<RulesetCreated> {
    let devices = AccessFs::MakeChar | AccessFs::MakeBlock;
    let writing = AccessFs::from_all(VERSION) & !devices;
    let reads = readable.iter().map(|path| (path.as_path(), AccessFs::from_read(VERSION)));
    let writes = writable.iter().map(PathBuf::as_path).chain(WRITABLE.map(Path::new));

    let rules = Ruleset::default().handle_access(AccessFs::from_all(VERSION));
    let mut rules = rules.and_then(Ruleset::create).map_err(system_error)?;
    for (path, access) in reads.chain(writes.map(|path| (path, writing))) {
        // Only what is out of reach anyway is left out. A rule dropped for lack of a handle would
        // make a sound program fail.
        let place = match rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) {
            Err(Errno::NOENT | Errno::ACCESS) => continue,
            place => place?,
        };
        rules = rules.add_rule(PathBeneath::new(place, access)).map_err(system_error)?;
    }
    Ok(rules)
}

/// The error of the system call behind it, by which a shortage is known.
fn system_error(error: RulesetError) -> io::Error {
    let mut causes = std::iter::successors(error.source(), |&cause| cause.source());
    match causes.find_map(|cause| cause.downcast_ref::<io::Error>()?.raw_os_error()) {
        Some(number) => io::Error::from_raw_os_error(number),
        None => io::Error::other(error),
    }
}

/// Binds this thread.
pub fn enter(rules: RulesetCreated) -> io::Result<()> {
    match rules.restrict_self() {
        Ok(status) if status.ruleset != RulesetStatus::NotEnforced => Ok(()),
        Ok(_) => Err(io::ErrorKind::Unsupported.into()),
        Err(error) => Err(system_error(error)),
    }
}
