//! The built-in bot's mind on one step, as a replay keeps it.
//!
//! Playback gives every troop's true route, so a thought holds only the *doubts*: the troops whose
//! target the bot had not settled, or had wrong.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::storable;
use crate::bot::Mind;
use crate::rules::{BaseId, Opponent, State, Step, Units};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thought {
    pub objective: String,
    /// The time used since the game began.
    pub milliseconds: u64,
    /// The final score that it expects, to one decimal. Version 1 has none.
    pub expected_score: Option<f64>,
    /// The captures planned, each with its step, soonest first.
    pub schedule: Vec<(BaseId, Step)>,
    /// The bot's estimates. Player `p` is at `p - 1`.
    pub opponents: Vec<Parameters>,
    pub doubts: Vec<Doubt>,
}

/// An opponent's hidden parameters, to the three decimals that viewers show.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameters {
    pub power: f64,
    pub threshold: Units,
    pub locality: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Doubt {
    /// An index into the troops shown on this step.
    pub troop: usize,
    /// The bases that the bot thinks it may be going to.
    pub targets: Vec<BaseId>,
}

impl From<&Opponent> for Parameters {
    fn from(&Opponent { power, threshold, locality }: &Opponent) -> Self {
        let rounded = |value: f64| (value * 1000.0).round() / 1000.0;
        Self { power: rounded(power), threshold, locality: rounded(locality) }
    }
}

impl Thought {
    pub fn new(mind: Mind, truth: &State) -> Self {
        let Mind { objective, mut schedule, estimate, open_routes, time_used, expected_score } =
            mind;
        schedule.sort_by_key(|&(_, step)| step);
        let mut doubts: Vec<_> =
            open_routes.into_iter().map(|(troop, targets)| Doubt { troop, targets }).collect();
        for (troop, (guessed, real)) in estimate.troops.iter().zip(&truth.troops).enumerate() {
            if guessed.to != real.to && doubts.iter().all(|doubt| doubt.troop != troop) {
                doubts.push(Doubt { troop, targets: vec![guessed.to] });
            }
        }
        Self {
            objective: objective.to_owned(),
            milliseconds: time_used.as_millis() as u64,
            expected_score: storable((f64::from(expected_score) * 10.0).round() / 10.0),
            schedule,
            opponents: estimate.opponents.iter().map(Parameters::from).collect(),
            doubts,
        }
    }

    /// Makes sure that viewers can look up every base that it names.
    pub(super) fn check(&self, bases: usize) -> Result<()> {
        let planned = self.schedule.iter().map(|(base, _)| base);
        for &base in planned.chain(self.doubts.iter().flat_map(|doubt| &doubt.targets)) {
            ensure!(base < bases, "the bot's mind names base {base} on a map of {bases}");
        }
        Ok(())
    }
}
