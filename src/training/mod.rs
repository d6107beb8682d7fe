//! Training: learns and evolves the networks' weights, and evolves the constants, on fresh seeds.
//!
//! A *part* is what one run improves. A run lives in a folder, its *checkpoint*, and goes on from
//! there when it is started again. The *validation* plays the same fresh games every time.

pub mod actor_critic;
mod backprop;
mod checkpoint;
mod networks;
mod policy_evolution;
mod soap;
mod spsa;
mod start_buffer;
pub mod starts;
mod trajectory;
pub mod untrained;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use crate::random::Random;
use crate::strategy::weights::Weights;
use actor_critic::Settings;
pub use checkpoint::read_weights;
use checkpoint::{Checkpoint, Point};
use networks::Networks;
use policy_evolution::PolicyEvolution;
use spsa::Spsa;

const SAVE_INTERVAL: Duration = Duration::from_secs(1);
/// The key of the validation games.
const VALIDATION: u64 = 1;
/// An antithetic pair in which a game flips between won and lost counts for no more than this.
const LARGEST_DIFFERENCE: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
pub enum Part {
    /// The move policy and the position value, by actor-critic in rollouts.
    Networks(Settings),
    /// The move policy, by an evolution strategy in rollouts.
    Policy { rate: f32 },
    /// The constants, by SPSA on games of the whole bot with this much work.
    Constants { work: u64 },
}

/// The training of one part.
trait Trainer {
    /// Plays some games and learns from them. Returns their number.
    fn train(&mut self, random: &mut Random) -> u64;

    fn result(&self) -> &Weights;

    /// The log odds of each validation game.
    fn validate(&self) -> Vec<f32>;
}

pub struct Tune {
    pub folder: PathBuf,
    /// The weights that a new run starts from, in place of the built-in ones.
    pub from: Option<Weights>,
    pub part: Part,
    pub duration: Duration,
    /// The training time between validations.
    pub validation_interval: Duration,
    pub validation_games: usize,
}

impl Tune {
    /// Trains on rayon's threads, and returns the file with the weights.
    pub fn run(self) -> Result<PathBuf> {
        let (mut checkpoint, weights) = Checkpoint::open(&self.folder, self.from)?;
        let mut random = Random::new(rand::random());
        let (name, mut trainer): (_, Box<dyn Trainer>) = match self.part {
            Part::Networks(settings) => {
                ("networks", Box::new(Networks::new(weights, settings, self.validation_games)))
            }
            Part::Policy { rate } => {
                ("policy", Box::new(PolicyEvolution::new(weights, rate, self.validation_games)))
            }
            Part::Constants { work } => {
                ("constants", Box::new(Spsa::new(weights, work, self.validation_games)))
            }
        };
        let style = ProgressStyle::with_template("{bar:40} {pos}/{len} s, {msg}")?;
        let bar = ProgressBar::new(self.duration.as_secs()).with_style(style);
        let (mut trained, mut games) = (Duration::ZERO, 0);
        let mut validated = None;
        loop {
            let over = trained >= self.duration;
            let since = trained - validated.unwrap_or_default();
            if over || validated.is_none() || since >= self.validation_interval {
                let point = checkpoint.add(Point::new(name, since, games, &trainer.validate()))?;
                bar.suspend(|| eprintln!("{point}"));
                (validated, games) = (Some(trained), 0);
            }
            if over {
                bar.finish_and_clear();
                return Ok(checkpoint.weights_path());
            }
            let (began, stint) = (Instant::now(), SAVE_INTERVAL.min(self.duration - trained));
            while began.elapsed() < stint {
                games += trainer.train(&mut random);
            }
            trained += began.elapsed();
            checkpoint.save(trainer.result())?;
            bar.set_position(trained.as_secs());
            bar.set_message(format!("{games} games since the last validation"));
        }
    }
}
