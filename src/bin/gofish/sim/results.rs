//! All that adds up over the games of a match.

use gofish::{
    Seat,
    arena::keeping::{Wanted, file_name, with_a_forfeit},
    sim::{Played, Tally},
};

use super::forfeits::Forfeits;
use crate::program::Cause;

#[derive(Default)]
pub struct Results {
    pub tally: Tally,
    /// By player.
    pub forfeits: [Forfeits; Seat::MAX],
    pub kept: Vec<Kept>,
}

pub struct Kept {
    pub played: Played,
    pub forfeit: Option<Cause>,
}

/// A saved game, by its file's name.
pub type GameFile = (String, Vec<u8>);

impl Results {
    /// Drops every kept game but the first few that somebody wants.
    pub fn keep_only(&mut self, wanted: &[Wanted]) {
        let mut left = wanted.to_vec();
        self.kept.retain(|kept| {
            let takers =
                left.iter_mut().filter(|wanted| wanted.count > 0 && wanted.fits(&kept.played));
            takers.map(|wanted| wanted.count -= 1).count() > 0
        });
    }

    /// `names` are the match's players.
    pub fn files(&self, wanted: Wanted, names: &[String], seed: u64) -> Vec<GameFile> {
        let mut names = Vec::from_iter(names.iter().map(String::as_str));
        names.rotate_left(wanted.player);
        let file = |Kept { played, forfeit }: &Kept| {
            let name = file_name(&names, seed, played.number, played.seats[wanted.player]);
            (
                forfeit.map_or(name.clone(), |cause| with_a_forfeit(&name, &cause.name())),
                played.record.to_bytes(),
            )
        };
        self.kept
            .iter()
            .filter(|kept| wanted.fits(&kept.played))
            .take(wanted.count)
            .map(file)
            .collect()
    }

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
