//! The result of one game, and its summary.

use std::fmt;
use std::time::Duration;

use crate::arena::referee::Seed;
use crate::rules::{Ignored, Step};

/// The score of a forfeited game.
pub const FORFEIT: f64 = -1.0;

/// How a game went.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub seed: Seed,
    pub bases: usize,
    pub speed: i32,
    pub opponents: usize,
    pub score: f64,
    pub last_step: Step,
    pub time_used: Duration,
    /// The step and the reason of each ignored order.
    pub ignored: Vec<(Step, Ignored)>,
    /// Why the game was forfeited.
    pub failure: Option<String>,
    /// The peak resident bytes of a program and its children, on Linux.
    pub peak_memory: Option<u64>,
    /// What a program wrote to its standard error.
    pub stderr: Vec<u8>,
}

impl Outcome {
    /// The peak memory in megabytes of a million bytes.
    pub fn peak_megabytes(&self) -> Option<f64> {
        self.peak_memory.map(|bytes| bytes as f64 / 1e6)
    }
}

/// A few lines, of which the last is the official tester's `Score = <number>`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { seed, bases, speed, opponents, last_step, .. } = self;
        writeln!(f, "Seed {seed}: bases {bases}, speed {speed}, opponents {opponents}")?;
        match &self.failure {
            Some(reason) => writeln!(f, "Forfeited at step {last_step}: {reason}")?,
            None => writeln!(f, "Ended at step {last_step}")?,
        }
        writeln!(f, "Time used: {:.3} s", self.time_used.as_secs_f64())?;
        if let Some(megabytes) = self.peak_megabytes() {
            writeln!(f, "Peak memory: {megabytes:.1} MB")?;
        }
        if let Some((step, reason)) = self.ignored.first() {
            writeln!(f, "Ignored orders: {}, first at step {step}: {reason}", self.ignored.len())?;
        }
        write!(f, "Score = {:?}", self.score)
    }
}
