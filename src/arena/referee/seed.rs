//! The number that names a game.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};

use crate::rules::{MAX_PLAYERS, Player};

/// A seed that gives the same game every time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seed(i64);

impl Seed {
    pub fn new(number: i64) -> Result<Self> {
        ensure!(number != 0, "seed 0 is refused: Java's generator would stay unseeded");
        ensure!(
            append_digit(number, MAX_PLAYERS as Player - 1).is_some(),
            "seed {number} is refused: with an opponent's digit appended it overflows 64 bits"
        );
        Ok(Self(number))
    }

    /// A seed for training, far from those that are kept for reporting.
    pub fn fresh(bits: u64) -> Self {
        Self((1 << 56) | (bits >> 8) as i64)
    }

    pub fn number(self) -> i64 {
        self.0
    }

    pub(super) fn of_opponent(self, player: Player) -> i64 {
        append_digit(self.0, player).expect("checked when the seed was made")
    }
}

fn append_digit(number: i64, digit: Player) -> Option<i64> {
    number.checked_mul(10)?.checked_add(number.signum() * i64::from(digit))
}

impl FromStr for Seed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = text.trim().parse();
        Self::new(
            number.with_context(|| format!("seed {text:?} is not a whole number of 64 bits"))?,
        )
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
