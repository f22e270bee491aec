//! `gofish::table`, as a front end uses it.

use gofish::{table::*, *};
use proptest::{
    collection::vec,
    prelude::{any, prop_assert_eq, proptest},
    sample::select,
};
use serde_json::{Value, json};

use crate::common::games::{any_rules, cards, seat, seeded_cases};

fn ann_and_bob(rules: Rules, bob: Option<Level>, deck: &str) -> Table {
    let record = RecordedGame::deal(rules, Deck::starting_with(&cards(deck)).unwrap()).unwrap();
    let player = |name: &str, bot| Player { name: name.to_owned(), bot };
    Table::resume(vec![player("Ann", None), player("Bob", bob)], record, 1, Vec::new()).unwrap()
}

fn ask(table: &mut Table, rank: Rank) {
    let mover = table.turn().unwrap();
    table.ask(mover, Ask { target: table.rules().left_of(mover), rank }).unwrap();
}

fn told(table: &Table, lines: &[Line]) -> Vec<String> {
    lines.iter().map(|line| line.text(|seat| table.players()[seat.index()].name.clone())).collect()
}

/// Every card named anywhere in a sent value.
fn cards_in(sent: &Value) -> CardSet {
    match sent {
        Value::String(text) => text.parse::<Card>().into_iter().collect(),
        Value::Array(items) => items.iter().flat_map(|item| cards_in(item).iter()).collect(),
        Value::Object(fields) => fields.values().flat_map(|item| cards_in(item).iter()).collect(),
        Value::Null | Value::Bool(_) | Value::Number(_) => CardSet::EMPTY,
    }
}

fn cards_seen(event: Event) -> CardSet {
    cards_in(&json!(event))
}

proptest! {
    #![proptest_config(seeded_cases(40))]

    #[test]
    fn a_picture_holds_only_cards_that_its_viewer_has_seen_and_survives_being_sent(
        rules in any_rules(), levels in vec(select(Level::ALL), 6), seed in any::<u64>(),
    ) {
        let seats = std::array::from_fn(|index| Player { name: String::new(), bot: Some(levels[index]) });
        let mut table = Seating { seats, rules }.deal(&mut seeded_rng(seed)).unwrap();
        loop {
            for viewer in [None, Some(Seat::SECOND)] {
                let events = table.record().events().iter();
                let seen = events.map(|event| viewer.map_or(event.seen_by_all(), |seat| event.seen_by(seat)));
                let seen = seen.map(cards_seen).fold(CardSet::EMPTY, |all, more| all | more);
                let news = (table.picture(viewer), table.scenes(viewer, table.asks_made()));
                prop_assert_eq!(cards_in(&json!(news)) - seen, CardSet::EMPTY);
                prop_assert_eq!(serde_json::from_value::<(Picture, Vec<Scene>)>(json!(news)).unwrap(), news);
            }
            prop_assert_eq!(table.review().is_some(), table.is_over());
            let Some(level) = table.bot_to_move() else { break };
            let from_scratch = level.suggest(table.record(), table.bot_seed().into());
            table.move_bot();
            prop_assert_eq!(table.record().asks().last().copied(), from_scratch);
        }
    }
}

#[test]
fn a_move_out_of_turn_or_against_the_rules_changes_nothing() {
    let mut table = ann_and_bob(Rules::CLASSIC, None, "2C 3C 4C 5C 6C 7C 8C");
    let before = table.picture(Some(seat(0)));
    let kings = |target| Ask { target: seat(target), rank: Rank::KING };
    assert_eq!(table.ask(seat(1), kings(0)), Err(MoveError::OutOfTurn));
    assert_eq!(table.take_hint(seat(1)), Err(MoveError::OutOfTurn));
    assert_eq!(table.ask(seat(0), kings(1)), Err(AskError::RankNotHeld.into()));
    assert!(!table.move_bot());
    assert_eq!(table.picture(Some(seat(0))), before);
    assert_eq!(table.picture(Some(seat(5))), table.picture(None));
}

#[test]
fn a_hint_is_for_the_mover_alone_and_lasts_one_turn() {
    let mut table = ann_and_bob(Rules::CLASSIC, None, "2C 3C 4C 5C 6C 7C 8C");
    table.take_hint(seat(0)).unwrap();
    table.take_hint(seat(0)).unwrap();
    let hint = |table: &Table, viewer| table.picture(viewer).hint;
    assert_eq!(hint(&table, Some(seat(0))).unwrap().odds.len(), 7);
    assert_eq!((hint(&table, Some(seat(1))), hint(&table, None)), (None, None));
    ask(&mut table, Rank::TWO);
    assert_eq!((hint(&table, Some(seat(0))), table.hints_taken().len()), (None, 1));
}

#[test]
fn a_score_adds_up_and_a_harder_opponent_is_worth_more() {
    let total = |opponent| {
        let deck = "2C 2D 2H 3C 3D 4C 4D  2S 3H 3S 4H KC QC JC";
        let mut table = ann_and_bob(Rules::CLASSIC, opponent, deck);
        while !table.is_over() {
            let lowest = table.picture(Some(seat(0))).hand.ranks().iter().next().unwrap();
            ask(&mut table, lowest);
        }
        table.entries()[0].score
    };
    // Seven books, the first book, one run of hits, 13 lucky draws, the win and the shutout.
    let base = 70 + 10 + 15 + 13 * 5 + 50 + 50;
    let totals = [None, Some(Level::Memory), Some(Level::Expert)].map(total);
    assert_eq!(totals, [base, base * 3 / 2, base * 2]);
}

#[test]
fn a_comeback_is_taking_the_lead_from_three_books_behind() {
    let mut rules = Preset::Pairs.rules(2);
    rules.hand_size = 7;
    let mut table =
        ann_and_bob(rules, None, "2C 3C 4C 5C 6C 7C 8C  JC JD QC QD KC KD 2D  3D 4D 5D");
    for rank in [Rank::TWO, Rank::THREE, Rank::FOUR, Rank::FIVE] {
        ask(&mut table, rank);
    }
    let feats = table.scenes(None, 0).into_iter().flat_map(|scene| scene.feats);
    let comebacks = feats.filter(|feat| feat.milestone == Milestone::Comeback);
    assert_eq!(comebacks.map(|feat| (feat.scene, feat.seat)).collect::<Vec<_>>(), [(4, seat(0))]);
}

#[test]
fn a_review_shows_every_hand_and_what_each_ask_gave_away() {
    let deck = "AC AD AH 2C 3C 4C 5C  9C 9D 9H TC TD TH 2D  7D AS 8D";
    let mut table = ann_and_bob(Rules::CLASSIC, Some(Level::Memory), deck);
    for rank in [Rank::ACE, Rank::NINE, Rank::TWO, Rank::TWO, Rank::ACE] {
        ask(&mut table, rank);
    }
    while table.stand_in(Level::Memory) {}
    let steps = table.review().unwrap().steps;
    assert_eq!(steps.len(), table.asks_made());
    assert_eq!(steps[0].hands[1], cards("9C 9D 9H TC TD TH 2D").into_iter().collect());
    let advice = |step: usize| told(&table, &steps[step].advice.as_ref().unwrap().lines);
    // Bob holds 7 of the 45 cards that Ann cannot see, and one of those is an ace.
    assert_eq!(advice(0)[0], "This ask's chance of a hit was 16%.");
    assert_eq!(advice(0)[1], "It told everyone that Ann had aces. Bob took them 4 asks later.");
    assert_eq!(advice(3)[0], "This ask could not hit.");
    assert_eq!(advice(3)[1], "It gave nothing away: all knew that Ann had twos.");
    assert!(advice(3)[2].starts_with("The expert would have asked"));
    assert_eq!(steps[1].advice, None, "a bot's ask is not judged");
    assert_eq!(told(&table, &steps[1].scene.lines), ["Bob asks Ann for nines. Go fish! Draws A♠."]);
}

#[test]
fn a_story_told_to_one_seat_never_names_it_and_a_tie_names_every_other_winner() {
    let (mut ties, mut reasons) = (0, 0);
    for seed in 0..60 {
        let seating = Seating {
            rules: Preset::ALL[seed % 4].rules(2 + (seed % 5) as u8),
            ..Seating::default()
        };
        let (mut table, me) =
            (seating.deal(&mut seeded_rng(seed as u64)).unwrap(), Some(Seat::FIRST));
        while !table.is_over() {
            if table.asks_made() % 2 == 0 && table.take_hint(Seat::FIRST).is_ok() {
                let reason = table.picture(me).hint.unwrap().reason;
                assert!((20..=78).contains(&reason.len()), "{reason}");
                reasons += 1;
            }
            table.stand_in(Level::Memory);
        }
        let (review, finish) =
            (table.review_addressed_to(me).unwrap(), table.picture(me).finish.unwrap());
        let mut lines = vec![finish.headline.clone()];
        lines.extend(table.scenes_addressed_to(me, 0).into_iter().flat_map(|scene| scene.lines));
        for (index, step) in review.steps.into_iter().enumerate() {
            lines.extend(step.scene.lines);
            let Some(advice) = step.advice else { continue };
            assert_eq!(advice.hinted, index % 2 == 0);
            assert_eq!(told(&table, &advice.lines)[2].contains("hint"), advice.hinted);
            lines.extend(advice.lines);
        }
        for line in told(&table, &lines) {
            let slips = ["Player 1", "You asks", "You lays", "You has", "  "];
            assert!(!slips.iter().any(|slip| line.contains(slip)), "{line}");
        }
        let mut others = finish.winners.iter().filter(|&&seat| Some(seat) != me);
        assert!(others.all(|&seat| finish.headline.phrases.contains(&Phrase::Name(seat))));
        ties += usize::from(finish.winners.len() > 2);
    }
    assert!(ties > 0 && reasons > 100, "{ties} ties of three, {reasons} hints");
}

#[test]
fn a_childs_voice_names_no_rank() {
    let (rules, me) = (Preset::Pairs.rules(3), Some(Seat::FIRST));
    let voice = Voice::default().addressed_to(me).with_creatures(true);
    let mut said = vec![format!("{:?}", Help::new(rules, voice))];
    for seed in 0..10 {
        let mut table =
            Seating { rules, ..Seating::default() }.deal(&mut seeded_rng(seed)).unwrap();
        while table.stand_in(Level::Memory) {}
        for scene in table.scenes_in(voice, me, 0) {
            said.extend(told(&table, &scene.lines));
            if let Some(exchange) = scene.exchange {
                said.extend(
                    told(&table, &[exchange.upshot]).into_iter().chain([exchange.question]),
                );
            }
        }
        for advice in table.review_in(voice).unwrap().steps.into_iter().flat_map(|step| step.advice)
        {
            said.extend(told(&table, &advice.lines));
        }
    }
    assert!(said.iter().any(|line| line.contains("an octopus")));
    // "Two" and "three" also count things.
    let singulars = Rank::all().skip(2).map(Rank::name);
    let ranks = Vec::from_iter(Rank::all().map(Rank::plural).chain(singulars).chain(["rank"]));
    for line in said {
        assert!(
            !line.split(|c: char| !c.is_alphabetic()).any(|word| ranks.contains(&word)),
            "{line}"
        );
    }
}

#[test]
fn a_hint_with_no_points_to_pay_for_it_is_owed() {
    let mut table = Seating::default().deal(&mut seeded_rng(1)).unwrap();
    table.take_hint(Seat::FIRST).unwrap();
    let picture = table.picture(Some(Seat::FIRST));
    assert_eq!((picture.score, picture.points_owed), (Some(0), HINT_COST));
}
