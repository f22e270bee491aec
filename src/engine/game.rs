use super::{
    Ask, AskError, Card, CardSet, Deck, EmptyHand, EndReason, Ending, Event, PassTo, Rank, Rules,
    RulesError, Seat, TableEvent, View,
};

/// A game in progress or finished: a small value that never allocates.
///
/// Whoever holds it can look from any seat, so give players a [`View`] instead.
///
/// ```
/// use gofish::{Ask, AskError, Deck, Game, Rank, Rules, Seat};
///
/// // Unshuffled, Player 1 gets four twos and three threes, and Player 2 the last three.
/// let mut game = Game::deal(Rules::CLASSIC, Deck::starting_with(&[])?, |_| {})?;
/// let ask = |rank| Ask { target: Seat::SECOND, rank };
/// assert_eq!(game.ask(ask(Rank::KING), |_| {}), Err(AskError::RankNotHeld));
/// game.ask(ask(Rank::THREE), |event| println!("{:?}", event.seen_by(Seat::FIRST)))?;
/// assert_eq!(game.view(Seat::SECOND).book_count(Seat::FIRST), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Game {
    pub(super) hands: [CardSet; Seat::MAX],
    pub(super) books: [CardSet; Seat::MAX],
    pub(super) book_counts: [u8; Seat::MAX],
    rules: Rules,
    deck: Deck,
    /// Cards gone from the top of the deck; the rest is the pool.
    drawn: u8,
    pub(super) mover: Seat,
    /// Misses since the last hit that found the pool empty.
    dry_misses: u8,
    pub(super) end: Option<EndReason>,
}

impl Game {
    /// With an empty pool, three or more players could ask the wrong person for ever. This many
    /// such misses in a row end the game as it stands.
    pub const STALEMATE_MISSES: u8 = 200;

    /// Deals a whole hand to each seat in turn from the top of `deck`, lays down any books, and
    /// starts the first turn. Each event goes to `on_event`.
    #[inline(always)]
    pub fn deal(
        rules: Rules,
        deck: Deck,
        mut on_event: impl FnMut(TableEvent),
    ) -> Result<Game, RulesError> {
        rules.check()?;
        let emit = &mut on_event;
        let mut game = Game::before_the_deal(rules, deck);
        for seat in rules.seats() {
            for _ in 0..rules.hand_size {
                let card = game.draw(seat);
                emit(TableEvent(Event::Dealt { seat, card }));
            }
        }
        for seat in rules.seats() {
            for rank in rules.book.ranks_to_lay(game.hands[seat.index()]).iter() {
                while game.lay_book(&rules, seat, rank, emit) {}
            }
        }
        match game.end_by_books(&rules) {
            Some(reason) => game.finish(reason, emit),
            None => game.begin_turn(&rules, Seat::FIRST, false, emit),
        }
        Ok(game)
    }

    #[inline(always)]
    pub(super) const fn before_the_deal(rules: Rules, deck: Deck) -> Game {
        Game {
            hands: [CardSet::EMPTY; Seat::MAX],
            books: [CardSet::EMPTY; Seat::MAX],
            book_counts: [0; Seat::MAX],
            rules,
            deck,
            drawn: 0,
            mover: Seat::FIRST,
            dry_misses: 0,
            end: None,
        }
    }

    /// `size` is at most 52.
    pub(super) const fn set_pool_size(&mut self, size: usize) {
        self.drawn = (Card::COUNT - size) as u8;
    }

    /// Plays the mover's ask and everything that follows from it, up to the start of the next turn.
    /// Each event goes to `on_event`. A refused ask changes nothing and has no events.
    #[inline(always)]
    pub fn ask(&mut self, ask: Ask, on_event: impl FnMut(TableEvent)) -> Result<(), AskError> {
        self.ask_under(&{ self.rules }, ask, on_event)
    }

    /// [`ask`](Self::ask), given the game's own rules from outside, where they may be a constant.
    ///
    /// The compiler then drops the branches of every other rule, if the whole path of an ask is inlined: here, in
    /// `Driver`, in `Random` and in `Series`. Without the constant, or without any one file's `inline(always)`,
    /// `cargo bench` plays a third fewer scalar games.
    #[inline(always)]
    pub(crate) fn ask_under(
        &mut self,
        rules: &Rules,
        ask: Ask,
        mut on_event: impl FnMut(TableEvent),
    ) -> Result<(), AskError> {
        debug_assert_eq!(*rules, self.rules);
        self.check_under(rules, ask)?;
        let emit = &mut on_event;
        let (seat, Ask { target, rank }) = (self.mover, ask);
        let cards = self.hands[target.index()].of_rank(rank);
        let mut successor = rules.left_of(seat);
        let (mut again, booked);
        let mut end = None;
        if cards.is_empty() {
            emit(TableEvent(Event::Missed { seat, target, rank }));
            if rules.pass_to == PassTo::Asked {
                successor = target;
            }
            if let Some(card) = self.draw(seat) {
                again = rules.again_after_lucky_draw & (card.rank() == rank);
                emit(TableEvent(Event::Fished { seat, card: Some(card), lucky: again }));
                booked = self.lay_book(rules, seat, card.rank(), emit);
            } else {
                (again, booked) = (false, false);
                self.dry_misses += 1;
                end = (self.dry_misses == Self::STALEMATE_MISSES).then_some(EndReason::Stalemate);
            }
        } else {
            self.hands[target.index()] -= cards;
            self.hands[seat.index()] |= cards;
            self.dry_misses = 0;
            emit(TableEvent(Event::Hit { seat, target, rank, cards }));
            again = rules.again_after_hit;
            booked = self.lay_book(rules, seat, rank, emit);
        }
        if booked {
            again |= rules.again_after_book;
            end = self.end_by_books(rules);
        }
        match end {
            Some(reason) => self.finish(reason, emit),
            None => self.begin_turn(rules, if again { seat } else { successor }, again, emit),
        }
        Ok(())
    }

    /// Whether the mover may make this ask.
    pub fn check(&self, ask: Ask) -> Result<(), AskError> {
        self.check_under(&self.rules, ask)
    }

    #[inline(always)]
    fn check_under(&self, rules: &Rules, Ask { target, rank }: Ask) -> Result<(), AskError> {
        let mover = self.turn().ok_or(AskError::GameOver)?;
        if target.0 >= rules.players {
            Err(AskError::NoSuchSeat)
        } else if target == mover {
            Err(AskError::OwnSeat)
        } else if self.hands[mover.index()].of_rank(rank).is_empty() {
            Err(AskError::RankNotHeld)
        } else if !self.may_ask(rules, mover, target) {
            Err(AskError::TargetHasNoCards)
        } else {
            Ok(())
        }
    }

    /// Whose turn it is, or `None` once the game is over. The mover always holds a card.
    #[inline]
    pub fn turn(&self) -> Option<Seat> {
        self.end.is_none().then_some(self.mover)
    }

    /// Why the game ended, if it has.
    #[inline]
    pub const fn end_reason(&self) -> Option<EndReason> {
        self.end
    }

    /// The seats with the most books once the game is over: more than one in a tie.
    #[inline]
    pub fn winners(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        let counts = self.book_counts;
        let most = self.end.and(counts.into_iter().max());
        self.rules.seats().filter(move |seat| Some(counts[seat.index()]) == most)
    }

    /// The game as `seat` knows it. A seat that is not in play sees it as an onlooker would.
    #[inline]
    pub const fn view(&self, seat: Seat) -> View<'_> {
        View::new(self, &self.rules, seat)
    }

    /// The rules in force.
    #[inline]
    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The whole deck in the order that it had before the deal.
    pub const fn deck(&self) -> &Deck {
        &self.deck
    }

    /// The cards still to be drawn, top first.
    #[inline]
    pub fn pool(&self) -> &[Card] {
        &self.deck.cards()[usize::from(self.drawn)..]
    }

    pub(crate) fn shuffle_pool(&mut self, rng: &mut impl rand::Rng) {
        self.deck.shuffle_under(self.drawn.into(), rng);
    }

    /// An opponent with no cards may be asked only when no opponent has any.
    #[inline(always)]
    pub(super) fn may_ask(&self, rules: &Rules, seat: Seat, opponent: Seat) -> bool {
        let has_cards = |other: Seat| !self.hands[other.index()].is_empty();
        rules.players == 2
            || has_cards(opponent)
            || !rules.seats().any(|other| other != seat && has_cards(other))
    }

    #[inline(always)]
    fn draw(&mut self, seat: Seat) -> Option<Card> {
        let card = *self.deck.cards().get(usize::from(self.drawn))?;
        self.drawn += 1;
        self.hands[seat.index()] |= card.into();
        Some(card)
    }

    #[inline(always)]
    fn lay_book(
        &mut self,
        rules: &Rules,
        seat: Seat,
        rank: Rank,
        emit: &mut impl FnMut(TableEvent),
    ) -> bool {
        let Some(cards) = rules.book.find(self.hands[seat.index()], rank) else {
            return false;
        };
        self.hands[seat.index()] -= cards;
        self.books[seat.index()] |= cards;
        self.book_counts[seat.index()] += 1;
        emit(TableEvent(Event::Booked { seat, rank, cards }));
        true
    }

    /// Gives the turn to `seat`, or to the next player who is not sitting out, unless the game is over.
    #[inline(always)]
    fn begin_turn(
        &mut self,
        rules: &Rules,
        mut seat: Seat,
        mut again: bool,
        emit: &mut impl FnMut(TableEvent),
    ) {
        if let Some(reason) = self.end_by_running_out(rules) {
            return self.finish(reason, emit);
        }
        // Books remain, so with an empty pool somebody holds their cards.
        while self.hands[seat.index()].is_empty() && self.pool().is_empty() {
            (seat, again) = (rules.left_of(seat), false);
        }
        self.mover = seat;
        emit(TableEvent(Event::Turn { seat, again }));
        if self.hands[seat.index()].is_empty() {
            let card = self.draw(seat);
            emit(TableEvent(Event::Refilled { seat, card }));
            if let Some(reason) = self.end_by_running_out(rules) {
                self.finish(reason, emit);
            }
        }
    }

    #[inline(always)]
    fn finish(&mut self, reason: EndReason, emit: &mut impl FnMut(TableEvent)) {
        self.end = Some(reason);
        emit(TableEvent(Event::Ended { reason }));
    }

    #[inline(always)]
    fn end_by_books(&self, rules: &Rules) -> Option<EndReason> {
        let (mut most, mut second, mut unmade) = (0, 0, rules.book.books_in_deck() as u8);
        for seat in rules.seats() {
            let count = self.book_counts[seat.index()];
            second = second.max(count.min(most));
            most = most.max(count);
            unmade -= count;
        }
        if unmade == 0 {
            Some(EndReason::AllBooks)
        } else if rules.ending == Ending::LeaderUncatchable && most > second + unmade {
            Some(EndReason::LeaderUncatchable)
        } else {
            None
        }
    }

    #[inline(always)]
    fn end_by_running_out(&self, rules: &Rules) -> Option<EndReason> {
        if rules.ending == Ending::PoolEmpty && self.pool().is_empty() {
            Some(EndReason::PoolEmpty)
        } else if rules.empty_hand == EmptyHand::EndsGame
            && rules.seats().any(|seat| self.hands[seat.index()].is_empty())
        {
            Some(EndReason::EmptyHand)
        } else {
            None
        }
    }
}
