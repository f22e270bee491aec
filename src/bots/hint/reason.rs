//! Why a hint advises what it does. The expert is a network and cannot say, so this gives the plainest fact in the
//! advised ask's favour, beside the ask that is likeliest to hit.

use crate::{Account, Ask, View};

use super::{Odds, percent_of};

/// `mine` is what everyone knows of the mover's hand. It is one line of at most 78 columns, with no name in it.
pub(super) fn reason(view: View<'_>, mine: &Account, advised: Ask, odds: &[Odds]) -> String {
    let percent = percent_of(advised, odds).unwrap_or(0);
    let held = |ask: Ask| view.hand().of_rank(ask.rank).len();
    let is_secret = |ask: Ask| mine.shown[ask.rank.index()] == 0;
    let ranks = advised.rank.plural();
    let likelier =
        odds.iter().filter(|odds| odds.percent > percent).max_by_key(|odds| odds.percent);
    let Some(&Odds { ask: other, percent: better }) = likelier else {
        return match percent {
            _ if odds.len() == 1 => {
                format!("It is your only choice: you hold nothing but {ranks}.")
            }
            0 if !is_secret(advised) => {
                format!("Nothing can hit, and others know you hold {ranks}.")
            }
            0 => format!("Nothing can hit, so you may as well ask for {ranks}."),
            100 => format!("You are sure to get {ranks}."),
            _ => format!("No ask is likelier to hit than {ranks}, at {percent}%."),
        };
    };
    let others = other.rank.plural();
    if other.rank == advised.rank {
        format!(
            "Another player is likelier to have them ({better}%), but the expert asks this one."
        )
    } else if percent == 0 {
        format!("This ask misses on purpose. The expert saves your {others} ({better}%) for later.")
    } else if is_secret(other) && better == 100 {
        format!("You have a sure hit on {others}. It can wait, as nobody knows you hold any.")
    } else if is_secret(other) && !is_secret(advised) {
        format!("Others know you hold {ranks}. This keeps your {others} ({better}%) a secret.")
    } else if held(advised) > held(other) {
        format!(
            "You hold {} {ranks}, so a hit there is worth more than on {others} ({better}%).",
            held(advised)
        )
    } else if is_secret(other) && held(other) > held(advised) {
        format!(
            "Asking for {others} ({better}%) would tell everyone, and you have {} to lose.",
            held(other)
        )
    } else if better == 100 {
        format!("You are sure of {others}, but the expert saves them, and tries {ranks} first.")
    } else {
        format!("A hit on {others} is likelier ({better}%), but the expert rates {ranks} higher.")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Deck, Rank, RecordedGame, Rules, Seat};

    #[test]
    fn the_reason_is_the_plainest_fact_for_the_ask() {
        // The first seat is dealt the first seven.
        let cards = "AC AD AH QC QD 7C 3C".split(' ').map(|card| card.parse().unwrap());
        let record = RecordedGame::deal(
            Rules::CLASSIC,
            Deck::starting_with(&Vec::from_iter(cards)).unwrap(),
        )
        .unwrap();
        let ask = |rank: &str| Ask { target: Seat::SECOND, rank: rank.parse::<Rank>().unwrap() };
        let why = |advised, percent, other, others_percent, shown: &[&str]| {
            let mut mine = Account::default();
            for rank in shown {
                mine.shown[ask(rank).rank.index()] = 1;
            }
            let odds = [
                Odds { ask: ask(advised), percent },
                Odds { ask: ask(other), percent: others_percent },
            ];
            reason(record.game().view(Seat::FIRST), &mine, ask(advised), &odds)
        };
        assert_eq!(why("A", 42, "7", 42, &[]), "No ask is likelier to hit than aces, at 42%.");
        assert_eq!(why("A", 100, "7", 42, &[]), "You are sure to get aces.");
        assert_eq!(
            why("7", 30, "Q", 42, &["7"]),
            "Others know you hold sevens. This keeps your queens (42%) a secret."
        );
        assert_eq!(
            why("A", 18, "7", 42, &[]),
            "You hold 3 aces, so a hit there is worth more than on sevens (42%)."
        );
        assert_eq!(
            why("7", 30, "Q", 42, &[]),
            "Asking for queens (42%) would tell everyone, and you have 2 to lose."
        );
        assert_eq!(
            why("7", 30, "3", 100, &[]),
            "You have a sure hit on threes. It can wait, as nobody knows you hold any."
        );
        assert_eq!(
            why("7", 0, "3", 100, &[]),
            "This ask misses on purpose. The expert saves your threes (100%) for later."
        );
        assert_eq!(
            why("7", 30, "3", 100, &["3"]),
            "You are sure of threes, but the expert saves them, and tries sevens first."
        );
        assert_eq!(
            why("7", 30, "3", 42, &[]),
            "A hit on threes is likelier (42%), but the expert rates sevens higher."
        );
    }
}
