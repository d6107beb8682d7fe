//! `compare`: result files, seed by seed.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use itertools::Itertools;
use wargame::arena::compare::{Breakdown, Comparison, Grouping, Ranking, Sheet};
use wargame::arena::new_file::NewFile;
use wargame::arena::viewers::comparison_page;

/// Break down one result file, compare two seed by seed, or rank many
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wargame-arena compare results.csv --by bases
  wargame-arena compare results.csv seeds/best-public.csv --html comparison.html
  wargame-arena compare results.csv seeds/best-public.csv seeds/prototype.csv")]
pub struct Arguments {
    /// The results of the player under test, then of the baseline, then of any others
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Group the games by this column, such as bases or a name in the player's [DATA] lines
    #[arg(long, value_name = "COLUMN")]
    by: Vec<String>,

    /// Also write the comparison of the first two files as a page with plots
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Replace the page if it exists
    #[arg(long, requires = "html")]
    force: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let sheets: Vec<Sheet> = self.files.iter().map(|path| Sheet::read(path)).try_collect()?;
        let files = sheets.iter().map(|sheet| &sheet.results).collect_vec();
        let chosen: Vec<_> =
            self.by.iter().map(|name| Grouping::by_column(name, &sheets)).try_collect()?;
        let chosen = (!chosen.is_empty()).then_some(chosen);
        if let [results] = files[..] {
            ensure!(self.html.is_none(), "the page needs a second file, as the baseline");
            let groupings = chosen.unwrap_or_else(|| Grouping::usual(results, "its"));
            return Ok(write!(io::stdout(), "{}", Breakdown { results, groupings })?);
        }
        let mut comparison = Comparison::of(files[0], files[1])?;
        comparison.groupings = chosen.unwrap_or(comparison.groupings);
        let ranking = (files.len() > 2).then(|| Ranking::of(&files)).transpose()?;
        ensure!(
            ranking.is_none() || self.by.is_empty() || self.html.is_some(),
            "--by needs one or two files, or --html"
        );
        if let Some(path) = &self.html {
            let page = comparison_page(&comparison, ranking.as_ref())?;
            NewFile::plan(path, self.force)?.write(page.as_bytes())?;
        }
        let text = ranking.map_or_else(|| comparison.to_string(), |ranking| ranking.to_string());
        Ok(write!(io::stdout(), "{text}")?)
    }
}
