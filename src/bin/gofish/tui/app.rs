//! Which screen is showing, and what each command does there.

use std::time::Duration;

use crossterm::event::KeyCode;
use gofish::{
    Rank, SeededRng,
    frontend::{
        app::{App, Flow},
        canvas::Canvas,
        name,
    },
    rand::Rng,
    seeded_rng,
};

use super::{
    command::{Command, cycle},
    draw,
    party::Party,
    score::feats,
    setup::{Row, Setup},
    store::{Save, Store, scores::Scores},
    table::{Phase, Table},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    Continue,
    NewGame,
    PlayAgain,
    HighScores,
    HowToPlay,
    Menu,
    Quit,
}

pub enum Screen {
    Menu(Item),
    Setup(Row),
    Table(Box<Table>),
    End { party: Box<Party>, item: Item, person: usize },
    Scores { first_record: usize },
}

pub struct GoFish {
    pub screen: Screen,
    pub showing_help: bool,
    pub setup: Setup,
    pub unfinished: Option<Party>,
    pub scores: Scores,
    pub store: Store,
    /// Finished games that the disk has not taken yet.
    unrecorded: Vec<Party>,
    deals: SeededRng,
    ids: SeededRng,
}

impl GoFish {
    pub fn new(mut store: Store, deal_seed: u64, id_seed: u64) -> GoFish {
        let Save { setup, game: unfinished } = store.load().unwrap_or_default();
        let scores = store.load().unwrap_or_default();
        let (deals, ids) = (seeded_rng(deal_seed), seeded_rng(id_seed));
        let screen = Screen::Menu(Item::Quit);
        let mut app = GoFish {
            screen,
            showing_help: false,
            setup,
            unfinished,
            scores,
            store,
            unrecorded: Vec::new(),
            deals,
            ids,
        };
        app.choose(Item::Menu);
        app
    }

    /// The choices on the menu or the end screen.
    pub fn items(&self) -> &'static [Item] {
        const MENU: &[Item] =
            &[Item::Continue, Item::NewGame, Item::HighScores, Item::HowToPlay, Item::Quit];
        match self.screen {
            Screen::End { .. } => &[Item::PlayAgain, Item::Menu],
            _ => &MENU[usize::from(self.unfinished.is_none())..],
        }
    }

    fn choose(&mut self, item: Item) -> Flow {
        match item {
            Item::Continue => {
                self.unfinished.clone().into_iter().for_each(|party| self.sit_down(party))
            }
            Item::NewGame => self.screen = Screen::Setup(Row::Start),
            Item::PlayAgain => match self.setup.deal(self.ids.next_u32(), &mut self.deals) {
                Some(party) => self.sit_down(party),
                None if matches!(self.screen, Screen::Setup(_)) => {}
                None => self.screen = Screen::Setup(Row::Start),
            },
            Item::HighScores => {
                // Another copy may have added some.
                self.refresh_scores(|store| store.load());
                self.screen = Screen::Scores { first_record: 0 };
            }
            Item::HowToPlay => self.showing_help = true,
            Item::Menu => {
                self.screen = Screen::Menu(if self.unfinished.is_some() {
                    Item::Continue
                } else {
                    Item::NewGame
                })
            }
            Item::Quit => return Flow::Quit,
        }
        Flow::Continue
    }

    fn sit_down(&mut self, party: Party) {
        self.keep(&party);
        self.screen = Screen::Table(Box::new(Table::new(party)));
    }

    /// Saves the game. Its score is stored before the game is forgotten, so a crash loses neither.
    fn keep(&mut self, party: &Party) {
        self.unfinished = (!party.is_over()).then(|| party.clone());
        if party.is_over() {
            self.unrecorded.push(party.clone());
            let games = self.unrecorded.clone();
            if self.refresh_scores(|store| {
                store.update(|scores: &mut Scores| games.iter().for_each(|game| scores.add(game)))
            }) {
                self.unrecorded.clear();
                self.store.update(|save: &mut Save| {
                    drop(save.game.take_if(|saved| saved.id == party.id))
                });
                return;
            }
        }
        self.store
            .update(|save| *save = Save { setup: self.setup.clone(), game: Some(party.clone()) });
    }

    /// Takes the scores that `fetch` gives, and says whether it gave any.
    fn refresh_scores(&mut self, fetch: impl FnOnce(&mut Store) -> Option<Scores>) -> bool {
        let fetched = fetch(&mut self.store).map(|scores| self.scores = scores).is_some();
        self.unrecorded.iter().for_each(|game| self.scores.add(game));
        fetched
    }

    fn keep_setup(&mut self) {
        self.store.update(|save: &mut Save| save.setup = self.setup.clone());
    }

    fn at_setup(&mut self, mut row: Row, command: Command) {
        let before = self.setup.clone();
        match command {
            Command::Vertical(step) => row = cycle(self.setup.rows(), row, step),
            Command::Horizontal(step) => self.setup.change(row, step),
            Command::Row(index, step) => {
                row = self.setup.rows().get(index).copied().unwrap_or(row);
                self.setup.change(row, step);
            }
            Command::Type(c) => {
                self.setup.name_on(row).into_iter().for_each(|typed| name::push(typed, c))
            }
            Command::Erase => self.setup.name_on(row).into_iter().for_each(name::pop),
            _ => {}
        }
        self.screen = Screen::Setup(row);
        if self.setup != before {
            self.keep_setup();
        }
    }

    fn at_table(&mut self, command: Command) -> Flow {
        let Screen::Table(table) = &mut self.screen else { return Flow::Continue };
        match command {
            Command::Confirm if table.phase() == Phase::Over => {
                self.screen = Screen::End {
                    party: Box::new(table.party.clone()),
                    item: Item::PlayAgain,
                    person: 0,
                };
            }
            Command::NextPace => {
                self.setup.change(Row::Pace, 1);
                table.message = Some(format!("The bots' pace is now {}.", self.setup.pace.name()));
                self.keep_setup();
            }
            Command::ToggleBell => {
                self.setup.change(Row::Bell, 1);
                table.message =
                    Some(format!("The bell is {}.", if self.setup.bell { "on" } else { "off" }));
                self.keep_setup();
            }
            _ => {
                let before = table.party.clone();
                table.apply(command);
                if table.party != before {
                    let party = table.party.clone();
                    self.keep(&party);
                    let earned = |party: &Party| {
                        feats(party)
                            .iter()
                            .filter(|feat| party.player(feat.seat).bot.is_none())
                            .count()
                    };
                    if self.setup.bell && earned(&party) > earned(&before) {
                        return Flow::Ring;
                    }
                }
            }
        }
        Flow::Continue
    }

    fn is_covered(&self) -> bool {
        self.showing_help || !self.store.notices.is_empty()
    }
}

impl App for GoFish {
    type Command = Command;
    const MIN_SIZE: (u16, u16) = (80, 24);

    fn command(&self, key: KeyCode) -> Option<Command> {
        Some(match (key, &self.screen) {
            _ if self.is_covered() => Command::Back,
            (KeyCode::Enter, _) => Command::Confirm,
            (KeyCode::Esc, _) => Command::Back,
            (KeyCode::Up | KeyCode::BackTab, _) => Command::Vertical(-1),
            (KeyCode::Down | KeyCode::Tab, _) => Command::Vertical(1),
            (KeyCode::Left, _) => Command::Horizontal(-1),
            (KeyCode::Right, _) => Command::Horizontal(1),
            (KeyCode::PageUp, _) => Command::ScrollLog(3),
            (KeyCode::PageDown, _) => Command::ScrollLog(-3),
            (KeyCode::Backspace, _) => Command::Erase,
            (KeyCode::Char('?') | KeyCode::F(1), _) => Command::Help,
            (KeyCode::Char(c), Screen::Setup(_)) => Command::Type(c),
            (KeyCode::Char(c), Screen::Table(_)) => match c.to_ascii_lowercase() {
                ' ' => Command::SkipBots,
                'h' => Command::Hint,
                'p' => Command::NextPace,
                'b' => Command::ToggleBell,
                '1' | '0' => Command::SelectRank(Rank::TEN),
                _ => Rank::from_letter(c).map_or(Command::Type(c), Command::SelectRank),
            },
            (KeyCode::Char('q' | 'Q'), _) => Command::Quit,
            _ => return None,
        })
    }

    fn apply(&mut self, command: Command) -> Flow {
        let items = self.items();
        match (&mut self.screen, command) {
            _ if !self.store.notices.is_empty() => drop(self.store.notices.remove(0)),
            _ if self.showing_help => self.showing_help = false,
            (_, Command::Help) => self.showing_help = true,
            (_, Command::Quit) => return Flow::Quit,
            (_, Command::Back) | (Screen::Scores { .. }, Command::Confirm) => {
                return self.choose(Item::Menu);
            }
            (Screen::Menu(_) | Screen::End { .. }, Command::Row(index, _)) => {
                return self.choose(items[index]);
            }
            (&mut (Screen::Menu(item) | Screen::End { item, .. }), Command::Confirm) => {
                return self.choose(item);
            }
            (Screen::Menu(item) | Screen::End { item, .. }, Command::Vertical(step)) => {
                *item = cycle(items.iter().copied(), *item, step)
            }
            (Screen::End { party, person, .. }, Command::Horizontal(step)) => {
                *person = cycle(0..party.people().count(), *person, step)
            }
            (Screen::Scores { first_record }, Command::Vertical(step)) => {
                *first_record = cycle(0..self.scores.records.len(), *first_record, step)
            }
            (Screen::Setup(_), Command::Confirm) => return self.choose(Item::PlayAgain),
            (&mut Screen::Setup(row), _) => self.at_setup(row, command),
            _ => return self.at_table(command),
        }
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas<'_, Command>) {
        draw::screen(self, canvas);
    }

    fn timer(&self) -> Option<(Duration, Command)> {
        let thinking = matches!(&self.screen, Screen::Table(table) if matches!(table.phase(), Phase::BotThinking(_)));
        (thinking && !self.is_covered()).then(|| (self.setup.pace.wait(), Command::BotMove))
    }
}
