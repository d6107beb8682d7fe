//! `bench`: many games into a result file.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::thread;

use anyhow::Result;
use wargame::arena::bench::{Bench, Keep, Reuse};
use wargame::arena::referee::{Dice, GameId};

use crate::{contestant, games};

/// Play many games in parallel; run it again to resume
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wargame-arena bench --seeds 1-200 --budget 1 --out results.csv
  wargame-arena bench --seeds 1-200 --budget 1 --out results.csv --replays --worst 10
  wargame-arena bench --seeds seeds/targets.csv --exec ./my_bot --out mine.csv
  wargame-arena bench --seeds fresh:50 --contested --repeat 3 --work 700 --out long.csv")]
pub struct Arguments {
    #[command(flatten)]
    games: games::Arguments,

    /// Other dice on the same maps: 0 is the official dice, and any other number is keyed dice,
    /// which give two players the same luck
    #[arg(long, value_name = "N", default_value = "0")]
    dice: Dice,

    /// Play each map K times, with consecutive dice from --dice on
    #[arg(long, value_name = "K", default_value = "1")]
    repeat: NonZero<u32>,

    /// The result file; games that it already holds are not played again
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    #[command(flatten)]
    reuse: ReuseArguments,

    #[command(flatten)]
    contestant: contestant::Arguments,

    /// Games at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,

    /// Keep the games' replays, in the folder <OUT>.replays
    #[arg(long)]
    replays: bool,

    /// Keep only the replays of the N lowest scores
    #[arg(long, value_name = "N", requires = "replays")]
    worst: Option<NonZero<usize>>,
}

/// What to do with the rows that a result file already has.
#[derive(clap::Args)]
pub struct ReuseArguments {
    /// Go on with the results of an --exec program, which you know has not changed since
    #[arg(long)]
    resume: bool,

    /// Start the results afresh: delete their rows and their replays
    #[arg(long, conflicts_with_all = ["resume", "retry_forfeits"])]
    force: bool,

    /// Play the forfeited games again, and replace their rows
    #[arg(long)]
    retry_forfeits: bool,
}

impl ReuseArguments {
    pub fn reuse(&self) -> Reuse {
        Reuse { resume: self.resume, force: self.force, retry_forfeits: self.retry_forfeits }
    }
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let bench = Bench {
            contestant: self.contestant.contestant(),
            games: GameId::each(&self.games.seeds()?, self.dice, self.repeat)?,
            jobs: self.jobs.map_or_else(thread::available_parallelism, Ok)?,
            out: self.out,
            reuse: self.reuse.reuse(),
            replays: self.replays.then(|| self.worst.map_or(Keep::All, Keep::Worst)),
        };
        let summary = bench.run()?;
        Ok(write!(io::stdout(), "{summary}")?)
    }
}
