//! Plays a few turns of `gofish tui` on a pseudo-terminal, and writes the screen to `docs/table.svg`.
//!
//! `cargo build && cargo run --example screenshot`

#[path = "../tests/common/terminal.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod terminal;

use std::{error::Error, fmt::Write, process::Command};

use vt100::{Cell, Color};

const COLUMNS: u16 = 96;
const ROWS: u16 = 34;
/// A cell of a 15-pixel monospaced font.
const CELL: (u16, u16) = (9, 17);
/// Enough for some books, and a card lost.
const ASKS: usize = 11;
const PAPER: &str = "#14181f";

fn ink(cell: &Cell) -> &'static str {
    match cell.fgcolor() {
        Color::Idx(1) => "#ff6b6b",
        Color::Idx(2) => "#7bd88f",
        Color::Idx(5) => "#e39ef7",
        Color::Idx(6) => "#5ad4e6",
        _ if cell.dim() => "#7c8594",
        _ => "#e6e9ef",
    }
}

fn svg(screen: &vt100::Screen) -> Result<String, std::fmt::Error> {
    let (width, height) = ((COLUMNS + 2) * CELL.0, (ROWS + 1) * CELL.1);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' font-size='14.95' \
         font-family='DejaVu Sans Mono,Menlo,Consolas,monospace'>\n<rect width='100%' height='100%' rx='6' fill='{PAPER}'/>\n"
    );
    for row in 0..ROWS {
        let cells: Vec<_> =
            (0..COLUMNS).filter_map(|column| Some((column, screen.cell(row, column)?))).collect();
        let style = |cell: &Cell| (ink(cell), cell.bold(), cell.inverse());
        for run in cells.chunk_by(|(_, one), (_, other)| style(one) == style(other)) {
            let (mut fill, bold, inverse) = style(run[0].1);
            let (left, top) = (|column: u16| (column + 1) * CELL.0, row * CELL.1 + CELL.1 / 2);
            if inverse {
                let (x, width) = (left(run[0].0), run.len() as u16 * CELL.0);
                writeln!(
                    svg,
                    "<rect x='{x}' y='{top}' width='{width}' height='{}' fill='{fill}'/>",
                    CELL.1
                )?;
                fill = PAPER;
            }
            let weight = if bold { " font-weight='bold'" } else { "" };
            for word in run
                .split(|(_, cell)| cell.contents().trim().is_empty())
                .filter(|word| !word.is_empty())
            {
                let text = word
                    .iter()
                    .map(|(_, cell)| cell.contents())
                    .collect::<String>()
                    .replace('&', "&amp;")
                    .replace('<', "&lt;");
                let (x, y, length) = (left(word[0].0), top + 13, word.len() as u16 * CELL.0);
                writeln!(
                    svg,
                    "<text x='{x}' y='{y}' textLength='{length}' fill='{fill}'{weight}>{text}</text>"
                )?;
            }
        }
    }
    Ok(svg + "</svg>\n")
}

fn main() -> Result<(), Box<dyn Error>> {
    let data = tempfile::tempdir()?;
    let mut command = Command::new(std::env::current_exe()?.with_file_name("../gofish"));
    command.args(["tui", "--seed", "4"]).env("HOME", data.path()).env("XDG_DATA_HOME", data.path());
    let mut terminal = terminal::Terminal::start(&command, COLUMNS, ROWS);
    terminal.wait_for("New game");
    // Three players: Ann, an expert and a bot with a memory. Then some turns, and a hint.
    terminal.press("\r\x1b[B\x1b[C\x1b[BAnn\x1b[B\x1b[C\r");
    terminal.press(&format!("{}h", "\x1b[C\t\r ".repeat(ASKS)));
    terminal.wait_for("That hint cost");
    terminal.wait_for("Esc menu");
    std::fs::write(
        concat!(env!("CARGO_MANIFEST_DIR"), "/docs/table.svg"),
        svg(terminal.screen())?,
    )?;
    Ok(())
}
