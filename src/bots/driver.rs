use rand::Rng;

use super::Strategy;
use crate::{Ask, AskError, Deck, Game, Rules, RulesError, Seat, TableEvent, View};

/// A game with a strategy in each seat, each of which is told what its seat sees.
///
/// A seat whose asks come from elsewhere, such as a person's, takes `None` as its strategy.
///
/// ```
/// use gofish::{Bot, Deck, Driver, Level, Rules, seeded_rng};
///
/// let (rules, mut rng) = (Rules::CLASSIC, seeded_rng(1));
/// let bots = |seat| Bot::new(Level::Memory, rules, seat);
/// let mut driver = Driver::deal(rules, Deck::shuffled(&mut rng), bots, |_| {})?;
/// while let Some(ask) = driver.choose(&mut rng) {
///     driver.ask(ask, |_| {})?;
/// }
/// assert_eq!(driver.game().winners().count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Driver<S> {
    game: Game,
    players: Vec<S>,
}

impl<S: Strategy> Driver<S> {
    /// Seats what `new_player` makes for each seat, and deals as [`Game::deal`] does.
    ///
    /// # Errors
    /// If the rules cannot be played.
    #[inline(always)]
    pub fn deal(
        rules: Rules,
        deck: Deck,
        new_player: impl FnMut(Seat) -> S,
        mut on_event: impl FnMut(TableEvent),
    ) -> Result<Driver<S>, RulesError> {
        rules.check()?;
        let mut players: Vec<S> = rules.seats().map(new_player).collect();
        let game = Game::deal(
            rules,
            deck,
            #[inline(always)]
            |event| {
                tell(&mut players, event);
                on_event(event);
            },
        )?;
        Ok(Driver { game, players })
    }

    /// The game as it stands.
    #[inline(always)]
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The strategies, by seat.
    pub fn players(&mut self) -> &mut [S] {
        &mut self.players
    }

    /// What the mover's strategy would ask. `None` if it has no answer, or the game is over.
    #[inline(always)]
    pub fn choose(&mut self, rng: &mut dyn Rng) -> Option<Ask> {
        self.choose_under(&{ *self.game.rules() }, rng)
    }

    /// Plays the mover's ask as [`Game::ask`] does, and tells every strategy.
    ///
    /// # Errors
    /// If the ask is refused, which changes nothing.
    #[inline(always)]
    pub fn ask(&mut self, ask: Ask, on_event: impl FnMut(TableEvent)) -> Result<(), AskError> {
        self.ask_under(&{ *self.game.rules() }, ask, on_event)
    }

    /// `rules` are the game's own; see [`Game::ask_under`].
    #[inline(always)]
    pub(crate) fn choose_under(&mut self, rules: &Rules, rng: &mut dyn Rng) -> Option<Ask> {
        let mover = self.game.turn()?;
        self.players[mover.index()].choose(View::new(&self.game, rules, mover), rng)
    }

    #[inline(always)]
    pub(crate) fn ask_under(
        &mut self,
        rules: &Rules,
        ask: Ask,
        mut on_event: impl FnMut(TableEvent),
    ) -> Result<(), AskError> {
        let players = &mut self.players[..rules.players.into()];
        self.game.ask_under(
            rules,
            ask,
            #[inline(always)]
            |event| {
                tell(players, event);
                on_event(event);
            },
        )
    }
}

#[inline(always)]
fn tell<S: Strategy>(players: &mut [S], event: TableEvent) {
    for (player, seat) in players.iter_mut().zip((0..).map_while(Seat::from_index)) {
        player.observe(event.seen_by(seat));
    }
}
