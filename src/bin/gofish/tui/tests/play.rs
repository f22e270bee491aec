//! What the keys do at the table.

use gofish::{Seat, frontend::app::Flow};

use super::*;
use crate::tui::{playback::AnimationStep, setup::Pace};

#[test]
fn an_illegal_choice_says_why_and_enter_does_not_ask_for_something_else() {
    let (mut app, _folder) = seated(walkover(Some(Level::Memory)));
    press(&mut app, "k");
    assert_shows(&app, "You have no kings.");
    press(&mut app, "\n");
    assert_eq!(active_game(&app).table.asks_made(), 0);
    app.apply(Command::SelectTarget(Seat::FIRST));
    assert_shows(&app, "You cannot ask yourself.");
}

#[test]
fn an_ask_is_acted_out_and_enter_only_skips_it() {
    let (mut app, _folder) = seated(walkover(Some(Level::Memory)));
    press(&mut app, "3\n");
    assert_shows(&app, "Got any threes?");
    assert!(!text(&app).contains("Yes") && !text(&app).contains("1 book"));
    app.apply(Command::Tick);
    let setting_out = text(&app);
    app.apply(Command::Tick);
    assert_eq!(phase(&app), Phase::Playing(AnimationStep::Flight(1)));
    assert_ne!(text(&app), setting_out, "the cards move");
    press(&mut app, "\n");
    assert_shows(&app, "You get two threes from Bob!");
    assert_eq!((active_game(&app).table.asks_made(), app.timer()), (1, None));

    app.state.saved_state.setup.pace = Pace::Instant;
    press(&mut app, "2\n");
    assert_eq!(phase(&app), Phase::Asking(Seat::FIRST));
}

#[test]
fn a_hint_shows_the_chances_and_is_paid_for_once() {
    let (mut app, folder) = seated(walkover(Some(Level::Random)));
    press(&mut app, "2\nhh");
    assert_shows(&app, "The expert would ask Bob for");
    let reason = active_game(&app).display.picture.hint.clone().unwrap().reason;
    assert_shows(&app, &reason);
    assert_eq!(text(&app).replace(&reason, "").matches('%').count(), 2);
    let mut resumed = open(folder.path());
    press(&mut resumed, "\n");
    assert_shows(&resumed, "The expert would ask Bob for");
    assert_shows(&resumed, "Score 10 ");
}

#[test]
fn one_key_passes_the_keyboard_and_nobody_sees_anothers_cards() {
    let deck = "2C 3C 4C 5C 6C 7C 8C  9D 10D JD QD KD AD 9H  2S 3S";
    let (mut app, _folder) = seated(table(Rules::CLASSIC, &[("Ann", None), ("Bob", None)], deck));
    let suits =
        |app: &GoFish| "♣♦♠".chars().filter(|&pip| text(app).contains(pip)).collect::<String>();
    assert_shows(&app, "Pass to Ann");
    press(&mut app, "\n8\n");
    while phase(&app) != Phase::Playing(AnimationStep::LastLook) {
        app.apply(Command::Tick);
    }
    assert_shows(&app, "You draw 2♠");
    assert_eq!(suits(&app), "♣♠");
    app.apply(Command::Tick);
    assert_shows(&app, "Pass to Bob");
    assert_eq!(suits(&app), "");
    press(&mut app, "\n");
    assert_shows(&app, "Ann draws a card");
    assert_eq!(suits(&app), "♦");
    press(&mut app, "{");
    assert_shows(&app, "Draws a card");
}

#[test]
fn the_log_can_be_hidden_and_stays_so() {
    let (mut app, folder) = seated(walkover(Some(Level::Memory)));
    press(&mut app, "4\n2\n.{");
    assert_shows(&app, "Ann asks Bob for fours");
    press(&mut app, "l{");
    let mut resumed = open(folder.path());
    press(&mut resumed, "\n{");
    assert!(!text(&app).contains("for fours and") && !text(&resumed).contains("for fours and"));
}

#[test]
fn the_bell_is_optional() {
    for (keys, flow) in [("2", Flow::Continue), ("b2", Flow::Ring)] {
        let (mut app, _folder) = seated(walkover(None));
        press(&mut app, &format!("\n{keys}"));
        assert_eq!(app.apply(Command::Confirm), flow);
    }
}

#[test]
fn the_set_up_is_remembered_and_bad_choices_are_refused() {
    let (mut app, folder) = fresh();
    press(&mut app, "\nv<vAnn\x1b\u{202e}v<<<aNN\n");
    assert_shows(&app, "seat 2 has the same name");
    press(&mut app, "avvvvvv>>>>\n");
    assert_shows(&app, "6 hands of 9 need more than");
    press(&mut app, "<");
    let mut again = open(folder.path());
    press(&mut again, "\n\n");
    let table = &active_game(&again).table;
    assert_eq!(table.players()[0].name, "Ann");
    assert_eq!((table.players().len(), table.rules().hand_size), (6, 8));
}
