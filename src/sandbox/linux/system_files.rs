//! The parts of the system that an isolated program may read.

use std::path::{Path, PathBuf};

const PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];
/// Where an installation keeps its tools. Its `src` and its `etc` may hold anything.
const TOOL_FOLDERS: [&str; 8] =
    ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share"];
const FOR_ANY_PROGRAM: [&str; 6] = [
    "/etc/ld.so.cache",
    "/etc/ld.so.conf",
    "/etc/ld.so.conf.d",
    "/etc/localtime",
    "/dev/random",
    "/dev/urandom",
];
/// What runtimes ask of the machine and the user as they start.
const FOR_A_RUNTIME: [&str; 12] = [
    "/etc/group",
    "/etc/nsswitch.conf",
    "/etc/os-release",
    "/etc/passwd",
    "/etc/ssl/openssl.cnf",
    "/etc/timezone",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/sys/devices/system/cpu",
    "/sys/devices/system/node",
    "/sys/fs/cgroup",
];
/// Each keeps its settings in `/etc`, under this name and perhaps a version.
const RUNTIMES: [&str; 9] =
    ["R", "dotnet", "java", "julia", "mono", "perl", "php", "python", "ruby"];

fn common(prefixes: &[PathBuf]) -> impl Iterator<Item = PathBuf> {
    let folders = prefixes.iter().flat_map(|prefix| TOOL_FOLDERS.map(|folder| prefix.join(folder)));
    folders.chain(FOR_ANY_PROGRAM.map(PathBuf::from)).filter(|path| path.exists())
}

fn entries(folder: &Path, is_wanted: fn(&str) -> bool) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let wanted = entries.filter(move |entry| is_wanted(&entry.file_name().to_string_lossy()));
    wanted.map(|entry| entry.path())
}

pub fn paths_for_a_build(tools: &[PathBuf]) -> Vec<PathBuf> {
    let mut prefixes = Vec::from(PREFIXES.map(PathBuf::from));
    let installed = tools
        .iter()
        .filter_map(|tool| Some(tool.canonicalize().ok()?.parent()?.parent()?.to_owned()));
    prefixes.extend(installed);
    prefixes.sort();
    prefixes.dedup();
    // conda's compilers keep the C library in a folder that is named for the target.
    let targets =
        prefixes.iter().flat_map(|prefix| entries(prefix, |name| name.ends_with("-linux-gnu")));
    // The sanitizer reads `/proc`, where Landlock guards the files and memory of outside processes.
    common(&prefixes).chain(targets).chain([PathBuf::from("/proc")]).collect()
}

/// Not the processes in `/proc`, where the simulator's command line would give its seed away.
pub fn paths_for_a_bot() -> Vec<PathBuf> {
    let settings =
        entries(Path::new("/etc"), |name| RUNTIMES.iter().any(|runtime| name.starts_with(runtime)));
    common(&PREFIXES.map(PathBuf::from))
        .chain(FOR_A_RUNTIME.map(PathBuf::from))
        .chain(settings)
        .collect()
}
