//! `play`: one game.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use wargame::arena::new_file::NewFile;
use wargame::arena::referee::{Dice, Seed};
use wargame::arena::replay::{Moment, Playback};
use wargame::arena::runner::{Engine, Transcript};

use crate::{contestant, moment};

/// Play one game and print its score
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wargame-arena play --seed 3 --budget 1
  wargame-arena play --seed 3 --budget 1 --replay 3.replay
  wargame-arena play --from 3.replay --step 20 --dice 1 --budget 1
  wargame-arena play --position tests/fixtures/decisions/strike.txt --budget 1
  wargame-arena play --seed 3 --exec ./my_bot --transcript 3
  wargame-arena play --seed 3 --exec \"python3 my_bot.py\"")]
#[command(group = clap::ArgGroup::new("files").multiple(true))]
pub struct Arguments {
    /// The game to play
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["from", "step", "position"])]
    seed: Seed,

    #[command(flatten)]
    moment: moment::Arguments,

    /// Other dice on the same map: 0 is the official dice, and any other number is keyed dice
    /// [default: 0, or those of the stored game]
    #[arg(long, value_name = "N")]
    dice: Option<Dice>,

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
        let moment = match self.moment.moment(self.dice)? {
            Some(moment) => moment,
            None => Moment::first(self.seed.into(), self.dice.unwrap_or_default())?,
        };
        let is_program = matches!(contestant.engine(), Engine::Program(_));
        ensure!(
            transcript.is_none() || is_program || moment.entrance().takeover == 0,
            "a transcript cannot repeat a game that the built-in bot takes over after step 0"
        );
        let (outcome, replay) = moment.play(&contestant)?;
        let printed = writeln!(io::stdout(), "{outcome}");
        if let Some(file) = file {
            file.write(&replay.to_bytes()?)?;
        }
        if let Some(transcript) = transcript {
            let playback = Playback::of(&replay)?;
            let states = (0..playback.frames().len()).map(|step| playback.state(step));
            transcript.write(playback.map(), states, &outcome)?;
        }
        Ok(printed?)
    }
}
