//! The `gofish-grade` command.

#[cfg(target_os = "linux")]
mod adapter;
#[cfg(target_os = "linux")]
mod build;
#[cfg(target_os = "linux")]
mod cache;
#[cfg(target_os = "linux")]
mod checks;
#[cfg(target_os = "linux")]
mod cli;
#[cfg(target_os = "linux")]
mod course;
#[cfg(not(target_os = "linux"))]
mod elsewhere;
#[cfg(target_os = "linux")]
mod files;
#[cfg(target_os = "linux")]
mod fit;
#[cfg(target_os = "linux")]
mod grade;
#[cfg(target_os = "linux")]
mod gradebook;
#[cfg(target_os = "linux")]
mod gradescope;
#[cfg(target_os = "linux")]
mod kit;
#[cfg(target_os = "linux")]
mod marking;
#[cfg(target_os = "linux")]
mod outputs;
#[cfg(target_os = "linux")]
mod packing;
#[cfg(target_os = "linux")]
mod portable;
#[cfg(target_os = "linux")]
mod probe;
#[cfg(target_os = "linux")]
mod process;
#[cfg(target_os = "linux")]
mod proof;
#[cfg(target_os = "linux")]
mod referee;
#[cfg(target_os = "linux")]
mod replay;
#[cfg(target_os = "linux")]
mod report;
#[cfg(target_os = "linux")]
mod roll;
#[cfg(target_os = "linux")]
mod rubric;
#[cfg(target_os = "linux")]
mod run;
mod starter;
#[cfg(target_os = "linux")]
mod submission;
#[cfg(target_os = "linux")]
mod text;

#[cfg(not(target_os = "linux"))]
use elsewhere::run;
#[cfg(target_os = "linux")]
use run::run;

fn main() -> std::process::ExitCode {
    gofish::frontend::command::main(run)
}
