//! Whose fault it is when a program never reaches its `main`.

use std::{fs, io, path::Path};

use object::{Object, ObjectSegment};
use rustix::io::Errno;

use super::{
    Stop,
    complaints::{self, SelfInflicted},
    limits::PROGRAM_MEMORY,
};

// The status and the words with which the dynamic loader gives up.
const LOADER_FAILED: i32 = 127;
const LOADERS_WORDS: &str = "error while loading shared libraries";

/// Whether an error from starting a program says that its file is none.
pub fn blames_the_file(error: &io::Error) -> bool {
    match Errno::from_io_error(error) {
        Some(Errno::NOEXEC | Errno::ACCESS | Errno::NOENT | Errno::NOTDIR | Errno::LOOP) => true,
        // The file names an interpreter that is none.
        Some(Errno::LIBBAD | Errno::ISDIR) => true,
        _ => false,
    }
}

/// Fails if the loader gave up on `program` for lack of memory or handles.
pub fn check_the_loader(program: &Path, stop: Stop, output: &[u8]) -> io::Result<()> {
    if stop.exit_status() != Some(LOADER_FAILED) {
        return Ok(());
    }
    let output = String::from_utf8_lossy(output);
    let Some((_, reason)) = output.split_once(LOADERS_WORDS) else { return Ok(()) };
    let own = SelfInflicted { is_large: has_huge_globals(program), ..SelfInflicted::default() };
    match complaints::shortage_in(reason, own) {
        Some(shortage) => Err(shortage.into()),
        None => Ok(()),
    }
}

/// They can leave the libraries no room within the program's own limit.
fn has_huge_globals(program: &Path) -> bool {
    let bytes = fs::read(program).unwrap_or_default();
    object::File::parse(&*bytes)
        .is_ok_and(|file| file.segments().any(|segment| segment.size() > PROGRAM_MEMORY / 2))
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    fn a_loader_that_lacks_memory_is_the_machines_fault() {
        let program = Path::new("/bin/true");
        // Somewhere among these limits the loader itself fits, and the C library does not.
        let mut runs = (4..40).map(|steps| {
            let limit = format!("--as={}", steps << 17);
            Command::new("prlimit").args([&limit, "--core=0"]).arg(program).output().unwrap()
        });
        let failed = runs.rfind(|run| run.stderr.windows(4).any(|word| word == b"libc")).unwrap();
        let error = check_the_loader(program, Stop::Ended(failed.status), &failed.stderr);
        assert!(error.unwrap_err().to_string().contains("out of memory"));

        let missing = b"x: error while loading shared libraries: libx.so: No such file";
        assert!(check_the_loader(program, Stop::Ended(failed.status), missing).is_ok());
    }
}
