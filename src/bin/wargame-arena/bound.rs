//! `bound`: the least that any player can lose.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use wargame::arena::bound::{Bounds, ROUNDS};
use wargame::arena::results::Results;

use crate::games;

/// Prove a lower bound on the loss (2000 - score) of any player; it is close only in a rush
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wargame-arena bound --seeds 1-10
  wargame-arena bound --seeds seeds/targets.csv --results seeds/targets.csv")]
pub struct Arguments {
    #[command(flatten)]
    games: games::Arguments,

    /// A result file with a game of each seed, to report its gap to the bound
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,

    /// Rounds of search for each step; more give a slightly higher bound
    #[arg(long, value_name = "N", default_value_t = ROUNDS)]
    #[arg(value_parser = clap::value_parser!(u32).range(10..))]
    rounds: u32,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let results = self.results.as_deref().map(Results::read).transpose()?;
        let bounds = Bounds::find(&self.games.seeds()?, results.as_ref(), self.rounds)?;
        Ok(write!(io::stdout(), "{bounds}")?)
    }
}
