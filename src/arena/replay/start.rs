//! Where a stored game starts.

use std::fmt;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::arena::fixture::Fixture;
use crate::arena::referee::{Dice, Referee, Seed};

/// It is stored as one field of the replay, which is named after its kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Start {
    /// Step 0 of a seed. It is text, since many JSON readers round a number of 18 digits.
    Seed(String),
    /// The text of a fixture.
    Position(String),
}

impl From<Seed> for Start {
    fn from(seed: Seed) -> Self {
        Self::Seed(seed.to_string())
    }
}

impl Start {
    pub fn referee(&self, dice: Dice) -> Result<Referee> {
        let referee = match self {
            Self::Seed(seed) => Referee::new(seed.parse()?),
            Self::Position(text) => text.parse::<Fixture>().context("in its position")?.referee(),
        };
        Ok(referee.with_dice(dice))
    }
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Seed(seed) => write!(f, "Seed {seed}"),
            Self::Position(_) => write!(f, "Position"),
        }
    }
}
