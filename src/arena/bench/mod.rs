//! Plays many games in parallel into a result file, and resumes where an earlier run stopped.

mod identity;
mod journal;
mod shelf;
mod summary;

use std::fs;
use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context, Result};
use identity::Identity;
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;
use journal::Journal;
use rayon::prelude::*;
use shelf::Shelf;
pub use shelf::{Keep, shelved};
pub use summary::Summary;

use super::referee::Seed;
use super::replay::Replay;
use super::results::Results;
use super::runner::{Contestant, Outcome};

#[derive(Clone, Debug)]
pub struct Bench {
    pub contestant: Contestant,
    pub seeds: Vec<Seed>,
    /// Games at a time.
    pub jobs: NonZero<usize>,
    /// The result file.
    pub out: PathBuf,
    /// The replays to keep beside it.
    pub replays: Option<Keep>,
}

impl Bench {
    /// Plays the seeds that the result file lacks. Progress and forfeits go to standard error.
    pub fn run(&self) -> Result<Summary> {
        let identity = Identity::of(&self.contestant)?;
        let (journal, earlier) = Journal::open(&self.out, &identity.name)?;
        let journal = Mutex::new(journal);
        let missing = self.seeds.iter().filter(|s| !earlier.games.contains_key(s)).collect_vec();
        let resumed = self.seeds.len() - missing.len();
        let shelf = self.replays.map(|keep| Shelf::open(&earlier, &missing, keep)).transpose()?;

        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
        let progress = ProgressBar::new(missing.len() as u64).with_style(style);
        progress.tick();
        let play_and_record = |&seed: &Seed| -> Result<()> {
            let played = Replay::record_if(shelf.is_some(), seed, &self.contestant);
            identity.confirm()?;
            let (outcome, replay) = played?;
            if let Some(reason) = &outcome.failure {
                let (step, log) = (outcome.last_step, self.keep_stderr(&outcome)?);
                let log = log.map(|path| format!("; stderr is in {}", path.display()));
                let log = log.unwrap_or_default();
                progress
                    .suspend(|| eprintln!("seed {seed} forfeited at step {step}: {reason}{log}"));
            }
            let written = journal.lock().expect("no writer panics").add(&outcome);
            progress.inc(1);
            written.with_context(|| format!("cannot write {}", self.out.display()))?;
            shelf.as_ref().zip(replay).map_or(Ok(()), |(shelf, replay)| shelf.offer(seed, &replay))
        };
        let threads = self.jobs.get().min(missing.len()).max(1);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        pool.install(|| missing.into_iter().par_bridge().try_for_each(play_and_record))?;
        progress.finish_and_clear();

        let mut games = Results::read(&self.out)?.games;
        Ok(Summary { games: self.seeds.iter().filter_map(|s| games.remove(s)).collect(), resumed })
    }

    /// Saves what a program wrote to standard error, in a new file under `<out>.logs`.
    fn keep_stderr(&self, outcome: &Outcome) -> Result<Option<PathBuf>> {
        if outcome.stderr.is_empty() {
            return Ok(None);
        }
        let mut folder = self.out.clone();
        folder.as_mut_os_string().push(".logs");
        let save = || -> std::io::Result<PathBuf> {
            fs::create_dir_all(&folder)?;
            let prefix = format!("seed-{}-", outcome.seed);
            let log =
                tempfile::Builder::new().prefix(&prefix).suffix(".txt").tempfile_in(&folder)?;
            let (mut file, path) = log.keep()?;
            file.write_all(&outcome.stderr)?;
            Ok(path)
        };
        save().map(Some).with_context(|| format!("cannot write in {}", folder.display()))
    }
}
