//! The feedback as the zip that a site takes for a whole class.

use std::{
    fs::File,
    path::Path,
    sync::{Mutex, PoisonError},
};

use anyhow::Context;
use zip::ZipWriter;

use crate::{
    class::HandIn,
    files::Draft,
    marking::Marks,
    sites::{FeedbackFile, Letter, Site},
    text::{List, printable},
};

pub struct Upload {
    file_for: FeedbackFile,
    draft: Draft,
    /// It is written as the marks come, so that memory does not grow with the class.
    zip: Mutex<ZipWriter<File>>,
    left_out: Mutex<Vec<String>>,
}

impl Upload {
    pub fn begin(path: &Path, site: &'static dyn Site) -> anyhow::Result<Upload> {
        let file_for = site.feedback().with_context(|| {
            format!("--feedback-zip needs a download from Canvas or Moodle, and this one's layout is: {site}. --feedback writes a folder")
        })?;
        let draft = Draft::of(path)?;
        Ok(Upload {
            file_for,
            zip: Mutex::new(ZipWriter::new(draft.handle()?)),
            draft,
            left_out: Mutex::default(),
        })
    }

    /// A mark that needs a person is not in the gradebook, so it does not go to its student either.
    pub fn add(&self, hand_in: &HandIn, marks: &Marks, text: &str) -> anyhow::Result<()> {
        let member = match &hand_in.identity.student {
            Some(student) if marks.reasons_to_mark_by_hand().is_empty() => {
                (self.file_for)(&Letter { student, upload: hand_in.upload_to_answer(), text })?
            }
            _ => Err("it needs a person"),
        };
        match member {
            Ok(member) => {
                member.add_to(&mut self.zip.lock().unwrap_or_else(PoisonError::into_inner))?
            }
            Err(reason) => {
                let line = format!("{}: {reason}", printable(&hand_in.identity.title()));
                self.left_out.lock().unwrap_or_else(PoisonError::into_inner).push(line);
            }
        }
        Ok(())
    }

    /// Gives those who are not in it.
    pub fn finish(self) -> anyhow::Result<List> {
        self.zip.into_inner().unwrap_or_else(PoisonError::into_inner).finish()?;
        self.draft.finish(b"")?;
        let mut left_out = self.left_out.into_inner().unwrap_or_else(PoisonError::into_inner);
        left_out.sort();
        Ok(List::new("Not in the feedback zip", left_out))
    }
}
