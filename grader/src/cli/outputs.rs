//! All that a run writes: its files, its standard output, and the summary for the marker.

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, ensure};
use gofish::sandbox::Jail;

use super::Cli;
use crate::{
    class::{Graded, HandIn, roll::Download},
    files::Draft,
    marking::course::Course,
    observe::Games,
    report::{
        feedback, gradescope, json::json, page::page, summary::summary, table, text, upload::Upload,
    },
    text::List,
};

pub struct Outputs<'a> {
    cli: &'a Cli,
    course: &'a Course,
    download: Option<&'a Download>,
    upload: Option<Upload>,
    workbook: Option<Draft>,
    page: Option<Draft>,
}

/// A slip of the hand must not write over the download or the gradebook.
pub fn check_that_the_files_differ(cli: &Cli) -> anyhow::Result<()> {
    let real = |path: &PathBuf| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    let inputs = [&cli.class, &cli.gradebook, &cli.course].into_iter().flatten().chain(&cli.paths);
    let mut taken = Vec::from_iter(inputs.filter_map(real));
    for output in
        [&cli.feedback_zip, &cli.excel, &cli.html, &cli.kit, &cli.gradescope].into_iter().flatten()
    {
        ensure!(
            real(output).is_none_or(|it| !taken.contains(&it)),
            "{output:?} is named twice, and would be written over"
        );
        taken.extend(real(output));
    }
    Ok(())
}

impl<'a> Outputs<'a> {
    /// What cannot be written is an error before any grading.
    pub fn open(
        cli: &'a Cli,
        course: &'a Course,
        download: Option<&'a Download>,
    ) -> anyhow::Result<Outputs<'a>> {
        let upload = cli
            .feedback_zip
            .as_ref()
            .zip(download)
            .map(|(path, download)| Upload::begin(path, download.site));
        let outputs = Outputs {
            cli,
            course,
            download,
            upload: upload.transpose()?,
            workbook: cli.excel.as_deref().map(Draft::of).transpose()?,
            page: cli.html.as_deref().map(Draft::of).transpose()?,
        };
        if let Some(folder) = &cli.feedback {
            fs::create_dir_all(folder).with_context(|| format!("cannot make {folder:?}"))?;
        }
        Ok(outputs)
    }

    fn has_feedback(&self) -> bool {
        self.cli.feedback.is_some() || self.upload.is_some()
    }

    pub fn write_the_feedback(
        &self,
        hand_in: &HandIn,
        graded: &Graded,
        games: &Games,
    ) -> anyhow::Result<()> {
        if !self.has_feedback() {
            return Ok(());
        }
        let letter = feedback::letter(graded);
        if let Some(upload) = &self.upload {
            upload.add(hand_in, &graded.marks, &letter)?;
        }
        if let Some(folder) = &self.cli.feedback {
            let path = folder.join(&graded.identity.feedback_file);
            fs::write(&path, letter).with_context(|| format!("cannot write {path:?}"))?;
            // The games of an earlier run must not outlast their report.
            let path = folder.join(graded.identity.games_file());
            let written = match feedback::whole_games(graded, games) {
                Some(games) => fs::write(&path, games),
                None if path.exists() => fs::remove_file(&path),
                None => Ok(()),
            };
            written.with_context(|| format!("cannot write {path:?}"))?;
        }
        Ok(())
    }

    /// A file that cannot be written costs no other. Each such failure is added to `undone`.
    pub fn finish(
        self,
        class: &[Graded],
        jail: &Jail,
        undone: &mut Vec<String>,
    ) -> anyhow::Result<()> {
        let Outputs { cli, course, download, upload, workbook, page: page_file } = self;
        let filled = download.and_then(|it| Some(it.gradebook.as_ref()?.fill(&it.everyone, class)));
        let mut account = download.map_or(Vec::new(), |download| download.account.clone());
        account.extend(filled.iter().flat_map(|filled| filled.account.clone()));
        let outcomes = [
            upload.map(|upload| upload.finish().map(|left_out| account.push(left_out))),
            workbook.map(|file| file.finish(&table::workbook(class, course)?)),
            page_file.map(|file| file.finish(page(class, &account).as_bytes())),
        ];
        undone.extend(
            outcomes
                .into_iter()
                .flatten()
                .filter_map(Result::err)
                .map(|error| format!("{error:#}")),
        );

        let isolation = text::isolation(jail);
        let is_a_class = download.is_some() && cli.student.is_none();
        let table = if cli.gradescope_results {
            gradescope::results(&class[0].marks, jail)?.into_bytes()
        } else if cli.json {
            json(class, course, jail)?.into_bytes()
        } else if cli.csv {
            table::csv(class, course)?.into_bytes()
        } else if let Some(filled) = filled {
            filled.file
        } else if is_a_class {
            return Ok(write!(
                io::stdout(),
                "{}\n{}\n{isolation}",
                text::of_a_class(class),
                List::all(&account)
            )?);
        } else {
            let isolation = match (class.len(), &cli.called) {
                // The kit runs a student's own code.
                (_, Some(_)) => String::new(),
                (1, None) => text::isolation_if_lacking(jail),
                _ => format!("\n{isolation}"),
            };
            return Ok(write!(
                io::stdout(),
                "{}{isolation}",
                text::in_full(class, cli.called.as_deref())
            )?);
        };
        // What is meant for a person goes to standard error, since standard output has a table.
        io::stdout().write_all(&table)?;
        if is_a_class {
            writeln!(io::stderr(), "{}\n{}", summary(class), List::all(&account))?;
        } else if cli.gradebook.is_some() {
            writeln!(io::stderr(), "{}", text::in_full(class, None))?;
        }
        if !cli.json && !cli.gradescope_results {
            io::stderr().write_all(isolation.as_bytes())?;
        }
        Ok(())
    }
}
