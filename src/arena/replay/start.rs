//! Where a stored game starts.

use std::fmt;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::arena::referee::{Dice, Referee};

/// It is stored as one field of the replay, which is named after its kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Start {
    /// Step 0 of a seed. It is text, since many JSON readers round a number of 18 digits.
    Seed(String),
}

impl Start {
    pub fn referee(&self, dice: Dice) -> Result<Referee> {
        let referee = match self {
            Self::Seed(seed) => Referee::new(seed.parse()?),
        };
        Ok(referee.with_dice(dice))
    }
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Seed(seed) => write!(f, "Seed {seed}"),
        }
    }
}
