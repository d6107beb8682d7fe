//! A run's folder: `weights.txt` and `latest.txt`, which are replaced whole, and `curve.csv`, which
//! grows by a row for each validation. The curve marks the folder as a run's, and carries its lock.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use statrs::statistics::Statistics;

use crate::arena::compare::LOST_BELOW;
use crate::arena::lock::open_locked;
use crate::arena::new_file::NewFile;
use crate::arena::runner::WeightsFile;
use crate::arena::table;
use crate::rules::log_odds;
use crate::strategy::weights::Weights;

const HEADER: &str = "part,seconds,games,log_odds,lost";
const BEST: &str = "weights.txt";
const LATEST: &str = "latest.txt";

/// The training between two validations.
pub struct Point {
    part: &'static str,
    pub time: Duration,
    pub games: u64,
}

impl Point {
    pub fn new(part: &'static str) -> Self {
        Self { part, time: Duration::ZERO, games: 0 }
    }
}

pub struct Checkpoint {
    folder: PathBuf,
    curve: File,
}

impl Checkpoint {
    /// Opens or starts the run in `folder`. Returns it with its best weights, and with its latest if
    /// they come from training the same `part`.
    pub fn open(
        folder: &Path,
        from: Option<Weights>,
        part: &str,
    ) -> Result<(Self, Weights, Option<Weights>)> {
        let name = folder.display();
        fs::create_dir_all(folder).with_context(|| format!("cannot create {name}"))?;
        let path = folder.join("curve.csv");
        let rows = path.exists().then(|| table::read_text(&path)).transpose()?;
        let is_run =
            rows.as_ref().is_some_and(|rows| rows.lines().next().is_none_or(|line| line == HEADER));
        ensure!(
            is_run || fs::read_dir(folder)?.next().is_none(),
            "{name} holds other files; choose an empty folder"
        );
        let mut curve = open_locked(&path, &format!("another tune is running in {name}"))?;
        if curve.metadata()?.len() == 0 {
            curve.write_all(format!("{HEADER}\n").as_bytes())?;
        }
        let checkpoint = Self { folder: folder.to_owned(), curve };
        let Some(best) = checkpoint.read(BEST)? else {
            let first = from.unwrap_or_else(|| Weights::embedded().as_ref().clone());
            checkpoint.save_best(&first)?;
            return Ok((checkpoint, first, None));
        };
        ensure!(
            from.is_none(),
            "{name} already holds weights; leave out --from and --untrained to go on from them"
        );
        let last_row = rows.as_ref().and_then(|rows| rows.trim_end().lines().last());
        if last_row.is_some_and(|row| row.starts_with(part)) {
            let latest = checkpoint.read(LATEST)?;
            return Ok((checkpoint, best, latest));
        }
        checkpoint.save_latest(&best)?;
        Ok((checkpoint, best, None))
    }

    pub fn best_path(&self) -> PathBuf {
        self.folder.join(BEST)
    }

    pub fn save_best(&self, weights: &Weights) -> Result<()> {
        self.save(BEST, weights)
    }

    pub fn save_latest(&self, weights: &Weights) -> Result<()> {
        self.save(LATEST, weights)
    }

    fn read(&self, file: &str) -> Result<Option<Weights>> {
        let path = self.folder.join(file);
        let read = path.exists().then(|| WeightsFile::read(path)).transpose()?;
        Ok(read.map(|file| Arc::unwrap_or_clone(file.weights)))
    }

    fn save(&self, file: &str, weights: &Weights) -> Result<()> {
        let text = weights.to_string();
        if let Err(reason) = text.parse::<Weights>() {
            bail!(
                "training diverged at {reason}. The best weights are kept; go on with a lower --rate"
            );
        }
        NewFile::plan(&self.folder.join(file), true)?.write(text.as_bytes())
    }

    /// Adds the row of a validation with these `scores`, and returns them in words.
    pub fn add(&mut self, point: &Point, scores: &[f64]) -> Result<String> {
        let (Point { part, games, .. }, seconds) = (point, point.time.as_secs_f64());
        let mean = scores.iter().copied().map(log_odds).mean();
        let lost = scores.iter().map(|&score| f64::from(score < LOST_BELOW)).mean();
        let row = format!("{part},{seconds:.0},{games},{mean:.4},{lost:.4}\n");
        self.curve.write_all(row.as_bytes()).context("cannot write the curve")?;
        Ok(format!("mean log odds {mean:.4}, {:.1}% lost", lost * 100.0))
    }
}
