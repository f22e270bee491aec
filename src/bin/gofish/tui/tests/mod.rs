//! The screens and the files, driven by keys on ratatui's test back end.

mod files;
#[cfg(target_os = "linux")]
mod full_disk;
mod play;
mod screens;

use std::path::Path;

use crossterm::event::KeyCode;
use gofish::{
    Card, Deck, Level, RecordedGame, Rules,
    frontend::{
        app::{App, render},
        canvas::Look,
    },
    table::{Player, Table},
};
use ratatui::{Terminal, backend::TestBackend};
use tempfile::{TempDir, tempdir};

use super::{
    active_game::{ActiveGame, Phase},
    app::GoFish,
    command::Command,
    screen::Screen,
    store::{Store, save::SavedGame},
};

const FANCY: Look = Look { ascii: false, colour: true };
/// No game of these tests comes near this many asks.
const MOST_ASKS: usize = 500;

fn open(folder: &Path) -> GoFish {
    GoFish::new(Store::new(Some(folder.to_owned())), 1, 1)
}

fn fresh() -> (GoFish, TempDir) {
    let folder = tempdir().unwrap();
    (open(folder.path()), folder)
}

/// Arrows are `^v<>`, Enter is a newline, Esc is `~` and PgUp is `{`. A dot waits out a playback.
fn press(app: &mut GoFish, keys: &str) {
    for key in keys.chars() {
        let code = match key {
            '.' => {
                while matches!(phase(app), Phase::Playing(_)) {
                    app.apply(Command::Tick);
                }
                continue;
            }
            '^' => KeyCode::Up,
            'v' => KeyCode::Down,
            '<' => KeyCode::Left,
            '>' => KeyCode::Right,
            '\n' => KeyCode::Enter,
            '~' => KeyCode::Esc,
            '{' => KeyCode::PageUp,
            other => KeyCode::Char(other),
        };
        if let Some(command) = app.command(code) {
            app.apply(command);
        }
    }
}

fn draw(app: &GoFish, width: u16, height: u16) -> String {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| drop(render(app, FANCY, frame.buffer_mut()))).unwrap();
    terminal.backend().to_string()
}

fn text(app: &GoFish) -> String {
    draw(app, 80, 24)
}

#[track_caller]
fn assert_shows(app: &GoFish, wanted: &str) {
    assert!(text(app).contains(wanted), "no {wanted:?} in\n{}", text(app));
}

fn active_game(app: &GoFish) -> &ActiveGame {
    let Screen::Table(active_game) = &app.state.screen else { panic!("{}", text(app)) };
    active_game
}

fn phase(app: &GoFish) -> Phase {
    active_game(app).display.phase()
}

fn table(rules: Rules, players: &[(&str, Option<Level>)], deck: &str) -> Table {
    let top: Vec<Card> = deck.split_whitespace().map(|name| name.parse().unwrap()).collect();
    let record = RecordedGame::deal(rules, Deck::starting_with(&top).unwrap()).unwrap();
    let players = players.iter().map(|&(name, bot)| Player { name: name.to_owned(), bot });
    Table::resume(players.collect(), record, 1, Vec::new()).unwrap()
}

fn seated(table: Table) -> (GoFish, TempDir) {
    let (mut app, folder) = fresh();
    app.state.saved_state.unfinished = Some(SavedGame { id: 1, table });
    press(&mut app, "~\n");
    (app, folder)
}

/// Player 1 can make two books from hits, and five more from lucky draws.
fn walkover(opponent: Option<Level>) -> Table {
    let deck = "2C 2D 2H 3C 3D 4C 4D  2S 3H 3S 4H KC QC JC";
    table(Rules::CLASSIC, &[("Ann", None), ("Bob", opponent)], deck)
}

/// Presses `keys` for each ask, up to the end screen.
fn play_out(app: &mut GoFish, keys: &str) {
    for _ in 0..MOST_ASKS {
        if phase(app) == Phase::Over {
            return press(app, "\n");
        }
        press(app, keys);
    }
    panic!("the game did not end:\n{}", text(app));
}
