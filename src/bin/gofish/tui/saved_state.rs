//! What outlasts a run: the set-up, the unfinished game and the scores, kept in step with the disk.

use super::{
    setup::Setup,
    store::{
        Store,
        save::{Save, SavedGame},
        scores::Scores,
    },
};

pub struct SavedState {
    pub setup: Setup,
    pub unfinished: Option<SavedGame>,
    pub scores: Scores,
    pub store: Store,
    /// Finished games that the disk has not taken yet.
    unrecorded: Vec<SavedGame>,
    /// The latest game, if the disk has not taken it yet.
    unsaved: Option<SavedGame>,
}

impl SavedState {
    pub fn open(mut store: Store) -> SavedState {
        let Save { setup, game } = store.load().unwrap_or_default();
        let scores = store.load().unwrap_or_default();
        let (unfinished, unrecorded) = match game {
            Some(saved_game) if saved_game.table.is_over() => (None, vec![saved_game]),
            game => (game, Vec::new()),
        };
        let mut saved_state =
            SavedState { setup, unfinished, scores, store, unrecorded, unsaved: None };
        saved_state.catch_up();
        saved_state
    }

    /// Saves a game, and its scores if it is over. A game against a program stays off the disk, where
    /// the program might read its cards, and where it could not be resumed.
    pub fn keep(&mut self, saved_game: SavedGame) {
        if self.setup.guest.is_some() {
            self.unfinished = Some(saved_game).filter(|saved_game| !saved_game.table.is_over());
            return;
        }
        if saved_game.table.is_over() {
            self.unfinished = None;
            self.unrecorded.push(saved_game.clone());
        } else {
            self.unfinished = Some(saved_game.clone());
        }
        self.unsaved = Some(saved_game);
        self.catch_up();
    }

    pub fn keep_setup(&mut self) {
        self.store.update(|save: &mut Save| save.setup = self.setup.clone());
    }

    /// Another copy of the program may have added some.
    pub fn reload_scores(&mut self) {
        self.catch_up();
        if let Some(scores) = self.store.load() {
            self.scores = scores;
        }
        self.count_unrecorded();
    }

    /// Writes whatever the disk has not taken yet. A score is stored before its game is forgotten, so
    /// that a crash loses neither.
    pub fn catch_up(&mut self) {
        if !self.unrecorded.is_empty() {
            self.record_scores();
        }
        if let Some(saved_game) = &self.unsaved {
            let latest = Save { setup: self.setup.clone(), game: Some(saved_game.clone()) };
            if self.store.update(|save| *save = latest).is_some() {
                self.unsaved = None;
            }
        }
    }

    fn record_scores(&mut self) {
        let stored = self.store.update(|scores: &mut Scores| {
            for saved_game in &self.unrecorded {
                scores.add(saved_game);
            }
        });
        let Some(scores) = stored else { return self.count_unrecorded() };
        self.scores = scores;
        let recorded = std::mem::take(&mut self.unrecorded);
        let is_recorded =
            |saved_game: &mut SavedGame| recorded.iter().any(|done| done.id == saved_game.id);
        self.unsaved.take_if(is_recorded);
        self.store.update(|save: &mut Save| drop(save.game.take_if(is_recorded)));
    }

    /// They show on the screen even while the disk is full.
    fn count_unrecorded(&mut self) {
        for saved_game in &self.unrecorded {
            self.scores.add(saved_game);
        }
    }
}
