//! Downloads, gradebooks and decisions, with no code run.

mod accounting;
mod any_order;
mod gradebooks;
mod groups;
mod names;
mod term;
mod versions;

use std::{
    fs,
    io::{Cursor, Write},
    path::{Path, PathBuf},
};

use flate2::{Compression, write::GzEncoder};
use tempfile::{TempDir, tempdir};

use super::Class;

type Files = Vec<(String, Vec<u8>)>;

fn files(entries: &[(&str, &[u8])]) -> Files {
    entries.iter().map(|&(name, content)| (name.to_owned(), content.to_owned())).collect()
}

/// A solution whose `deck.c` is this text, with `prefix` before each name.
fn solution(prefix: &str, deck: &str) -> Files {
    let solution = [("Makefile", "gofish: deck.c player.c"), ("deck.c", deck), ("player.c", "")];
    solution.map(|(name, text)| (format!("{prefix}{name}"), text.into())).into()
}

fn zip(files: &Files) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        let stored = zip::CompressionMethod::Stored;
        let options = zip::write::SimpleFileOptions::default().compression_method(stored);
        zip.start_file(name, options).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn tar(files: &Files) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for (name, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        builder.append_data(&mut header, name, &content[..]).unwrap();
    }
    builder.into_inner().unwrap()
}

fn tarball(files: &Files) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(&tar(files)).unwrap();
    encoder.finish().unwrap()
}

/// A solution whose `deck.c` is this text, as the assignment asks for it.
fn packed(deck: &str) -> Vec<u8> {
    tarball(&solution("assignment2/", deck))
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Container {
    Folder,
    Zip,
    WrappedZip,
    Tarball,
}

const WRAPPER: &str = "submissions/";

fn download(work: &Path, container: Container, files: &Files) -> PathBuf {
    let path = work.join("download");
    let wrap = |(name, content): &(String, Vec<u8>)| (format!("{WRAPPER}{name}"), content.clone());
    match container {
        Container::Folder => {
            for (name, content) in files {
                fs::create_dir_all(path.join(name).parent().unwrap()).unwrap();
                fs::write(path.join(name), content).unwrap();
            }
        }
        Container::Zip => fs::write(&path, zip(files)).unwrap(),
        Container::WrappedZip => fs::write(&path, zip(&files.iter().map(wrap).collect())).unwrap(),
        Container::Tarball => fs::write(&path, tarball(files)).unwrap(),
    }
    path
}

/// The folder has to outlive the class.
fn read(files: &Files) -> (Class, TempDir) {
    let work = tempdir().unwrap();
    let path = download(work.path(), Container::Folder, files);
    (Class::read(&path, None, None).unwrap(), work)
}

fn titles(class: &Class) -> Vec<String> {
    class.hand_ins.iter().map(|hand_in| hand_in.identity.title()).collect()
}
