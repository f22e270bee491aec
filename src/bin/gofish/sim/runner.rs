//! Spreads games over threads, shows progress, and stops on Ctrl-C.

use std::{
    collections::BTreeMap,
    io::{self, Write},
    ops::Range,
    sync::{
        Arc, Mutex, OnceLock, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

use anyhow::Context;
use gofish::{
    Level,
    arena::keeping::Wanted,
    sim::{Series, Tally},
};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::{ThreadPool, ThreadPoolBuilder};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::{
    arena::{Arena, Contestant},
    results::{Kept, Results},
};
use crate::program::StopCause;

/// Games of built-in bots that a thread takes at a time. Every player count divides it, so no deal is split,
/// and so do the 32 games that fill the lanes.
const CHUNK: u64 = 960;

pub struct Runner {
    pool: ThreadPool,
    progress: ProgressBar,
    pub stop: Arc<AtomicBool>,
    /// What the machine lacked, if that stopped the run.
    failure: OnceLock<io::Error>,
}

/// Adds chunks up in their order, so that a stopped run has played its first games.
#[derive(Default)]
struct InOrder {
    whole: Results,
    /// By their first games.
    waiting: BTreeMap<u64, Results>,
    /// The games so far are enough.
    is_done: bool,
}

impl Runner {
    /// With no `total_games`, no progress is shown.
    pub fn new(threads: Option<u16>, total_games: Option<u64>) -> anyhow::Result<Runner> {
        let stop = Arc::default();
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&stop))?;
        }
        let pool = ThreadPoolBuilder::new()
            .num_threads(threads.map_or(0, usize::from))
            .build()
            .context("cannot start the threads")?;
        let style =
            ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left")?;
        let progress = total_games
            .map_or_else(ProgressBar::hidden, ProgressBar::new)
            .with_style(style)
            .with_finish(ProgressFinish::AndClear);
        Ok(Runner { pool, progress, stop, failure: OnceLock::new() })
    }

    pub fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    pub fn into_failure(self) -> Option<io::Error> {
        self.failure.into_inner()
    }

    /// Tells the user now, above the progress bar.
    pub fn say(&self, news: &str) {
        // A closed standard error must not stop the match.
        let _ = self.progress.suspend(|| writeln!(io::stderr(), "{news}"));
    }

    /// It stops early at the first game after which `is_enough` holds.
    pub fn play(
        &self,
        series: &Series,
        games: Range<u64>,
        players: &[&Contestant<'_>],
        wanted: &[Wanted],
        is_enough: impl Fn(&Tally) -> bool + Sync,
    ) -> Results {
        let Some(levels) =
            players.iter().map(|player| player.level()).collect::<Option<Vec<Level>>>()
        else {
            let say = |news: &str| self.say(news);
            // A program may be slow, so a thread takes one game at a time.
            return self.spread(games, 1, wanted, is_enough, || {
                let arena = Arena::new(players, &say);
                move |chunk| arena.play(series, chunk.start, wanted)
            });
        };
        let mut results = self.spread(games.clone(), CHUNK, &[], is_enough, || {
            |chunk| Ok(series.play_levels(chunk, &levels).into())
        });
        let played = games.start..games.start + results.tally.games();
        let found = wanted.iter().flat_map(|wanted| wanted.find(series, played.clone(), &levels));
        results.kept.extend(found.map(|played| Kept { played, forfeit: None }));
        results
    }

    fn spread<Worker: Fn(Range<u64>) -> Result<Results, StopCause>>(
        &self,
        games: Range<u64>,
        chunk_size: u64,
        wanted: &[Wanted],
        is_enough: impl Fn(&Tally) -> bool + Sync,
        new_worker: impl Fn() -> Worker + Sync,
    ) -> Results {
        let (next_chunk, sum) =
            (AtomicU64::new(games.start / chunk_size), Mutex::new(InOrder::default()));
        self.pool.broadcast(|_| {
            let play = new_worker();
            while !self.stop.load(Relaxed) {
                let start = next_chunk.fetch_add(1, Relaxed) * chunk_size;
                let chunk = start.max(games.start)..games.end.min(start + chunk_size);
                if chunk.is_empty() {
                    break;
                }
                match play(chunk.clone()) {
                    Ok(part) => {
                        self.progress.inc(part.tally.games());
                        let InOrder { whole, waiting, is_done } =
                            &mut *sum.lock().unwrap_or_else(PoisonError::into_inner);
                        waiting.insert(chunk.start, part);
                        while !*is_done
                            && let Some(next) = waiting.remove(&(games.start + whole.tally.games()))
                        {
                            let has_a_game_to_keep = !next.kept.is_empty();
                            whole.add(next);
                            if has_a_game_to_keep {
                                whole.keep_only(wanted);
                            }
                            *is_done = is_enough(&whole.tally);
                        }
                        if *is_done {
                            break;
                        }
                    }
                    Err(halt) => {
                        if let StopCause::Machine(error) = halt {
                            self.failure.get_or_init(|| error);
                        }
                        self.stop.store(true, Relaxed);
                    }
                }
            }
        });
        sum.into_inner().unwrap_or_else(PoisonError::into_inner).whole
    }
}
