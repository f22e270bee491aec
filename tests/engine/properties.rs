//! What holds in every game, under any rules.

use gofish::*;
use proptest::prelude::{any, prop_assert, prop_assert_eq, proptest};

use crate::common::games::{any_rules, play_randomly, seat, seeded_cases};

fn every_ask() -> impl Iterator<Item = Ask> {
    (0..Seat::MAX).flat_map(|index| Rank::all().map(move |rank| Ask { target: seat(index), rank }))
}

proptest! {
    #![proptest_config(seeded_cases(1000))]

    #[test]
    fn every_game_ends_and_keeps_its_52_cards(rules in any_rules(), seed in any::<u64>()) {
        let game = play_randomly(rules, seed, |game, _| {
            let mut cards = game.pool().to_vec();
            for seat in rules.seats() {
                let view = game.view(seat);
                cards.extend(view.hand().iter().chain(view.books(seat).iter()));
                assert_eq!(view.books(seat).len(), view.book_count(seat) * rules.book.cards());
                assert!(Rank::all().all(|rank| view.hand().of_rank(rank).len() < rules.book.cards()));
            }
            cards.sort();
            assert_eq!(cards, CardSet::FULL.iter().collect::<Vec<_>>());
        });
        prop_assert!(game.winners().count() >= 1);
        prop_assert!(game.end_reason() != Some(EndReason::Stalemate));
    }

    #[test]
    fn a_game_ends_even_if_nobody_ever_varies_their_ask(rules in any_rules(), seed in any::<u64>()) {
        let mut game = Game::deal(rules, Deck::shuffled(&mut seeded_rng(seed)), |_| {}).unwrap();
        for _ in 0..20_000 {
            let Some(mover) = game.turn() else { break };
            let ask = game.view(mover).legal_asks().next().unwrap();
            game.ask(ask, |_| {}).unwrap();
        }
        prop_assert_eq!(game.turn(), None);
    }

    #[test]
    fn a_classic_game_ends_the_moment_a_player_has_seven_books(seed in any::<u64>()) {
        play_randomly(Rules::CLASSIC, seed, |game, _| {
            let has_seven = |seat: &Seat| game.view(*seat).book_count(*seat) == 7;
            let sevens: Vec<_> = game.rules().seats().filter(has_seven).collect();
            assert_eq!(game.winners().collect::<Vec<_>>(), sevens);
        });
    }
}

proptest! {
    #![proptest_config(seeded_cases(200))]

    #[test]
    fn exactly_the_legal_asks_are_taken_and_a_refusal_changes_nothing(rules in any_rules(), seed in any::<u64>()) {
        play_randomly(rules, seed, |game, _| {
            let legal: Vec<_> = rules.seats().flat_map(|seat| game.view(seat).legal_asks()).collect();
            assert_eq!(legal.is_empty(), game.turn().is_none());
            for ask in every_ask() {
                let (mut after, mut events) = (*game, 0);
                let taken = after.ask(ask, |_| events += 1).is_ok();
                assert_eq!(taken, legal.contains(&ask));
                assert!(taken || (after == *game && events == 0));
            }
        });
    }

    #[test]
    fn a_seat_hears_of_a_card_only_if_it_is_theirs_or_shown(rules in any_rules(), seed in any::<u64>()) {
        play_randomly(rules, seed, |_, events| {
            for (event, viewer) in events.iter().flat_map(|event| rules.seats().map(move |seat| (event, seat))) {
                match event.seen_by(viewer) {
                    Event::Fished { card, lucky: true, .. } => {
                        assert!(rules.again_after_lucky_draw);
                        assert!(matches!(events[0].revealed(), Event::Missed { rank, .. } if rank == card.unwrap().rank()));
                    }
                    Event::Dealt { seat, card } | Event::Refilled { seat, card } | Event::Fished { seat, card, .. } => {
                        assert_eq!(card.is_some(), seat == viewer);
                    }
                    public => assert_eq!(public, event.revealed()),
                }
            }
        });
    }

    #[test]
    fn a_view_does_not_depend_on_the_hidden_cards(seed in any::<u64>()) {
        let mut rng = seeded_rng(seed);
        let deck = Deck::shuffled(&mut rng);
        let other = Deck::stacked(&deck.cards()[..7], &mut rng).unwrap();
        let [game, twin] = [deck, other].map(|deck| Game::deal(Rules::CLASSIC, deck, |_| {}).unwrap());
        let [view, twins] = [&game, &twin].map(|game| game.view(Seat::FIRST));
        let same_books = view.books(Seat::SECOND) == twins.books(Seat::SECOND);
        prop_assert_eq!(view == twins, same_books);
        prop_assert_eq!(format!("{view:?}") == format!("{twins:?}"), same_books);
        prop_assert!(game.view(Seat::SECOND) != twin.view(Seat::SECOND));
    }
}
