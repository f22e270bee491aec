use std::fmt;

use super::{Ask, CardSet, Game, Rules, Seat};

/// What one seat can see of a game: its own cards and everything on the table.
///
/// No method, and neither `==` nor `Debug`, depends on a hidden card.
#[derive(Clone, Copy)]
pub struct View<'game> {
    game: &'game Game,
    rules: &'game Rules,
    seat: Seat,
}

impl<'game> View<'game> {
    /// `rules` are the game's own; see [`Game::ask_under`].
    #[inline]
    pub(crate) const fn new(game: &'game Game, rules: &'game Rules, seat: Seat) -> Self {
        View { game, rules, seat }
    }

    /// Whose view this is.
    #[inline]
    pub const fn seat(self) -> Seat {
        self.seat
    }

    /// The rules in force.
    #[inline]
    pub const fn rules(self) -> &'game Rules {
        self.rules
    }

    /// Whose turn it is, or `None` once the game is over.
    #[inline]
    pub fn turn(self) -> Option<Seat> {
        self.game.turn()
    }

    /// This seat's cards.
    #[inline]
    pub const fn hand(self) -> CardSet {
        self.game.hands[self.seat.index()]
    }

    /// How many cards `seat` holds.
    #[inline]
    pub const fn hand_size(self, seat: Seat) -> usize {
        self.game.hands[seat.index()].len()
    }

    /// The cards that `seat` has laid down.
    #[inline]
    pub const fn books(self, seat: Seat) -> CardSet {
        self.game.books[seat.index()]
    }

    /// How many books `seat` has laid down.
    #[inline]
    pub const fn book_count(self, seat: Seat) -> usize {
        self.game.book_counts[seat.index()] as usize
    }

    /// How many cards are left to draw.
    #[inline]
    pub fn pool_size(self) -> usize {
        self.game.pool().len()
    }

    /// The other seats in play.
    #[inline]
    pub fn opponents(self) -> impl Iterator<Item = Seat> + Clone + use<'game> {
        self.rules().seats().filter(move |&seat| seat != self.seat)
    }

    /// Whom this seat may ask on its turn: the opponents who hold cards, or all of them if none does.
    #[inline]
    pub fn targets(self) -> impl Iterator<Item = Seat> + Clone + use<'game> {
        self.opponents().filter(move |&seat| self.game.may_ask(self.rules, self.seat, seat))
    }

    /// Whether it is this seat's turn.
    #[inline]
    pub fn is_my_turn(self) -> bool {
        self.turn() == Some(self.seat)
    }

    /// Every ask that this seat may make now, by target and then by rank. Empty out of turn.
    pub fn legal_asks(self) -> impl Iterator<Item = Ask> + Clone + use<'game> {
        self.targets().filter(move |_| self.is_my_turn()).flat_map(move |target| {
            self.hand().ranks().iter().map(move |rank| Ask { target, rank })
        })
    }

    fn visible(self) -> impl PartialEq + fmt::Debug {
        let table: Vec<_> =
            (self.rules().seats()).map(|seat| (self.hand_size(seat), self.books(seat))).collect();
        (self.seat, self.hand(), self.turn(), table, *self.rules())
    }
}

impl PartialEq for View<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.visible() == other.visible()
    }
}

impl Eq for View<'_> {}

impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "View{:?}", self.visible())
    }
}
