//! The options that a course file gives under `[files]`.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::Cli;
use crate::{marking::course::Files, sites};

/// `class.html` becomes `class-A.html`, so that two markers can share a folder.
fn for_a_section(path: &Path, section: Option<&str>) -> PathBuf {
    let Some(section) = section else { return path.to_owned() };
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{}", section.trim().replace(|c: char| !c.is_alphanumeric(), "_")));
    if let Some(extension) = path.extension() {
        name.push(".");
        name.push(extension);
    }
    path.with_file_name(name)
}

impl Cli {
    /// An option on the command line comes first.
    pub fn fill_in_from(&mut self, files: &Files) -> anyhow::Result<()> {
        let has_a_table = self.json || self.csv;
        self.prints_the_upload = self.gradebook.is_some() && self.upload.is_none() && !has_a_table;
        let is_about_a_class = self.paths.is_empty();
        if is_about_a_class {
            self.class = self.class.take().or(files.class.clone());
            self.gradebook = self.gradebook.take().or(files.gradebook.clone());
            self.column = self.column.take().or(files.column.as_ref().map(|name| name.text()));
            if let (None, Some(key)) = (self.layout, &files.layout) {
                let layouts = sites::ALL.map(|site| site.key()).join(", ");
                self.layout = Some(sites::with_the_key(key).with_context(|| {
                    format!("under [files], layout is {key:?}, and must be one of {layouts}")
                })?);
            }
        }
        // A look at one student or one function must not replace the class's files.
        if is_about_a_class
            && self.student.is_none()
            && self.only.is_empty()
            && self.replay.is_none()
        {
            for (option, path) in [
                (&mut self.upload, &files.upload),
                (&mut self.feedback, &files.feedback),
                (&mut self.feedback_zip, &files.feedback_zip),
                (&mut self.excel, &files.excel),
                (&mut self.html, &files.html),
            ] {
                *option = option
                    .take()
                    .or(path.as_ref().map(|path| for_a_section(path, self.section.as_deref())));
            }
            self.prints_the_upload |=
                self.gradebook.is_some() && self.upload.is_none() && !has_a_table;
        }

        let needs_a_class = is_about_a_class
            || self.student.is_some()
            || self.section.is_some()
            || self.layout.is_some();
        ensure!(
            self.class.is_some() || !needs_a_class,
            "no class is named; give --class, or write class = \"submissions.zip\" under [files] in the course file"
        );
        ensure!(
            self.gradebook.is_some()
                || !(self.upload.is_some() || self.overwrite.is_some() || self.column.is_some()),
            "no gradebook is named; give --gradebook, or write gradebook = \"export.csv\" under [files] in the course file"
        );
        Ok(())
    }
}
