//! All that a run writes: its files, its standard output, and the summary for the marker.

use std::{
    collections::BTreeSet,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use gofish::sandbox::Confinement;

use super::Cli;
use crate::{
    class::{
        Graded, HandIn,
        gradebook::{Filled, Filling},
        record::Record,
        roll::Download,
    },
    files::write_whole,
    marking::course::Course,
    report::{
        feedback, gradescope,
        json::json,
        page::page,
        summary::{by_hand, summary},
        table, text,
        upload::feedback_zip,
    },
    sites::FeedbackFile,
    text::{List, printable},
};

/// The hand-ins that a run has finished, in the order of the roll.
pub struct Finished<'a> {
    pub hand_ins: Vec<&'a HandIn>,
    pub class: Vec<Graded>,
    /// Each one's whole games wait in a scratch file, so that memory does not grow with the class.
    pub games: Vec<Option<PathBuf>>,
}

pub struct Outputs<'a> {
    cli: &'a Cli,
    course: &'a Course,
    download: Option<&'a Download>,
    feedback_file: Option<FeedbackFile>,
    /// For the marker.
    account: Vec<List>,
    upload: Vec<u8>,
}

fn write_the_feedback(folder: &Path, graded: &Graded, games: Option<&Path>) -> anyhow::Result<()> {
    write_whole(&folder.join(&graded.identity.feedback_file), feedback::letter(graded).as_bytes())?;
    let path = folder.join(graded.identity.games_file());
    match games {
        Some(games) => write_whole(&path, &fs::read(games)?),
        // The games of an earlier run must not outlast their report.
        None if path.exists() => {
            fs::remove_file(&path).with_context(|| format!("cannot remove {path:?}"))
        }
        None => Ok(()),
    }
}

impl<'a> Outputs<'a> {
    pub fn new(
        cli: &'a Cli,
        course: &'a Course,
        download: Option<&'a Download>,
    ) -> anyhow::Result<Outputs<'a>> {
        let feedback_file = |Download { site, .. }: &Download| {
            site.feedback().with_context(|| {
                format!("--feedback-zip needs a download from Canvas or Moodle, and this one's layout is: {site}. --feedback writes a folder")
            })
        };
        let feedback_file =
            cli.feedback_zip.as_ref().and(download).map(feedback_file).transpose()?;
        let rows =
            download.and_then(|it| it.gradebook.as_ref()).map_or(&[][..], |it| &it.roster.lines);
        // `1234, 5678` has an empty id after its comma.
        for id in cli.overwrite.iter().flatten().filter(|id| !id.is_empty()) {
            ensure!(
                rows.iter().any(|row| row.id == *id),
                "--overwrite takes students' ids, and the gradebook has no id {:?}",
                printable(id)
            );
        }
        let account = download.map_or(Vec::new(), |download| download.account.clone());
        Ok(Outputs { cli, course, download, feedback_file, account, upload: Vec::new() })
    }

    /// Adds to the account. Gives the hand-ins whose marks the gradebook will not show.
    fn fill_the_gradebook(
        &mut self,
        class: &[Graded],
        record: &mut Record,
    ) -> anyhow::Result<BTreeSet<String>> {
        let Outputs { cli, .. } = *self;
        let Some(Download { gradebook: Some(gradebook), absent, unnamed_groups, .. }) =
            self.download.filter(|_| cli.only.is_empty())
        else {
            return Ok(BTreeSet::new());
        };
        let writes_the_upload = cli.prints_the_upload || cli.upload.is_some();
        let filling = Filling {
            class,
            absent,
            unnamed_groups,
            overwrite: cli.overwrite.as_deref(),
            writes_the_upload,
        };
        let Filled { file, account, withheld } = gradebook.fill(&filling, record)?;
        self.upload = file;
        self.account.extend(account);
        Ok(withheld)
    }

    /// For a run that was not interrupted. A file that cannot be written costs no other, and gets a sentence.
    pub fn write_the_files(
        &mut self,
        finished: &Finished<'_>,
        mut record: Record,
    ) -> anyhow::Result<Vec<String>> {
        let (cli, Finished { hand_ins, class, games }) = (self.cli, finished);
        let changes =
            Vec::from_iter(class.iter().filter_map(|graded| record.note_the_mark(graded)));
        if record.knows_a_run() && self.download.is_some() {
            self.account.insert(0, List::new("Changed since the last run", changes));
        }
        let withheld = self.fill_the_gradebook(class, &mut record)?;
        // A mark must be remembered before anybody can upload it.
        record.save()?;

        let mut outcomes = Vec::new();
        if let Some(folder) = &cli.feedback {
            for (graded, games) in class.iter().zip(games) {
                let written = write_the_feedback(folder, graded, games.as_deref());
                outcomes.push(
                    written.with_context(|| format!("{} has no feedback", graded.identity.title())),
                );
            }
        }
        if let Some((path, file_for)) = cli.feedback_zip.as_ref().zip(self.feedback_file) {
            let (zip, left_out) =
                feedback_zip(file_for, hand_ins.iter().copied().zip(class), &withheld)?;
            self.account.push(left_out);
            outcomes.push(write_whole(path, &zip));
        }
        outcomes.extend(cli.upload.iter().map(|path| write_whole(path, &self.upload)));
        outcomes.extend(
            cli.excel.iter().map(|path| write_whole(path, &table::workbook(class, self.course)?)),
        );
        outcomes.extend(
            cli.html.iter().map(|path| write_whole(path, page(class, &self.account).as_bytes())),
        );
        let failures = Vec::from_iter(
            outcomes.into_iter().filter_map(Result::err).map(|error| format!("{error:#}")),
        );

        let files = [&cli.upload, &cli.feedback_zip, &cli.feedback, &cli.excel, &cli.html]
            .into_iter()
            .flatten();
        if failures.is_empty() && self.download.is_some() {
            self.account.extend(
                List::new("Written", files.map(|path| printable(&path.to_string_lossy())))
                    .unless_empty(),
            );
        }
        Ok(failures)
    }

    /// If standard output has a table, what is meant for a person goes to standard error.
    pub fn print(self, class: &[Graded], confinement: &Confinement) -> anyhow::Result<()> {
        let Outputs { cli, course, download, mut account, upload, .. } = self;
        let table = if cli.gradescope_results {
            Some(gradescope::results(&class[0].marks, confinement)?.into_bytes())
        } else if cli.json {
            Some(json(class, course, confinement)?.into_bytes())
        } else if cli.csv {
            Some(table::csv(class, course)?.into_bytes())
        } else {
            cli.prints_the_upload.then_some(upload)
        };
        let is_one_student = download.is_some() && cli.student.is_some();
        let mut told = match (download, &table) {
            (Some(_), None) if !is_one_student => text::of_a_class(class),
            (Some(_), Some(_)) if !is_one_student => summary(class),
            (_, Some(_)) if !cli.prints_the_upload => String::new(),
            _ => text::in_full(class, cli.called.as_deref()),
        };
        if is_one_student {
            account.insert(0, by_hand(class));
            account.retain(|list| !list.lines.is_empty());
        }
        if download.is_some() {
            told += &format!("\n{}", List::all(&account));
        }
        // The kit runs a student's own code.
        if !cli.json && !cli.gradescope_results && cli.called.is_none() {
            told += &match class.len() {
                1 if table.is_none() && (download.is_none() || is_one_student) => {
                    text::isolation_if_lacking(confinement)
                }
                _ => format!("\n{}", text::isolation(confinement)),
            };
        }
        match table {
            Some(table) => {
                io::stdout().write_all(&table)?;
                io::stderr().write_all(told.trim_start_matches('\n').as_bytes())?;
            }
            None => io::stdout().write_all(told.as_bytes())?,
        }
        Ok(())
    }
}
