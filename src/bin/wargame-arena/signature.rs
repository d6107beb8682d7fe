//! `signature`: one number for how the built-in bot plays.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use sha1::{Digest, Sha1};
use wargame::arena::referee::{Referee, Seed};
use wargame::bot::{Bot, Effort, Faults};
use wargame::rules::{STEPS, Step};

/// Each game's seed, its work, and the steps that are played.
const GAMES: [(i64, u64, Step); 5] = [
    // Raids.
    (25, 1200, 1),
    // A sure rush with pools.
    (4, 60, STEPS),
    // A rush that has to win the choice among openings.
    (19, 150, 40),
    // Other openings, and then the search.
    (36, 200, STEPS),
    (8, 200, 300),
];

/// Play a few games at fixed work, and print a hash of every order
///
/// A change in play alters the number, and a refactoring does not. The games run on scalar code, so
/// it is the same on every x86-64 machine, and in debug and release builds.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wargame-arena signature")]
pub struct Arguments {}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let games: Vec<_> = GAMES.into_par_iter().map(orders).collect::<Result<_>>()?;
        let hash = hex::encode(Sha1::digest(games.concat()));
        Ok(writeln!(io::stdout(), "{}", &hash[..12])?)
    }
}

/// The orders of one game, a line for each step.
fn orders((seed, work, steps): (i64, u64, Step)) -> Result<String> {
    let (mut referee, mut lines) = (Referee::new(Seed::new(seed)?), String::new());
    let mut bot = Bot::new(referee.map().clone(), Effort::Work(work)).without_vectors();
    while !referee.is_over() && referee.state().step < steps {
        let orders = bot.play(&referee.position(), Instant::now());
        lines.extend(orders.iter().map(|order| format!("{} {} ", order.from, order.to)));
        lines.push('\n');
        referee.play(&orders);
    }
    ensure!(bot.faults() == Faults::default(), "on seed {seed} the bot had {:?}", bot.faults());
    Ok(lines)
}
