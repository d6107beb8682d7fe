//! Plays many games in parallel into a result file, and resumes where an earlier run stopped.

mod columns;
mod identity;
mod journal;
mod result_file;
mod shelf;
mod summary;

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;
use rayon::prelude::*;
use result_file::report;
pub use result_file::{ResultFile, Reuse};
use shelf::Shelf;
pub use shelf::{Keep, shelved};
pub use summary::Summary;

use super::referee::GameId;
use super::runner::Contestant;

#[derive(Clone, Debug)]
pub struct Bench {
    pub contestant: Contestant,
    pub games: Vec<GameId>,
    /// Games at a time.
    pub jobs: NonZero<usize>,
    /// The result file.
    pub out: PathBuf,
    pub reuse: Reuse,
    /// The replays to keep beside it.
    pub replays: Option<Keep>,
}

impl Bench {
    /// Plays the games that the result file lacks. Progress and forfeits go to standard error.
    pub fn run(&self) -> Result<Summary> {
        let file = ResultFile::open(&self.out, &self.contestant, self.reuse, self.replays)?;
        let is_missing = |id: &GameId| !file.earlier().games.contains_key(id);
        let missing = self.games.iter().copied().filter(is_missing).collect_vec();
        if let Some(shelf) = file.shelf() {
            missing.iter().try_for_each(|&id| shelf.check_place(id))?;
        }
        self.in_parallel(&missing, "games", |id, progress| file.game(id, progress).map(drop))?;
        if let Some(shelf) = file.shelf() {
            self.restock(&file, shelf)?;
        }
        let mut stored = file.results().games;
        let games = self.games.iter().filter_map(|id| stored.remove(id)).collect();
        Ok(Summary { games, resumed: self.games.len() - missing.len() })
    }

    /// Makes the replays that earlier runs did not keep, for as long as the games repeat.
    fn restock(&self, file: &ResultFile, shelf: &Shelf) -> Result<()> {
        let (results, differed) = (file.results(), AtomicBool::new(false));
        self.in_parallel(&shelf.lacking(&results), "replays", |id, progress| {
            if !differed.load(Ordering::Relaxed) {
                let (_, replay) = file.play(id, progress)?;
                match replay.filter(|replay| shelf::score(replay) == results.games[&id].score) {
                    Some(replay) => shelf.offer(id, &replay, || Ok(()))?,
                    None => differed.store(true, Ordering::Relaxed),
                }
            }
            Ok(())
        })?;
        if differed.into_inner() {
            let note = format!(
                "{} of the wanted replays cannot be made: their games were stored without one, and \
                 this player does not repeat a game. --force plays the whole file afresh",
                shelf.lacking(&results).len()
            );
            report(&ProgressBar::hidden(), &note);
        }
        Ok(())
    }

    fn in_parallel(
        &self,
        games: &[GameId],
        unit: &'static str,
        play: impl Fn(GameId, &ProgressBar) -> Result<()> + Sync,
    ) -> Result<()> {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left")?;
        let progress = ProgressBar::new(games.len() as u64).with_style(style).with_message(unit);
        progress.tick();
        let threads = self.jobs.get().min(games.len()).max(1);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        let play = |&id: &GameId| play(id, &progress).map(|()| progress.inc(1));
        pool.install(|| games.iter().par_bridge().try_for_each(play))?;
        progress.finish_and_clear();
        Ok(())
    }
}
