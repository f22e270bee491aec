use rand::Rng;

use crate::{Ask, Event, View};

/// A way to play one seat of one game. Make a new one for each game.
pub trait Strategy {
    /// Hears of each event from the deal onward, as this seat saw it.
    #[inline]
    fn observe(&mut self, _event: Event) {}

    /// A legal ask, or `None` if it is not this seat's turn.
    fn choose(&mut self, view: View<'_>, rng: &mut dyn Rng) -> Option<Ask>;
}

impl<S: Strategy + ?Sized> Strategy for Box<S> {
    fn observe(&mut self, event: Event) {
        (**self).observe(event);
    }

    fn choose(&mut self, view: View<'_>, rng: &mut dyn Rng) -> Option<Ask> {
        (**self).choose(view, rng)
    }
}

/// `None` is a seat that no strategy plays: it hears nothing, and never has an ask.
impl<S: Strategy> Strategy for Option<S> {
    #[inline]
    fn observe(&mut self, event: Event) {
        if let Some(strategy) = self {
            strategy.observe(event);
        }
    }

    #[inline]
    fn choose(&mut self, view: View<'_>, rng: &mut dyn Rng) -> Option<Ask> {
        self.as_mut()?.choose(view, rng)
    }
}
