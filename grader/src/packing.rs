//! Files packed for someone else.

use std::io::{self, Cursor, Write};

use flate2::{Compression, write::GzEncoder};
use zip::{ZipWriter, write::SimpleFileOptions};

pub struct Member {
    pub name: String,
    pub content: Vec<u8>,
    mode: u32,
}

impl Member {
    pub fn file(name: impl Into<String>, content: impl Into<Vec<u8>>) -> Member {
        Member { name: name.into(), content: content.into(), mode: 0o644 }
    }

    pub fn program(name: impl Into<String>, content: impl Into<Vec<u8>>) -> Member {
        Member { mode: 0o755, ..Member::file(name, content) }
    }

    pub fn within(self, folder: &str) -> Member {
        Member { name: format!("{folder}/{}", self.name), ..self }
    }

    fn add_to(&self, zip: &mut ZipWriter<impl Write + io::Seek>) -> io::Result<()> {
        zip.start_file(&self.name, SimpleFileOptions::default().unix_permissions(self.mode))?;
        zip.write_all(&self.content)
    }
}

pub fn zip(members: &[Member]) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    members.iter().try_for_each(|member| member.add_to(&mut zip))?;
    Ok(zip.finish()?.into_inner())
}

pub fn tar(members: &[Member]) -> io::Result<Vec<u8>> {
    /// The start of 2020. tar warns of a time in 1970, and make of one that is ahead of a student's clock.
    const MODIFIED: u64 = 1_577_836_800;
    let mut tar = tar::Builder::new(Vec::new());
    for member in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(member.content.len() as u64);
        header.set_mode(member.mode);
        header.set_mtime(MODIFIED);
        header.set_uid(0);
        header.set_gid(0);
        tar.append_data(&mut header, &member.name, &member.content[..])?;
    }
    tar.into_inner()
}

pub fn tar_gz(members: &[Member]) -> io::Result<Vec<u8>> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(&tar(members)?)?;
    gzip.finish()
}
