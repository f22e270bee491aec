//! A disk with no room, which Linux's `/dev/full` stands in for.

use std::{fs, os::unix::fs::symlink, path::PathBuf};

use super::*;
use crate::tui::store::scores::Scores;

/// Plays a game to its end while these files cannot be written, and then makes room.
fn finished_on_a_full_disk(files: &[&str]) -> (GoFish, TempDir) {
    let (mut app, folder) = seated(walkover(Some(Level::Memory)));
    let drafts: Vec<PathBuf> =
        files.iter().map(|file| folder.path().join(format!("{file}.new"))).collect();
    for draft in &drafts {
        symlink("/dev/full", draft).unwrap();
    }
    let mut warnings = Vec::new();
    for _ in 0..MOST_ASKS {
        warnings.append(&mut app.state.saved_state.store.notices);
        if matches!(app.state.screen, Screen::Table(_)) {
            press(&mut app, " \n");
        }
    }
    assert!(matches!(&warnings[..], [only] if only.contains("No space left")), "{warnings:?}");
    assert_shows(&app, "A new high score");
    assert!(!folder.path().join("scores.json").exists());
    for draft in drafts {
        fs::remove_file(draft).unwrap();
    }
    (app, folder)
}

fn stored_scores(folder: &TempDir) -> usize {
    Store::new(Some(folder.path().to_owned())).load::<Scores>().unwrap().top.len()
}

#[test]
fn a_score_from_a_full_disk_is_stored_at_the_first_chance() {
    let (mut app, folder) = finished_on_a_full_disk(&["save.json", "scores.json"]);
    press(&mut app, "\n");
    assert_eq!(stored_scores(&folder), 1, "when the next game starts");

    let (mut app, folder) = finished_on_a_full_disk(&["save.json", "scores.json"]);
    app.state.saved_state.catch_up();
    assert_eq!(stored_scores(&folder), 1, "when the program ends");
    assert!(open(folder.path()).state.saved_state.unfinished.is_none());

    let (_killed, folder) = finished_on_a_full_disk(&["scores.json"]);
    open(folder.path());
    assert_eq!(stored_scores(&folder), 1, "when it next starts");
}
