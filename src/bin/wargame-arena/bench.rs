//! `bench`: many games into a result file.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::thread;

use anyhow::Result;
use wargame::arena::bench::{Bench, Keep};
use wargame::arena::seeds::{self, Shard};

use crate::contestant;

/// Play many games in parallel; run it again to resume
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wargame-arena bench --seeds 1-200 --budget 1 --out results.csv
  wargame-arena bench --seeds 1-200 --budget 1 --out results.csv --replays --worst 10
  wargame-arena bench --seeds seeds/targets.csv --exec ./my_bot --out mine.csv")]
pub struct Arguments {
    /// Ranges such as 1-200,305, or a file: one seed or range a line, or a table with a seed column
    #[arg(long, value_name = "RANGES|FILE", allow_hyphen_values = true)]
    seeds: String,

    /// The result file; games that it already holds are not played again
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    #[command(flatten)]
    contestant: contestant::Arguments,

    /// Games at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,

    /// Play only every N-th seed, starting at the I-th
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,

    /// Keep the games' replays, in the folder <OUT>.replays
    #[arg(long)]
    replays: bool,

    /// Keep only the replays of the N lowest scores
    #[arg(long, value_name = "N", requires = "replays")]
    worst: Option<NonZero<usize>>,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let bench = Bench {
            contestant: self.contestant.contestant(),
            seeds: self.shard.of(&seeds::list(&self.seeds)?),
            jobs: self.jobs.map_or_else(thread::available_parallelism, Ok)?,
            out: self.out,
            replays: self.replays.then(|| self.worst.map_or(Keep::All, Keep::Worst)),
        };
        let summary = bench.run()?;
        Ok(write!(io::stdout(), "{summary}")?)
    }
}
