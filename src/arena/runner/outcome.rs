//! The result of one game, and its summary.

use std::fmt;
use std::time::Duration;

use super::{Data, ILLEGAL_ORDERS, PANICS};
use crate::arena::referee::{Dice, GameId, Referee, Seed};
use crate::rules::{Ignored, Step};

/// The score of a forfeited game.
pub const FORFEIT: f64 = -1.0;

/// How a game went.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// Which game it is, for people.
    pub title: String,
    pub seed: Seed,
    pub dice: Dice,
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
    pub data: Data,
    /// The contestant's answers, as on the wire.
    pub answers: Vec<u8>,
}

impl Outcome {
    /// That of a game in which the contestant has yet to answer.
    pub(super) fn before(referee: &Referee) -> Self {
        Self {
            title: format!("Seed {}", referee.id().seed),
            seed: referee.id().seed,
            dice: referee.id().dice,
            bases: referee.map().bases(),
            speed: referee.map().speed,
            opponents: referee.state().opponents.len(),
            score: FORFEIT,
            last_step: 0,
            time_used: Duration::ZERO,
            ignored: Vec::new(),
            failure: None,
            peak_memory: None,
            stderr: Vec::new(),
            data: Data::new(),
            answers: Vec::new(),
        }
    }

    pub fn id(&self) -> GameId {
        GameId { seed: self.seed, dice: self.dice }
    }

    /// The peak memory in megabytes of a million bytes.
    pub fn peak_megabytes(&self) -> Option<f64> {
        self.peak_memory.map(|bytes| bytes as f64 / 1e6)
    }
}

/// A few lines, of which the last is the official tester's `Score = <number>`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { title, bases, speed, opponents, last_step, .. } = self;
        writeln!(f, "{title}: bases {bases}, speed {speed}, opponents {opponents}")?;
        if self.dice != Dice::OFFICIAL {
            writeln!(f, "Dice: {}", self.dice)?;
        }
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
        for (name, title) in [(PANICS, "Panics"), (ILLEGAL_ORDERS, "Illegal orders dropped")] {
            if let Some(count) = self.data.get(name).filter(|count| *count != "0") {
                writeln!(f, "{title}: {count}")?;
            }
        }
        write!(f, "Score = {:?}", self.score)
    }
}
