//! `tune`: train the bot.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use wargame::arena::runner::WeightsFile;
use wargame::random::Random;
use wargame::submission::{parse_seconds, parse_work};
use wargame::training::untrained::untrained;
use wargame::training::{Part, Tune};

/// The bytes of a thread's stack. Weights and worlds live there, and work stealing nests their frames.
const STACK: usize = 32 << 20;

/// Train the networks or the constants on fresh seeds; run it again to resume
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wargame-arena tune --out run --seconds 3600
  wargame-arena tune --out run --seconds 3600 --policy
  wargame-arena tune --out run --seconds 3600 --reranker
  wargame-arena tune --out run --seconds 3600 --constants --work 500
  cp run/weights.txt src/strategy/weights.txt")]
pub struct Arguments {
    /// The run's folder, for weights.txt (the best so far), latest.txt and curve.csv
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,

    /// How long to run, validations included
    #[arg(long, value_name = "S", default_value = "3600", value_parser = parse_seconds)]
    seconds: Duration,

    /// Start from these weights [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,

    /// Start from random networks
    #[arg(long, conflicts_with = "from")]
    untrained: bool,

    /// Train the reranker, on top of the other networks
    #[arg(long, conflicts_with_all = ["policy", "constants", "entropy_bonus"])]
    reranker: bool,

    /// Evolve the move network in place of training it and the value
    #[arg(long, conflicts_with_all = ["constants", "entropy_bonus"])]
    policy: bool,

    /// Evolve the constants in place of training the networks
    #[arg(long)]
    constants: bool,

    /// The bot's work in each game that evolves the constants
    #[arg(long, value_name = "N", default_value = "500", value_parser = parse_work, requires = "constants")]
    work: u64,

    /// The networks' learning rate
    #[arg(long, value_name = "X", default_value_t = 0.0005, value_parser = fraction, conflicts_with = "constants")]
    rate: f32,

    /// The reward for trying other moves
    #[arg(long, visible_alias = "curiosity", value_name = "X", default_value_t = 0.008, value_parser = fraction, conflicts_with = "constants")]
    entropy_bonus: f32,

    /// Seconds of training between validations
    #[arg(long, value_name = "S", default_value = "300", value_parser = parse_seconds)]
    validate_every: Duration,

    /// Games in a validation [default: what fits a tenth of the run, up to 3000, or 100 with --constants]
    #[arg(long, value_name = "N")]
    validation_games: Option<NonZero<u16>>,

    /// Games at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
}

fn fraction(text: &str) -> Result<f32, String> {
    text.parse()
        .ok()
        .filter(|x| (0.0..=1.0).contains(x))
        .ok_or_else(|| "expected a number from 0 to 1".into())
}

impl Arguments {
    fn part(&self) -> Result<Part> {
        let &Self { work, rate, .. } = self;
        match (self.constants, self.policy) {
            (true, _) => Ok(Part::Constants { work }),
            (_, true) => Ok(Part::Policy { rate }),
            #[cfg(feature = "train")]
            _ => Ok(Part::Networks(wargame::training::Settings {
                rate,
                entropy_bonus: self.entropy_bonus,
                reranker: self.reranker,
            })),
            #[cfg(not(feature = "train"))]
            _ => anyhow::bail!(
                "actor-critic training needs a build with the feature `train`: run `cargo tune` in place of \
                 `cargo arena tune`"
            ),
        }
    }

    pub fn run(self) -> Result<()> {
        let part = self.part()?;
        let from = self.from.map(WeightsFile::read).transpose()?;
        let from = from.map(|file| Arc::unwrap_or_clone(file.weights));
        let tune = Tune {
            folder: self.out,
            from: from
                .or_else(|| self.untrained.then(|| untrained(&mut Random::new(rand::random())))),
            part,
            duration: self.seconds,
            validation_interval: self.validate_every,
            validation_games: self.validation_games.map(|games| games.get().into()),
        };
        let threads = rayon::ThreadPoolBuilder::new()
            .num_threads(self.jobs.map_or(0, NonZero::get))
            .stack_size(STACK)
            .build()?;
        let weights = threads.install(|| tune.run())?;
        Ok(writeln!(io::stdout(), "The best weights are in {}", weights.display())?)
    }
}
