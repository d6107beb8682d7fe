//! `watch`: a game in the terminal.

use std::path::PathBuf;

use anyhow::Result;
use wargame::arena::referee::{Dice, GameId, Seed};
use wargame::arena::replay::Playback;
use wargame::arena::viewers::terminal::{watch_live, watch_replay};
use wargame::rules::{STEPS, Step};

use crate::contestant;

/// Watch a replay, or a seed while it is played, in the terminal
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wargame-arena watch --seed 27
  wargame-arena watch --seed 27 --exec ./my_bot
  wargame-arena watch 27.replay --step 400

Keys: space pauses, the arrows step (25 with shift), - and + change the speed, q quits.
A typed number, [ or ] selects a base, and backspace none; n shows the bases' numbers.")]
pub struct Arguments {
    /// A file from `play --replay` or `bench --replays`
    #[arg(conflicts_with_all = ["seed", "dice", "bot", "exec", "time_limit", "name"])]
    replay: Option<PathBuf>,

    /// The game to play
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    seed: Seed,

    /// The dice of that game, as in `play`
    #[arg(long, value_name = "N", default_value = "0")]
    dice: Dice,

    /// Start paused on this step
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(Step).range(0..i64::from(STEPS)))]
    step: Option<Step>,

    #[command(flatten)]
    contestant: contestant::Arguments,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let Some(path) = self.replay else {
            let id = GameId { seed: self.seed, dice: self.dice };
            return watch_live(id, self.contestant.contestant(), self.step);
        };
        let (replay, playback) = Playback::load(&path)?;
        watch_replay(&replay, playback, self.step)
    }
}
