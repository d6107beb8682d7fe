//! `explain`: the built-in bot's orders on one step, and the alternatives.

use std::io::{self, Write};

use anyhow::{Context, Result};
use clap::value_parser;
use wargame::arena::explanation::Question;
use wargame::rules::{STEPS, Step};

use crate::{contestant, moment};

/// Print the built-in bot's orders on one step, and its best alternatives with expected scores
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wargame-arena explain --from 27.replay --step 400 --work 1000
  wargame-arena explain --position tests/fixtures/decisions/strike.txt --rollouts 1000")]
pub struct Arguments {
    #[command(flatten)]
    moment: moment::Arguments,

    #[command(flatten)]
    bot: contestant::BotArguments,

    /// The most changes to one base's orders that are shown
    #[arg(long, value_name = "N", default_value = "5")]
    moves: usize,

    /// The rollouts for each choice; four times as many halve the intervals
    #[arg(long, value_name = "N", default_value = "200")]
    #[arg(value_parser = value_parser!(u32).range(10..=1_000_000))]
    rollouts: u32,

    /// The steps of a rollout, after which the value network judges it
    #[arg(long, value_name = "STEPS", default_value = "100")]
    #[arg(value_parser = value_parser!(Step).range(1..=i64::from(STEPS)))]
    depth: Step,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let moment = self.moment.moment(None)?;
        let moment = moment.context("give --from REPLAY with --step N, or --position FILE")?;
        let question = Question {
            effort: self.bot.effort(),
            weights: self.bot.variation().weights(),
            changes: self.moves,
            rollouts: self.rollouts as usize,
            depth: self.depth,
        };
        Ok(write!(io::stdout(), "{}", question.ask(&moment)?)?)
    }
}
