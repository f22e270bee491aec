//! What the tests of lanes draw from.

use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::{EmptyHand, Ending, PassTo, Preset, Rules};

pub(in crate::sim) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(16);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Any rules that lanes serve, the presets often.
pub(in crate::sim) fn served_rules() -> impl Strategy<Value = Rules> {
    let choices = (
        prop_oneof![1..=8_u8, 1..=26_u8],
        any::<[bool; 3]>(),
        select(&[PassTo::Left, PassTo::Asked]),
        select(&[EmptyHand::DrawsOne, EmptyHand::EndsGame]),
        select(&[Ending::LeaderUncatchable, Ending::AllBooks, Ending::PoolEmpty]),
    );
    let house = choices.prop_map(|(hand_size, again, pass_to, empty_hand, ending)| {
        let mut rules = Rules { hand_size, pass_to, empty_hand, ending, ..Rules::CLASSIC };
        [rules.again_after_hit, rules.again_after_lucky_draw, rules.again_after_book] = again;
        rules
    });
    let presets = select(Preset::ALL).prop_map(|preset| preset.rules(2));
    prop_oneof![1 => presets, 3 => house]
        .prop_filter("served", |rules| super::serve(rules) && rules.check().is_ok())
}
