//! `duel`: two players, until a sequential test decides.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::{fs, thread};

use anyhow::{Context, Result};
use clap::Parser;
use wargame::arena::bench::Reuse;
use wargame::arena::duel::{Duel, Question, Side};
use wargame::arena::referee::{Dice, GameId};
use wargame::arena::runner::Contestant;

use crate::bench::ReuseArguments;
use crate::{contestant, games};

/// Play two players on the same games until it is clear which is stronger; run it again to resume
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wargame-arena duel --a \"--work 1400\" --b \"--work 700\" --contested --out work
  wargame-arena duel --a \"--work 700 --weights run/weights.txt\" --b \"--work 700\" --contested --out new
  wargame-arena duel --a \"--exec ./new_bot\" --b \"--exec 'python3 old_bot.py'\" --out mine")]
#[command(mut_arg("seeds", |seeds| seeds.required(false).default_value("fresh:2000")))]
pub struct Arguments {
    /// The player under test, as the player options of `bench` in one word
    #[arg(long, value_name = "OPTIONS", value_parser = player, allow_hyphen_values = true)]
    a: Contestant,

    /// The baseline, likewise
    #[arg(long, value_name = "OPTIONS", value_parser = player, allow_hyphen_values = true)]
    b: Contestant,

    /// The folder for the result files a.csv and b.csv
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,

    /// B's result file in place of b.csv, such as an earlier duel's; its games are not played again
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    /// A net gain too small to matter, in log odds: 0.03 is 3% of the odds
    #[arg(long, value_name = "GAIN", value_parser = fraction)]
    #[arg(default_value_t = Question::default().margin)]
    margin: f64,

    /// The most chance of calling one of two equal players stronger
    #[arg(long, value_name = "CHANCE", value_parser = fraction)]
    #[arg(default_value_t = Question::default().alpha)]
    alpha: f64,

    /// The most chance of calling a difference beyond the margin inside it
    #[arg(long, value_name = "CHANCE", value_parser = fraction)]
    #[arg(default_value_t = Question::default().beta)]
    beta: f64,

    #[command(flatten)]
    games: games::Arguments,

    /// The dice: 0 is the official dice, and any other number is keyed dice, which give both
    /// players the same luck
    #[arg(long, value_name = "N", default_value = "1")]
    dice: Dice,

    /// Play each map K times, with consecutive dice from --dice on
    #[arg(long, value_name = "K", default_value = "1")]
    repeat: NonZero<u32>,

    #[command(flatten)]
    reuse: ReuseArguments,

    /// Games at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
}

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct Player {
    #[command(flatten)]
    contestant: contestant::Arguments,
}

fn player(options: &str) -> Result<Contestant, String> {
    let words = shlex::split(options).ok_or("a quote is not closed")?;
    let player = Player::try_parse_from(words).map_err(|error| {
        let text = error.to_string();
        let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        format!("{cause}\nOPTIONS are those of `bench`, such as \"--work 700\" or \"--exec ./bot\"")
    })?;
    Ok(player.contestant.contestant())
}

fn fraction(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|&number| number > 0.0 && number <= 0.5);
    number.ok_or("expected a number above 0 and at most 0.5")
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let reuse = self.reuse.reuse();
        let a = Side { contestant: self.a, out: self.out.join("a.csv"), reuse };
        let b = match self.baseline {
            // To name the file is to vouch for its games, which other duels may count on.
            Some(out) => Side {
                contestant: self.b,
                out,
                reuse: Reuse { resume: true, force: false, ..reuse },
            },
            None => Side { contestant: self.b, out: self.out.join("b.csv"), reuse },
        };
        let duel = Duel {
            sides: [a, b],
            games: GameId::each(&self.games.seeds()?, self.dice, self.repeat)?,
            question: Question { margin: self.margin, alpha: self.alpha, beta: self.beta },
            is_shard: !self.games.shard.is_whole(),
            jobs: self.jobs.map_or_else(thread::available_parallelism, Ok)?,
        };
        let folder = self.out.display();
        fs::create_dir_all(&self.out).with_context(|| format!("cannot create {folder}"))?;
        let report = duel.run()?;
        Ok(write!(io::stdout(), "{report}")?)
    }
}
