use std::fmt;

use rand::Rng;

use super::{Rank, below, card_set::set_bits};

/// A set of ranks.
// Each rank is the low bit of its nibble, so that a `CardSet` becomes one in three instructions.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct RankSet(pub(super) u64);

/// The low bit of each of the thirteen nibbles.
const ONES: u64 = 0x1_1111_1111_1111;

impl RankSet {
    /// No ranks.
    pub const EMPTY: RankSet = RankSet(0);
    /// All thirteen ranks.
    pub const FULL: RankSet = RankSet(ONES);

    /// How many ranks the set holds.
    #[inline]
    pub const fn len(self) -> usize {
        (self.running_counts() >> 60) as usize
    }

    /// Whether the set holds no rank.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set holds `rank`.
    #[inline]
    pub const fn contains(self, rank: Rank) -> bool {
        self.0 >> (4 * rank.0) & 1 != 0
    }

    /// Adds `rank`.
    #[inline]
    pub const fn insert(&mut self, rank: Rank) {
        self.0 |= 1 << (4 * rank.0);
    }

    /// Takes `rank` out.
    #[inline]
    pub const fn remove(&mut self, rank: Rank) {
        self.0 &= !(1 << (4 * rank.0));
    }

    /// The ranks that both sets hold.
    #[inline]
    pub const fn intersection(self, other: RankSet) -> RankSet {
        RankSet(self.0 & other.0)
    }

    /// The ranks, lowest first.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Rank> + Clone {
        set_bits(self.0).map(|place| Rank(place / 4))
    }

    /// One of the ranks, each as likely as any other. `None` if the set is empty.
    #[inline]
    pub fn choose<R: Rng + ?Sized>(self, rng: &mut R) -> Option<Rank> {
        if self.is_empty() {
            return None;
        }
        Some(self.nth(below(rng, self.len())))
    }

    /// Each nibble counts the ranks up to its own, so the top one counts them all.
    #[inline]
    const fn running_counts(self) -> u64 {
        self.0.wrapping_mul(u64::MAX / 0xF)
    }

    /// The first nibble whose running count is `n + 1`, found without a loop.
    #[inline]
    const fn nth(self, n: usize) -> Rank {
        let differences = self.running_counts() ^ ((n as u64 + 1) * ONES);
        let zero_nibbles = differences.wrapping_sub(ONES) & !differences & (ONES << 3);
        Rank(zero_nibbles.trailing_zeros() as u8 / 4)
    }
}

impl FromIterator<Rank> for RankSet {
    fn from_iter<I: IntoIterator<Item = Rank>>(ranks: I) -> RankSet {
        let mut set = RankSet::EMPTY;
        ranks.into_iter().for_each(|rank| set.insert(rank));
        set
    }
}

impl fmt::Debug for RankSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn len_and_nth_agree_with_a_plain_walk_on_every_set() {
        for mask in 0..1 << Rank::COUNT {
            let ranks: Vec<_> = Rank::all().filter(|rank| mask >> rank.index() & 1 == 1).collect();
            let set: RankSet = ranks.iter().copied().collect();
            assert_eq!((0..set.len()).map(|n| set.nth(n)).collect::<Vec<_>>(), ranks);
        }
    }
}
