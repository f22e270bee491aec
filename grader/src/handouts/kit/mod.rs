//! `--kit`: the students' download. It is the starter, with the grader, the library and the rules beside it.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};

use crate::{
    files::{check_the_output, write_whole},
    handouts::{portable, starter},
    marking::course::Course,
    packing::{self, Member},
    report::IN_THE_KIT,
};

/// So that any course site takes it.
const SIZE_LIMIT: usize = 15_000_000;
const LIBRARIES: [&str; 2] = ["libgofish.a", "libgofish-main.a"];
const CLASSIC_GAME: &str = include_str!("../../../../docs/classic-game.md");
const CHECKS: &str = include_str!("../../../../docs/checks.md");
const POINTERS: &str = include_str!("../../../../docs/pointers.md");
const SAMPLE_GAME: &str = include_str!("../../../../tests/fixtures/sample-turns.txt");

pub fn write(path: &Path, course: &Course) -> anyhow::Result<()> {
    check_the_output(path)?;
    let mut members =
        Vec::from_iter(starter::FILES.map(|(name, content)| Member::file(name, content)));
    members.extend([
        Member::file(
            starter::LOCAL,
            format!(
                "# Where the kit keeps its tools.\nGRADE = sh {IN_THE_KIT}\nLIBGOFISH = .kit\n"
            ),
        ),
        Member::file("START-HERE", include_str!("START-HERE")),
        Member::file("docs/rules.md", rules()),
        Member::file("docs/checks.md", CHECKS),
        Member::file("docs/pointers.md", POINTERS),
        Member::file("docs/sample-game.txt", SAMPLE_GAME),
        Member::file("docs/points.txt", course.table_of_points()),
        Member::program(
            IN_THE_KIT,
            include_str!("grade").replace("@PROCESSOR@", env::consts::ARCH),
        ),
        Member::file(".kit/course.toml", course.without_its_students()),
    ]);
    let folder = folder_of_the_libraries()?;
    for name in LIBRARIES {
        members.push(Member::file(name, fs::read(folder.join(name))?).within(".kit"));
    }
    members.extend(
        portable::the_grader_and_its_libraries()?.into_iter().map(|member| member.within(".kit")),
    );

    let kit = packing::tar_gz(&Vec::from_iter(
        members.into_iter().map(|member| member.within("assignment2")),
    ))?;
    ensure!(
        kit.len() < SIZE_LIMIT,
        "the kit would pass 15 MB; write it with a release build, as `make assignment` gives"
    );
    write_whole(path, &kit)
}

/// The parts of the manual that are the assignment's.
fn rules() -> String {
    let sections = CLASSIC_GAME
        .split("\n## ")
        .filter(|section| section.starts_with("Rules") || section.starts_with("Output"));
    let text: String = sections.map(|section| format!("\n## {section}")).collect();
    let text = text
        .replace("[`sample-turns.txt`](../tests/fixtures/sample-turns.txt)", "`sample-game.txt`");
    format!("# Go Fish\n\nYou are Player 1, and the computer is Player 2.\n{text}")
}

/// In `LIBGOFISH`, beside an installed grader, or in the checkout that the grader was built from.
fn folder_of_the_libraries() -> anyhow::Result<PathBuf> {
    let (grader, checkout) =
        (env::current_exe()?, Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    let beside = ["../lib", "../c/release"].map(|folder| grader.with_file_name(folder));
    let folders = env::var_os("LIBGOFISH")
        .map(PathBuf::from)
        .into_iter()
        .chain(beside)
        .chain([checkout.join("target/c/release")]);
    Vec::from_iter(folders)
        .into_iter()
        .find(|folder| LIBRARIES.iter().all(|name| folder.join(name).is_file()))
        .context("a kit needs the C library: run `make libs` in gofish's checkout, or set LIBGOFISH to its folder")
}
