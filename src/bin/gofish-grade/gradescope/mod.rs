//! An autograder for Gradescope, and the `results.json` that it gives.

use std::{
    collections::BTreeSet,
    fs,
    io::{Cursor, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use procfs::process::{MMapPath, Process};
use serde::Serialize;
use zip::{ZipWriter, write::SimpleFileOptions};

use gofish::sandbox::Jail;

use crate::{
    marking::{Marks, Score},
    report::{findings::Printer, text},
    rubric::Topic,
};

const SCRIPTS: [(&str, &str); 2] =
    [("setup.sh", include_str!("setup.sh")), ("run_autograder", include_str!("run_autograder"))];

/// The zip holds this very program, with the C library and the loader that it runs on, since
/// Gradescope's may be older.
pub fn write_the_autograder(path: &Path) -> anyhow::Result<()> {
    ensure!(
        cfg!(all(target_arch = "x86_64", target_env = "gnu")),
        "the autograder holds this program, so it must be made on x86-64 Linux, as Gradescope runs"
    );
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, content: &[u8]| {
        zip.start_file(name, SimpleFileOptions::default().unix_permissions(0o755))?;
        anyhow::Ok(zip.write_all(content)?)
    };
    for (name, script) in SCRIPTS {
        add(name, script.as_bytes())?;
    }
    add("grader/gofish-grade", &fs::read(std::env::current_exe()?)?)?;
    for library in own_libraries()? {
        add(&format!("grader/{}", soname(&library)), &fs::read(&library)?)?;
    }
    fs::write(path, zip.finish()?.into_inner()).with_context(|| format!("cannot write {path:?}"))
}

fn own_libraries() -> anyhow::Result<BTreeSet<PathBuf>> {
    let libraries = Process::myself()?.maps()?.into_iter().filter_map(|map| match map.pathname {
        MMapPath::Path(file) if soname(&file).contains(".so") => Some(file),
        _ => None,
    });
    Ok(libraries.collect())
}

/// A library is looked for as `libgcc_s.so.1`, whatever version numbers its file has after that.
fn soname(library: &Path) -> String {
    let name = library.file_name().unwrap_or_default().to_string_lossy();
    name.split('.').take(3).collect::<Vec<_>>().join(".")
}

#[derive(Serialize)]
struct Results {
    score: u32,
    output: String,
    output_format: &'static str,
    test_output_format: &'static str,
    test_name_format: &'static str,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    name: String,
    score: u32,
    max_score: u32,
    output: String,
}

/// What is not checked scores nothing yet, and says so.
pub fn results(marks: &Marks, jail: &Jail) -> anyhow::Result<String> {
    let arguments = ["assignment2".to_owned()];
    let mut printer = Printer::new(&arguments);
    let test = |&topic: &Topic| {
        let score: Score = topic.checks().map(|check| marks.score(check)).sum();
        Test {
            name: format!("{}: {}", topic.part().name(), topic.title()),
            score: score.points,
            max_score: score.worth,
            output: printer.about(topic, &marks.findings),
        }
    };
    let verdict = match (&marks.error, marks.not_checked()) {
        (Some(error), _) => format!("This hand-in could not be graded: {error}\n"),
        (None, 0) => String::new(),
        (None, points) => format!(
            "{points} points could not be checked, and are left for the staff to mark by hand.\n"
        ),
    };
    let results = Results {
        score: marks.total().unwrap_or(0),
        output: verdict + &text::isolation(jail),
        output_format: "text",
        test_output_format: "text",
        test_name_format: "text",
        tests: marks.topics.iter().map(test).collect(),
    };
    Ok(serde_json::to_string_pretty(&results)? + "\n")
}
