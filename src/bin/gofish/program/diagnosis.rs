//! The likely reason for a program's failure, in words for its author.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, ErrorKind, Read},
    path::Path,
    sync::RwLock,
    thread,
};

use gofish::sandbox::{Ending, Excess, Refusal};

use super::{
    Cause, Fault, Program, StopCause,
    fault::{printable, quote},
    process::ForfeitEvidence,
    system::{FAULTS_OF_A_FILE, was_killed},
};

/// How languages report a call that isolation has refused.
const REFUSALS: [&str; 4] = ["permission denied", "not permitted", "eacces", "eperm"];
/// What a refused import looks like.
const MISSING_CODE: [&str; 2] = ["no module named", "cannot find module"];
/// How languages report that no thread or process could be started.
const NO_THREADS: [&str; 6] = [
    "temporarily unavailable",
    "eagain",
    "native thread",
    "start new thread",
    "cannot fork",
    "pthread_create",
];
/// A JVM says this of the options that we give it.
const OUR_OWN_LINE: &str = "Picked up JAVA_TOOL_OPTIONS";
/// Node and Java follow the error with a stack and other lines.
const ERROR_NAMES: [&str; 2] = ["Error", "Exception"];
/// The kernel reads no more of a script's first line.
const FIRST_LINE_LIMIT: u64 = 256;

fn mentions(text: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| text.to_lowercase().contains(phrase))
}

fn last_words(errors: &str) -> Option<&str> {
    let lines =
        || errors.lines().filter(|line| !line.trim().is_empty() && !line.starts_with(OUR_OWN_LINE));
    let names_an_error = |line: &&str| {
        !line.starts_with(char::is_whitespace) && ERROR_NAMES.iter().any(|name| line.contains(name))
    };
    lines().rfind(names_an_error).or(lines().next_back())
}

/// A bot can print anything, so its complaint counts only if we cannot start as many threads either.
fn check_the_room_for_threads(count: u64) -> io::Result<()> {
    let gate = RwLock::new(());
    thread::scope(|scope| {
        let _closed = gate.write();
        (0..count).try_for_each(|_| {
            thread::Builder::new().spawn_scoped(scope, || drop(gate.read())).map(drop)
        })
    })
}

fn passing(excess: Excess) -> StopCause {
    let advice = match excess {
        Excess::Processes(_) => "Threads count too. --process-limit raises that",
        Excess::Bytes(_) => "--disk-limit raises that. Nothing in its folder was deleted",
        Excess::Files(_) => "Nothing in its folder was deleted",
        Excess::Memory(_) => "--memory-limit raises that",
    };
    StopCause::fault(
        Cause::Limit,
        format!("It was stopped because {}. {advice}.", excess.describe()),
    )
}

/// What isolation refused it, as far as that may be why it failed.
fn refused(refusals: &[Refusal], last_words: Option<&str>) -> Option<String> {
    let may_be_a_call = last_words.is_none_or(|line| mentions(line, &REFUSALS));
    let told = refusals.iter().filter_map(|refusal| match refusal {
        Refusal::Read(path) => Some(format!("read {path:?}")),
        Refusal::Write(path) => Some(format!("write {path:?}")),
        Refusal::Call(purpose) => may_be_a_call.then(|| (*purpose).to_owned()),
    });
    let told = Vec::from_iter(told);
    (!told.is_empty())
        .then(|| printable(&format!("It was not allowed to {}.", told.join(", or to "))))
}

/// What really lay behind a fault: a limit, the machine, or else the program, whose last words are then quoted.
pub fn explain(program: &Program, mut fault: Fault, remains: ForfeitEvidence) -> StopCause {
    /// The threads that a runtime may have been about to start.
    const SPARE_THREADS: u64 = 32;
    let ForfeitEvidence { status, last_errors, ending } = remains;
    let Ending { excess, refusals, peak_processes, sent_no_sigkill, shortage, .. } = ending;
    if let Some(excess) = excess {
        return passing(excess);
    } else if let Some(error) = shortage {
        return StopCause::Machine(error);
    } else if sent_no_sigkill && status.is_some_and(was_killed) {
        return StopCause::Killed;
    } else if mentions(&last_errors, &NO_THREADS)
        && let Err(error) = check_the_room_for_threads(peak_processes + SPARE_THREADS)
    {
        return StopCause::Machine(error);
    }
    let last = last_words(&last_errors);
    if let Some(line) = last {
        fault.account +=
            &format!(" On standard error it wrote {}; --trace shows the rest.", quote(line));
    }
    if let Some(sandbox) = &program.sandbox {
        let refused = refused(&refusals, last);
        if refused.is_some() || last.is_some_and(|line| mentions(line, &REFUSALS)) {
            fault
                .account
                .extend(refused.into_iter().chain([sandbox.rule()]).map(|it| format!(" {it}")));
        } else if fault.cause == Cause::Crash
            && last.is_some_and(|line| mentions(line, &MISSING_CODE))
        {
            fault.account += " Check that it is in its own folder. Only with --no-isolation can it load code from elsewhere.";
        }
    }
    StopCause::Fault(fault)
}

/// Only what comes of its own file is its fault.
pub fn failure_to_start(program: &Program, error: io::Error) -> StopCause {
    if !error.raw_os_error().is_some_and(|number| FAULTS_OF_A_FILE.contains(&number)) {
        return StopCause::Machine(error);
    }
    let why = match advice_on_starting(program, &error) {
        // The system says "No such file" also of a script that is there.
        Some(advice) if error.kind() == ErrorKind::NotFound => format!(". {advice}"),
        Some(advice) => format!(": {error}. {advice}"),
        None => format!(": {error}."),
    };
    StopCause::fault(Cause::Crash, format!("{:?} cannot start{why}", program.command.words[0]))
}

/// What to do about a program that does not start, if that is known.
fn advice_on_starting(program: &Program, error: &io::Error) -> Option<String> {
    let file = Path::new(&program.command.words[0]);
    match (error.kind(), &program.sandbox) {
        (ErrorKind::PermissionDenied, Some(sandbox)) if which::which(file).is_ok() => {
            Some(sandbox.rule())
        }
        (ErrorKind::PermissionDenied, _) if program.command.folder.is_some() => {
            Some("Make it executable with chmod +x.".to_owned())
        }
        (ErrorKind::NotFound, _) if program.command.folder.is_some() && !file.exists() => {
            Some("A player's folder needs a program or a script that is called run.".to_owned())
        }
        (ErrorKind::PermissionDenied, _) if file.is_file() => Some(
            "Make it executable with chmod +x, or name its interpreter, as in \"python3 bot.py\"."
                .to_owned(),
        ),
        (ErrorKind::NotFound, _) if file.is_file() => {
            let mut first = Vec::new();
            BufReader::new(File::open(file).ok()?.take(FIRST_LINE_LIMIT))
                .read_until(b'\n', &mut first)
                .ok()?;
            let first = String::from_utf8_lossy(first.strip_prefix(b"#!")?);
            Some(if first.ends_with("\r\n") {
                "Its first line has a Windows line ending. Save it with Unix (LF) line endings."
                    .to_owned()
            } else {
                format!("Its first line names {}, which is not there.", quote(&first))
            })
        }
        _ => None,
    }
}

#[cfg(all(test, unix))]
mod tests {
    #[test]
    fn a_refusal_to_start_is_the_bots_fault_only_if_it_comes_of_its_file() {
        let is_the_bots = |number| super::FAULTS_OF_A_FILE.contains(&number);
        assert!(![libc::EPERM, libc::EMFILE, libc::ENOMEM].into_iter().any(is_the_bots));
        assert!([libc::EACCES, libc::ENOENT, libc::ENOEXEC].into_iter().all(is_the_bots));
    }
}
