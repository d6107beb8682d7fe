//! `play`: one game.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use wargame::arena::new_file::NewFile;
use wargame::arena::referee::Seed;
use wargame::arena::replay::Replay;

use crate::contestant;

/// Play one game and print its score
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wargame-arena play --seed 3 --budget 1
  wargame-arena play --seed 3 --budget 1 --replay 3.replay
  wargame-arena play --seed 3 --exec \"python3 my_bot.py\"")]
pub struct Arguments {
    /// The game to play
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    seed: Seed,

    #[command(flatten)]
    contestant: contestant::Arguments,

    /// Store the game, for `view` and `watch`
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,

    /// Replace the replay if it exists
    #[arg(long, requires = "replay")]
    force: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let file = self.replay.map(|path| NewFile::plan(&path, self.force)).transpose()?;
        let contestant = self.contestant.contestant();
        let (outcome, replay) = Replay::record_if(file.is_some(), self.seed, &contestant)?;
        let stored =
            file.zip(replay).map_or(Ok(()), |(file, replay)| file.write(&replay.to_bytes()?));
        io::stderr().write_all(&outcome.stderr)?;
        let printed = writeln!(io::stdout(), "{outcome}");
        stored.and(printed.map_err(Into::into))
    }
}
