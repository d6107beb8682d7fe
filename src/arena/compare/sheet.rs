//! A *sheet*: a result file with all of its cells, so that games can be grouped by any column.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::arena::referee::GameId;
use crate::arena::results::{Results, game_id};
use crate::arena::table::{self, Table};

pub struct Sheet {
    pub results: Results,
    table: Table,
}

impl Sheet {
    /// Reads a file that has at least one game.
    pub fn read(path: &Path) -> Result<Self> {
        let (text, name) = (table::read_text(path)?, path.display());
        let has_scores = |table: &Table| !matches!(table.column("score"), Ok(None));
        let table = Table::find(&text).filter(has_scores).with_context(|| {
            format!(
                "{name} is not a result file: expected a table whose header has the columns `seed` \
                 and `score`, or a .res file of psytester"
            )
        })?;
        let results = Results::parse(path, &text)?;
        ensure!(!results.games.is_empty(), "{name} holds no games");
        Ok(Self { results, table })
    }

    pub fn column_names(&self) -> &[String] {
        self.table.names()
    }

    /// Each game's cell in the column called `name`, if there is such a column.
    pub fn column(&self, name: &str) -> Result<Option<BTreeMap<GameId, String>>> {
        let Some(column) = self.table.column(name)? else { return Ok(None) };
        let cells = self.table.read(|row| {
            let seed = self.table.text(row, "seed")?.unwrap_or_default();
            Ok((game_id(seed, self.table.text(row, "dice")?)?, row.cell(column).to_owned()))
        })?;
        Ok(Some(cells.into_iter().collect()))
    }
}
