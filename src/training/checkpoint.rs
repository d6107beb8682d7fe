//! A run's folder: `weights.txt`, which is replaced whole, and `curve.csv`, which grows by a row for
//! each validation. The curve marks the folder as a run's, and carries its lock.

use std::fmt;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Error, Result, ensure};

use crate::arena::lock::open_locked;
use crate::arena::new_file::NewFile;
use crate::arena::table;
use crate::strategy::weights::Weights;

const HEADER: &str = "part,seconds,games,log_odds,lost";

/// One validation, with the training since the one before.
pub struct Point {
    part: &'static str,
    seconds: f64,
    games: u64,
    log_odds: f32,
    /// The part of the games that scored under 1000.
    lost: f32,
}

impl Point {
    pub fn new(part: &'static str, trained: Duration, games: u64, log_odds: &[f32]) -> Self {
        let mean = |value: fn(f32) -> f32| {
            log_odds.iter().map(|&x| value(x)).sum::<f32>() / log_odds.len() as f32
        };
        Self {
            part,
            seconds: trained.as_secs_f64(),
            games,
            log_odds: mean(|x| x),
            lost: mean(|x| f32::from(x < 0.0)),
        }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { games, log_odds, lost, .. } = self;
        write!(
            f,
            "after {games} more games: mean log odds {log_odds:.4}, {:.1}% lost",
            lost * 100.0
        )
    }
}

pub fn read_weights(path: &Path) -> Result<Weights> {
    let weights = table::read_text(path)?.parse().map_err(Error::msg);
    weights.with_context(|| format!("{} is not a weights file", path.display()))
}

pub struct Checkpoint {
    folder: PathBuf,
    curve: File,
}

impl Checkpoint {
    /// Opens or starts the run in `folder`, and returns it with its weights.
    pub fn open(folder: &Path, from: Option<Weights>) -> Result<(Self, Weights)> {
        let name = folder.display();
        fs::create_dir_all(folder).with_context(|| format!("cannot create {name}"))?;
        let path = folder.join("curve.csv");
        let is_run = path.exists()
            && table::read_text(&path)?.lines().next().is_none_or(|line| line == HEADER);
        ensure!(
            is_run || fs::read_dir(folder)?.next().is_none(),
            "{name} holds other files; choose an empty folder"
        );
        let mut curve = open_locked(&path, &format!("another tune is running in {name}"))?;
        if curve.metadata()?.len() == 0 {
            curve.write_all(format!("{HEADER}\n").as_bytes())?;
        }
        let checkpoint = Self { folder: folder.to_owned(), curve };
        let weights = if checkpoint.weights_path().exists() {
            ensure!(
                from.is_none(),
                "{name} already holds weights; leave out --from and --untrained to go on from them"
            );
            read_weights(&checkpoint.weights_path())?
        } else {
            from.unwrap_or_else(|| Weights::embedded().as_ref().clone())
        };
        checkpoint.save(&weights)?;
        Ok((checkpoint, weights))
    }

    pub fn weights_path(&self) -> PathBuf {
        self.folder.join("weights.txt")
    }

    pub fn save(&self, weights: &Weights) -> Result<()> {
        let text = weights.to_string();
        ensure!(
            text.parse::<Weights>().is_ok(),
            "training diverged; the last good weights are kept, so go on with a lower --rate"
        );
        NewFile::plan(&self.weights_path(), true)?.write(text.as_bytes())
    }

    pub fn add(&mut self, point: Point) -> Result<Point> {
        let Point { part, seconds, games, log_odds, lost } = point;
        let row = format!("{part},{seconds:.0},{games},{log_odds:.4},{lost:.4}\n");
        self.curve.write_all(row.as_bytes()).context("cannot write the curve")?;
        Ok(point)
    }
}
