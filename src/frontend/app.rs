//! A full-screen program: a key becomes a command, a command changes state, and drawing only reads.

use std::time::Duration;

use crossterm::event::KeyCode;
use ratatui::{buffer::Buffer, text::Line};

use super::canvas::{Canvas, Look, Zones};

/// What the terminal does after a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// Carries on.
    Continue,
    /// Rings the bell, and carries on.
    Ring,
    /// Ends the program.
    Quit,
}

/// A full-screen program.
pub trait App {
    /// Whatever a key, a click or the timer can ask for.
    type Command: Clone;
    /// The smallest window, in columns and rows.
    const MIN_SIZE: (u16, u16);

    /// What a key means now. The mouse wheel comes as `PageUp` and `PageDown`. Give Backspace a meaning
    /// only while text is being typed: at any other time, a paste is ignored.
    fn command(&self, key: KeyCode) -> Option<Self::Command>;

    /// Carries out a command.
    fn apply(&mut self, command: Self::Command) -> Flow;

    /// Draws on a canvas of at least [`MIN_SIZE`](Self::MIN_SIZE).
    fn draw(&self, canvas: &mut Canvas<'_, Self::Command>);

    /// A command to carry out after a wait. Keys pressed meanwhile do not prolong it.
    fn timer(&self) -> Option<(Duration, Self::Command)>;
}

/// Draws the app and gives its click zones, or says that the window is too small and gives `None`.
pub fn render<A: App>(app: &A, look: Look, buffer: &mut Buffer) -> Option<Zones<A::Command>> {
    let (area, (columns, rows)) = (buffer.area, A::MIN_SIZE);
    let fits = area.width >= columns && area.height >= rows;
    let mut canvas = Canvas::new(buffer);
    if fits {
        app.draw(&mut canvas);
    } else {
        let sizes = format!("It is {}x{}, and needs {columns}x{rows}.", area.width, area.height);
        canvas.paragraph(
            ["The window is too small.", &sizes, "Ctrl-C quits."].map(Line::raw).into(),
            area,
        );
    }
    let zones = canvas.zones;
    look.apply(buffer);
    fits.then_some(zones)
}
