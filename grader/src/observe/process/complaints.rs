//! Shortages that only a process's own words show, since they struck one of its children or are
//! over by the time that it ends. The tools run in the C locale, so their words are fixed.

use super::{limits, shortage::Shortage};

/// Each with words of the C library, a compiler, a linker, make or a shell.
const SIGNS: [(Shortage, &[&str]); 6] = [
    (Shortage::Disk, &["No space left on device"]),
    (Shortage::Quota, &["Disk quota exceeded"]),
    (Shortage::Processes, &["Resource temporarily unavailable", "Cannot fork"]),
    (Shortage::Handles, &["Too many open files", "object file: Error 24", LOADERS_ENFILE]),
    (
        Shortage::Memory,
        &[
            "Cannot allocate memory",
            "cannot allocate",
            "out of memory",
            "memory exhausted",
            "failed to map segment",
            "cannot map zero-fill pages",
        ],
    ),
    (
        Shortage::Killed,
        &["Killed signal terminated", "signal 9 [Killed]", ": Killed", "] Killed", "] Error 137"],
    ),
];
/// The dynamic loader has no words for `ENFILE`.
const LOADERS_ENFILE: &str = "object file: Error 23";

/// What the process may have brought on itself.
#[derive(Clone, Copy, Default)]
pub struct SelfInflicted {
    /// It came near its own limit on memory.
    pub is_large: bool,
    pub has_used_sigkill: bool,
}

pub fn shortage_in(output: &str, own: SelfInflicted) -> Option<Shortage> {
    output.lines().filter(|line| !quotes_the_submission(line)).find_map(|line| {
        let mut found = SIGNS.iter().filter(|(_, signs)| signs.iter().any(|s| line.contains(s)));
        found.next().map(|&(shortage, _)| shortage).filter(|shortage| match shortage {
            Shortage::Memory => !own.is_large,
            Shortage::Killed => !own.has_used_sigkill,
            Shortage::Handles => {
                let is_system_wide =
                    line.contains("files in system") || line.contains(LOADERS_ENFILE);
                is_system_wide || !limits::gives_all_open_files()
            }
            _ => true,
        })
    })
}

/// A compiler indents the source that it shows. A string or an `#error` is the student's text too.
fn quotes_the_submission(line: &str) -> bool {
    let is_numbered = line.split_once(" | ").is_some_and(|(start, _)| start.parse::<u32>().is_ok());
    let has_a_string = line.matches('"').count() >= 2;
    line.starts_with([' ', '\t']) || is_numbered || has_a_string || line.contains("#error")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tools_complaint_names_the_shortage() {
        for (line, shortage) in [
            ("deck.c:9:1: fatal error: error closing a.s: No space left on device", Shortage::Disk),
            ("/usr/bin/ld: final link failed: Disk quota exceeded", Shortage::Quota),
            ("/bin/sh: 1: Cannot fork", Shortage::Processes),
            ("make: fork: Resource temporarily unavailable", Shortage::Processes),
            ("cc1: fatal error: deck.h: Too many open files in system", Shortage::Handles),
            ("x: libc.so.6: cannot open shared object file: Error 23", Shortage::Handles),
            ("virtual memory exhausted: Cannot allocate memory", Shortage::Memory),
            ("gcc: fatal error: Killed signal terminated program cc1", Shortage::Killed),
            ("make: *** [Makefile:2: gofish] Killed", Shortage::Killed),
        ] {
            let output = format!("cc -c deck.c\n{line}\ncompilation terminated.\n");
            assert_eq!(shortage_in(&output, SelfInflicted::default()), Some(shortage), "{line}");
        }
    }

    #[test]
    fn the_submissions_own_text_is_no_complaint() {
        for line in [
            "   12 |     /* out of memory */ oops",
            "12345 | /* Cannot fork */ oops",
            "puts(\"out of memory\") oops",
            "deck.c:1:2: error: #error No space left on device",
        ] {
            assert_eq!(shortage_in(line, SelfInflicted::default()), None, "{line}");
        }
    }

    #[test]
    fn what_a_process_brings_on_itself_is_no_shortage() {
        let output = "cc1: out of memory allocating 4294967296 bytes\nmake: *** [all] Killed\n";
        let judge = |is_large, has_used_sigkill| {
            shortage_in(output, SelfInflicted { is_large, has_used_sigkill })
        };
        assert_eq!(judge(false, true), Some(Shortage::Memory));
        assert_eq!(judge(true, false), Some(Shortage::Killed));
        assert_eq!(judge(true, true), None);
    }
}
