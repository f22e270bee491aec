//! `--merge`: the parts of a split run, added up.

use std::{
    collections::BTreeSet,
    fs::File,
    io::Read,
    ops::Range,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, bail, ensure};
use gofish::{Preset, Seat, sandbox::Protection, sim::Tally, table::name::is_control};
use serde::Deserialize;
use serde_json::Value;

use super::{
    GAME_LIMIT,
    forfeits::Forfeits,
    report::{Match, Report, Usage},
    results::Results,
};

/// Far more than the largest round robin writes.
const SIZE_LIMIT: u64 = 64 << 20;

#[derive(Deserialize)]
struct StoredRun {
    rules: Preset,
    seed: u64,
    threads: usize,
    interrupted: bool,
    move_time_ms: Option<u64>,
    #[serde(default)]
    own_deals: bool,
    isolation: Option<Vec<Protection>>,
    #[serde(default)]
    retired: BTreeSet<String>,
    #[serde(default)]
    programs: Vec<Usage>,
    /// A round robin's. A single match's fields stand beside the run's.
    matches: Option<Vec<StoredMatch>>,
}

#[derive(Deserialize)]
struct StoredMatch {
    pair_seed: Option<u64>,
    seconds: f64,
    players: Vec<StoredPlayer>,
    ranges: Option<Vec<(u64, u64)>>,
    sums: Option<Vec<u64>>,
}

#[derive(Deserialize)]
struct StoredPlayer {
    name: String,
    #[serde(default)]
    forfeits: Forfeits,
}

struct Part<'a> {
    file: &'a Path,
    run: StoredRun,
    is_round_robin: bool,
    matches: Vec<PartOfMatch<'a>>,
}

struct PartOfMatch<'a> {
    pair_seed: Option<u64>,
    names: Vec<String>,
    ranges: Vec<(Range<u64>, &'a Path)>,
    results: Results,
    elapsed: Duration,
}

pub fn merge(files: &[PathBuf]) -> anyhow::Result<Report> {
    let mut whole: Option<Part<'_>> = None;
    for file in files {
        for part in read(file).with_context(|| format!("{file:?}"))? {
            match &mut whole {
                None => whole = Some(part),
                Some(whole) => whole.add(part)?,
            }
        }
    }
    let Part { run, is_round_robin, matches, .. } = whole.context("there is no part to merge")?;
    let matches: Vec<Match> = matches.into_iter().map(PartOfMatch::finish).collect();
    let starts = matches.iter().filter_map(|played| Some(played.ranges.first()?.0));
    Ok(Report {
        rules: run.rules.name(),
        seed: run.seed,
        first_game: starts.min().unwrap_or(0),
        threads: run.threads,
        interrupted: run.interrupted,
        move_time_ms: run.move_time_ms,
        own_deals: run.own_deals,
        isolation: run.isolation,
        retired: run.retired.iter().map(|name| name.replace(is_control, "")).collect(),
        programs: run
            .programs
            .into_iter()
            .map(|usage| Usage { name: usage.name.replace(is_control, ""), ..usage })
            .collect(),
        comparison: None,
        is_round_robin,
        matches,
    })
}

/// A file may hold several parts, one after another.
fn read(file: &Path) -> anyhow::Result<Vec<Part<'_>>> {
    let mut text = String::new();
    File::open(file)?.take(SIZE_LIMIT).read_to_string(&mut text)?;
    ensure!((text.len() as u64) < SIZE_LIMIT, "it holds 64 MiB or more");
    let values =
        serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}')).into_iter();
    let parts = values.map(|value| Part::new(file, &value?)).collect::<anyhow::Result<Vec<_>>>();
    let parts = parts.context("it is not what `gofish sim --json` writes")?;
    ensure!(!parts.is_empty(), "it is empty");
    Ok(parts)
}

impl<'a> Part<'a> {
    fn new(file: &'a Path, json: &Value) -> anyhow::Result<Part<'a>> {
        let mut run = StoredRun::deserialize(json)?;
        let is_round_robin = run.matches.is_some();
        let stored = match run.matches.take() {
            Some(matches) => matches,
            None => vec![StoredMatch::deserialize(json)?],
        };
        ensure!(!stored.is_empty(), "it has no match");
        ensure!(
            !is_round_robin || stored.iter().all(|it| it.players.len() == 2),
            "a round robin's matches have two players"
        );
        let matches = stored.into_iter().map(|stored| PartOfMatch::new(file, stored));
        Ok(Part { file, run, is_round_robin, matches: matches.collect::<anyhow::Result<_>>()? })
    }

    fn add(&mut self, other: Part<'a>) -> anyhow::Result<()> {
        let line_ups = |part: &Part<'_>| {
            (part.is_round_robin, Vec::from_iter(part.matches.iter().map(|it| it.names.clone())))
        };
        for (setting, is_alike) in [
            ("rules", self.run.rules == other.run.rules),
            ("seed", self.run.seed == other.run.seed),
            ("players", line_ups(self) == line_ups(&other)),
            ("time for a move", self.run.move_time_ms == other.run.move_time_ms),
            (
                "dealing, since an older gofish played one",
                self.run.own_deals == other.run.own_deals,
            ),
        ] {
            ensure!(is_alike, "{:?} and {:?} differ in their {setting}", self.file, other.file);
        }
        self.run.threads = self.run.threads.max(other.run.threads);
        if let Some((ours, theirs)) = self.run.isolation.as_mut().zip(other.run.isolation) {
            ours.retain(|protection| theirs.contains(protection));
        }
        self.run.retired.extend(other.run.retired);
        self.run.programs.iter_mut().zip(&other.run.programs).for_each(|(sum, more)| sum.add(more));
        self.run.interrupted |= other.run.interrupted;
        self.matches.iter_mut().zip(other.matches).try_for_each(|(sum, more)| sum.add(more))
    }
}

/// Sums that no games give could make a share pass 100%, or an interval NaN.
fn could_be_real(tally: &Tally, players: usize, sums: &[u64]) -> bool {
    let shares = (0..players).map(|player| tally.share(player));
    let is_an_interval = |player| !tally.interval(player).is_empty();
    tally.numbers(players) == sums
        && shares.sum::<f64>() < 1.0 + 1e-9
        && (0..players).all(is_an_interval)
}

impl<'a> PartOfMatch<'a> {
    fn new(file: &'a Path, stored: StoredMatch) -> anyhow::Result<PartOfMatch<'a>> {
        let (sums, ranges) = (stored.sums.zip(stored.ranges))
            .context("it has no `sums`, which an interval needs; play that part again")?;
        let mut results =
            Results::from(Tally::from_numbers(&sums).context("its sums are damaged")?);
        let ranges = Vec::from_iter(ranges.into_iter().map(|(start, end)| (start..end, file)));
        let is_sound =
            |(range, _): &(Range<u64>, _)| !range.is_empty() && range.end <= 2 * GAME_LIMIT;
        ensure!(
            ranges.iter().all(is_sound)
                && ranges.iter().map(|(range, _)| range.end - range.start).sum::<u64>()
                    == results.tally.games(),
            "its ranges do not match its games"
        );
        ensure!((2..=Seat::MAX).contains(&stored.players.len()), "a match has 2 to 6 players");
        ensure!(could_be_real(&results.tally, stored.players.len(), &sums), "its sums are damaged");
        let mut names = Vec::new();
        for (player, forfeits) in stored.players.into_iter().zip(&mut results.forfeits) {
            names.push(player.name.replace(is_control, ""));
            *forfeits = player.forfeits;
        }
        let elapsed = Duration::try_from_secs_f64(stored.seconds)?;
        Ok(PartOfMatch { pair_seed: stored.pair_seed, names, ranges, results, elapsed })
    }

    fn add(&mut self, other: PartOfMatch<'a>) -> anyhow::Result<()> {
        for (new, new_file) in &other.ranges {
            let overlaps = |(old, _): &&(Range<u64>, _)| old.start < new.end && new.start < old.end;
            if let Some((old, old_file)) = self.ranges.iter().find(overlaps) {
                let (first, last) = (old.start.max(new.start), old.end.min(new.end) - 1);
                bail!("{old_file:?} and {new_file:?} both hold games {first} to {last}");
            }
        }
        self.ranges.extend(other.ranges);
        self.results.add(other.results);
        let (tally, players) = (&self.results.tally, self.names.len());
        ensure!(
            could_be_real(tally, players, &tally.numbers(players)),
            "the sums of some part are damaged"
        );
        self.elapsed = self.elapsed.saturating_add(other.elapsed);
        Ok(())
    }

    fn finish(mut self) -> Match {
        self.ranges.sort_by_key(|(range, _)| range.start);
        let mut joined: Vec<Range<u64>> = Vec::new();
        for (range, _) in self.ranges {
            match joined.last_mut() {
                Some(last) if last.end == range.start => last.end = range.end,
                Some(_) | None => joined.push(range),
            }
        }
        Match {
            pair_seed: self.pair_seed,
            ..Match::new(self.names, joined, self.results, self.elapsed)
        }
    }
}
