//! `compare`: result files, seed by seed.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;
use wargame::arena::compare::{Comparison, Ranking};
use wargame::arena::new_file::NewFile;
use wargame::arena::results::Results;
use wargame::arena::viewers::comparison_page;

/// Compare result files seed by seed
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wargame-arena compare results.csv seeds/best-public.csv
  wargame-arena compare results.csv seeds/best-public.csv --html comparison.html
  wargame-arena compare results.csv seeds/best-public.csv seeds/prototype.csv")]
pub struct Arguments {
    /// The results of the player under test
    a: PathBuf,

    /// The results of the baseline
    b: PathBuf,

    /// More results; all files are then also ranked by the contest's formula
    more: Vec<PathBuf>,

    /// Also write the comparison as a page with plots
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Replace the page if it exists
    #[arg(long, requires = "html")]
    force: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let paths = [&self.a, &self.b].into_iter().chain(&self.more);
        let files: Vec<Results> = paths.map(|path| Results::read(path)).try_collect()?;
        let comparison = Comparison::of(&files[0], &files[1])?;
        let ranking = (files.len() > 2).then(|| Ranking::of(&files)).transpose()?;
        if let Some(path) = &self.html {
            let page = comparison_page(&comparison, ranking.as_ref())?;
            NewFile::plan(path, self.force)?.write(page.as_bytes())?;
        }
        write!(io::stdout(), "{comparison}")?;
        if let Some(ranking) = &ranking {
            write!(io::stdout(), "\n{ranking}")?;
        }
        Ok(())
    }
}
