//! The classic game's lines, from stacked decks and scripted asks.

use gofish::{classic::*, rand::Rng, *};

use crate::common::games::cards;

struct Scripted<'a>(std::str::SplitWhitespace<'a>);

impl Strategy for Scripted<'_> {
    fn choose(&mut self, _: View<'_>, _: &mut dyn Rng) -> Option<Ask> {
        Some(Ask { target: Seat::FIRST, rank: self.0.next()?.parse().unwrap() })
    }
}

fn scene_with(mut options: Options, deck: &str, person: &str, computer: &str) -> String {
    options.first_deck = Some(Deck::starting_with(&cards(deck)).unwrap());
    let (input, mut output) = (person.replace(' ', "\n"), Vec::new());
    let console = &mut Streams::new(input.as_bytes(), &mut output, true);
    play(console, options, |_| Scripted(computer.split_whitespace()), &mut seeded_rng(0)).unwrap();
    String::from_utf8(output).unwrap()
}

fn scene(deck: &str, person: &str, computer: &str) -> String {
    scene_with(Options::default(), deck, person, computer)
}

#[track_caller]
fn assert_shows(game: &str, lines: &[&str]) {
    assert!(game.contains(&(lines.join("\n") + "\n")), "{game}");
}

#[test]
fn the_assignments_sample_turns() {
    let game = scene("5S 3H JC 9D 9H AS QC  9C 9S 3C 3D 3S 4H KD  7D 2C", "5 4 3", "9 4");
    let sample = include_str!("../fixtures/sample-turns.txt");
    assert_eq!(&game[..sample.len()], sample);
}

#[test]
fn the_assignments_sample_ending() {
    // Both players fish most of their books out in runs of lucky draws.
    let deck = "3C 3D 3H 2C 2D 2H JC  3S 2S 9C 9D 9H 5C 5D  JD JH JS  AC AD AH AS  6C 6D 6H 6S  \
                QC QD QH 8C  9S  5H 5S  10C 10D 10H 10S  4C 4D 4H 4S  7C 7D 7H 7S  KC KD KH KS  \
                8D QS 8H 8S";
    let person = "3 2 J J J A A A 6 6 6 Q Q Q Q 8 8 N";
    let computer = "9 5 5 10 10 10 4 4 4 7 7 7 K K K 8 8";
    let ending = [
        "    - Player 1 books 8",
        "    - Player 1 gets another turn",
        "",
        "Player 1's Hand -",
        "Player 1's Book - 3 2 J A 6 Q 8",
        "Player 2's Book - 9 5 10 4 7 K",
        "Player 1 Wins! 7-6",
        "",
        "Do you want to play again [Y/N]: N",
        "Exiting.",
    ];
    assert_shows(&scene(deck, person, computer), &ending);
}

#[test]
fn books_in_the_deal_come_first() {
    let game = scene("KC KD KH KS 2C 3C 4C  10C 10D 10H 10S 5C 6C 7C", "", "");
    assert_shows(
        &game,
        &[
            "Shuffling deck...",
            "    - Player 1 books K",
            "    - Player 2 books 10",
            "",
            "Player 1's Hand - 2C 3C 4C",
        ],
    );
}

#[test]
fn the_computers_lucky_draw_is_shown_and_its_booking_draw_is_not() {
    let game = scene("2C 3C 5C 6C 7C 8C 9C  4D KC KD KH JC QC AC  2D 4C KS 2H", "3", "4 J J");
    assert_shows(&game, &["    - Go Fish, Player 2 draws 4C", "    - Player 2 gets another turn"]);
    assert_shows(
        &game,
        &[
            "    - Go Fish, Player 2 draws a card",
            "    - Player 2 books K",
            "    - Player 2 gets another turn",
        ],
    );
}

#[test]
fn an_empty_hand_draws_as_its_turn_begins() {
    let game = scene("2C 2D 2H 2S 3C 3D 3H  3S 4C 4D 4H 4S 5C 5D  7D", "3", "");
    assert_shows(
        &game,
        &[
            "    - Player 1 gets another turn",
            "    - Player 1 has no cards, draws 7D",
            "",
            "Player 1's Hand - 7D",
        ],
    );

    let game = scene("2C 2D 2H 3C 5C 6C 7C  4C 4D 4H 4S 3D 3H 2S  9C KC QC", "2 3 5", "K");
    assert_shows(
        &game,
        &[
            "    - Player 2 has no 5's",
            "    - Go Fish, Player 1 draws 9C",
            "    - Player 2's turn",
            "    - Player 2 has no cards, draws a card",
            "",
        ],
    );
}

#[test]
fn a_bookless_hit_keeps_the_turn_unless_hits_pass() {
    let deck = "2C 3C 3D 3H 5C 6C 7C  2D 3S 9C 9D JC QC KC  AC AD";
    assert_shows(
        &scene(deck, "2", ""),
        &["    - Player 1 has 2C", "    - Player 1 gets another turn"],
    );

    let mut options = Options::default();
    options.hit_passes = true;
    let game = scene_with(options, deck, "3 2", "9");
    assert_shows(&game, &["    - Player 1 books 3", "    - Player 1 gets another turn"]);
    assert_shows(&game, &["    - Player 1 has 2C", "    - Player 2's turn"]);
}
