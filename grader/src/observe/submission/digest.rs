//! Digests of a submission: of all that it holds, and of its code without comments and spacing.

use std::{fs, io, os::unix::fs::PermissionsExt, path::Path};

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use super::{
    Submission, bare,
    copy::{ENTRY_LIMIT, SIZE_LIMIT, is_built, is_litter, is_program},
    entry::{Entry, Kind, Links},
    pack::Pack,
};

/// In hexadecimal digits. Staff read and paste it.
const FINGERPRINT_LENGTH: usize = 10;
/// The number of archives that a fingerprint looks into. Any more count by their bytes.
const ARCHIVE_LIMIT: usize = 8;

/// In hexadecimal. Each part's length is in it, so that no two lists run together alike.
pub fn digest_of(parts: impl IntoIterator<Item: AsRef<[u8]>>) -> String {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.as_ref().len() as u64).to_le_bytes());
        hash.update(part);
    }
    hex::encode(hash.finalize())
}

/// A digest that is equal for C files that differ only in their names, their comments and their spacing.
pub fn digest_of_code(sources: impl IntoIterator<Item: AsRef<[u8]>>) -> Option<String> {
    let mut files = Vec::from_iter(sources.into_iter().map(|source| bare(source.as_ref())));
    files.retain(|file| !file.is_empty());
    files.sort();
    files.dedup();
    (!files.is_empty()).then(|| digest_of(files))
}

/// A digest of the files as they were handed in, whether or not they can be graded. The names that a site gives them, how they are
/// packed, and what a marker's `make` leaves among them make no difference. Records keep it, so it must not change between releases.
pub fn fingerprint(entries: impl IntoIterator<Item = Entry>) -> String {
    let mut waiting = Vec::from_iter(entries.into_iter().map(|entry| (String::new(), entry)));
    let (mut files, mut room, mut archives) = (Vec::new(), SIZE_LIMIT, 0);
    for _ in 0..ENTRY_LIMIT {
        let Some((name, entry)) = waiting.pop() else { break };
        if entry.kind == Kind::Folder {
            let children = entry.children(Links::Skip).unwrap_or_default().into_iter();
            waiting.extend(
                children
                    .filter(|child| !is_litter(&child.name))
                    .map(|child| (format!("{name}/{}", child.name), child)),
            );
            continue;
        }
        let content = entry.start(room).unwrap_or_default();
        if entry.kind == Kind::Archive
            && archives < ARCHIVE_LIMIT
            && let Ok(pack) = Pack::of_bytes(&content)
        {
            archives += 1;
            waiting.push((name, Entry::all_of(pack)));
        } else if entry.kind == Kind::Archive
            || !(is_built(Path::new(&name)) || is_program(&content))
        {
            room -= content.len() as u64;
            files.push(digest_of([name.as_bytes(), &content]));
        }
    }
    files.sort();
    digest_of(files)[..FINGERPRINT_LENGTH].to_owned()
}

/// Both must be taken before any of the submission's code has run.
impl Submission {
    /// A digest of all that the submission's marks may depend on.
    pub fn digest(&self) -> anyhow::Result<String> {
        let code = self.scratch.path().join("code");
        let mut parts =
            vec![self.root.strip_prefix(&code)?.as_os_str().as_encoded_bytes().to_owned()];
        for entry in WalkDir::new(&code).min_depth(1).sort_by_file_name() {
            let entry = entry?;
            let is_a_file = entry.file_type().is_file();
            let is_a_program = entry.metadata()?.permissions().mode() & 0o100 != 0;
            let content = if is_a_file { fs::read(entry.path())? } else { Vec::new() };
            let name = entry.path().strip_prefix(&code)?.as_os_str().as_encoded_bytes();
            parts.push(
                digest_of([name, &[is_a_file.into(), is_a_program.into()], &content]).into_bytes(),
            );
        }
        Ok(digest_of(parts))
    }

    pub fn digest_of_its_code(&self) -> io::Result<Option<String>> {
        let sources = self.with_extension("c").map(|file| fs::read(self.root.join(file)));
        Ok(digest_of_code(sources.collect::<io::Result<Vec<_>>>()?))
    }
}

#[cfg(test)]
mod tests {
    use super::digest_of_code;

    #[test]
    fn comments_spacing_and_the_order_of_files_make_no_difference_and_all_else_does() {
        let plain = digest_of_code(["int a;", r#"f("a /* b", '"', "\"//");"#]);
        let same = [
            "\u{feff}f ( \"a /* b\" , // it's\r\n'\"',\\\n\"\\\"//\") ;",
            "/* x */",
            "int/**/a\t; // y",
            "int a;",
        ];
        assert_eq!(digest_of_code(same), plain);
        for other in [
            r#"f("a/* b", '"', "\"//");"#,
            r#"f("a /* b", '"', "\"//x");"#,
            r#"g("a /* b", '"', "\"//");"#,
        ] {
            assert_ne!(digest_of_code(["int a;", other]), plain);
        }
        assert_eq!(digest_of_code(["// nothing", "/* open"]), None);
        assert!(digest_of_code(["'\\"]).is_some());
    }
}
