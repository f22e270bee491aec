//! All the matches of a run.

use std::{
    sync::Mutex,
    time::{Duration, Instant},
};

use gofish::{
    arena::{SECRET_SEED_BITS, secret_rng},
    rand::Rng,
    sim::{Series, Tally},
};

use super::{
    Args,
    arena::{Contestant, ForfeitRecord},
    comparison::{Comparison, Verdict},
    keep::GameSaver,
    packet::Packet,
    report::{Match, Report, Usage},
    results::Results,
    runner::Runner,
};
use crate::program::{Entrant, Programs};

pub struct Tournament<'a> {
    pub args: &'a Args,
    pub runner: &'a Runner,
    pub contestants: &'a [Contestant<'a>],
    pub seed: u64,
    pub saver: Option<GameSaver>,
    pub packet: Option<Packet>,
}

struct Played {
    results: Results,
    pair_seed: Option<u64>,
    elapsed: Duration,
    /// How many of the match's players were retired before it began.
    retired: usize,
}

/// In a round robin, a program that cannot start forfeits its games. In one match it is an error.
pub fn contestants<'a>(
    entrants: &[Entrant],
    programs: &'a Programs,
    is_round_robin: bool,
    runner: &Runner,
) -> anyhow::Result<Vec<Contestant<'a>>> {
    let (mut programs, mut all) = (programs.all.iter(), Vec::new());
    for entrant in entrants {
        if let Entrant::Bot(level) = entrant {
            all.push(Contestant::Bot(*level));
        } else if let Some(program) = programs.next() {
            let mut record = ForfeitRecord::default();
            if !is_round_robin {
                program.insist_that_it_starts()?;
            } else if let Some(fault) = program.fault_in_starting()? {
                runner.say(&format!(
                    "{} loses all of its games. {}",
                    entrant.name(),
                    fault.account
                ));
                record = ForfeitRecord::of_one_that_cannot_start(fault);
            }
            all.push(Contestant::Program(program, Mutex::new(record)));
        }
    }
    Ok(all)
}

impl Tournament<'_> {
    fn names(&self, line_up: &[usize]) -> Vec<String> {
        line_up.iter().map(|&entrant| self.contestants[entrant].name().to_owned()).collect()
    }

    fn compare(&self, tally: &Tally) -> Option<Comparison> {
        let margin = self.args.until_clear?;
        Some(match self.contestants.iter().find(|contestant| contestant.never_moves()) {
            Some(broken) => Comparison::without_a_verdict(margin, broken.name()),
            None => Comparison::of(tally, margin),
        })
    }

    fn is_enough(args: &Args, tally: &Tally) -> bool {
        args.until_clear
            .is_some_and(|margin| Comparison::of(tally, margin).verdict != Verdict::Undecided)
    }

    /// Counts the players who were retired after they had played.
    fn retired_among(&self, line_up: &[usize]) -> usize {
        let players = line_up.iter().map(|&entrant| &self.contestants[entrant]);
        players.filter(|player| player.is_retired() && !player.never_moves()).count()
    }

    /// A retired program forfeits its earlier matches too, or those who met it first would be worse off than the rest.
    fn play_every_match(&mut self, line_ups: &[Vec<usize>]) -> anyhow::Result<Vec<Played>> {
        let played = line_ups.iter().map(|line_up| self.play_a_match(line_up, true));
        let mut played = played.collect::<anyhow::Result<Vec<Played>>>()?;
        while self.args.round_robin
            && !self.runner.is_stopped()
            && let Some(place) = (0..played.len())
                .find(|&place| played[place].retired < self.retired_among(&line_ups[place]))
        {
            played[place] = self.play_a_match(&line_ups[place], false)?;
        }
        Ok(played)
    }

    fn play_a_match(&mut self, line_up: &[usize], keeps_games: bool) -> anyhow::Result<Played> {
        let (args, names, retired) = (self.args, self.names(line_up), self.retired_among(line_up));
        let players = Vec::from_iter(line_up.iter().map(|&entrant| &self.contestants[entrant]));
        let programs =
            Vec::from_iter((0..players.len()).filter(|&player| players[player].level().is_none()));
        // With the run's seed, a program would meet the same deals in each of its matches.
        let pair_seed = (args.round_robin && !programs.is_empty()).then(|| {
            secret_rng(self.seed, [line_up[0] as u64, line_up[1] as u64]).next_u64()
                >> (64 - SECRET_SEED_BITS)
        });
        let (rules, seed) = (args.rules.rules(players.len() as u8), pair_seed.unwrap_or(self.seed));
        // The sequential test needs games that are independent.
        let has_own_deals = !programs.is_empty() || args.until_clear.is_some();
        let series = if has_own_deals {
            Series::with_own_deals(rules, seed)
        } else {
            Series::new(rules, seed)
        }?;

        let to_keep = match &self.saver {
            Some(saver) if keeps_games => saver.wanted(line_up),
            Some(_) | None => None,
        };
        let to_hand_back = Vec::from_iter(
            self.packet
                .iter()
                .filter(|_| keeps_games)
                .flat_map(|packet| programs.iter().map(|&player| packet.wanted(player))),
        );
        let (wanted, start) = ([to_keep.as_slice(), &to_hand_back].concat(), Instant::now());
        let games = args.first_game..args.first_game + args.games;
        let mut results = self
            .runner
            .play(&series, games, &players, &wanted, |tally| Tournament::is_enough(args, tally));
        let elapsed = start.elapsed();
        if let Some((saver, wanted)) = self.saver.as_mut().zip(to_keep) {
            saver.add(&results, wanted, &names, seed);
        }
        if let Some(packet) = &mut self.packet {
            to_hand_back.iter().for_each(|&wanted| {
                packet.add(line_up[wanted.player], results.files(wanted, &names, seed))
            });
        }
        results.kept = Vec::new();
        Ok(Played { results, pair_seed, elapsed, retired })
    }

    pub fn play(&mut self, line_ups: &[Vec<usize>], programs: &Programs) -> anyhow::Result<Report> {
        let played = self.play_every_match(line_ups)?;
        let (args, has_programs) = (self.args, !programs.all.is_empty());
        let is_whole = |Played { results, .. }: &Played| {
            results.tally.games() == args.games || Tournament::is_enough(args, &results.tally)
        };
        let (interrupted, comparison) =
            (!played.iter().all(is_whole), self.compare(&played[0].results.tally));
        let finish =
            |(Played { mut results, pair_seed, elapsed, .. }, line_up): (Played, &Vec<usize>)| {
                for player in (0..line_up.len())
                    .filter(|&player| self.contestants[line_up[player]].never_moves())
                {
                    results.tally.forget_the_wins(player);
                }
                let games = args.first_game..args.first_game + results.tally.games();
                Match {
                    pair_seed,
                    ..Match::new(self.names(line_up), vec![games], results, elapsed)
                }
            };
        let retired = self.contestants.iter().filter(|contestant| contestant.is_retired());
        Ok(Report {
            rules: args.rules.name(),
            seed: self.seed,
            first_game: args.first_game,
            threads: self.runner.threads(),
            interrupted,
            move_time_ms: has_programs.then_some(args.programs.move_time),
            own_deals: has_programs || args.until_clear.is_some(),
            isolation: has_programs.then(|| programs.protections.clone()),
            retired: retired.map(|contestant| contestant.name().to_owned()).collect(),
            programs: programs.all.iter().map(Usage::of).collect(),
            comparison,
            is_round_robin: args.round_robin,
            matches: played.into_iter().zip(line_ups).map(finish).collect(),
        })
    }
}
