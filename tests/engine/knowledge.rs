//! A seat without the game, and the engine's types through serde.

use gofish::*;
use proptest::prelude::{any, proptest};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{from_value, json};

use crate::common::games::{any_rules, play_randomly, seat, seeded_cases};

fn sent<T: Serialize + DeserializeOwned>(value: &T) -> T {
    from_value(json!(value)).unwrap()
}

proptest! {
    #![proptest_config(seeded_cases(150))]

    #[test]
    fn sent_events_give_the_games_view_and_the_same_choices(rules in any_rules(), seed in any::<u64>()) {
        let me = seat(seed as usize % usize::from(rules.players));
        let mut knowledge = Knowledge::new(sent(&rules), me);
        let mut bot = Bot::new(Level::Expert, rules, me);
        play_randomly(rules, seed, |game, events| {
            for event in events.iter().map(|event| sent(&event.seen_by(me))) {
                knowledge.observe(event);
                bot.observe(event);
            }
            assert_eq!(sent(&knowledge), knowledge);
            let (far, near) = (knowledge.view(), game.view(me));
            assert_eq!((far, far.pool_size()), (near, near.pool_size()));
            assert!(far.legal_asks().eq(near.legal_asks()));
            let mut choice = |view| bot.choose(view, &mut seeded_rng(seed));
            assert_eq!(choice(far), choice(near));
        });
    }
}

#[test]
fn the_sent_forms_are_fixed() {
    let cards = ["10H", "10S"].iter().map(|name| name.parse::<Card>().unwrap()).collect();
    assert_eq!(
        json!(Event::Hit { seat: seat(0), target: seat(2), rank: Rank::TEN, cards }),
        json!({"event": "hit", "seat": 0, "target": 2, "rank": "10", "cards": ["10H", "10S"]})
    );
    assert_eq!(
        json!(Preset::Pagat.rules(3)),
        json!({
            "players": 3, "hand_size": 5, "book": "four", "again_after_hit": true,
            "again_after_lucky_draw": true, "again_after_book": false, "pass_to": "asked",
            "empty_hand": "ends_game", "ending": "pool_empty",
        })
    );
    let record = RecordedGame::deal(Rules::CLASSIC, Deck::shuffled(&mut seeded_rng(1))).unwrap();
    assert_eq!(
        (sent(&record), sent(record.game().deck())),
        (record.clone(), *record.game().deck())
    );
}

#[test]
fn a_value_that_no_game_has_is_refused() {
    assert!(from_value::<Seat>(json!(6)).is_err());
    assert!(from_value::<Card>(json!("1X")).is_err());
    assert!(from_value::<Deck>(json!(vec!["2C"; 52])).is_err());
    let mut knowledge = json!(Knowledge::new(Rules::CLASSIC, seat(0)));
    knowledge["pool"] = json!(53);
    assert!(from_value::<Knowledge>(knowledge).is_err());
}
