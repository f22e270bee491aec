//! What Linux and macOS do differently.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use super::{feed, stdout_of};

/// The environment that keeps a program's saved game and scores inside `home`.
pub fn living_in(home: &Path) -> [(&str, &Path); 2] {
    [("HOME", home), ("XDG_DATA_HOME", Path::new(""))]
}

pub fn data_folder(home: &Path) -> PathBuf {
    let data =
        if cfg!(target_os = "macos") { "Library/Application Support" } else { ".local/share" };
    home.join(data).join("gofish")
}

pub fn only_child_of(pid: u32) -> u32 {
    let children = if cfg!(target_os = "linux") {
        fs::read_to_string(format!("/proc/{pid}/task/{pid}/children")).unwrap()
    } else {
        stdout_of(Command::new("pgrep").args(["-P", &pid.to_string()]), b"")
    };
    children.trim().parse().unwrap()
}

/// The letter that `ps` shows, or `None` once the process has ended.
pub fn state_of(pid: u32) -> Option<char> {
    let state = if cfg!(target_os = "linux") {
        fs::read_to_string(format!("/proc/{pid}/stat")).ok()?.rsplit(") ").next()?.to_owned()
    } else {
        let listing = feed(Command::new("ps").args(["-o", "stat=", "-p", &pid.to_string()]), b"");
        String::from_utf8(listing.stdout).unwrap()
    };
    state.trim().chars().next().filter(|&state| state != 'Z')
}
