//! The arguments that say who plays.

use std::time::Duration;

use wargame::arena::runner::{Contestant, Name, Program, Setting, Variation, WeightsFile};
use wargame::bot::Effort;
use wargame::submission::{CONTEST_BUDGET, parse_seconds, parse_work};

const BOT_ARGUMENTS: [&str; 4] = ["budget", "work", "weights", "set"];

#[derive(clap::Args)]
#[group(id = "bot")]
pub struct BotArguments {
    /// The built-in bot's time limit for a whole game [default: 15]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, conflicts_with = "work")]
    budget: Option<Duration>,

    /// Give the built-in bot a fixed amount of search, so that games repeat exactly on one kind of
    /// CPU; one unit is about a millisecond
    #[arg(long, value_name = "N", value_parser = parse_work)]
    work: Option<u64>,

    /// Give the built-in bot these weights, such as those of `tune`
    #[arg(long, value_name = "FILE", value_parser = read_weights)]
    weights: Option<WeightsFile>,

    /// Set a constant of the built-in bot; an unknown name lists the known ones
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<Setting>,
}

#[derive(clap::Args)]
#[group(id = "contestant")]
pub struct Arguments {
    #[command(flatten)]
    bot: BotArguments,

    /// Play this program instead of the built-in bot; quote words as in a shell
    #[arg(long, value_name = "CMD", conflicts_with_all = BOT_ARGUMENTS)]
    exec: Option<Program>,

    /// The time limit of the --exec program for a whole game [default: 15]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, requires = "exec")]
    #[arg(conflicts_with_all = BOT_ARGUMENTS)]
    time_limit: Option<Duration>,

    /// A short name for the player, in tables and pages
    #[arg(long)]
    name: Option<Name>,
}

fn read_weights(path: &str) -> Result<WeightsFile, String> {
    WeightsFile::read(path.into()).map_err(|error| format!("{error:#}"))
}

impl BotArguments {
    pub fn effort(&self) -> Effort {
        self.work.map_or(Effort::Budget(self.budget.unwrap_or(CONTEST_BUDGET)), Effort::Work)
    }

    pub fn variation(&self) -> Variation {
        Variation { file: self.weights.clone(), settings: self.set.clone() }
    }
}

impl Arguments {
    pub fn contestant(&self) -> Contestant {
        let time_limit = self.time_limit.unwrap_or(CONTEST_BUDGET);
        let contestant = match self.exec.clone() {
            Some(program) => Contestant::Exec { program, time_limit },
            None => Contestant::Varied(self.bot.effort(), self.bot.variation()),
        };
        match self.name.clone() {
            Some(name) => Contestant::Named(name, contestant.into()),
            None => contestant,
        }
    }
}
