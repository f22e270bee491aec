//! What an interpreter that is installed outside the system's folders must read.

use std::{
    env,
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

/// Each marks a folder that is all one installation: a venv, a conda environment, a JDK, Go.
const MARKS: [&str; 4] = ["pyvenv.cfg", "conda-meta", "jmods", "go.env"];
/// The readable parts of any other installation. That may be a home folder, whose `share` holds private things.
const PARTS: [&str; 4] = ["bin", "lib", "lib64", "libexec"];
/// Each lists folders of code.
const CODE_VARIABLES: [&str; 5] =
    ["PYTHONPATH", "LD_LIBRARY_PATH", "NODE_PATH", "CLASSPATH", "PERL5LIB"];
/// pyenv and asdf look for these in the current folder and those above it.
const VERSION_FILES: [&str; 2] = [".python-version", ".tool-versions"];
/// Bytes that are read of a script or a file of settings.
const TEXT_LIMIT: u64 = 16 << 10;

fn text_of(file: &Path) -> String {
    let mut bytes = Vec::new();
    // What cannot be read names nothing. A pipe would never end.
    let _ = file.is_file().then(|| File::open(file)?.take(TEXT_LIMIT).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The installation that `tools` is the folder of programs of, if it is one.
pub fn prefix_of(tools: &Path) -> Option<&Path> {
    let prefix = tools.parent()?;
    let has_parts = tools.ends_with("bin") && prefix.join("lib").is_dir();
    (has_parts || tools.ends_with("shims")).then_some(prefix)
}

fn parts(tools: &Path) -> Vec<PathBuf> {
    match prefix_of(tools) {
        Some(prefix)
            if tools.ends_with("shims") || MARKS.iter().any(|mark| prefix.join(mark).exists()) =>
        {
            vec![prefix.to_owned()]
        }
        Some(prefix) => PARTS.map(|part| prefix.join(part)).into(),
        None => Vec::new(),
    }
}

/// Its parts, and for a venv those of the Python that it was made from.
fn with_its_base(tools: &Path) -> Vec<PathBuf> {
    let settings = text_of(&tools.with_file_name("pyvenv.cfg"));
    let home = settings.lines().find_map(|line| line.strip_prefix("home = ")).map(PathBuf::from);
    let linked =
        tools.join("python").canonicalize().ok().and_then(|real| Some(real.parent()?.to_owned()));
    [Some(tools.to_owned()), home, linked].iter().flatten().flat_map(|tools| parts(tools)).collect()
}

/// Where the packages of `pip install -e` lie.
fn editable_packages(tools: &Path) -> Vec<PathBuf> {
    let entries = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten();
    let versions = entries(tools.with_file_name("lib"))
        .filter(|it| it.file_name().as_encoded_bytes().starts_with(b"python"));
    let files = versions.flat_map(|version| entries(version.path().join("site-packages")));
    let lists = files
        .map(|file| file.path())
        .filter(|file| file.extension().is_some_and(|end| end == "pth"));
    let listed = lists.flat_map(|list| Vec::from_iter(text_of(&list).lines().map(PathBuf::from)));
    listed.filter(|path| path.is_absolute()).collect()
}

/// For a folder of programs that the user chose, whose settings can be believed.
pub fn of_trusted(tools: &Path) -> Vec<PathBuf> {
    [with_its_base(tools), editable_packages(tools)].concat()
}

/// The installations of the program's file, and of any that it names if it is a script.
pub fn named_by(program: &Path) -> Vec<PathBuf> {
    let script = Some(text_of(program)).filter(|text| text.starts_with("#!")).unwrap_or_default();
    let words = script.split(|c: char| c.is_whitespace() || "!\"'=".contains(c)).map(Path::new);
    let files = words.chain([program]).filter(|file| file.is_absolute() && file.is_file());
    let files = files.flat_map(|file| [Some(file.to_owned()), file.canonicalize().ok()]).flatten();
    files.filter_map(|file| Some(with_its_base(file.parent()?))).flatten().collect()
}

/// All that the user's own settings put within a program's reach.
pub fn of_the_user(current: &Path) -> Vec<PathBuf> {
    let listed =
        |variable| Vec::from_iter(env::split_paths(&env::var_os(variable).unwrap_or_default()));
    let mut tools = listed("PATH");
    tools.retain(|folder| folder.is_absolute());
    tools.extend(dirs::home_dir().map(|home| home.join(".local/bin")));
    let mut paths = Vec::from_iter(tools.iter().flat_map(|tools| of_trusted(tools)));
    paths.extend(tools);
    paths.extend(CODE_VARIABLES.into_iter().flat_map(listed));
    paths
        .extend(current.ancestors().flat_map(|folder| VERSION_FILES.map(|file| folder.join(file))));
    paths
}
