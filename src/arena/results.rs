//! Result files: tables with one game a row.
//!
//! Only `seed` and `score` are required. Columns are found by name, and unknown ones are passed
//! over, so files stay readable when columns are added.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};

use super::referee::{Dice, GameId, Referee, Seed};
use super::runner::{FORFEIT, ILLEGAL_ORDERS, PANICS, name_of};
use super::table::{self, Row, Table};
use crate::rules::STEPS;

/// One row of a result file.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub seed: Seed,
    pub dice: Dice,
    pub bases: usize,
    pub speed: usize,
    pub opponents: usize,
    pub score: f64,
    pub seconds: Option<f64>,
    pub ignored: Option<usize>,
    pub peak_mb: Option<f64>,
    pub panics: Option<usize>,
    pub illegal_orders: Option<usize>,
}

impl Game {
    pub fn id(&self) -> GameId {
        GameId { seed: self.seed, dice: self.dice }
    }

    pub fn is_forfeit(&self) -> bool {
        self.score == FORFEIT
    }
}

/// Games in the order of their ids.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Games(BTreeMap<GameId, Game>);

impl Games {
    /// A seed stands for its official game.
    pub fn get(&self, id: &(impl Into<GameId> + Copy)) -> Option<&Game> {
        self.0.get(&(*id).into())
    }
}

impl Deref for Games {
    type Target = BTreeMap<GameId, Game>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Games {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// The game that the cells `seed` and `dice` name.
pub(super) fn game_id(seed: &str, dice: Option<&str>) -> Result<GameId> {
    let dice = dice.filter(|cell| !cell.is_empty()).map(|cell| table::whole(cell).parse());
    Ok(GameId { seed: table::whole(seed).parse()?, dice: dice.transpose()?.unwrap_or_default() })
}

/// The games of one player.
#[derive(Clone, Debug)]
pub struct Results {
    pub path: PathBuf,
    /// Who played, if the file says.
    pub player: Option<String>,
    pub games: Games,
}

impl Results {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(path, &table::read_text(path)?)
    }

    /// Reads `text` as the file at `path`.
    pub fn parse(path: &Path, text: &str) -> Result<Self> {
        let mut results = Self { path: path.into(), player: None, games: Games::default() };
        Table::find(text)
            .context("it has no header with a `seed` column")
            .and_then(|table| table.read(|row| results.add(Cells { table: &table, row })))
            .with_context(|| path.display().to_string())?;
        Ok(results)
    }

    /// The player's `--name`, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.player.as_deref().and_then(name_of)
    }

    fn add(&mut self, cells: Cells<'_>) -> Result<()> {
        let game = cells.game()?;
        if cells.table.column("player")?.is_some() {
            let player =
                cells.text("player")?.context("the row is cut short: it names no player")?;
            let first = self.player.get_or_insert_with(|| player.to_owned());
            ensure!(first == player, "played by [{player}], but earlier rows by [{first}]");
        }
        let (id, score) = (game.id(), game.score);
        match self.games.insert(id, game) {
            Some(Game { score: other, .. }) if other != score => {
                bail!("seed {id} scores {score}, but {other} on an earlier line")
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
        let GameId { seed, dice } =
            game_id(self.text("seed")?.context("it has no seed")?, self.text("dice")?)?;
        let score = self.decimal("score")?.context("it has no `score`")?;
        // The tester's score for a game that ends with no units at all.
        let score = if score.is_nan() { 0.0 } else { score };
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
        Ok(Game {
            seed,
            dice,
            bases,
            speed,
            opponents,
            score,
            seconds: self.decimal("seconds")?,
            ignored: self.whole("ignored")?,
            peak_mb: self.decimal("peak_mb")?,
            panics: self.whole(PANICS)?,
            illegal_orders: self.whole(ILLEGAL_ORDERS)?,
        })
    }

    fn text(&self, name: &str) -> Result<Option<&str>> {
        self.table.text(self.row, name)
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
