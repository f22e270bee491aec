use rand::Rng;

use crate::{Ask, Strategy, View, engine::below};

/// Chooses uniformly among the distinct ranks that it holds, and among the players it may ask.
#[derive(Clone, Copy, Debug, Default)]
pub struct Random;

impl Strategy for Random {
    #[inline(always)]
    fn choose(&mut self, view: View<'_>, rng: &mut dyn Rng) -> Option<Ask> {
        if !view.is_my_turn() {
            return None;
        }
        let rank = view.hand().ranks().choose(rng)?;
        // Two players draw one number only, which keeps this in step with C's `computer_play`.
        let target = if view.rules().players == 2 {
            view.rules().left_of(view.seat())
        } else {
            view.targets().nth(below(rng, view.targets().count()))?
        };
        Some(Ask { target, rank })
    }
}
