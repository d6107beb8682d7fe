//! `signature`: one number for how the built-in bot plays.

use std::io::{self, Write};

use anyhow::Result;
use wargame::arena::referee::Seed;
use wargame::arena::runner::{Contestant, play};
use wargame::bot::Effort;

/// Play a few games at fixed work, and print a number that any change in play alters
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wargame-arena signature")]
pub struct Arguments {}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let mut signature = 0.0;
        for seed in [3, 27] {
            signature += play(Seed::new(seed)?, &Contestant::BuiltIn(Effort::Work(200)))?.score;
        }
        Ok(writeln!(io::stdout(), "{signature}")?)
    }
}
