//! The `gofish-grade` command.

#[cfg(not(target_os = "linux"))]
mod elsewhere;

#[cfg(not(target_os = "linux"))]
use elsewhere::run;
#[cfg(target_os = "linux")]
use gofish_grade::run;

fn main() -> std::process::ExitCode {
    gofish::frontend::command::main(run)
}
