//! The review screen alone, for a game from a file.

use std::time::Duration;

use crossterm::event::KeyCode;
use gofish::{
    Rules,
    frontend::{
        app::{App, Flow},
        canvas::Canvas,
    },
};

use super::{command::Command, draw, keys, reviewing::Reviewing};

pub struct ReviewOnly {
    pub reviewing: Reviewing,
    pub rules: Rules,
    /// How the game ended.
    pub outcome: String,
}

impl App for ReviewOnly {
    type Command = Command;
    const MIN_SIZE: (u16, u16) = (80, 24);

    fn command(&self, key: KeyCode) -> Option<Command> {
        if matches!(key, KeyCode::Char('q' | 'Q')) {
            Some(Command::Back)
        } else {
            keys::anywhere(key)
        }
    }

    fn apply(&mut self, command: Command) -> Flow {
        self.reviewing.apply(command);
        if command == Command::Back { Flow::Quit } else { Flow::Continue }
    }

    fn draw(&self, canvas: &mut Canvas<'_, Command>) {
        draw::review::draw(&self.reviewing, self.rules, &self.outcome, canvas);
        canvas.keys([
            ("←", "back", Some(Command::Horizontal(-1))),
            ("→", "next", Some(Command::Horizontal(1))),
            ("↑↓", "judged asks", Some(Command::Vertical(1))),
            ("q", "quit", Some(Command::Back)),
        ]);
    }

    fn timer(&self) -> Option<(Duration, Command)> {
        None
    }
}
