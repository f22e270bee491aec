//! What a program may read and write, by Landlock.

use std::{
    error::Error,
    io,
    path::{Path, PathBuf},
};

use landlock::{
    ABI, Access, AccessFs, BitFlags, PathBeneath, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, RulesetStatus,
};
use rustix::{
    fs::{Mode, OFlags},
    io::Errno,
};

use crate::sandbox::Reach;

/// The newest that is asked for. An older kernel gives what it has.
const VERSION: ABI = ABI::V5;

/// `/dev/tty` is the program's own terminal, if it has one.
const WRITABLE: [&str; 3] = ["/dev/null", "/dev/zero", "/dev/tty"];

pub fn rules(reach: &Reach) -> io::Result<RulesetCreated> {
    let devices = AccessFs::MakeChar | AccessFs::MakeBlock;
    let writing = AccessFs::from_all(VERSION) & !devices;
    let reads = reach.readable.iter().map(|path| (path.as_path(), AccessFs::from_read(VERSION)));
    let lists = reach.listable.iter().map(|path| (path.as_path(), AccessFs::ReadDir.into()));
    let writes = reach.writable.iter().map(PathBuf::as_path).chain(WRITABLE.map(Path::new));

    let rules = Ruleset::default().handle_access(AccessFs::from_all(VERSION));
    let mut rules = rules.and_then(Ruleset::create).map_err(system_error)?;
    for (path, access) in reads.chain(lists).chain(writes.map(|path| (path, writing))) {
        rules = allow(rules, path, access)?;
    }
    Ok(rules)
}

/// Runtimes read their own memory map and status. Only the new process knows where those are.
pub fn with_its_own_process(rules: RulesetCreated) -> io::Result<RulesetCreated> {
    allow(rules, Path::new("/proc/self"), AccessFs::from_read(VERSION))
}

/// Only what is out of reach anyway is left out. A rule dropped for lack of a handle would make a sound
/// program fail.
fn allow(
    rules: RulesetCreated,
    path: &Path,
    access: BitFlags<AccessFs>,
) -> io::Result<RulesetCreated> {
    match rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) {
        Err(Errno::NOENT | Errno::ACCESS | Errno::NOTDIR | Errno::LOOP) => Ok(rules),
        place => rules.add_rule(PathBeneath::new(place?, access)).map_err(system_error),
    }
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
