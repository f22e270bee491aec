//! Spreads games over threads, shows progress, and stops on Ctrl-C.

use std::{
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

use anyhow::Context;
use gofish::{Level, Rules, sim::Series};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::{ThreadPool, ThreadPoolBuilder};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::{
    arena::{Arena, Settings},
    entrant::Entrant,
    results::Results,
};

/// Games of built-in bots that a thread takes at a time. Every player count divides it, so no deal is split,
/// and so do the 32 games that fill the lanes.
const CHUNK: u64 = 960;

pub struct Runner {
    pool: ThreadPool,
    progress: ProgressBar,
    stop: Arc<AtomicBool>,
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
        Ok(Runner { pool, progress, stop })
    }

    pub fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    pub fn play(
        &self,
        rules: Rules,
        series: &Series,
        games: Range<u64>,
        entrants: &[Entrant],
        settings: Settings,
    ) -> Results {
        match entrants.iter().map(Entrant::level).collect::<Option<Vec<Level>>>() {
            Some(levels) => {
                self.spread(games, CHUNK, || |chunk| series.play_levels(chunk, &levels).into())
            }
            // A program may be slow, so a thread takes one deal at a time.
            None => self.spread(games, entrants.len() as u64, || {
                let arena = Arena::new(rules, entrants, settings);
                move |chunk| arena.play(series, chunk)
            }),
        }
    }

    /// Chunks are taken in order and always finished, so a stopped run has played a prefix of `games`.
    fn spread<Worker: Fn(Range<u64>) -> Results>(
        &self,
        games: Range<u64>,
        chunk_size: u64,
        new_worker: impl Fn() -> Worker + Sync,
    ) -> Results {
        let next_chunk = AtomicU64::new(games.start / chunk_size);
        let parts = self.pool.broadcast(|_| {
            let (play, mut results) = (new_worker(), Results::default());
            while !self.stop.load(Relaxed) {
                let start = next_chunk.fetch_add(1, Relaxed) * chunk_size;
                let chunk = start.max(games.start)..games.end.min(start + chunk_size);
                if chunk.is_empty() {
                    break;
                }
                let part = play(chunk);
                self.progress.inc(part.tally.games());
                results.add(part);
            }
            results
        });
        let mut whole = Results::default();
        for part in parts {
            whole.add(part);
        }
        whole
    }
}
