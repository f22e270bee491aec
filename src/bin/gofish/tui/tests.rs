//! The screens and the files, driven by keys on ratatui's test back end.

use std::{fs, path::Path};

use crossterm::event::KeyCode;
use gofish::{
    Ask, Card, Deck, Level, Preset, Rank, RecordedGame, Rules, Seat,
    frontend::{
        app::{App, Flow, render},
        canvas::Look,
    },
    rand::{RngExt, seq::IndexedRandom},
    seeded_rng,
};
use insta::assert_snapshot;
use ratatui::{Terminal, backend::TestBackend, style::Color};
use tempfile::{TempDir, tempdir};

use super::{
    app::{GoFish, Screen},
    command::Command,
    party::{Party, Player},
    score::{Milestone, feats, score},
    store::{Save, Store, scores::Scores},
    table::{Phase, Table},
};

const FANCY: Look = Look { ascii: false, colour: true };

fn open(folder: &Path) -> GoFish {
    GoFish::new(Store::new(Some(folder.to_owned())), 1, 1)
}

fn fresh() -> (GoFish, TempDir) {
    let folder = tempdir().unwrap();
    (open(folder.path()), folder)
}

/// Arrows are `^v<>`, Enter is a newline and Esc is `~`.
fn press(app: &mut GoFish, keys: &str) {
    for key in keys.chars() {
        let codes = [
            KeyCode::Up,
            KeyCode::Down,
            KeyCode::Left,
            KeyCode::Right,
            KeyCode::Enter,
            KeyCode::Esc,
        ];
        let code = "^v<>\n~".find(key).map_or(KeyCode::Char(key), |index| codes[index]);
        if let Some(command) = app.command(code) {
            app.apply(command);
        }
    }
}

fn draw(app: &GoFish, look: Look, width: u16, height: u16) -> TestBackend {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| drop(render(app, look, frame.buffer_mut()))).unwrap();
    terminal.backend().clone()
}

fn text(app: &GoFish) -> String {
    draw(app, FANCY, 80, 24).to_string()
}

fn table(app: &GoFish) -> &Table {
    let Screen::Table(table) = &app.screen else { panic!("{}", text(app)) };
    table
}

fn party(rules: Rules, players: &[(&str, Option<Level>)], deck: &str) -> Party {
    let top: Vec<Card> = deck.split_whitespace().map(|name| name.parse().unwrap()).collect();
    let record = RecordedGame::deal(rules, Deck::starting_with(&top).unwrap()).unwrap();
    let players =
        players.iter().map(|&(name, bot)| Player { name: name.to_owned(), bot }).collect();
    Party { id: 1, bot_seed: 1, players, hints: Vec::new(), record }
}

fn seated(party: Party) -> (GoFish, TempDir) {
    let (mut app, folder) = fresh();
    app.unfinished = Some(party);
    press(&mut app, "~\n");
    (app, folder)
}

/// Player 1 can make two books from hits, and five more from lucky draws.
fn walkover(opponent: Option<Level>) -> Party {
    let deck = "2C 2D 2H 3C 3D 4C 4D  2S 3H 3S 4H KC QC JC";
    party(Rules::CLASSIC, &[("Ann", None), ("Bob", opponent)], deck)
}

fn play_out(app: &mut GoFish) {
    while table(app).phase() != Phase::Over {
        press(app, " \n");
        if let Screen::End { .. } = app.screen {
            return;
        }
    }
    press(app, "\n");
}

/// Six seats, long names, and 25 cards in the first hand.
fn crowded() -> Party {
    let mut rules = Preset::Bicycle.rules(6);
    rules.hand_size = 8;
    let names = [
        "Ann".to_owned(),
        "魚".repeat(30),
        "W".repeat(30),
        "Zoe\u{308} 🐟".to_owned(),
        "Mako".to_owned(),
        "Sprat".to_owned(),
    ];
    let players: Vec<_> = names
        .iter()
        .enumerate()
        .map(|(index, name)| (&**name, (index > 0).then_some(Level::Forgetful)))
        .collect();
    let low = || Rank::all().take(8);
    let suit = |suit| low().map(|rank| format!("{rank}{suit} ")).collect::<String>();
    let deck = ["C", "D", "H", "S"].map(suit).concat() + "TC TD JC JD QC QD KC KD";
    let mut party = party(rules, &players, &deck);
    let asks = [1, 2].into_iter().flat_map(|target| low().map(move |rank| (target, rank)));
    for (target, rank) in asks.chain([(4, Rank::TWO)]) {
        party.record.ask(Ask { target: Seat::from_index(target).unwrap(), rank }).unwrap();
    }
    party
}

#[test]
fn the_screens_of_a_first_game() {
    let (mut app, _folder) = fresh();
    assert_snapshot!("menu", text(&app));
    press(&mut app, "\nvvAnnv<");
    assert_snapshot!("setup", text(&app));
    press(&mut app, "\n?");
    assert_snapshot!("help", text(&app));
    let (mut app, _folder) = seated(walkover(Some(Level::Memory)));
    press(&mut app, "2\n3\n4\n");
    assert_snapshot!("table", text(&app));
    assert_snapshot!("table_large", draw(&app, FANCY, 120, 40));
    play_out(&mut app);
    assert_snapshot!("end", text(&app));
    press(&mut app, "~v\n");
    assert_snapshot!("scores", text(&app));
}

#[test]
fn six_seats_and_25_cards_fit_the_smallest_window() {
    let (app, _folder) = seated(crowded());
    assert_snapshot!("crowded", text(&app));
    let suits = |app: &GoFish| {
        text(app).lines().skip(15).flat_map(str::chars).filter(|c| "♣♦♥♠".contains(*c)).count()
    };
    assert_eq!(suits(&app), 25);
    for hand_size in [25, 26] {
        let mut rules = Rules::CLASSIC;
        rules.hand_size = hand_size;
        let deck: String = Rank::all().map(|rank| format!("{rank}C {rank}D ")).collect();
        let (app, _folder) =
            seated(party(rules, &[("Ann", None), ("Bob", Some(Level::Random))], &deck));
        assert_eq!(suits(&app), usize::from(hand_size), "{}", text(&app));
    }
    assert!(draw(&app, FANCY, 79, 24).to_string().contains("too small"));
}

#[test]
fn an_illegal_choice_says_why_and_enter_does_not_ask_for_something_else() {
    let (mut app, _folder) = seated(walkover(Some(Level::Memory)));
    press(&mut app, "k");
    assert!(text(&app).contains("You have no kings."));
    press(&mut app, "\n");
    assert!(table(&app).party.record.asks().is_empty());
    app.apply(Command::SelectTarget(Seat::FIRST));
    assert!(text(&app).contains("You cannot ask yourself."));
}

#[test]
fn a_hint_shows_the_chances_and_is_paid_for_once() {
    let (mut app, folder) = seated(walkover(Some(Level::Random)));
    press(&mut app, "2\nhh");
    let screen = text(&app);
    assert!(
        screen.contains("The expert would ask Bob for") && screen.matches('%').count() == 2,
        "{screen}"
    );
    assert_eq!(score(&open(folder.path()).unfinished.unwrap(), Seat::FIRST).total, 10 + 10 - 10);
}

#[test]
fn one_person_never_sees_anothers_cards() {
    let deck = "2C 3C 4C 5C 6C 7C 8C  9D 10D JD QD KD AD 9H  2S 3S";
    let (mut app, _folder) = seated(party(Rules::CLASSIC, &[("Ann", None), ("Bob", None)], deck));
    let suits =
        |app: &GoFish| "♣♦♠".chars().filter(|&pip| text(app).contains(pip)).collect::<String>();
    assert_snapshot!("pass", text(&app));
    press(&mut app, "\n8\n");
    assert!(text(&app).contains("Draws 2♠") && suits(&app) == "♣♠");
    press(&mut app, "\n");
    assert!(text(&app).contains("Pass to Bob") && suits(&app).is_empty());
    press(&mut app, "\n");
    assert!(text(&app).contains("Draws a card") && suits(&app) == "♦");
}

#[test]
fn a_score_adds_up_and_a_harder_opponent_is_worth_more() {
    let total = |opponent| {
        let mut party = walkover(opponent);
        while !party.is_over() {
            let ask = party.record.game().view(Seat::FIRST).legal_asks().next().unwrap();
            party.record.ask(ask).unwrap();
        }
        score(&party, Seat::FIRST).total
    };
    // Seven books, the first book, one run of hits, 13 lucky draws, the win and the shutout.
    let base = 70 + 10 + 15 + 13 * 5 + 50 + 50;
    assert_eq!(
        [None, Some(Level::Memory), Some(Level::Expert)].map(total),
        [base, base * 3 / 2, base * 2]
    );
}

#[test]
fn a_comeback_is_taking_the_lead_from_three_books_behind() {
    let mut rules = Preset::Pairs.rules(2);
    rules.hand_size = 7;
    let mut party = party(
        rules,
        &[("Ann", None), ("Bob", None)],
        "2C 3C 4C 5C 6C 7C 8C  JC JD QC QD KC KD 2D  3D 4D 5D",
    );
    for rank in [Rank::TWO, Rank::THREE, Rank::FOUR, Rank::FIVE] {
        assert!(feats(&party).iter().all(|feat| feat.milestone != Milestone::Comeback));
        party.record.ask(Ask { target: Seat::SECOND, rank }).unwrap();
    }
    assert_eq!(feats(&party).last().map(|feat| feat.milestone), Some(Milestone::Comeback));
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
    assert!(text(&app).contains("seat 2 has the same name"));
    press(&mut app, "avvvvvv>>>>\n");
    assert!(text(&app).contains("6 hands of 9 need more than"));
    press(&mut app, "<");
    let mut again = open(folder.path());
    press(&mut again, "\n\n");
    let party = &table(&again).party;
    assert_eq!(
        (party.players.len(), &*party.players[0].name, party.record.game().rules().hand_size),
        (6, "Ann", 8)
    );
}

#[test]
fn a_resumed_game_goes_on_exactly_as_it_would_have() {
    let (mut app, folder) = fresh();
    press(&mut app, "\n\n\n >\n >\n ");
    let mut resumed = open(folder.path());
    press(&mut resumed, "\n");
    assert_eq!(table(&resumed).party, table(&app).party);
    for game in [&mut app, &mut resumed] {
        for _ in 0..10 {
            let ask = table(game).view().unwrap().legal_asks().next().unwrap();
            game.apply(Command::SelectRank(ask.rank));
            press(game, "\n ");
        }
    }
    assert_eq!(table(&resumed).party, table(&app).party);
}

#[test]
fn copies_that_finish_at_once_lose_no_score_and_count_no_game_twice() {
    let (mut app, _own) = seated(walkover(Some(Level::Memory)));
    play_out(&mut app);
    let Screen::End { party, .. } = &app.screen else { panic!() };
    let folder = tempdir().unwrap();
    let store = || Store::new(Some(folder.path().to_owned()));
    std::thread::scope(|scope| {
        for copy in 0..4 {
            scope.spawn(move || {
                for id in [0, 1, 2, 3, 4, 4] {
                    let game = Party { id: copy * 5 + id, ..(**party).clone() };
                    store().update(|scores: &mut Scores| scores.add(&game)).unwrap();
                }
            });
        }
    });
    let scores: Scores = store().load().unwrap();
    assert_eq!((scores.records[0].against["memory"].won, scores.top.len()), (20, 10));
}

const SAVE_1: &str = include_str!("../../../../tests/fixtures/formats/save-1.json");
const SCORES_1: &str = include_str!("../../../../tests/fixtures/formats/scores-1.json");

#[test]
fn format_1_still_opens_whole() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("save.json"), SAVE_1).unwrap();
    fs::write(
        folder.path().join("scores.json"),
        format!("\u{feff}{}", SCORES_1.replace('\n', "\r\n")),
    )
    .unwrap();
    let mut app = open(folder.path());
    assert!(app.store.notices.is_empty() && app.unfinished.is_some());
    app.store.update(|_: &mut Save| {});
    app.store.update(|_: &mut Scores| {});
    for (file, sample) in [("save.json", SAVE_1), ("scores.json", SCORES_1)] {
        assert_eq!(fs::read_to_string(folder.path().join(file)).unwrap(), sample);
    }
}

#[test]
fn a_damaged_or_newer_file_is_kept_aside() {
    let folder = tempdir().unwrap();
    let one_player_short = SAVE_1.replacen("\"players\": [", "\"players\": [], \"was\": [", 1);
    for (file, content, kept) in [
        ("save.json", &SAVE_1[..200], "save.json.damaged-1"),
        ("save.json", &SAVE_1.replace("474f46495348", "474f46495349"), "save.json.damaged-2"),
        ("save.json", &one_player_short, "save.json.damaged-3"),
        ("scores.json", "", "scores.json.damaged-1"),
        ("scores.json", "{\"version\": 2, \"new\": []}", "scores.json.newer-1"),
    ] {
        fs::write(folder.path().join(file), content).unwrap();
        let mut app = open(folder.path());
        assert!(
            text(&app).contains("Please note") && app.store.notices[0].contains(kept),
            "{:?}",
            app.store.notices
        );
        press(&mut app, " \n\n\n");
        assert_eq!(fs::read_to_string(folder.path().join(kept)).unwrap(), content);
    }
}

#[test]
fn a_full_disk_gives_one_warning_and_the_score_is_stored_once_there_is_room() {
    let (mut app, folder) = seated(walkover(Some(Level::Memory)));
    let before = fs::read(folder.path().join("save.json")).unwrap();
    let drafts = ["save.json.new", "scores.json.new"].map(|draft| folder.path().join(draft));
    drafts.iter().for_each(|draft| std::os::unix::fs::symlink("/dev/full", draft).unwrap());
    press(&mut app, "\n");
    assert!(app.store.notices[0].contains("No space left"));
    press(&mut app, " ");
    play_out(&mut app);
    assert!(app.store.notices.is_empty() && text(&app).contains("A new high score"));
    assert_eq!(fs::read(folder.path().join("save.json")).unwrap(), before);

    drafts.iter().for_each(|draft| fs::remove_file(draft).unwrap());
    press(&mut app, "\n");
    while !matches!(app.screen, Screen::End { .. }) {
        press(&mut app, " >\n");
    }
    assert_eq!(open(folder.path()).scores.records.len(), 2);
}

#[test]
fn any_keys_and_clicks_at_any_size_keep_to_the_look() {
    let mut rng = seeded_rng(1);
    for round in 0..10 {
        let mut app = GoFish::new(Store::new(None), round, round);
        app.setup.rules = Preset::ALL[round as usize % 4].rules(2 + round as u8 % 5);
        app.setup.seats[1].bot = None;
        for _ in 0..600 {
            press(
                &mut app,
                &b"\n\n\n\n\n\n\n\n\n\n\n    ^v<<>>5kh?xp"
                    .choose(&mut rng)
                    .map(|&key| char::from(key))
                    .unwrap()
                    .to_string(),
            );
            let (width, height) = (rng.random_range(0..150), rng.random_range(0..50));
            let mut buffer =
                ratatui::buffer::Buffer::empty(ratatui::layout::Rect::new(0, 0, width, height));
            let zones = render(&app, Look { ascii: true, colour: false }, &mut buffer);
            assert!(
                buffer
                    .content
                    .iter()
                    .all(|cell| cell.symbol().is_ascii() && cell.fg == Color::Reset),
                "{buffer:?}"
            );
            if let Some(command) = zones.and_then(|zones| {
                zones.at(rng.random_range(0..width), rng.random_range(0..height - 1))
            }) {
                app.apply(command);
            }
        }
    }
}
