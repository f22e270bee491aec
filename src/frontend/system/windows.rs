//! A Windows console. It has no job control, Ctrl-C is a key, and a paste is typed.

use std::{io, sync::mpsc::SyncSender};

use crossterm::{
    event::{DisableMouseCapture, EnableMouseCapture, KeyModifiers},
    execute,
};

use super::wake::Wake;

pub fn start_input() -> io::Result<()> {
    execute!(io::stdout(), EnableMouseCapture)
}

/// It restores the modes that `start_input` found, so raw mode must be left after it.
pub fn stop_input() -> io::Result<()> {
    execute!(io::stdout(), DisableMouseCapture)
}

/// AltGr, which types a letter, comes as Ctrl and Alt.
pub fn has_control(modifiers: KeyModifiers) -> bool {
    modifiers.contains(KeyModifiers::CONTROL) && !modifiers.contains(KeyModifiers::ALT)
}

pub fn is_in_the_background() -> bool {
    false
}

pub enum Interruption {}

pub const CTRL_Z: Wake = Wake::Resume;

#[derive(Default)]
pub struct Job {}

impl Job {
    pub fn obey(&mut self, interruption: Interruption) -> io::Result<()> {
        match interruption {}
    }

    pub fn wait_for_the_foreground(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Windows itself ends the program when its console closes.
pub fn watch(_: &SyncSender<Wake>) -> io::Result<()> {
    Ok(())
}
