//! What outlasts a run: the set-up, the unfinished game and the scores, kept in step with the disk.

use super::{
    setup::Setup,
    store::{
        Store,
        save::{Party, Save},
        scores::Scores,
    },
};

pub struct Shelf {
    pub setup: Setup,
    pub unfinished: Option<Party>,
    pub scores: Scores,
    pub store: Store,
    /// Finished games that the disk has not taken yet.
    unrecorded: Vec<Party>,
    /// The latest game, if the disk has not taken it yet.
    unsaved: Option<Party>,
}

impl Shelf {
    pub fn open(mut store: Store) -> Shelf {
        let Save { setup, game } = store.load().unwrap_or_default();
        let scores = store.load().unwrap_or_default();
        let (unfinished, unrecorded) = match game {
            Some(party) if party.table.is_over() => (None, vec![party]),
            game => (game, Vec::new()),
        };
        let mut shelf = Shelf { setup, unfinished, scores, store, unrecorded, unsaved: None };
        shelf.catch_up();
        shelf
    }

    /// Saves a game, and its scores if it is over. A game against a program stays off the disk, where
    /// the program might read its cards, and where it could not be resumed.
    pub fn keep(&mut self, party: Party) {
        if self.setup.guest.is_some() {
            self.unfinished = Some(party).filter(|party| !party.table.is_over());
            return;
        }
        if party.table.is_over() {
            self.unfinished = None;
            self.unrecorded.push(party.clone());
        } else {
            self.unfinished = Some(party.clone());
        }
        self.unsaved = Some(party);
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
        if let Some(party) = &self.unsaved {
            let latest = Save { setup: self.setup.clone(), game: Some(party.clone()) };
            if self.store.update(|save| *save = latest).is_some() {
                self.unsaved = None;
            }
        }
    }

    fn record_scores(&mut self) {
        let stored = self.store.update(|scores: &mut Scores| {
            for party in &self.unrecorded {
                scores.add(party);
            }
        });
        let Some(scores) = stored else { return self.count_unrecorded() };
        self.scores = scores;
        let recorded = std::mem::take(&mut self.unrecorded);
        let is_recorded = |party: &mut Party| recorded.iter().any(|done| done.id == party.id);
        self.unsaved.take_if(is_recorded);
        self.store.update(|save: &mut Save| drop(save.game.take_if(is_recorded)));
    }

    /// They show on the screen even while the disk is full.
    fn count_unrecorded(&mut self) {
        for party in &self.unrecorded {
            self.scores.add(party);
        }
    }
}
