//! The files in the data folder. Every change is a locked read, change and atomic replace.

pub mod save;
pub mod scores;

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

const VERSION: u64 = 1;
const SIZE_LIMIT: u64 = 16 << 20;

pub trait Document: Default + Serialize + DeserializeOwned {
    const FILE: &str;
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u64,
    #[serde(flatten)]
    content: T,
}

pub struct Store {
    folder: Option<PathBuf>,
    /// For the player to read, oldest first.
    pub notices: Vec<String>,
    warned: bool,
}

impl Store {
    pub fn new(folder: Option<PathBuf>) -> Store {
        Store { folder, notices: Vec::new(), warned: false }
    }

    /// The stored document, or `None` after a warning.
    pub fn load<T: Document>(&mut self) -> Option<T> {
        self.attempt(|store, folder| {
            // A read-only folder cannot be locked, but can be read.
            let _lock = lock(folder);
            store.read(folder)
        })
    }

    /// Changes the stored document and gives it, or `None` after a warning.
    pub fn update<T: Document>(&mut self, change: impl FnOnce(&mut T)) -> Option<T> {
        self.attempt(|store, folder| {
            fs::create_dir_all(folder)?;
            let _lock = lock(folder)?;
            let mut document = Versioned { version: VERSION, content: store.read(folder)? };
            change(&mut document.content);
            // The lock makes one name enough, so a killed program leaves no pile of them.
            let draft = folder.join(format!("{}.new", T::FILE));
            let mut file = File::create(&draft)?;
            file.write_all((serde_json::to_string_pretty(&document)? + "\n").as_bytes())?;
            file.sync_all()?;
            fs::rename(draft, folder.join(T::FILE))?;
            Ok(document.content)
        })
    }

    fn attempt<T>(&mut self, work: impl FnOnce(&mut Store, &Path) -> io::Result<T>) -> Option<T> {
        let problem = match self.folder.clone() {
            None => "there is no home folder".to_owned(),
            Some(folder) => match work(self, &folder) {
                Ok(document) => return Some(document),
                Err(error) => format!("{folder:?}: {error}"),
            },
        };
        if !std::mem::replace(&mut self.warned, true) {
            self.notices.push(format!(
                "Games and scores cannot be saved, but you can play on. The cause is {problem}."
            ));
        }
        None
    }

    /// A file that cannot be understood is moved aside, so that nothing overwrites it.
    fn read<T: Document>(&mut self, folder: &Path) -> io::Result<T> {
        let path = folder.join(T::FILE);
        let mut bytes = Vec::new();
        match File::open(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(T::default()),
            file => file?.take(SIZE_LIMIT).read_to_end(&mut bytes)?,
        };
        let Unreadable { label, problem } =
            match parse(bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&bytes)) {
                Ok(document) => return Ok(document),
                Err(fault) => fault,
            };
        let mut names = (1..).map(|number| folder.join(format!("{}.{label}-{number}", T::FILE)));
        let kept = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
        fs::rename(path, &kept)?;
        self.notices.push(format!(
            "{} {problem}. It was renamed to {kept:?}, and a new file was started.",
            T::FILE
        ));
        Ok(T::default())
    }
}

struct Unreadable {
    /// A word for the file's new name.
    label: &'static str,
    problem: String,
}

fn parse<T: Document>(bytes: &[u8]) -> Result<T, Unreadable> {
    let damaged = |error: serde_json::Error| {
        let problem = match error.line() {
            0 => format!("is damaged: {error}"),
            line => format!("is damaged at line {line}"),
        };
        Unreadable { label: "damaged", problem }
    };
    match serde_json::from_slice::<Versioned<()>>(bytes).map_err(damaged)?.version {
        newer if newer > VERSION => Err(Unreadable {
            label: "newer",
            problem: format!("is from a newer gofish (format {newer})"),
        }),
        _ => serde_json::from_slice(bytes).map_err(damaged),
    }
}

/// Gives up after five seconds, since the other copy may have been stopped while it held the lock.
fn lock(folder: &Path) -> io::Result<File> {
    let file = File::create(folder.join("lock"))?;
    for _ in 0..1000 {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(5)),
            outcome => return outcome.map(|()| file).map_err(io::Error::from),
        }
    }
    Err(io::Error::other("another copy of the game keeps it locked"))
}
