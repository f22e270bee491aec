//! What was seen of each hand-in, kept so that a second run marks only what has changed.

use std::{
    fs::{self, File, Permissions},
    io::{self, Write},
    os::unix::fs::{MetadataExt, PermissionsExt},
    path::PathBuf,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::{Duration, SystemTime},
};

use anyhow::{Context, ensure};

use crate::{
    observe::{
        Seen,
        build::toolkit::Toolkit,
        submission::{Submission, digest_of},
    },
    rubric::{Check, Observation, Topic, Verdict},
};

/// An entry that has not been used for this long is removed. It outlasts a term's appeals.
const LIFETIME: Duration = Duration::from_secs(120 * 24 * 60 * 60);

pub struct Cache {
    folder: PathBuf,
    /// A digest of all else that decides what is seen: this very program, the compiler, the isolation and the topics.
    circumstances: String,
    hits: AtomicUsize,
    failure: OnceLock<io::Error>,
}

fn is_a_failed_build(seen: &Observation) -> bool {
    let has_failed = seen.checks.contains(&Check::Builds)
        && matches!(seen.verdict, Verdict::Failed | Verdict::Unsure);
    has_failed || seen.blocked_by == Some(Check::Builds)
}

impl Cache {
    pub fn open(toolkit: &Toolkit, topics: &[Topic]) -> anyhow::Result<Cache> {
        let folder = dirs::cache_dir().context("there is no home folder")?.join("gofish-grade");
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {folder:?}"))?;
        ensure!(
            folder.metadata()?.uid() == rustix::process::geteuid().as_raw(),
            "{folder:?} is another user's"
        );
        fs::set_permissions(&folder, Permissions::from_mode(0o700))?;
        for entry in fs::read_dir(&folder)?.flatten() {
            let used = entry.metadata().and_then(|file| file.modified());
            if used.is_ok_and(|used| used.elapsed().is_ok_and(|age| age > LIFETIME)) {
                // Another run may have removed it first.
                let _ = fs::remove_file(entry.path());
            }
        }
        let settings =
            format!("{} {topics:?} {}", env!("CARGO_PKG_VERSION"), toolkit.description());
        let circumstances = digest_of([fs::read(std::env::current_exe()?)?, settings.into_bytes()]);
        Ok(Cache { folder, circumstances, hits: AtomicUsize::new(0), failure: OnceLock::new() })
    }

    /// An error of `observe` may be the machine's, so it is never kept.
    pub fn recall_or(
        &self,
        submission: &Submission,
        observe: impl FnOnce() -> anyhow::Result<Seen>,
    ) -> anyhow::Result<Seen> {
        let path = self.folder.join(digest_of([&self.circumstances, &submission.digest()?]));
        // A damaged entry is as good as none.
        if let Some(seen) = fs::read(&path).ok().and_then(|json| serde_json::from_slice(&json).ok())
        {
            let _ = File::open(&path).and_then(|file| file.set_modified(SystemTime::now()));
            self.hits.fetch_add(1, Relaxed);
            return Ok(seen);
        }
        let seen = observe()?;
        // It may build once a header or a library has been installed.
        if seen.observations.iter().any(is_a_failed_build) {
            return Ok(seen);
        }
        let store = || {
            let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
            file.write_all(&serde_json::to_vec(&seen)?)?;
            io::Result::Ok(file.persist(&path)?)
        };
        if let Err(error) = store() {
            self.failure.get_or_init(|| error);
        }
        Ok(seen)
    }

    /// For the marker, after a run over so many hand-ins.
    pub fn remark(&self, hand_ins: usize) -> Option<String> {
        match (self.failure.get(), self.hits.load(Relaxed)) {
            (Some(error), _) => Some(format!(
                "some results could not be saved in the cache {:?}: {error}",
                self.folder
            )),
            (None, 0) => None,
            (None, hits) => Some(format!(
                "{hits} of {hand_ins} hand-ins were not run again, because the same files had been graded before"
            )),
        }
    }
}
