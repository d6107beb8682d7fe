//! `play`: one game.

use std::io::{self, Write};

use anyhow::Result;
use wargame::arena::referee::Seed;
use wargame::arena::runner;

use crate::contestant;

/// Play one game and print its score
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wargame-arena play --seed 3 --budget 1
  wargame-arena play --seed 3 --exec \"python3 my_bot.py\"")]
pub struct Arguments {
    /// The game to play
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    seed: Seed,

    #[command(flatten)]
    contestant: contestant::Arguments,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let outcome = runner::play(self.seed, &self.contestant.contestant())?;
        io::stderr().write_all(&outcome.stderr)?;
        Ok(writeln!(io::stdout(), "{outcome}")?)
    }
}
