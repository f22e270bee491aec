//! What the referee looks for, and what it has seen of each.

use crate::marks::{Marks, Part};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    Cards,
    Books,
    TurnOrder,
    Ending,
    WrongRank,
    Replay,
    Opening,
    Table,
    Prompts,
    Outcomes,
    Secrecy,
    Closing,
}

/// Each item's points and name, in the enum's order. Finishing the games is worth the other nine.
const ITEMS: [(u32, &str); 12] = [
    (2, "rules for moving cards"),
    (2, "rules for books"),
    (2, "rules for whose turn it is"),
    (2, "rules for the end"),
    (4, "a rank that is not held"),
    (3, "the replay"),
    (1, "format of the opening"),
    (1, "format of the hand and books"),
    (1, "format of the prompts"),
    (1, "format of each outcome"),
    (1, "hiding the computer's cards"),
    (1, "format of the ending"),
];

/// An item earns its points if it was seen to hold and never to fail.
#[derive(Default)]
pub struct Verdicts([Option<Result<(), String>>; ITEMS.len()]);

impl Verdicts {
    pub fn record(&mut self, item: Item, verdict: Result<(), String>) {
        let known = &mut self.0[item as usize];
        if !matches!(known, Some(Err(_))) {
            *known = Some(verdict);
        }
    }

    pub fn expect(&mut self, item: Item, holds: bool, complaint: impl FnOnce() -> String) {
        self.record(item, if holds { Ok(()) } else { Err(complaint()) });
    }

    pub fn mark(self, marks: &mut Marks) {
        let (mut unseen, mut unseen_points) = (Vec::new(), 0);
        for (verdict, (points, name)) in self.0.into_iter().zip(ITEMS) {
            match verdict {
                Some(Ok(())) => {}
                Some(Err(complaint)) => {
                    marks.deduct(Part::Gameplay, points, &format!("{name}, {complaint}"))
                }
                None => {
                    unseen.push(name);
                    unseen_points += points;
                }
            }
        }
        if unseen_points > 0 {
            marks.deduct(
                Part::Gameplay,
                unseen_points,
                &format!("the games showed too little to confirm: {}", unseen.join(", ")),
            );
        }
    }
}
