//! `watch`: a game in the terminal.

use std::path::PathBuf;

use anyhow::Result;
use wargame::arena::referee::Seed;
use wargame::arena::replay::Playback;
use wargame::arena::viewers::terminal::{watch_live, watch_replay};

use crate::contestant;

/// Watch a replay, or a seed while it is played, in the terminal
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wargame-arena watch --seed 27
  wargame-arena watch --seed 27 --exec ./my_bot
  wargame-arena watch 27.replay

Keys: space pauses, the arrows step, - and + change the speed, q quits.")]
pub struct Arguments {
    /// A file from `play --replay` or `bench --replays`
    #[arg(conflicts_with_all = ["seed", "contestant"])]
    replay: Option<PathBuf>,

    /// The game to play
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    seed: Seed,

    #[command(flatten)]
    contestant: contestant::Arguments,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let Some(path) = self.replay else {
            return watch_live(self.seed, self.contestant.contestant());
        };
        let (replay, playback) = Playback::load(&path)?;
        watch_replay(&replay, playback)
    }
}
