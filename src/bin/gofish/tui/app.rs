//! What each command does on each screen.

use std::time::Duration;

use crossterm::event::KeyCode;
use gofish::{
    SeededRng,
    frontend::{
        app::{App, Flow},
        canvas::Canvas,
    },
    rand::Rng,
    seeded_rng,
    table::{Scene, Table, name},
};

use super::{
    active_game::{ActiveGame, Phase, sole_person},
    command::{Command, cycle},
    draw,
    guest::Guest,
    keys,
    reviewing::Reviewing,
    saved_state::SavedState,
    screen::{End, Item, Screen, State},
    setup::{Pace, Row},
    store::{Store, save::SavedGame},
};

pub struct GoFish {
    pub state: State,
    /// The id of the game at the table.
    game_id: u32,
    deals: SeededRng,
    ids: SeededRng,
    guest: Option<Guest>,
}

impl GoFish {
    pub fn new(store: Store, deal_seed: u64, id_seed: u64) -> GoFish {
        let saved_state = SavedState::open(store);
        let state = State { screen: Screen::Menu(Item::Quit), showing_help: false, saved_state };
        let mut app = GoFish {
            state,
            game_id: 0,
            deals: seeded_rng(deal_seed),
            ids: seeded_rng(id_seed),
            guest: None,
        };
        app.choose(Item::Menu);
        app
    }

    /// Gives a program its seat in each new game. The saved game waits for another day.
    pub fn seat(&mut self, guest: Guest) {
        self.state.saved_state.setup.guest = Some(guest.name().to_owned());
        self.state.saved_state.unfinished = None;
        self.guest = Some(guest);
        self.choose(Item::NewGame);
    }

    fn choose(&mut self, item: Item) -> Flow {
        let State { screen, saved_state, showing_help } = &mut self.state;
        match item {
            Item::Continue => {
                if let Some(saved_game) = saved_state.unfinished.clone() {
                    self.sit_down(saved_game);
                }
            }
            Item::NewGame => *screen = Screen::Setup(Row::Start),
            Item::PlayAgain => match saved_state.setup.deal(&mut self.deals) {
                Ok(table) => {
                    if let Some(guest) = &mut self.guest {
                        guest.begin_game(table.rules());
                    }
                    let id = self.ids.next_u32();
                    self.sit_down(SavedGame { id, table });
                }
                // The set-up screen says what is wrong.
                Err(_) if matches!(screen, Screen::Setup(_)) => {}
                Err(_) => *screen = Screen::Setup(Row::Start),
            },
            Item::Review => {
                if let Screen::End(end) = screen {
                    end.is_reviewing = true;
                }
            }
            Item::HighScores => {
                saved_state.reload_scores();
                *screen = Screen::Scores { list: 0, first_record: 0 };
            }
            Item::HowToPlay => *showing_help = true,
            Item::Menu if saved_state.unfinished.is_some() => {
                *screen = Screen::Menu(Item::Continue)
            }
            Item::Menu => *screen = Screen::Menu(Item::NewGame),
            Item::Quit => return Flow::Quit,
        }
        Flow::Continue
    }

    fn sit_down(&mut self, saved_game: SavedGame) {
        self.game_id = saved_game.id;
        self.state.screen = Screen::Table(Box::new(ActiveGame::new(saved_game.table.clone())));
        self.state.saved_state.keep(saved_game);
    }

    fn show_result(&mut self, table: Table) {
        let saved_game = SavedGame { id: self.game_id, table };
        let (table, scores) = (&saved_game.table, &self.state.saved_state.scores);
        self.state.screen = Screen::End(Box::new(End {
            picture: table.picture(sole_person(table)),
            places: table.people().map(|seat| scores.place(&saved_game, seat)).collect(),
            review: table.review().and_then(Reviewing::new),
            is_reviewing: false,
            item: Item::PlayAgain,
            person: 0,
        }));
    }

    /// On the menu or the end screen.
    fn at_list(&mut self, command: Command) -> Flow {
        let items = self.state.items();
        let selected = match &mut self.state.screen {
            Screen::Menu(item) => item,
            Screen::End(end) => {
                if let Command::Horizontal(step) = command {
                    end.person = cycle(0..end.places.len(), end.person, step);
                }
                &mut end.item
            }
            Screen::Setup(_) | Screen::Table(_) | Screen::Scores { .. } => return Flow::Continue,
        };
        let chosen = match command {
            Command::Vertical(step) => {
                *selected = cycle(items, *selected, step);
                None
            }
            Command::Row(index, _) => items.get(index).copied(),
            Command::Confirm => Some(*selected),
            _ => None,
        };
        chosen.map_or(Flow::Continue, |item| self.choose(item))
    }

    fn at_setup(&mut self, mut row: Row, command: Command) {
        let setup = &mut self.state.saved_state.setup;
        let before = setup.clone();
        match (command, setup.person_on(row)) {
            (Command::Vertical(step), _) => row = cycle(setup.rows(), row, step),
            (Command::Horizontal(step), _) => setup.change(row, step),
            (Command::Row(index, step), _) => {
                row = setup.rows().get(index).copied().unwrap_or(row);
                setup.change(row, step);
            }
            (Command::Type(c), Some(seat)) => {
                name::push(&mut setup.seating.seats[seat.index()].name, c);
            }
            (Command::Erase, Some(seat)) => name::pop(&mut setup.seating.seats[seat.index()].name),
            _ => {}
        }
        if *setup != before {
            self.state.saved_state.keep_setup();
        }
        self.state.screen = Screen::Setup(row);
    }

    fn at_table(&mut self, command: Command) -> Flow {
        let State { screen: Screen::Table(active_game), saved_state, .. } = &mut self.state else {
            return Flow::Continue;
        };
        let setup = &mut saved_state.setup;
        let news = match command {
            Command::NextPace => {
                setup.change(Row::Pace, 1);
                format!("The pace is now {}.", setup.pace.name())
            }
            Command::ToggleBell => {
                setup.change(Row::Bell, 1);
                format!("The bell is {}.", if setup.bell { "on" } else { "off" })
            }
            Command::ToggleLog => {
                setup.log_hidden = !setup.log_hidden;
                active_game.display.scroll = None;
                let state = if setup.log_hidden { "hidden: memory is all" } else { "back" };
                format!("The log is {state}.")
            }
            Command::ScrollLog(_) if !setup.shows_log() => return Flow::Continue,
            Command::Confirm if active_game.display.phase() == Phase::Over => {
                let table = active_game.table.clone();
                self.show_result(table);
                return Flow::Continue;
            }
            _ => return self.play(command),
        };
        active_game.display.message = Some(news);
        saved_state.keep_setup();
        Flow::Continue
    }

    fn play(&mut self, command: Command) -> Flow {
        let State { screen: Screen::Table(active_game), saved_state, .. } = &mut self.state else {
            return Flow::Continue;
        };
        let progress = |table: &Table| (table.asks_made(), table.hints_taken().len());
        let (before, scenes_before) =
            (progress(&active_game.table), active_game.display.scenes.len());
        let move_bot = |table: &mut Table| match &mut self.guest {
            Some(guest) => guest.move_bot(table),
            None => table.move_bot(),
        };
        active_game.apply(command, saved_state.setup.pace != Pace::Instant, move_bot);
        let table = &active_game.table;
        if let Some(guest) = &mut self.guest {
            guest.catch_up(table);
            saved_state.store.notices.extend(guest.news.take());
        }
        if progress(table) == before {
            return Flow::Continue;
        }
        saved_state.keep(SavedGame { id: self.game_id, table: table.clone() });
        let cheers_a_person = |scene: &Scene| {
            scene.feats.iter().any(|feat| table.players()[feat.seat.index()].bot.is_none())
        };
        if saved_state.setup.bell
            && active_game.display.scenes[scenes_before..].iter().any(cheers_a_person)
        {
            Flow::Ring
        } else {
            Flow::Continue
        }
    }
}

impl App for GoFish {
    type Command = Command;
    const MIN_SIZE: (u16, u16) = (80, 24);

    fn command(&self, key: KeyCode) -> Option<Command> {
        keys::command(&self.state, key)
    }

    fn apply(&mut self, command: Command) -> Flow {
        let State { screen, saved_state, showing_help } = &mut self.state;
        match (screen, command) {
            _ if !saved_state.store.notices.is_empty() => drop(saved_state.store.notices.remove(0)),
            _ if *showing_help => *showing_help = false,
            (_, Command::Help) => *showing_help = true,
            (_, Command::Quit) => return Flow::Quit,
            (Screen::End(end), Command::Back) if end.is_reviewing => end.is_reviewing = false,
            (Screen::End(end), _) if end.is_reviewing => {
                if let Some(review) = &mut end.review {
                    review.apply(command);
                }
            }
            (_, Command::Back) | (Screen::Scores { .. }, Command::Confirm) => {
                return self.choose(Item::Menu);
            }
            (Screen::Scores { list, .. }, Command::Horizontal(step)) => {
                *list = cycle(0..saved_state.scores.lists().len(), *list, step);
            }
            (Screen::Scores { first_record, .. }, Command::Vertical(step)) => {
                *first_record = cycle(0..saved_state.scores.records.len(), *first_record, step);
            }
            (Screen::Scores { .. }, _) => {}
            (Screen::Menu(_) | Screen::End(_), _) => return self.at_list(command),
            (Screen::Setup(_), Command::Confirm) => return self.choose(Item::PlayAgain),
            (&mut Screen::Setup(row), _) => self.at_setup(row, command),
            (Screen::Table(_), _) => return self.at_table(command),
        }
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas<'_, Command>) {
        draw::screen(&self.state, canvas);
    }

    fn timer(&self) -> Option<(Duration, Command)> {
        let Screen::Table(active_game) = &self.state.screen else { return None };
        let (display, pace) = (&active_game.display, self.state.saved_state.setup.pace);
        let wait = match display.phase() {
            _ if self.state.is_covered() || display.scroll.is_some() => return None,
            Phase::Playing(beat) => beat.length(pace),
            Phase::BotThinking(_) if self.guest.as_ref().is_some_and(Guest::is_thinking) => {
                Duration::ZERO
            }
            Phase::BotThinking(_) => pace.wait(),
            Phase::Asking(_) | Phase::Passing(_) | Phase::Over => return None,
        };
        Some((wait, Command::Tick))
    }
}
