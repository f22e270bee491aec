//! The full-screen game.

use std::time::Duration;

use crossterm::event::KeyCode;
use gofish::{
    frontend::{
        app::{App, Flow},
        canvas::Canvas,
    },
    table::name,
};
use ratatui::{
    layout::{Constraint, Rect},
    style::{Style, Stylize},
    text::Line,
    widgets::Block,
};

use crate::{
    board::{Board, Mark},
    computer::Skill,
    contest::Contest,
    picture::grid,
};

const BOX_WIDTH: u16 = 9;
const BOX_HEIGHT: u16 = 3;
const CENTRE: usize = 4;

#[derive(Clone, Copy)]
pub enum Command {
    Type(char),
    Erase,
    NextName,
    /// From a person to the easy computer, the perfect one, and back.
    NextOpponent,
    /// Columns right and rows down.
    Move(isize, isize),
    Choose(usize),
    MoveComputer,
    Again,
    Quit,
}

pub struct Screen {
    pub contest: Contest,
    /// How many people have given their names.
    named: usize,
    /// What is chosen for the second seat, until Enter is pressed.
    computer: Option<Skill>,
    cursor: usize,
    /// Kept until a person next chooses, so that the computer's reply does not hide it.
    penalty: Option<String>,
    computers_move: Option<String>,
}

impl Screen {
    pub fn new(mut contest: Contest) -> Screen {
        contest.name_width = name::NAME_LIMIT;
        Screen {
            contest,
            named: 0,
            computer: None,
            cursor: CENTRE,
            penalty: None,
            computers_move: None,
        }
    }

    fn is_naming(&self) -> bool {
        self.named < self.contest.people().len()
    }

    fn is_over(&self) -> bool {
        self.contest.board.outcome().is_some()
    }

    fn draw_names(&self, top: u16, canvas: &mut Canvas<'_, Command>) {
        for (index, &mark) in self.contest.people().iter().enumerate().take(self.named + 1) {
            let y = top + 4 + 3 * index as u16;
            canvas.centred(y, format!("Name of player {}:", index + 1));
            let name = if index < self.named {
                self.contest.name(mark)
            } else if let Some(skill) = self.computer {
                format!("The computer: {}", skill.name())
            } else {
                format!("{}_", self.contest.typed_names[index])
            };
            canvas.centred(y + 1, name.bold());
        }
        if self.named == 1 {
            let offer = match self.computer {
                None => "Tab: play against the computer",
                Some(Skill::Easy) => "Tab: a computer that never loses",
                Some(Skill::Perfect) => "Tab: play against a person",
            };
            canvas.centred(top + 10, offer);
            canvas
                .on_click(Rect { y: top + 10, height: 1, ..canvas.area() }, Command::NextOpponent);
        }
        canvas.keys([
            ("Enter", "go on", Some(Command::NextName)),
            ("Esc", "quit", Some(Command::Quit)),
        ]);
    }

    fn draw_board(&self, top: u16, canvas: &mut Canvas<'_, Command>) {
        let board = self.contest.board;
        let left = (canvas.area().width - 3 * BOX_WIDTH - 4) / 2;
        for (y, line) in (top..).zip(grid(BOX_WIDTH.into(), BOX_HEIGHT.into(), |_| String::new())) {
            canvas.text(left, y, line);
        }
        for place in 0..9 {
            let (column, row) = (place as u16 % 3, place as u16 / 3);
            let area = Rect::new(
                left + 1 + column * (BOX_WIDTH + 1),
                top + 1 + row * (BOX_HEIGHT + 1),
                BOX_WIDTH,
                BOX_HEIGHT,
            );
            let mark = match board.at(place) {
                Some(Mark::O) => "O".cyan().bold(),
                Some(Mark::X) => "X".magenta().bold(),
                None => (place + 1).to_string().dim(),
            };
            let has_cursor = place == self.cursor && !self.is_over();
            let [open, close] = if has_cursor { ["[ ", " ]"] } else { ["", ""] };
            let middle = area.centered_vertically(Constraint::Length(1));
            canvas.render(Line::from(vec![open.bold(), mark, close.bold()]).centered(), middle);
            if board.winning_boxes().any(|winning| winning == place) {
                canvas.render(Block::new().style(Style::new().green().reversed()), area);
            }
            canvas.on_click(area, Command::Choose(place));
        }
    }
}

impl App for Screen {
    type Command = Command;
    const MIN_SIZE: (u16, u16) = (40, 24);

    fn command(&self, key: KeyCode) -> Option<Command> {
        Some(match key {
            KeyCode::Esc => Command::Quit,
            KeyCode::Char(c) if self.is_naming() => Command::Type(c),
            KeyCode::Backspace if self.is_naming() => Command::Erase,
            KeyCode::Enter if self.is_naming() => Command::NextName,
            KeyCode::Tab if self.is_naming() && self.named == 1 => Command::NextOpponent,
            _ if self.is_naming() => return None,
            KeyCode::Char('q' | 'Q') => Command::Quit,
            KeyCode::Char('y' | 'Y') if self.is_over() => Command::Again,
            KeyCode::Char('n' | 'N') if self.is_over() => Command::Quit,
            KeyCode::Left => Command::Move(-1, 0),
            KeyCode::Right => Command::Move(1, 0),
            KeyCode::Up => Command::Move(0, -1),
            KeyCode::Down => Command::Move(0, 1),
            KeyCode::Enter | KeyCode::Char(' ') => Command::Choose(self.cursor),
            KeyCode::Char(digit @ '1'..='9') => Command::Choose(digit as usize - '1' as usize),
            _ => return None,
        })
    }

    fn apply(&mut self, command: Command) -> Flow {
        match command {
            Command::Type(_) | Command::Erase if self.computer.is_some() => {}
            Command::Type(c) => name::push(&mut self.contest.typed_names[self.named], c),
            Command::Erase => name::pop(&mut self.contest.typed_names[self.named]),
            Command::NextName => match self.computer.take() {
                Some(skill) => self.contest.seat_the_computer(skill),
                None => self.named += 1,
            },
            Command::NextOpponent => {
                self.computer = match self.computer {
                    None => Some(Skill::Easy),
                    Some(Skill::Easy) => Some(Skill::Perfect),
                    Some(Skill::Perfect) => None,
                }
            }
            Command::Move(right, down) => {
                let step = |from: usize, by| from.saturating_add_signed(by).min(2);
                self.cursor = 3 * step(self.cursor / 3, down) + step(self.cursor % 3, right);
            }
            Command::Choose(_) if self.is_over() || self.contest.is_computers_turn() => {}
            Command::Choose(place) => {
                (self.cursor, self.penalty, self.computers_move) =
                    (place, self.contest.choose(place), None)
            }
            Command::MoveComputer => self.computers_move = self.contest.move_computer(),
            Command::Again => {
                (self.contest.board, self.cursor, self.penalty, self.computers_move) =
                    (Board::default(), CENTRE, None, None)
            }
            Command::Quit => return Flow::Quit,
        }
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas<'_, Command>) {
        let area = canvas.area();
        let top = (area.height - Self::MIN_SIZE.1) / 2;
        canvas.centred(top, "  Tic-Tac-Toe  ".reversed().bold());
        if self.is_naming() {
            return self.draw_names(top, canvas);
        }
        canvas.paragraph(
            vec![Line::raw(self.contest.introduction()).centered()],
            Rect { y: top + 1, height: 2, ..area },
        );
        self.draw_board(top + 3, canvas);
        let mut lines = vec![self.contest.status().bold()];
        lines.extend(self.penalty.clone().map(|penalty| penalty.red().bold()));
        lines.extend(self.computers_move.clone().map(Into::into));
        lines.extend(self.is_over().then(|| "Play again? [Y/N]".into()));
        lines.push(self.contest.tally().dim());
        canvas.paragraph(
            lines.into_iter().map(|line| line.into_centered_line()).collect(),
            Rect { y: top + 16, height: 7, ..area },
        );
        if self.is_over() {
            canvas.keys([
                ("y", "play again", Some(Command::Again)),
                ("n", "quit", Some(Command::Quit)),
            ]);
        } else {
            canvas.keys([
                ("←↑↓→", "move", None),
                ("Enter 1-9", "mark", None),
                ("q", "quit", Some(Command::Quit)),
            ]);
        }
    }

    fn timer(&self) -> Option<(Duration, Command)> {
        self.contest
            .is_computers_turn()
            .then_some((Duration::from_millis(400), Command::MoveComputer))
    }
}
