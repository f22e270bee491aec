//! The feedback as the zip that Canvas or Moodle takes for a whole class.

use std::{
    fs::File,
    path::Path,
    sync::{Mutex, PoisonError},
};

use anyhow::ensure;
use zip::ZipWriter;

use crate::{
    files::Draft,
    marking::Marks,
    packing::{self, Member},
    submission::class::{HandIn, Layout},
    text::{List, printable},
};

const NAME: &str = "feedback.txt";

pub struct Upload {
    site: Layout,
    draft: Draft,
    /// It is written as the marks come, so that memory does not grow with the class.
    zip: Mutex<ZipWriter<File>>,
    left_out: Mutex<Vec<String>>,
}

impl Upload {
    pub fn begin(path: &Path, site: Layout) -> anyhow::Result<Upload> {
        ensure!(
            matches!(site, Layout::Canvas | Layout::Moodle),
            "--feedback-zip needs a download from Canvas or Moodle, and this one's layout is: {site}. --feedback writes a folder"
        );
        let draft = Draft::of(path)?;
        Ok(Upload {
            site,
            zip: Mutex::new(ZipWriter::new(draft.handle()?)),
            draft,
            left_out: Mutex::default(),
        })
    }

    /// A mark that needs a person is not in the gradebook, so it does not go to its student either.
    pub fn add(&self, hand_in: &HandIn, marks: &Marks, letter: &str) -> anyhow::Result<()> {
        let member = match self.site {
            _ if !marks.reasons_to_mark_by_hand().is_empty() => Err("it needs a person"),
            Layout::Canvas => {
                for_canvas(hand_in, letter)?.ok_or("Canvas takes feedback only in answer to a file")
            }
            _ => for_moodle(hand_in, letter).ok_or("it has no id"),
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

/// Canvas matches the two ids in a name of its own, and shows the file to the student under the name that their
/// upload had. So the answer to an archive must be an archive of that kind, or it would not open.
fn for_canvas(hand_in: &HandIn, letter: &str) -> anyhow::Result<Option<Member>> {
    let Some(name) = hand_in.upload_to_answer() else { return Ok(None) };
    let (lower, inside) = (name.to_lowercase(), [Member::file(NAME, letter)]);
    let content = match lower.rsplit('.').next() {
        Some("zip") => packing::zip(&inside)?,
        Some("gz" | "tgz") => packing::tar_gz(&inside)?,
        Some("tar") => packing::tar(&inside)?,
        _ => letter.into(),
    };
    Ok(Some(Member::file(name, content)))
}

/// Moodle takes the second piece between underscores as the id, so the name may have none.
fn for_moodle(hand_in: &HandIn, letter: &str) -> Option<Member> {
    let student = hand_in.identity.student.as_ref()?;
    let name = printable(&student.name).replace(['_', '/', '\\', '.'], " ");
    Some(Member::file(
        format!("{}_{}_assignsubmission_file_/{NAME}", name.trim(), student.id.as_ref()?),
        letter,
    ))
}
