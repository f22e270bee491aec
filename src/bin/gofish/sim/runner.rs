//! Spreads games over threads, shows progress, and stops on Ctrl-C.

use std::{
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

use anyhow::Context;
use gofish::{
    Level,
    sim::{Series, Tally},
};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::{ThreadPool, ThreadPoolBuilder};
use signal_hook::consts::{SIGINT, SIGTERM};

/// Games that a thread takes at a time. Every player count divides it, so no deal is split.
const CHUNK: u64 = 600;

pub struct Runner {
    pool: ThreadPool,
    progress: ProgressBar,
    stop: Arc<AtomicBool>,
}

impl Runner {
    pub fn new(threads: Option<u16>, total_games: u64) -> anyhow::Result<Runner> {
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
        let progress =
            ProgressBar::new(total_games).with_style(style).with_finish(ProgressFinish::AndClear);
        Ok(Runner { pool, progress, stop })
    }

    pub fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    /// Chunks are taken in order and always finished, so a stopped run has played a prefix of `games`.
    pub fn play(&self, series: &Series, games: Range<u64>, levels: &[Level]) -> Tally {
        let next_chunk = AtomicU64::new(games.start / CHUNK);
        let parts = self.pool.broadcast(|_| {
            let mut tally = Tally::default();
            while !self.stop.load(Relaxed) {
                let start = next_chunk.fetch_add(1, Relaxed) * CHUNK;
                let chunk = start.max(games.start)..games.end.min(start + CHUNK);
                if chunk.is_empty() {
                    break;
                }
                let part = series.play_levels(chunk, levels);
                self.progress.inc(part.games());
                tally += part;
            }
            tally
        });
        parts.into_iter().sum()
    }
}
