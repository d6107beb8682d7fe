//! Stored games.
//!
//! A *replay* is a seed and the player's orders: the referee makes everything else again. For the
//! built-in bot it also holds a *thought* for each step. A *playback* is a replay played out, so
//! that any step can be looked up.

mod file;
mod playback;
mod thought;

use anyhow::Result;
pub(crate) use file::gzipped_json;
pub use playback::{Frame, Playback};
use serde::{Deserialize, Serialize};
pub use thought::{Doubt, Parameters, Thought};

use super::referee::Seed;
use super::runner::{self, Contestant, Outcome, Turn};
use crate::rules::BaseId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    /// As text, since many JSON readers round a number of 18 digits.
    pub seed: String,
    /// Who played, for display only.
    pub player: String,
    /// `None` for the NaN of a game that ends with no units at all.
    pub score: Option<f64>,
    /// Why the game was forfeited.
    pub forfeit: Option<String>,
    pub steps: Vec<Answer>,
}

/// What the player did on one step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// As given, ignored ones included: source, then target.
    pub orders: Vec<(BaseId, BaseId)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thought: Option<Thought>,
}

impl From<Turn<'_>> for Answer {
    fn from(turn: Turn<'_>) -> Self {
        Self {
            orders: turn.orders.iter().map(|order| (order.from, order.to)).collect(),
            thought: turn.bot.map(|bot| Thought::new(bot.mind(), turn.referee.state())),
        }
    }
}

impl Replay {
    /// Plays the game of `seed` and keeps it.
    pub fn record(seed: Seed, contestant: &Contestant) -> Result<(Outcome, Self)> {
        let mut steps = Vec::new();
        let outcome = runner::play_observed(seed, contestant, |turn| steps.push(turn.into()))?;
        let replay = Self {
            seed: seed.to_string(),
            player: contestant.to_string(),
            score: storable(outcome.score),
            forfeit: outcome.failure.clone(),
            steps,
        };
        Ok((outcome, replay))
    }

    /// Plays the game of `seed`, and pays for a replay only if one is `wanted`.
    pub fn record_if(
        wanted: bool,
        seed: Seed,
        contestant: &Contestant,
    ) -> Result<(Outcome, Option<Self>)> {
        if wanted {
            Self::record(seed, contestant).map(|(outcome, replay)| (outcome, Some(replay)))
        } else {
            Ok((runner::play(seed, contestant)?, None))
        }
    }
}

fn storable(score: f64) -> Option<f64> {
    (!score.is_nan()).then_some(score)
}
