//! All that adds up over the games of a match.

use gofish::{
    Seat,
    sim::{Played, Tally},
};

use super::forfeits::Forfeits;

#[derive(Default)]
pub struct Results {
    pub tally: Tally,
    /// By player.
    pub forfeits: [Forfeits; Seat::MAX],
    pub kept: Vec<Played>,
}

impl Results {
    pub fn add(&mut self, other: Results) {
        self.tally += other.tally;
        self.kept.extend(other.kept);
        for (sum, more) in self.forfeits.iter_mut().zip(other.forfeits) {
            sum.add(more);
        }
    }
}

impl From<Tally> for Results {
    fn from(tally: Tally) -> Results {
        Results { tally, ..Results::default() }
    }
}
