//! What each screen shows.

use gofish::{
    Ask, Preset, Rank, Seat,
    rand::{RngExt, seq::IndexedRandom},
    seeded_rng,
};
use insta::assert_snapshot;
use ratatui::{buffer::Buffer, layout::Rect, style::Color};
use rayon::prelude::*;

use super::*;

/// Six seats, long names, and 25 cards in the first hand.
fn crowded() -> Table {
    let mut rules = Preset::Bicycle.rules(6);
    rules.hand_size = 8;
    let (fish, wide) = ("魚".repeat(30), "W".repeat(30));
    let mut players = ["Ann", &fish, &wide, "Zoe\u{308} 🐟", "Mako", "Sprat"]
        .map(|name| (name, Some(Level::Forgetful)));
    players[0].1 = None;
    let low = || Rank::all().take(8);
    let suit = |suit| low().map(|rank| format!("{rank}{suit} ")).collect::<String>();
    let deck = ["C", "D", "H", "S"].map(suit).concat() + "TC TD JC JD QC QD KC KD";
    let mut table = table(rules, &players, &deck);
    let asks = [1, 2].into_iter().flat_map(|target| low().map(move |rank| (target, rank)));
    for (target, rank) in asks.chain([(4, Rank::TWO)]) {
        table.ask(Seat::FIRST, Ask { target: Seat::from_index(target).unwrap(), rank }).unwrap();
    }
    table
}

#[test]
fn the_screens_of_a_first_game() {
    let (mut app, _folder) = fresh();
    assert_snapshot!("menu", text(&app));
    press(&mut app, "\nvvAnnv<");
    assert_snapshot!("setup", text(&app));
    press(&mut app, "\n");
    assert_snapshot!("opening", text(&app));
    press(&mut app, "?");
    assert_snapshot!("help", text(&app));
    let (mut app, _folder) = seated(walkover(Some(Level::Memory)));
    press(&mut app, "2\n3\n.");
    assert_snapshot!("hit", text(&app));
    press(&mut app, "4\n4\n.");
    assert_snapshot!("go_fish_large", draw(&app, 120, 40));
    press(&mut app, "h");
    play_out(&mut app, "\n ");
    assert_snapshot!("end", text(&app));
    press(&mut app, "v\n>>");
    assert_snapshot!("review", text(&app));
    press(&mut app, "~~v\n");
    assert_snapshot!("scores", text(&app));
}

#[test]
fn a_loss_is_told_apart_and_marked_until_the_next_ask() {
    let deck = "AC AD AH 2C 3C 4C 5C  AS 9C 9D 9H TC TD TH  7D 8D 8H";
    let mut table = table(Rules::CLASSIC, &[("Ann", None), ("Bob", Some(Level::Memory))], deck);
    table.ask(Seat::FIRST, Ask { target: Seat::SECOND, rank: Rank::TWO }).unwrap();
    table.ask(Seat::SECOND, Ask { target: Seat::FIRST, rank: Rank::ACE }).unwrap();
    let (mut app, _folder) = seated(table);
    assert_shows(&app, "Bob takes your three aces!");
    assert_snapshot!("loss", text(&app));
    press(&mut app, " ");
    assert_shows(&app, "lost");
    press(&mut app, "\n.");
    assert!(!text(&app).contains("lost") && text(&app).matches("new").count() == 1);
}

#[test]
fn a_young_child_gets_pairs_large_cards_and_few_words() {
    let (mut app, _folder) = fresh();
    press(&mut app, "\n^>\n\n.");
    assert_snapshot!("young_child", text(&app));
    assert_eq!(active_game(&app).table.players()[1].bot, Some(Level::Forgetful));
}

#[test]
fn every_pair_is_drawn_and_called_a_pair() {
    let mut rules = Preset::Pairs.rules(2);
    rules.hand_size = 26;
    let deck = "2C 2D 2H 2S 3C 3D 3H 3S 4C 4D 4H 4S 5C 5D 5H 5S 6C 6D 6H 6S 7C 7D 7H 7S 8C 9C";
    let (app, _folder) = seated(table(rules, &[("Ann", None), ("Bob", Some(Level::Random))], deck));
    assert_shows(&app, "12 pairs │2│2│3│3│4│4│5│5│6│6│7│7");
    assert!(!text(&app).contains("book"));
}

#[test]
fn six_seats_and_25_cards_fit_the_smallest_window() {
    let (app, _folder) = seated(crowded());
    assert_snapshot!("crowded", text(&app));
    let suits_in_hand = |app: &GoFish| {
        let hand: String = text(app).lines().skip(14).take(6).collect();
        hand.chars().filter(|&c| "♣♦♥♠".contains(c)).count()
    };
    assert_eq!(suits_in_hand(&app), 25);
    for hand_size in [25, 26] {
        let mut rules = Rules::CLASSIC;
        rules.hand_size = hand_size;
        let deck: String = Rank::all().map(|rank| format!("{rank}C {rank}D ")).collect();
        let (app, _folder) =
            seated(table(rules, &[("Ann", None), ("Bob", Some(Level::Random))], &deck));
        assert_eq!(suits_in_hand(&app), usize::from(hand_size), "{}", text(&app));
    }
    assert!(draw(&app, 79, 24).contains("too small"));
}

#[test]
fn any_keys_clicks_and_ticks_at_any_size_keep_to_the_look() {
    let reviews_in = |round: u64| {
        let (mut rng, mut reviews) = (seeded_rng(round), 0);
        let mut app = GoFish::new(Store::new(None), round, round);
        let setup = &mut app.state.saved_state.setup;
        setup.seating.rules = Preset::ALL[round as usize % 4].rules(2 + round as u8 % 5);
        setup.seating.seats[1].bot = (!round.is_multiple_of(3)).then_some(Level::Random);
        setup.young_child = round % 7 > 4;
        press(&mut app, " \n\n");
        for _ in 0..700 {
            let key = *b"\n\n\n\n\n\n\n\n\n\n\n     ^vv<<>>5kh?xpl{".choose(&mut rng).unwrap();
            press(&mut app, &char::from(key).to_string());
            for _ in 0..rng.random_range(0..12) {
                if let Some((_, tick)) = app.timer() {
                    app.apply(tick);
                }
            }
            reviews +=
                usize::from(matches!(&app.state.screen, Screen::End(end) if end.is_reviewing));
            let (width, height) = (rng.random_range(70..150), rng.random_range(20..50));
            let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
            let zones = render(&app, Look { ascii: true, colour: false }, &mut buffer);
            let is_plain =
                |cell: &ratatui::buffer::Cell| cell.symbol().is_ascii() && cell.fg == Color::Reset;
            assert!(buffer.content.iter().all(is_plain), "{buffer:?}");
            let (x, y) = (rng.random_range(0..width), rng.random_range(0..height - 1));
            if let Some(command) = zones.and_then(|zones| zones.at(x, y)) {
                app.apply(command);
            }
        }
        reviews
    };
    let reviews: usize = (0..20).into_par_iter().map(reviews_in).sum();
    assert!(reviews > 0, "no round reached a review");
}
