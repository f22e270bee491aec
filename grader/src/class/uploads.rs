//! One student's entries, put together as a hand-in with the newest version of each file.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use anyhow::{bail, ensure};

use crate::{
    observe::submission::{
        Remarks, UploadTimes,
        copy::{Copy, ENTRY_LIMIT, is_litter},
        entry::{Entry, Kind, Links},
        is_makefile, is_named,
        root::{is_code, is_the_templates, is_whole},
        versions::{apparent_order, without_a_copy_number},
    },
    sites::{Label, Role, Site},
};

/// How much of each file of code is searched for the names of the others.
const TEXT_SEARCHED: u64 = 16 << 10;

struct Upload {
    entry: Entry,
    name: String,
    time: Option<u64>,
}

pub fn copy(
    parts: &[(Entry, Label)],
    site: &'static dyn Site,
    copy: &mut Copy,
    remarks: &mut Remarks,
) -> anyhow::Result<UploadTimes> {
    let (mut uploads, mut no_files) = (Vec::new(), BTreeSet::new());
    for (entry, label) in parts {
        let upload = |entry: Entry, name: String| Upload { entry, name, time: label.time };
        match &label.role {
            Role::Whole => {
                let name = if entry.kind == Kind::Folder { "" } else { &entry.name };
                entry.copy_to(copy, Path::new(name))?;
                return Ok(UploadTimes::new());
            }
            Role::Uploads if entry.kind == Kind::Folder => {
                for child in entry.children(Links::Skip)? {
                    let name = child.name.clone();
                    uploads.push(upload(child, name));
                }
            }
            Role::Uploads => uploads.push(upload(entry.clone(), entry.name.clone())),
            Role::Upload(name) => uploads.push(upload(entry.clone(), name.clone())),
            Role::NoFile(what) => no_files.extend([*what]),
            Role::Receipt => {}
        }
    }
    uploads.retain(|upload| !is_litter(&upload.name));
    ensure!(uploads.len() <= ENTRY_LIMIT, "it holds more than {ENTRY_LIMIT} files and folders");
    let has_a_receipt = parts.iter().any(|(_, label)| label.role == Role::Receipt);
    match no_files.first() {
        Some(what) if uploads.is_empty() => bail!("it is {what}, with no files; read it by hand"),
        Some(what) => remarks.notes.push(format!("it also has {what}, which was not read")),
        None if uploads.is_empty() && has_a_receipt => {
            bail!("it is a receipt, with no files; read it by hand for any text that was typed")
        }
        None => {}
    }
    if parts.iter().any(|(_, label)| label.is_an_attempt) {
        let attempts = parts.iter().filter_map(|(_, label)| label.time).collect();
        drop_older_attempts(&mut uploads, &attempts, remarks);
    }

    let mut times = UploadTimes::new();
    for Upload { entry, name, time } in newest_versions(uploads, site, remarks) {
        entry.copy_to(copy, Path::new(&name))?;
        times.insert(name.into(), time);
    }
    Ok(times)
}

/// An attempt stands alone if it has a whole solution. One with less may be a correction, so it is
/// laid over those before it.
fn drop_older_attempts(uploads: &mut Vec<Upload>, attempts: &BTreeSet<u64>, remarks: &mut Remarks) {
    let stands_alone = |time: &&u64| {
        let files = Vec::from_iter(uploads.iter().filter(|upload| upload.time == Some(**time)));
        files.iter().any(|upload| upload.entry.holds_files())
            || is_whole(&Vec::from_iter(files.iter().map(|upload| PathBuf::from(&upload.name))))
    };
    let Some(&first) = attempts.iter().rfind(stands_alone).or(attempts.first()) else { return };
    uploads.retain(|upload| upload.time >= Some(first));
    let (count, used) = (attempts.len(), attempts.range(first..).count());
    if used > 1 {
        remarks.doubts.push(format!(
            "the last attempt is not a whole solution, so the last {used} of {count} were put together"
        ));
    } else if count > 1 {
        remarks.notes.push(format!("the last of {count} attempts was graded"));
    }
}

/// Each with the name that it had before a platform or a browser numbered it.
fn newest_versions(
    uploads: Vec<Upload>,
    site: &'static dyn Site,
    remarks: &mut Remarks,
) -> Vec<Upload> {
    let references = references(&uploads, site);
    let is_referred_to = |name: &str| references.contains(name.split('.').next().unwrap_or(name));
    let mut versions: BTreeMap<String, Vec<Upload>> = BTreeMap::new();
    for upload in uploads {
        let plain = plain_name(&upload.name, site);
        let matters = upload.entry.kind == Kind::Archive
            || is_code(Path::new(&plain))
            || is_named(Path::new(&plain), &["partner.txt"]);
        let is_its_real_name = upload.entry.kind == Kind::File && is_referred_to(&upload.name);
        let name = if matters && !is_its_real_name { plain } else { upload.name.clone() };
        // `make` would prefer an older `makefile` to a newer `Makefile`.
        let name = if is_makefile(Path::new(&name)) { "Makefile".to_owned() } else { name };
        versions.entry(name).or_default().push(upload);
    }

    let mut kept = Vec::new();
    for (name, mut versions) in versions {
        versions.sort_by_cached_key(|upload| {
            Reverse((upload.time, apparent_order(Path::new(&upload.name))))
        });
        // `part-1.c` and `part-2.c` may be two files, if nothing shows that there was a `part.c`.
        let is_one_file =
            versions.iter().any(|upload| upload.name == name || upload.entry.holds_files())
                || is_the_templates(Path::new(&name))
                || is_makefile(Path::new(&name))
                || is_referred_to(&name);
        let newest = versions.remove(0);
        if !versions.is_empty() {
            let others = Vec::from_iter(versions.iter().map(|upload| &*upload.name)).join(", ");
            let graded = &newest.name;
            if is_one_file && versions[0].time < newest.time {
                remarks.notes.push(format!("{graded} is the newest upload, and replaces {others}"));
            } else {
                remarks.doubts.push(format!(
                    "{graded} was graded in place of {others}, though it may not be a newer version"
                ));
            }
        }
        let keeps_its_name = newest.entry.holds_files();
        kept.push(if keeps_its_name { newest } else { Upload { name, ..newest } });
    }
    kept
}

fn plain_name(name: &str, site: &'static dyn Site) -> String {
    site.name_before_upload(&without_a_copy_number(name))
}

/// The words of each Makefile and each `#include`, where a file's real name would stand.
fn references(uploads: &[Upload], site: &'static dyn Site) -> BTreeSet<String> {
    let mut words = BTreeSet::new();
    for upload in uploads {
        let name = PathBuf::from(plain_name(&upload.name, site));
        if upload.entry.kind != Kind::File || !is_code(&name) {
            continue;
        }
        // A file that cannot be read is reported when it is copied.
        let start = upload.entry.start(TEXT_SEARCHED).unwrap_or_default();
        for line in String::from_utf8_lossy(&start).lines().map(str::trim_start) {
            if line.starts_with("#include") || (is_makefile(&name) && !line.starts_with('#')) {
                let is_a_break = |c: char| !c.is_alphanumeric() && !"-_".contains(c);
                words.extend(line.split(is_a_break).map(str::to_owned));
            }
        }
    }
    words
}
