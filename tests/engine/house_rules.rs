//! What each house rule does.

use gofish::*;

use crate::common::games::{cards, play_randomly, seat};

fn rules(players: u8, hand_size: u8, changes: &[(Rule, u8)]) -> Rules {
    let mut rules = Rules::CLASSIC;
    (rules.players, rules.hand_size) = (players, hand_size);
    changes.iter().fold(rules, |rules, &(rule, value)| rules.with(rule, value).unwrap())
}

/// Plays `asks`, each a target's index and a rank.
fn scene(rules: Rules, deck: &str, asks: &[(usize, Rank)]) -> RecordedGame {
    let mut record = RecordedGame::deal(rules, Deck::starting_with(&cards(deck)).unwrap()).unwrap();
    for &(target, rank) in asks {
        record.ask(Ask { target: seat(target), rank }).unwrap();
    }
    record
}

#[test]
fn presets_deal_as_published() {
    let sizes = |name: &str| {
        [2, 3, 4, 5, 6].map(|players| name.parse::<Preset>().unwrap().rules(players).hand_size)
    };
    assert_eq!(sizes("classic"), [7, 7, 5, 5, 5]);
    assert_eq!(sizes("Bicycle"), [7, 7, 5, 5, 5]);
    assert_eq!(sizes("pagat"), [7, 5, 5, 5, 5]);
    assert_eq!(sizes("pairs"), [5; 5]);
    let choices = |preset: Preset| {
        Rule::ALL[2..].iter().map(|&rule| preset.rules(2).get(rule)).collect::<Vec<_>>()
    };
    assert_eq!(choices(Preset::Bicycle), [4, 1, 1, 0, 0, 0, 1]);
    assert_eq!(choices(Preset::Pagat), [4, 1, 1, 0, 1, 1, 2]);
    assert_eq!(choices(Preset::Pairs), [2, 1, 1, 1, 0, 0, 1]);
}

#[test]
fn rules_that_cannot_work_say_why() {
    assert_eq!(rules(1, 7, &[]).check(), Err(RulesError::Players(1)));
    assert_eq!(rules(7, 7, &[]).check(), Err(RulesError::Players(7)));
    assert_eq!(rules(2, 0, &[]).check(), Err(RulesError::NothingDealt));
    assert_eq!(
        rules(6, 9, &[]).check(),
        Err(RulesError::DealTooLarge { players: 6, hand_size: 9 })
    );
    assert_eq!(rules(4, 13, &[(Rule::Ending, 2)]).check(), Err(RulesError::NoPool));
}

#[test]
fn every_combination_of_rules_is_refused_or_plays_to_its_proper_end() {
    let mut all = vec![Rules::CLASSIC];
    for &rule in Rule::ALL {
        all = all
            .iter()
            .flat_map(|rules| (0..=26).filter_map(move |value| rules.with(rule, value)))
            .collect();
    }
    all.retain(|rules| rules.check().is_ok());
    // 74 deals fit the deck, and two of them leave no pool to end on.
    assert_eq!(all.len(), (74 * 3 - 2) * 64);
    for (seed, rules) in (0..).zip(all) {
        play_randomly(rules, seed, |game, _| {
            let view = game.view(Seat::FIRST);
            let mut books: Vec<_> = rules.seats().map(|seat| view.book_count(seat)).collect();
            books.sort_by(|a, b| b.cmp(a));
            let unmade = rules.book.books_in_deck() - books.iter().sum::<usize>();
            let held: usize = rules.seats().map(|seat| view.hand_size(seat)).sum();
            assert_eq!(held + view.pool_size(), unmade * rules.book.cards());
            let over = unmade == 0
                || (rules.ending == Ending::LeaderUncatchable && books[0] > books[1] + unmade)
                || (rules.ending == Ending::PoolEmpty && view.pool_size() == 0)
                || (rules.empty_hand == EmptyHand::EndsGame
                    && rules.seats().any(|seat| view.hand_size(seat) == 0));
            assert_eq!(game.turn().is_none(), over, "{game:?}");
        });
    }
}

#[test]
fn each_reason_to_go_again_has_its_own_switch() {
    let switches = [Rule::AgainAfterHit, Rule::AgainAfterLuckyDraw, Rule::AgainAfterBook];
    let hands = "2C 3C 4C 4D 4H  2D 9C 9D JC QC";
    // A hit; a lucky draw; a book from an ordinary draw.
    let cases = [("KC", Rank::TWO), ("3D", Rank::THREE), ("4S", Rank::THREE)];
    for (on, _) in switches.iter().enumerate() {
        let changes: Vec<_> =
            (0..3).map(|index| (switches[index], u8::from(index == on))).collect();
        for (case, (draw, rank)) in cases.into_iter().enumerate() {
            let record = scene(rules(2, 5, &changes), &format!("{hands} {draw}"), &[(1, rank)]);
            assert_eq!(record.game().turn(), Some(seat(usize::from(case != on))));
        }
    }
}

#[test]
fn the_turn_passes_left_or_to_whoever_said_go_fish() {
    let next = |pass_to, rank| {
        let rules = rules(3, 2, &[(Rule::PassTo, pass_to), (Rule::AgainAfterHit, 0)]);
        scene(rules, "2C 3C  5C 6C  3D 7C  KC", &[(2, rank)]).game().turn().unwrap().index()
    };
    assert_eq!([next(0, Rank::TWO), next(1, Rank::TWO), next(1, Rank::THREE)], [1, 2, 1]);
}

#[test]
fn pairs_are_laid_from_the_deal_and_leave_an_odd_card() {
    let record = scene(
        rules(2, 7, &[(Rule::BookSize, 2)]),
        "2C 2D 2H 2S 3S 3D 3C  4C 5C 6C 7C 8C 9C JC",
        &[],
    );
    let view = record.game().view(Seat::FIRST);
    assert_eq!((view.book_count(Seat::FIRST), view.hand()), (3, cards("3S").into_iter().collect()));
}

#[test]
fn a_player_with_no_cards_is_asked_only_when_nobody_has_any() {
    let targets = |asks: &[_]| {
        let record = scene(rules(3, 1, &[]), "2C 2D 2H", asks);
        record.game().view(Seat::FIRST).targets().map(Seat::index).collect::<Vec<_>>()
    };
    assert_eq!(targets(&[(1, Rank::TWO)]), [2]);
    assert_eq!(targets(&[(1, Rank::TWO), (2, Rank::TWO)]), [1, 2]);
}

#[test]
fn with_no_pool_an_empty_hand_sits_out_and_stubborn_misses_end_in_a_tie() {
    // Seat 1 is dealt six pairs and the ace that seat 0 takes.
    let deck = "2C 3C 4C 5C 6C 7C 8C 9C 10C JC QC KC AC  2D 2H 3D 3H 4D 4H 5D 5H 6D 6H 7D 7H AD  \
                2S 8D 8H 9D 9H 10D 10H JD JH QD QH AH 3S";
    let record =
        scene(rules(4, 13, &[(Rule::BookSize, 2)]), deck, &[(1, Rank::ACE), (2, Rank::KING)]);
    assert_eq!(record.game().turn(), Some(seat(2)));

    let suits = ["C", "D", "H", "S"]
        .map(|suit| Rank::all().map(|rank| format!("{rank}{suit} ")).collect::<String>());
    let mut record = scene(
        rules(4, 13, &[(Rule::PassTo, 1)]),
        &suits.concat(),
        &[(1, Rank::TWO), (2, Rank::THREE), (1, Rank::TWO)],
    );
    let mut misses = 1;
    while let Some(mover) = record.game().turn() {
        // Seat 1 has no two for seat 0, who has no four for seat 1 once it has asked.
        let (target, rank) = if mover == Seat::FIRST {
            (Seat::SECOND, Rank::TWO)
        } else {
            (Seat::FIRST, Rank::FOUR)
        };
        let events = record.ask(Ask { target, rank }).unwrap();
        misses = if matches!(events[0].revealed(), Event::Hit { .. }) { 0 } else { misses + 1 };
    }
    assert_eq!((misses, record.game().end_reason()), (200, Some(EndReason::Stalemate)));
    assert_eq!(record.game().winners().count(), 4);
}
