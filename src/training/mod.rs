//! Training: learns and evolves the networks' weights, and evolves the constants, on fresh seeds.
//!
//! A *part* is what one run improves. A run lives in a folder, its *checkpoint*, which holds the *best*
//! weights validated so far and the *latest*, from which training goes on.

#[cfg(feature = "train")]
mod actor_critic;
mod checkpoint;
mod policy_evolution;
mod progress;
mod spsa;
mod start_buffer;
mod starts;
pub mod untrained;
mod validation;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use crate::arena::compare::{Tally, Verdict};
use crate::random::Random;
use crate::strategy::weights::Weights;
#[cfg(feature = "train")]
pub use actor_critic::Settings;
use checkpoint::{Checkpoint, Point};
use policy_evolution::PolicyEvolution;
use progress::Progress;
use spsa::Spsa;
use validation::Validation;

const SAVE_INTERVAL: Duration = Duration::from_secs(1);
/// An antithetic pair in which a game flips between won and lost counts for no more than this.
const LARGEST_DIFFERENCE: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
pub enum Part {
    /// The move network and the value, or the reranker, by actor-critic in rollouts.
    #[cfg(feature = "train")]
    Networks(Settings),
    /// The move policy, by an evolution strategy in rollouts.
    Policy { rate: f32 },
    /// The constants, by SPSA on games of the whole bot with this much work.
    Constants { work: u64 },
}

/// The training of one part.
trait Trainer {
    /// Plays some games and learns from them. Returns their number.
    fn train(&mut self, random: &mut Random) -> Result<u64>;

    fn result(&self) -> &Weights;
}

pub struct Tune {
    pub folder: PathBuf,
    /// The weights that a new run starts from, in place of the built-in ones.
    pub from: Option<Weights>,
    pub part: Part,
    /// Of the whole run, validations included.
    pub duration: Duration,
    /// The training time between validations.
    pub validation_interval: Duration,
    /// In place of as many as suit the duration.
    pub validation_games: Option<usize>,
}

impl Part {
    fn name(self) -> &'static str {
        match self {
            #[cfg(feature = "train")]
            Self::Networks(settings) => {
                if settings.reranker {
                    "reranker"
                } else {
                    "networks"
                }
            }
            Self::Policy { .. } => "policy",
            Self::Constants { .. } => "constants",
        }
    }

    fn trainer(self, weights: Weights) -> Box<dyn Trainer> {
        match self {
            #[cfg(feature = "train")]
            Self::Networks(settings) => Box::new(actor_critic::ActorCritic::new(weights, settings)),
            Self::Policy { rate } => Box::new(PolicyEvolution::new(weights, rate)),
            Self::Constants { work } => Box::new(Spsa::new(weights, work)),
        }
    }
}

struct Run {
    checkpoint: Checkpoint,
    progress: Progress,
    validation: Validation,
    /// The scores of the best weights. They are played again in every run, since validations differ.
    best: Vec<f64>,
    /// The usual duration of a validation.
    validation_time: Duration,
    /// The training since the last one.
    point: Point,
}

impl Tune {
    /// Trains on rayon's threads, and returns the file with the best weights.
    pub fn run(self) -> Result<PathBuf> {
        let (mut checkpoint, mut weights, latest) =
            Checkpoint::open(&self.folder, self.from, self.part.name())?;
        let (mut progress, point) = (Progress::new(self.duration), Point::new(self.part.name()));
        let size = (self.validation_games, self.duration);
        let (validation, best) = Validation::start(self.part, size, &weights, &mut progress);
        progress.say(&format!("the best so far: {}", checkpoint.add(&point, &best)?));
        let validation_time = progress.elapsed;
        let mut run = Run { checkpoint, progress, validation, best, validation_time, point };
        if let Some(latest) = latest.filter(|latest| *latest != weights) {
            match run.validate(&latest)? {
                Verdict::Weaker => run
                    .progress
                    .say("The latest weights are weaker, so training goes on from the best."),
                _ => weights = latest,
            }
        }
        let (mut trainer, mut random) = (self.part.trainer(weights), Random::new(rand::random()));
        loop {
            let left = self.duration.saturating_sub(run.progress.elapsed + run.validation_time);
            // Too little for a further validation is added to this stretch.
            let is_last = left <= self.validation_interval + run.validation_time;
            run.train(
                &mut *trainer,
                if is_last { left } else { self.validation_interval },
                &mut random,
            )?;
            run.validate(trainer.result())?;
            if is_last {
                return Ok(run.checkpoint.best_path());
            }
        }
    }
}

impl Run {
    /// Trains at least once, and for about this `time`.
    fn train(
        &mut self,
        trainer: &mut dyn Trainer,
        time: Duration,
        random: &mut Random,
    ) -> Result<()> {
        let (began, mut saved) = (self.progress.elapsed, Duration::ZERO);
        loop {
            let stage = format!("training, {} games since the last validation", self.point.games);
            self.point.games += self.progress.work(stage.clone(), || trainer.train(random))?;
            self.point.time = self.progress.elapsed - began;
            let is_over = self.point.time >= time;
            if is_over || self.point.time >= saved + SAVE_INTERVAL {
                self.progress.work(stage, || self.checkpoint.save_latest(trainer.result()))?;
                saved = self.point.time;
            }
            if is_over {
                return Ok(());
            }
        }
    }

    /// Validates `weights` against the best, and keeps them if they are ahead.
    fn validate(&mut self, weights: &Weights) -> Result<Verdict> {
        let began = self.progress.elapsed;
        let scores = self.validation.play(weights, &mut self.progress);
        self.validation_time = self.progress.elapsed - began;
        let tally = Tally::of_scores(&scores, &self.best);
        let summary = self.checkpoint.add(&self.point, &scores)?;
        let is_best = tally.odds_ratio() > 1.0;
        if is_best {
            self.checkpoint.save_best(weights)?;
            self.best = scores;
        }
        let interval = tally.interval().map(|(low, high)| format!(" ({low:.3} to {high:.3})"));
        self.progress.say(&format!(
            "after {} more games: {summary}; odds ratio to the best {:.3}{}: {}",
            std::mem::take(&mut self.point.games),
            tally.odds_ratio(),
            interval.unwrap_or_default(),
            if is_best { "kept" } else { "not kept" }
        ));
        Ok(tally.verdict())
    }
}
