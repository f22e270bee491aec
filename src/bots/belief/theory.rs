//! Theories of how an opponent chooses an ask, and what each makes of a choice.

use super::{Facts, Ranks, lane_of, ranks_from, secrets::TINY};
use crate::{Rank, Rules, Seat, simd::*};

pub(in crate::bots) const THEORIES: usize = 3;

/// The chance of each way in which an opponent may be playing. They add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Style {
    /// With no eye for a sure hit.
    pub random: f32,
    /// Taking every sure hit, and otherwise at random.
    pub memory: f32,
    /// Keeping secrets, and asking where there is hope. Always 0 with more than two players.
    pub shrewd: f32,
    /// Taking a sure hit only soon after it was shown. Always 0 with two players.
    pub forgetful: f32,
}

impl Style {
    /// The chances are those of [`Theory::all_for`] these rules.
    pub(super) fn new(rules: &Rules, [random, memory, third]: [f32; THEORIES]) -> Style {
        let [.., theory] = Theory::all_for(rules);
        let (shrewd, forgetful) = if theory.forgets { (0.0, third) } else { (third, 0.0) };
        Style { random, memory, shrewd, forgetful }
    }
}

/// A player first takes a sure hit on purpose, or does not; and then picks an ask by its appeal.
#[derive(Clone, Copy)]
pub(super) struct Theory {
    /// The chance of taking a sure hit on one card, and on more.
    keenness: [f32; 2],
    /// Whether they see a sure hit only while the ask that showed it is recent.
    forgets: bool,
    /// The appeal of a rank that they have shown, and of one that is secret, if the target cannot hold it.
    /// That of a sure hit is 1.
    appeal: [f32; 2],
    /// What each unseen card of the target's that could be of the rank adds to those, up to three.
    appeal_of_hope: [f32; 2],
}

impl Theory {
    const RANDOM: Theory =
        Theory { keenness: [0.0; 2], forgets: false, appeal: [1.0; 2], appeal_of_hope: [0.0; 2] };
    const MEMORY: Theory = Theory { keenness: [0.999; 2], ..Theory::RANDOM };
    /// It overlooks some fresh hits as well, so that it also serves for whoever passes them up on purpose.
    const FORGETFUL: Theory = Theory { keenness: [0.9; 2], forgets: true, ..Theory::RANDOM };
    /// The figures are rounded from those that best forecast the hands of all four bots.
    const SHREWD: Theory = Theory {
        keenness: [0.85, 0.99],
        forgets: false,
        appeal: [2.0, 0.4],
        appeal_of_hope: [1.0, 0.6],
    };

    /// The theories for a game. With three players or more, many asks go by between a player's turns, and what they
    /// have forgotten tells more than how shrewd they are.
    #[inline(always)]
    pub(super) fn all_for(rules: &Rules) -> [&'static Theory; THEORIES] {
        let third = if rules.players == 2 { &Theory::SHREWD } else { &Theory::FORGETFUL };
        [&Theory::RANDOM, &Theory::MEMORY, third]
    }
}

/// What a player could see of their options, as an onlooker knows it.
pub(super) struct Options<S: Simd> {
    rank: Rank,
    has_shown: mask32x16<S>,
    /// The most cards of each rank that another player has shown.
    on_offer: Ranks<S>,
    /// The ranks on offer that a recent ask has named.
    is_fresh: mask32x16<S>,
    /// Over all the targets, the unseen cards that could be of each rank.
    hope: Ranks<S>,
    targets: f32,
    offer_taken: u8,
    is_taken_fresh: bool,
    hope_taken: f32,
}

/// What one theory makes of a choice.
pub(super) struct Reading<S: Simd> {
    /// The chance of that choice.
    pub(super) likelihood: f32,
    /// For each rank, how much less likely the choice was if they hold it than if they do not.
    pub(super) doubt: Ranks<S>,
}

impl<S: Simd> Options<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, facts: &Facts, seat: Seat, target: Seat, rank: Rank) -> Self {
        let accounts = &facts.ledger.accounts;
        let zero = Ranks::splat(simd, 0.0);
        let (mut on_offer, mut freshness, mut hope, mut hope_taken) = (zero, zero, zero, 0.0);
        for other in facts.rules.seats().filter(|&other| other != seat) {
            let account = &accounts[other.index()];
            let most = f32::from(account.secrets().min(3));
            let their_hope = ranks_from(simd, &account.draws_since_void).min(most);
            let shown = ranks_from(simd, &account.shown);
            on_offer = on_offer.max(shown);
            freshness += shown * ranks_from(simd, &facts.freshness[other.index()]);
            hope += their_hope;
            if other == target {
                hope_taken = their_hope[rank.index()];
            }
        }
        Options {
            rank,
            has_shown: ranks_from(simd, &accounts[seat.index()].shown).simd_gt(0.0),
            on_offer,
            is_fresh: freshness.simd_gt(0.0),
            hope,
            targets: f32::from(facts.rules.players.max(2) - 1),
            offer_taken: accounts[target.index()].shown[rank.index()],
            is_taken_fresh: facts.freshness[target.index()][rank.index()] > 0,
            hope_taken,
        }
    }

    /// `hidden` is the chance that the player had an unseen card of each rank.
    ///
    /// The ask was made on purpose, as one of the sure hits that tempted them; or none tempted them, and it
    /// won by its share of the appeal. Each other rank counts by the chance that it was held. Holding one
    /// for certain would add its whole keenness and appeal to those two sums, which gives the doubt.
    #[inline(always)]
    pub(super) fn read(&self, theory: &Theory, hidden: Ranks<S>) -> Reading<S> {
        let simd = hidden.simd;
        let all = |value: f32| Ranks::splat(simd, value);
        let by_secrecy = |[shown, secret]: [f32; 2]| self.has_shown.select(all(shown), all(secret));
        let held = self.has_shown.select(all(1.0), hidden);
        let is_asked = lane_of(simd, self.rank);
        let rivals = is_asked.select(all(0.0), held);
        let [on_one, on_more] = theory.keenness;
        let mut keenness = self.on_offer.simd_gt(1.0).select(all(on_more), self.on_offer * on_one);
        let (base, gain) = (by_secrecy(theory.appeal), by_secrecy(theory.appeal_of_hope));
        let appeal = base * self.targets + gain * self.hope;
        let appeal = self.on_offer.simd_gt(0.0).select(all(self.targets), appeal);

        let asked = self.rank.index();
        let appeal_taken =
            if self.offer_taken > 0 { 1.0 } else { base[asked] + gain[asked] * self.hope_taken };
        let mut keenness_taken = [0.0, on_one, on_more][usize::from(self.offer_taken.min(2))];
        if theory.forgets {
            keenness = self.is_fresh.select(keenness, all(0.0));
            keenness_taken *= f32::from(self.is_taken_fresh);
        }
        let (temptations, distractions) = (rivals * keenness, rivals * appeal);
        let sure_hits = 1.0 + temptations.reduce_sum();
        let total_appeal = appeal[asked] + distractions.reduce_sum();
        let on_purpose = keenness_taken / sure_hits;
        let untempted = (all(1.0) - temptations).reduce_product() * (1.0 - keenness[asked]);
        let by_appeal = untempted * appeal_taken / total_appeal;

        let (other_hits, other_appeal) =
            (all(sure_hits) - temptations, all(total_appeal) - distractions);
        let doubt = other_hits / (other_hits + keenness) * on_purpose
            + (all(1.0) - keenness) * other_appeal / (other_appeal + appeal) * by_appeal;
        let chance = on_purpose + by_appeal + TINY;
        Reading {
            likelihood: held[asked] * chance,
            doubt: (self.has_shown | is_asked).select(all(1.0), doubt * (1.0 / chance)),
        }
    }
}
