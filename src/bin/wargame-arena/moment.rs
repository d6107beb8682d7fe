//! The arguments that name a step of a replay, or a position.

use std::path::PathBuf;

use anyhow::Result;
use wargame::arena::fixture::Fixture;
use wargame::arena::referee::Dice;
use wargame::arena::replay::{Moment, Start};
use wargame::rules::Step;

#[derive(clap::Args)]
#[group(id = "moment")]
pub struct Arguments {
    /// A stored game, from `play --replay` or `bench --replays`
    #[arg(long, value_name = "REPLAY", requires = "step")]
    from: Option<PathBuf>,

    /// The step of that game
    #[arg(long, value_name = "N", requires = "from", allow_negative_numbers = true)]
    step: Option<Step>,

    /// A fixture file: a game's state, as `fixture` writes it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "step"])]
    position: Option<PathBuf>,
}

impl Arguments {
    /// `None` if none of the arguments is given.
    pub fn moment(&self, dice: Option<Dice>) -> Result<Option<Moment>> {
        if let Some(path) = &self.position {
            let start = Start::Position(Fixture::load(path)?.to_string());
            return Moment::first(start, dice.unwrap_or_default()).map(Some);
        }
        let stored = self.from.as_ref().zip(self.step);
        stored.map(|(path, step)| Moment::load(path, step, dice)).transpose()
    }
}
