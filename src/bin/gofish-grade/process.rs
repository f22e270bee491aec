//! Running a submission's code under limits, and leaving nothing of it behind.

use std::{
    ffi::OsStr,
    io::{self, Read, Write},
    os::unix::process::{CommandExt, ExitStatusExt},
    path::Path,
    process::{Child, Command, ExitStatus, Stdio},
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{Receiver, RecvTimeoutError, sync_channel},
    },
    time::{Duration, Instant},
};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

const OUTPUT_LIMIT: usize = 2 << 20;
/// In the shell's blocks of 512 bytes: 128 MiB.
const FILE_LIMIT: u32 = 1 << 18;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

#[derive(Clone, Copy)]
pub struct Limits {
    /// Processor time, which does not depend on how busy the machine is.
    cpu_seconds: u64,
    wall_seconds: u64,
    /// `None` under the sanitizer, which reserves terabytes and is given its own limit.
    memory_mib: Option<u64>,
}

impl Limits {
    pub const BUILD: Limits = Limits { cpu_seconds: 30, wall_seconds: 90, memory_mib: Some(4096) };
    pub const RUN: Limits = Limits { cpu_seconds: 2, wall_seconds: 20, memory_mib: Some(512) };
    pub const SANITIZED: Limits = Limits { memory_mib: None, ..Limits::RUN };
}

/// Catches Ctrl-C, which does not reach the children's own process groups.
pub fn prepare() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED))?;
    }
    // Children inherit fixed addresses, so that code which reads stray memory fails the same way each time.
    // Where a container forbids it, they simply stay random.
    #[cfg(target_os = "linux")]
    #[allow(unsafe_code, reason = "rustix has no wrapper for personality")]
    // SAFETY: it takes a number, and changes only how later programs are loaded.
    unsafe {
        libc::personality(libc::ADDR_NO_RANDOMIZE as _)
    };
    Ok(())
}

pub fn check_interrupt() -> io::Result<()> {
    if INTERRUPTED.load(Relaxed) { Err(io::Error::other("interrupted")) } else { Ok(()) }
}

/// Why a program stopped printing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    Marker,
    Ended(ExitStatus),
    TimedOut,
    Flooded,
}

impl Stop {
    pub fn succeeded(self) -> bool {
        matches!(self, Stop::Ended(status) if status.success())
    }

    /// Whether the program ended by itself, with any status.
    pub fn exited(self) -> bool {
        matches!(self, Stop::Ended(status) if status.code().is_some())
    }

    pub fn describe(self) -> String {
        let status = match self {
            Stop::Marker => return "it waits for more input".to_owned(),
            Stop::TimedOut => return "it hangs".to_owned(),
            Stop::Flooded => return "it prints without end".to_owned(),
            Stop::Ended(status) => status,
        };
        match status.signal() {
            Some(libc::SIGKILL | libc::SIGXCPU) => Stop::TimedOut.describe(),
            Some(libc::SIGSEGV | libc::SIGBUS) => "it crashes with a segmentation fault".to_owned(),
            Some(libc::SIGFPE) => "it crashes with a division by zero".to_owned(),
            Some(libc::SIGABRT) => "it aborts".to_owned(),
            Some(signal) => format!("it is killed by signal {signal}"),
            None => format!("it exits with status {}", status.code().unwrap_or_default()),
        }
    }
}

/// A command for `program` in `folder`, under `limits` and with a fixed environment.
/// `env` applies to the program alone, and not to the shell that sets the limits.
pub fn command(
    program: impl AsRef<OsStr>,
    folder: &Path,
    limits: Limits,
    env: &[String],
) -> Command {
    let memory =
        limits.memory_mib.map(|mib| format!("ulimit -v {};", mib << 10)).unwrap_or_default();
    let script = format!(
        "ulimit -c 0; ulimit -t {}; ulimit -f {FILE_LIMIT}; {memory} exec env \"$@\"",
        limits.cpu_seconds
    );
    let mut command = Command::new("/bin/sh");
    command.args(["-c", &script, "sh"]).args(env).arg(program).current_dir(folder).process_group(0);
    command.env_clear().env("PATH", std::env::var_os("PATH").unwrap_or_default());
    command.env("LC_ALL", "C").env("TERM", "dumb").env("HOME", folder).env("TMPDIR", folder);
    command
}

/// A program with its two outputs on one pipe. Dropping it kills its whole process group.
pub struct Running {
    child: Child,
    output: Receiver<Vec<u8>>,
    unread: Vec<u8>,
    printed: usize,
    deadline: Instant,
}

impl Running {
    pub fn start(mut command: Command, limits: Limits) -> io::Result<Running> {
        check_interrupt()?;
        let (mut reader, writer) = io::pipe()?;
        let child =
            command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer).spawn()?;
        let (sender, output) = sync_channel(16);
        std::thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(count @ 1..) = reader.read(&mut buffer)
                && sender.send(buffer[..count].to_vec()).is_ok()
            {}
        });
        let deadline = Instant::now() + Duration::from_secs(limits.wall_seconds);
        Ok(Running { child, output, unread: Vec::new(), printed: 0, deadline })
    }

    /// If the program has gone, the next read says how.
    pub fn type_line(&mut self, line: &str) {
        if let Some(stdin) = &mut self.child.stdin {
            let _ = stdin.write_all(format!("{line}\n").as_bytes());
        }
    }

    /// Ends the input, and reads to the end.
    pub fn finish(&mut self) -> io::Result<(String, Stop)> {
        self.child.stdin = None;
        self.read_until(None)
    }

    /// The output up to `marker`, or up to whatever else stops it.
    pub fn read_until(&mut self, marker: Option<&[u8]>) -> io::Result<(String, Stop)> {
        let mut searched = 0;
        let stop = loop {
            check_interrupt()?;
            if let Some(marker) = marker {
                if let Some(place) = self.unread[searched..]
                    .windows(marker.len())
                    .position(|window| window == marker)
                {
                    let taken: Vec<u8> =
                        self.unread.drain(..searched + place + marker.len()).collect();
                    return Ok((
                        String::from_utf8_lossy(&taken[..searched + place]).into_owned(),
                        Stop::Marker,
                    ));
                }
                searched = self.unread.len().saturating_sub(marker.len());
            }
            if self.printed > OUTPUT_LIMIT {
                break Stop::Flooded;
            } else if Instant::now() > self.deadline {
                break Stop::TimedOut;
            }
            match self.output.recv_timeout(Duration::from_millis(100)) {
                Ok(bytes) => {
                    self.printed += bytes.len();
                    self.unread.extend(bytes);
                }
                Err(silence) => match self.child.try_wait()? {
                    // A child of its own may still hold the pipe, with the last output just arriving.
                    Some(status) => match self.output.recv_timeout(Duration::from_millis(500)) {
                        Ok(bytes) => self.unread.extend(bytes),
                        Err(_) => break Stop::Ended(status),
                    },
                    None if silence == RecvTimeoutError::Disconnected => {
                        std::thread::sleep(Duration::from_millis(1))
                    }
                    None => {}
                },
            }
        };
        Ok((String::from_utf8_lossy(&std::mem::take(&mut self.unread)).into_owned(), stop))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // The group is already empty if all went well.
        let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Runs to the end, with no input.
pub fn run(command: Command, limits: Limits) -> io::Result<(String, Stop)> {
    Running::start(command, limits)?.finish()
}

/// A new folder, by its real path, which is how `/proc` names it to [`kill_strays`].
pub fn scratch_folder() -> io::Result<tempfile::TempDir> {
    tempfile::Builder::new()
        .prefix("gofish-grade-")
        .tempdir_in(std::env::temp_dir().canonicalize()?)
}

/// Kills what has left its process group but still runs a program from `folder`, or has it as its home.
pub fn kill_strays(folder: &Path) {
    let home = [b"HOME=", folder.as_os_str().as_encoded_bytes()].concat();
    for process in std::fs::read_dir("/proc").into_iter().flatten().flatten() {
        let Some(pid) =
            process.file_name().to_str().and_then(|name| Pid::from_raw(name.parse().ok()?))
        else {
            continue;
        };
        let runs_from_it =
            process.path().join("exe").read_link().is_ok_and(|program| program.starts_with(folder));
        let environment = std::fs::read(process.path().join("environ")).unwrap_or_default();
        if runs_from_it
            || environment.split(|&byte| byte == 0).any(|variable| variable.starts_with(&home))
        {
            let _ = kill_process(pid, Signal::KILL);
        }
    }
}
