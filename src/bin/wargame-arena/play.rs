//! `play`: one game.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use wargame::arena::new_file::NewFile;
use wargame::arena::referee::{Dice, GameId, Seed};
use wargame::arena::replay::{Playback, Replay};
use wargame::arena::runner::Transcript;

use crate::contestant;

/// Play one game and print its score
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wargame-arena play --seed 3 --budget 1
  wargame-arena play --seed 3 --budget 1 --replay 3.replay
  wargame-arena play --seed 3 --exec ./my_bot --transcript 3
  wargame-arena play --seed 3 --exec \"python3 my_bot.py\"")]
#[command(group = clap::ArgGroup::new("files").multiple(true))]
pub struct Arguments {
    /// The game to play
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    seed: Seed,

    /// Other dice on the same map: 0 is the official dice, and any other number is keyed dice
    #[arg(long, value_name = "N", default_value = "0")]
    dice: Dice,

    #[command(flatten)]
    contestant: contestant::Arguments,

    /// Store the game, for `view` and `watch`
    #[arg(long, value_name = "FILE", group = "files")]
    replay: Option<PathBuf>,

    /// Write the messages to NAME.in and the answers to NAME.out; `bot < NAME.in` repeats the game
    #[arg(long, value_name = "NAME", group = "files")]
    transcript: Option<PathBuf>,

    /// Replace the replay and the transcript if they exist
    #[arg(long, requires = "files")]
    force: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let file = self.replay.map(|path| NewFile::plan(&path, self.force)).transpose()?;
        let transcript =
            self.transcript.map(|name| Transcript::plan(&name, self.force)).transpose()?;
        let mut contestant = self.contestant.contestant();
        contestant.show_stderr();
        let id = GameId { seed: self.seed, dice: self.dice };
        let (outcome, replay) =
            Replay::record_if(file.is_some() || transcript.is_some(), id, &contestant)?;
        let printed = writeln!(io::stdout(), "{outcome}");
        if let Some((file, replay)) = file.zip(replay.as_ref()) {
            file.write(&replay.to_bytes()?)?;
        }
        if let Some((transcript, replay)) = transcript.zip(replay) {
            let playback = Playback::of(&replay)?;
            let states = (0..playback.frames().len()).map(|step| playback.state(step));
            transcript.write(playback.map(), states, &outcome)?;
        }
        Ok(printed?)
    }
}
