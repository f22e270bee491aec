//! Which screen is showing, and all else that drawing reads.

use gofish::table::Picture;

use super::{active_game::ActiveGame, reviewing::Reviewing, saved_state::SavedState, setup::Row};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    Continue,
    NewGame,
    PlayAgain,
    Review,
    HighScores,
    HowToPlay,
    Menu,
    Quit,
}

pub enum Screen {
    Menu(Item),
    Setup(Row),
    Table(Box<ActiveGame>),
    End(Box<End>),
    Scores { list: usize, first_record: usize },
}

/// A finished game's result, and its review.
pub struct End {
    pub picture: Picture,
    /// For each person, the place from 1 that their score took among the high scores.
    pub places: Vec<Option<usize>>,
    pub review: Option<Reviewing>,
    pub is_reviewing: bool,
    pub item: Item,
    /// Whose score is showing.
    pub person: usize,
}

pub struct State {
    pub screen: Screen,
    pub showing_help: bool,
    pub saved_state: SavedState,
}

impl State {
    /// The choices on the menu or the end screen.
    pub fn items(&self) -> Vec<Item> {
        let offered = match &self.screen {
            Screen::End(end) => {
                vec![
                    Some(Item::PlayAgain),
                    end.review.as_ref().map(|_| Item::Review),
                    Some(Item::Menu),
                ]
            }
            _ => vec![
                self.saved_state.unfinished.as_ref().map(|_| Item::Continue),
                Some(Item::NewGame),
                Some(Item::HighScores),
                Some(Item::HowToPlay),
                Some(Item::Quit),
            ],
        };
        offered.into_iter().flatten().collect()
    }

    /// A notice or the help lies over the screen.
    pub fn is_covered(&self) -> bool {
        self.showing_help || !self.saved_state.store.notices.is_empty()
    }
}
