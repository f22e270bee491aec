//! The two experts against each other, and each against the yardsticks.

use std::ops::Range;

use gofish::{Ask, Bot, Deck, Driver, Level, Preset, Rank, Seat, seeded_rng, sim::Series};
use rayon::prelude::*;
use released::Strategy;

use crate::Table;

/// Training plays no deal of this seed.
const SEED: u64 = 2027;
/// Games that a thread takes at a time. Every player count divides it.
const PART: u64 = 600;
const GAMES_AT_OTHER_TABLES: u64 = 30_000;

fn mean(games: u64, share: impl Fn(Range<u64>) -> f64 + Sync) -> f64 {
    let points = (0..games.div_ceil(PART)).into_par_iter().map(|part| {
        let part = part * PART..games.min((part + 1) * PART);
        (part.end - part.start) as f64 * share(part)
    });
    points.sum::<f64>() / games as f64
}

/// Today's expert's share of one game, with the release's in every other seat. Each version's engine
/// plays the same asks from the same deck, and tells its own bots.
fn share_against_release(table: Table, number: u64) -> f64 {
    let players = u64::from(table.now.players);
    let (deal, me) = ((SEED << 32) + number / players, (number % players) as usize);
    let my_bot =
        |seat: Seat| (seat.index() == me).then(|| Bot::new(Level::Expert, table.now, seat));
    let mut driver = Driver::deal(table.now, Deck::shuffled(&mut seeded_rng(deal)), my_bot, |_| {})
        .expect("a preset");

    let their_seats = table.released.seats().filter(|seat| seat.index() != me);
    let their_bot =
        |seat| (seat, released::Bot::new(released::Level::Expert, table.released, seat));
    let mut rivals: Vec<_> = their_seats.map(their_bot).collect();
    let deck = released::Deck::shuffled(&mut seeded_rng(deal));
    let mut twin = released::Game::deal(table.released, deck, |event| tell(&mut rivals, event))
        .expect("a preset");

    let mut rng = seeded_rng(!number);
    while driver.game().turn().is_some() {
        let ask = driver.choose(&mut rng).unwrap_or_else(|| {
            let ask =
                rivals.iter_mut().find_map(|(seat, bot)| bot.choose(twin.view(*seat), &mut rng));
            ask.and_then(from_released).expect("the mover asks")
        });
        driver.ask(ask, |_| {}).expect("a legal ask");
        let ask = to_released(ask).expect("the same seats and ranks");
        twin.ask(ask, |event| tell(&mut rivals, event)).expect("the same game");
    }
    let winners = driver.game().winners();
    f64::from(winners.clone().any(|winner| winner.index() == me)) / winners.count() as f64
}

fn tell(bots: &mut [(released::Seat, released::Bot)], event: released::TableEvent) {
    bots.iter_mut().for_each(|(seat, bot)| bot.observe(event.seen_by(*seat)));
}

fn from_released(released::Ask { target, rank }: released::Ask) -> Option<Ask> {
    Some(Ask { target: Seat::from_index(target.index())?, rank: Rank::from_index(rank.index())? })
}

fn to_released(Ask { target, rank }: Ask) -> Option<released::Ask> {
    let target = released::Seat::from_index(target.index())?;
    Some(released::Ask { target, rank: released::Rank::from_index(rank.index())? })
}

fn against_release(table: Table, games: u64) -> f64 {
    mean(games, |part| {
        part.clone().map(|number| share_against_release(table, number)).sum::<f64>()
            / part.count() as f64
    })
}

/// Today's expert's share and the release's, each with this bot in every other seat.
fn against_bot(table: Table, bot: Level) -> (f64, f64) {
    let mut levels = [bot; Seat::MAX];
    levels[0] = Level::Expert;
    let released_levels =
        levels.map(|level| level.name().parse().expect("the release has every bot"));
    let now = Series::new(table.now, SEED).expect("a preset");
    let released = released::sim::Series::new(table.released, SEED).expect("a preset");
    (
        mean(GAMES_AT_OTHER_TABLES, |part| now.play_levels(part, &levels).share(0)),
        mean(GAMES_AT_OTHER_TABLES, |part| released.play_levels(part, &released_levels).share(0)),
    )
}

pub fn report() {
    let share = against_release(Table::new(Preset::Classic, 2), 400_000);
    println!(
        "classic, 400000 games against the released expert: {:.2}% (target 51)\n",
        100.0 * share
    );
    println!("{GAMES_AT_OTHER_TABLES} games each: today's share, and the release's in brackets");
    println!("{:<12}{:>16}{:>16}{:>18}", "", "among random", "among memory", "among released");
    let classic = (3..=6).map(|players| (Preset::Classic, players));
    for (preset, players) in classic.chain([2, 3, 4, 6].map(|players| (Preset::Pairs, players))) {
        let table = Table::new(preset, players);
        let among_released =
            (against_release(table, GAMES_AT_OTHER_TABLES), 1.0 / f64::from(players));
        let [random, memory, released] =
            [against_bot(table, Level::Random), against_bot(table, Level::Memory), among_released]
                .map(|(now, before)| format!("{:.1} ({:.1})", 100.0 * now, 100.0 * before));
        println!("{:<12}{random:>16}{memory:>16}{released:>18}", format!("{preset}, {players}"));
    }
}
