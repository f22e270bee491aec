//! This program with the C library and the loader that it runs on, for a machine whose own may be older.

use std::{
    collections::BTreeSet,
    fs::{self, Permissions},
    os::unix::fs::PermissionsExt,
    path::Path,
    process::Command,
};

use anyhow::{Context, ensure};
use object::{
    Endianness,
    elf::DT_SONAME,
    read::elf::{Dyn, ElfFile64},
};
use procfs::process::{MMapPath, Process};

use crate::{observe::process::Scratch, packing::Member};

/// The grader's name among them.
const GRADER: &str = "gofish-grade";

/// The loader's name starts with `ld-`. Run it with `--library-path`, their folder, and the grader.
pub fn the_grader_and_its_libraries() -> anyhow::Result<Vec<Member>> {
    let mapped = Process::myself()?.maps()?.into_iter().filter_map(|map| match map.pathname {
        MMapPath::Path(file) => Some(file),
        _ => None,
    });
    let read = |file: &Path| fs::read(file).with_context(|| format!("cannot read {file:?}"));
    let mut members = vec![Member::program(GRADER, read(&std::env::current_exe()?)?)];
    for file in BTreeSet::from_iter(mapped) {
        let content = read(&file)?;
        members.extend(soname(&content).map(|name| Member::program(name, content)));
    }
    try_them(&members)
        .context("the grader that was packed does not run, so nothing was written")?;
    Ok(members)
}

/// The name by which the loader looks for a library. Before glibc 2.34, `libc.so.6` is a file like `libc-2.28.so`.
fn soname(library: &[u8]) -> Option<String> {
    let file = ElfFile64::<Endianness>::parse(library).ok()?;
    let (sections, endian) = (file.elf_section_table(), file.endian());
    let (entries, strings) = sections.dynamic(endian, library).ok()??;
    let entry = entries.iter().find(|entry| entry.d_tag(endian) == DT_SONAME)?;
    let name = entry.string(endian, sections.strings(endian, library, strings).ok()?).ok()?;
    String::from_utf8(name.to_owned()).ok()
}

/// The packed grader must start, and take no library from this machine.
fn try_them(members: &[Member]) -> anyhow::Result<()> {
    let scratch = Scratch::new()?;
    let folder = scratch.path();
    for Member { name, content, .. } in members {
        fs::write(folder.join(name), content)?;
        fs::set_permissions(folder.join(name), Permissions::from_mode(0o755))?;
    }
    let loader =
        members.iter().find(|member| member.name.starts_with("ld-")).context("it has no loader")?;
    let load = |before: &[&str], after: &[&str]| {
        let mut command = Command::new(folder.join(&loader.name));
        command.env_clear().arg("--library-path").arg(folder).args(before).arg(folder.join(GRADER));
        let output = command.args(after).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    };
    for line in load(&["--list"], &[])?.lines().filter(|line| line.contains(" => ")) {
        ensure!(line.contains(&*folder.to_string_lossy()), "it lacks {}", line.trim());
    }
    load(&[], &["--version"]).map(drop)
}
