//! Running a program to its end. The grader's tests use this file too.

use std::{
    io::Write,
    process::{Command, Output, Stdio},
};

/// Runs to the end with `input` on a pipe.
pub fn feed(command: &mut Command, input: &[u8]) -> Output {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        // The program may rightly finish before it has read everything.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    })
}

/// The standard output of a command that must succeed.
pub fn stdout_of(command: &mut Command, input: &[u8]) -> String {
    let output = feed(command, input);
    let stdout = String::from_utf8(output.stdout).unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {}\n{stdout}\n{stderr}", output.status);
    stdout
}

/// The standard error of a command that must fail with `status` and print nothing else.
pub fn refusal_of(command: &mut Command, status: i32) -> String {
    let output = feed(command, b"");
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!(
        (output.status.code(), output.stdout.len()),
        (Some(status), 0),
        "{command:?}: {stderr}"
    );
    stderr
}

/// Input that plays on whatever the hand is: every rank in turn, then `replay`.
pub fn every_rank(replay: &str, rounds: usize) -> Vec<u8> {
    format!("2\n3\n4\n5\n6\n7\n8\n9\n10\nJ\nQ\nK\nA\n{replay}\n").repeat(rounds).into_bytes()
}
