//! What a screen draws on. Screens use Unicode and colour freely; the [`Look`] takes them out afterwards.

use ratatui::{
    buffer::Buffer,
    layout::{Margin, Position, Rect},
    style::{Color, Style, Stylize},
    text::{Line, Span},
    widgets::{Block, BorderType, Clear, Paragraph, Widget, Wrap},
};

/// What the terminal should be sent.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    /// Draw with ASCII alone. Names stay as they were typed.
    pub ascii: bool,
    /// Use colour.
    pub colour: bool,
}

impl Look {
    /// Colour, unless `NO_COLOR` is set to anything.
    pub fn from_environment(ascii: bool) -> Look {
        Look { ascii, colour: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) }
    }

    /// `c` as this look shows it.
    pub fn glyph(self, c: char) -> char {
        const PLAIN: [(&str, char); 19] = [
            ("♣", 'C'),
            ("♦", 'D'),
            ("♥", 'H'),
            ("♠", 'S'),
            ("─", '-'),
            ("│", '|'),
            ("╭╮╰╯┌┐└┘├┤┬┴┼", '+'),
            ("░█", '#'),
            ("►›→", '>'),
            ("‹←", '<'),
            ("▲↑", '^'),
            ("↓", 'v'),
            ("★", '*'),
            ("·", '-'),
            ("…", '~'),
            ("×", 'x'),
            ("▀", '"'),
            ("▄", 'o'),
            ("┄┆", '.'),
        ];
        PLAIN
            .iter()
            .find(|(fancy, _)| self.ascii && fancy.contains(c))
            .map_or(c, |&(_, plain)| plain)
    }

    pub(super) fn apply(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            if matches!(cell.symbol(), "♦" | "♥") {
                cell.fg = Color::Red;
            }
            if !self.colour {
                (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
            }
            if let Ok(c) = cell.symbol().parse::<char>() {
                cell.set_char(self.glyph(c));
            }
        }
    }
}

/// The command that a click gives in each place. Later ones lie on top.
pub struct Zones<C>(Vec<(Rect, C)>);

impl<C: Clone> Zones<C> {
    /// The command at this column and row.
    pub fn at(&self, x: u16, y: u16) -> Option<C> {
        self.0
            .iter()
            .rev()
            .find(|(area, _)| area.contains(Position { x, y }))
            .map(|(_, command)| command.clone())
    }
}

/// A buffer, and its click zones. Whatever falls outside is clipped.
pub struct Canvas<'a, C> {
    buffer: &'a mut Buffer,
    pub(super) zones: Zones<C>,
}

impl<'a, C> Canvas<'a, C> {
    pub(super) fn new(buffer: &'a mut Buffer) -> Self {
        Canvas { buffer, zones: Zones(Vec::new()) }
    }

    /// The whole window.
    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    /// Draws any widget.
    pub fn render(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area.intersection(self.buffer.area), self.buffer);
    }

    /// Draws a line from this column and row, and gives the cells that it took.
    pub fn text<'t>(&mut self, x: u16, y: u16, line: impl Into<Line<'t>>) -> Rect {
        let line = line.into();
        let area = Rect::new(x, y, line.width() as u16, 1);
        self.render(line, area);
        area
    }

    /// Draws a line in the middle of row `y`.
    pub fn centred<'t>(&mut self, y: u16, line: impl Into<Line<'t>>) -> Rect {
        let line = line.into();
        self.text(self.area().width.saturating_sub(line.width() as u16) / 2, y, line)
    }

    /// Draws wrapped lines.
    pub fn paragraph(&mut self, lines: Vec<Line<'_>>, area: Rect) {
        self.render(Paragraph::new(lines).wrap(Wrap { trim: false }), area);
    }

    /// Draws an empty, titled frame, and gives the padded space inside.
    pub fn frame(&mut self, area: Rect, title: &str) -> Rect {
        self.render(Clear, area);
        let block =
            Block::bordered().border_type(BorderType::Rounded).border_style(Style::new().dim());
        self.render(block.title(format!(" {title} ").bold().not_dim()), area);
        area.inner(Margin::new(2, 1))
    }

    /// Makes a click in `area` give `command`.
    pub fn on_click(&mut self, area: Rect, command: C) {
        self.zones.0.push((area, command));
    }

    /// Lists keys and their meanings on the last row. Those with a command can be clicked.
    pub fn keys(
        &mut self,
        keys: impl IntoIterator<Item = (&'static str, &'static str, Option<C>)>,
    ) {
        let (mut x, y) = (1, self.area().bottom().saturating_sub(1));
        for (key, meaning, command) in keys {
            let area = self.text(x, y, vec![key.bold().cyan(), Span::raw(" "), Span::raw(meaning)]);
            self.zones.0.extend(command.map(|command| (area, command)));
            x = area.right() + 2;
        }
    }
}
