//! Result files: tables with one game a row.
//!
//! Only `seed` and `score` are required. Columns are found by name, and unknown ones are passed
//! over, so files stay readable when columns are added.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};

use super::referee::{Referee, Seed};
use super::runner::{FORFEIT, Outcome};
use super::table::{self, Row, Table};
use crate::rules::STEPS;

/// The columns that `bench` writes. `player` is last, so a row that has it is whole.
pub const COLUMNS: [&str; 11] = [
    "seed",
    "bases",
    "speed",
    "opponents",
    "score",
    "seconds",
    "ignored",
    "last_step",
    "peak_mb",
    "failure",
    "player",
];

/// The cells of [`COLUMNS`].
pub(super) fn cells(outcome: &Outcome, player: &str) -> [String; COLUMNS.len()] {
    [
        outcome.seed.to_string(),
        outcome.bases.to_string(),
        outcome.speed.to_string(),
        outcome.opponents.to_string(),
        // A game that ends with no units at all scores NaN, which no mean survives.
        if outcome.score.is_nan() { 0.0 } else { outcome.score }.to_string(),
        format!("{:.4}", outcome.time_used.as_secs_f64()),
        outcome.ignored.len().to_string(),
        outcome.last_step.to_string(),
        outcome.peak_megabytes().map(|megabytes| format!("{megabytes:.1}")).unwrap_or_default(),
        outcome.failure.clone().unwrap_or_default(),
        player.to_owned(),
    ]
}

/// One row of a result file.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub seed: Seed,
    pub bases: usize,
    pub speed: usize,
    pub opponents: usize,
    pub score: f64,
    pub seconds: Option<f64>,
    pub ignored: Option<usize>,
    pub peak_mb: Option<f64>,
}

impl Game {
    pub fn is_forfeit(&self) -> bool {
        self.score == FORFEIT
    }
}

/// The games of one player.
#[derive(Clone, Debug)]
pub struct Results {
    pub path: PathBuf,
    /// Who played, if the file says.
    pub player: Option<String>,
    pub games: BTreeMap<Seed, Game>,
}

impl Results {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(path, &table::read_text(path)?)
    }

    /// Reads `text` as the file at `path`.
    pub fn parse(path: &Path, text: &str) -> Result<Self> {
        let mut results = Self { path: path.into(), player: None, games: BTreeMap::new() };
        Table::find(text)
            .context("it has no header with a `seed` column")
            .and_then(|table| table.read(|row| results.add(Cells { table: &table, row })))
            .with_context(|| path.display().to_string())?;
        Ok(results)
    }

    fn add(&mut self, cells: Cells<'_>) -> Result<()> {
        let game = cells.game()?;
        if cells.table.column("player")?.is_some() {
            let player =
                cells.text("player")?.context("the row is cut short: it names no player")?;
            let first = self.player.get_or_insert_with(|| player.to_owned());
            ensure!(first == player, "played by [{player}], but earlier rows by [{first}]");
        }
        let Game { seed, score, .. } = game;
        match self.games.insert(seed, game) {
            Some(Game { score: other, .. }) if other != score => {
                bail!("seed {seed} scores {score}, but {other} on an earlier line")
            }
            _ => Ok(()),
        }
    }
}

/// A row whose cells are found by their column's name.
struct Cells<'a> {
    table: &'a Table,
    row: &'a Row,
}

impl Cells<'_> {
    fn game(&self) -> Result<Game> {
        let seed = table::whole(self.text("seed")?.context("it has no seed")?).parse()?;
        let score = self.decimal("score")?.context("it has no `score`")?;
        ensure!(
            score == FORFEIT || (0.0..=f64::from(STEPS)).contains(&score),
            "the score {score} is neither {FORFEIT} nor from 0 to {STEPS}"
        );
        let shape = (self.whole("bases")?, self.whole("speed")?, self.whole("opponents")?);
        let (bases, speed, opponents) = match shape {
            (Some(bases), Some(speed), Some(opponents)) => (bases, speed, opponents),
            _ => {
                let (map, state) = Referee::generated(seed);
                (map.bases(), map.speed as usize, state.opponents.len())
            }
        };
        let (seconds, peak_mb) = (self.decimal("seconds")?, self.decimal("peak_mb")?);
        let ignored = self.whole("ignored")?;
        Ok(Game { seed, bases, speed, opponents, score, seconds, ignored, peak_mb })
    }

    fn text(&self, name: &str) -> Result<Option<&str>> {
        let cell = self.table.column(name)?.map(|column| self.row.cell(column));
        Ok(cell.filter(|cell| !cell.is_empty()))
    }

    fn decimal(&self, name: &'static str) -> Result<Option<f64>> {
        self.text(name)?.map(table::decimal).transpose().context(name)
    }

    fn whole(&self, name: &str) -> Result<Option<usize>> {
        let read = |cell| {
            usize::from_str(cell)
                .ok()
                .with_context(|| format!("{name}: {cell:?} is not a whole number"))
        };
        self.text(name)?.map(table::whole).map(read).transpose()
    }
}
