//! A game to bytes and back.

use std::cell::Cell;

use gofish::*;
use proptest::{
    collection::vec,
    prelude::{any, prop_assert, prop_assert_eq, proptest},
    sample::Index,
};

use crate::common::games::{any_rules, played, seeded_cases};

#[test]
fn format_1_still_opens_whole() {
    let bytes = include_bytes!("../fixtures/formats/game-1.bin");
    let record = RecordedGame::from_bytes(bytes).unwrap();
    assert_eq!(*record.game().rules(), Preset::Pagat.rules(3));
    assert_eq!((record.asks().len(), record.game().turn()), (3, Seat::from_index(2)));
    let hands =
        record.game().rules().seats().map(|seat| format!("{:?}", record.game().view(seat).hand()));
    assert_eq!(
        hands.collect::<Vec<_>>(),
        ["{3C, 5C, 5D, KC}", "{6C, 7C, 8C, 9C}", "{10C, JC, QC, AC}"]
    );
}

#[test]
fn a_seed_keeps_its_deal() {
    assert_eq!(
        format!("{:?}", &Deck::shuffled(&mut seeded_rng(1)).cards()[..7]),
        "[JS, QD, 6S, KH, 2C, 4D, 10S]"
    );
}

proptest! {
    #![proptest_config(seeded_cases(300))]

    #[test]
    fn a_game_comes_back_whole_and_any_cut_or_change_is_refused(
        rules in any_rules(), seed in any::<u64>(), asks in 0..150usize, flip in 1..=255u8,
    ) {
        let record = played(rules, seed, asks);
        let bytes = record.to_bytes();
        prop_assert_eq!(RecordedGame::from_bytes(&bytes), Ok(record));
        prop_assert_eq!(RecordedGame::from_bytes(&[&bytes[..], &[flip]].concat()), Err(LoadError::Damaged));
        for place in 0..bytes.len() {
            prop_assert_eq!(RecordedGame::from_bytes(&bytes[..place]), Err(LoadError::Truncated));
            let mut altered = bytes.clone();
            altered[place] ^= flip;
            prop_assert!(RecordedGame::from_bytes(&altered).is_err());
        }
    }
}

#[test]
fn with_a_forged_checksum_only_a_real_game_loads() {
    let altered_and_loaded = Cell::new(0);
    let changes = vec((any::<Index>(), 0..100u8), 1..3);
    proptest!(seeded_cases(5000), |(rules in any_rules(), seed in any::<u64>(), changes in changes)| {
        let original = played(rules, seed, 10).to_bytes();
        let mut bytes = original[..original.len() - 4].to_vec();
        for (place, value) in changes {
            *place.get_mut(&mut bytes) = value;
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        if let Ok(record) = RecordedGame::from_bytes(&bytes) {
            altered_and_loaded.set(altered_and_loaded.get() + usize::from(bytes != original));
            prop_assert_eq!(record.to_bytes(), bytes);
        }
    });
    assert!(altered_and_loaded.get() > 0, "no altered game loaded, so none was checked");
}
