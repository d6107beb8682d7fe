//! The arguments that say who plays.

use std::time::Duration;

use wargame::arena::runner::{Contestant, Program};
use wargame::bot::Effort;
use wargame::submission::{CONTEST_BUDGET, parse_seconds, parse_work};

#[derive(clap::Args)]
#[group(id = "contestant")]
pub struct Arguments {
    /// The built-in bot's time limit for a whole game [default: 15]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    #[arg(conflicts_with_all = ["work", "exec"])]
    budget: Option<Duration>,

    /// Give the built-in bot a fixed amount of search, so that games repeat exactly; one unit is
    /// about a millisecond
    #[arg(long, value_name = "N", value_parser = parse_work, conflicts_with = "exec")]
    work: Option<u64>,

    /// Play this program instead of the built-in bot; quote words as in a shell
    #[arg(long, value_name = "CMD")]
    exec: Option<Program>,

    /// The time limit of the --exec program for a whole game [default: 15]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, requires = "exec")]
    #[arg(conflicts_with_all = ["budget", "work"])]
    time_limit: Option<Duration>,
}

impl Arguments {
    pub fn contestant(&self) -> Contestant {
        let time_limit = self.budget.or(self.time_limit).unwrap_or(CONTEST_BUDGET);
        match (self.exec.clone(), self.work) {
            (Some(program), _) => Contestant::Exec { program, time_limit },
            (None, Some(work)) => Contestant::BuiltIn(Effort::Work(work)),
            (None, None) => Contestant::BuiltIn(Effort::Budget(time_limit)),
        }
    }
}
