//! Nothing that a player receives tells it a hidden card.

use std::collections::BTreeSet;

use gofish::{
    Ask, Bot, Event, Level, Preset, Random, Rules, Strategy, View,
    arena::protocol::{self, ParsedGame},
    rand::Rng,
    sim::{Series, Tally},
};

use crate::{said, shell_bot, sim};

#[test]
fn no_card_order_or_seed_comes_twice_in_a_round_robin() {
    let folder = shell_bot("echo $1");
    let options = "--round-robin --seed 1 --games 6 --trace --move-time 60000";
    let [_, trace] =
        said(&mut sim(folder.path(), "a=sh bot.sh,b=sh bot.sh,random,memory", options));
    let games = Vec::from_iter(trace.split(" < game ").skip(1));
    let seeds = BTreeSet::from_iter(games.iter().map(|game| game.split(' ').nth(1)));
    let hands = BTreeSet::from_iter(games.iter().map(|game| {
        let dealt = game.lines().filter(|line| line.contains(" < dealt ") && !line.ends_with('?'));
        Vec::from_iter(dealt.map(|line| line.rsplit(' ').next()))
    }));
    assert_eq!([games.len(), seeds.len(), hands.len()], [36; 3]);
}

/// Draws so many numbers each turn, and then makes its first legal ask.
struct Wasteful(usize);

impl Strategy for Wasteful {
    fn choose(&mut self, view: View<'_>, rng: &mut dyn Rng) -> Option<Ask> {
        (0..self.0).for_each(|_| _ = rng.next_u64());
        view.legal_asks().next()
    }
}

#[test]
fn with_own_deals_no_player_sees_anothers_numbers_and_each_game_counts_alone() {
    let series = Series::with_own_deals(Rules::CLASSIC, 1).unwrap();
    let [thrifty, wasteful] = [0, 3].map(|draws| {
        let new_player = |player, _| -> Box<dyn Strategy> {
            if player == 0 { Box::new(Wasteful(draws)) } else { Box::new(Random) }
        };
        series.play(0..200, new_player).unwrap()
    });
    assert_eq!(thrifty, wasteful);
    let random = [Level::Random; 2];
    let singly: Tally = (0..200).map(|game| series.play_levels(game..game + 1, &random)).sum();
    assert_eq!(singly, series.play(0..200, |_, _| Random).unwrap());
}

#[test]
fn a_kept_game_is_the_one_that_was_counted_and_its_lines_tell_a_program_every_event() {
    for (&preset, players) in
        Preset::ALL.iter().flat_map(|preset| [2, 3, 6].map(|players| (preset, players)))
    {
        let rules = preset.rules(players);
        let (series, levels) = (Series::new(rules, 5).unwrap(), [Level::Memory; 6]);
        for number in 0..40 {
            let played = series.play_one(number, |_, seat| Bot::new(Level::Memory, rules, seat));
            assert_eq!(played.tally, series.play_levels(number..number + 1, &levels));
            let seat = played.seats[0];
            let opening = protocol::game(&rules, seat, 7);
            let mut told =
                ParsedGame::of_a_new_game(&Vec::from_iter(opening.split_whitespace().skip(1)))
                    .unwrap();
            let mut events = Vec::from_iter(played.record.events_seen_by(seat));
            for &event in &events {
                told.hear(&Vec::from_iter(protocol::event(event).split_whitespace()));
            }
            events.retain(|event| !matches!(event, Event::Ended { .. }));
            assert_eq!((told.rules, told.seat, told.events), (rules, seat, events));
        }
    }
}
