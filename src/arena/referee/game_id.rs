//! What names one game: the seed of its map, and its dice.

use std::fmt;
use std::num::NonZero;

use anyhow::{Context, Result};

use super::{Dice, Seed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId {
    pub seed: Seed,
    pub dice: Dice,
}

impl GameId {
    /// Each of `seeds` with `repeat` consecutive dice, from `first` on.
    pub fn each(seeds: &[Seed], first: Dice, repeat: NonZero<u32>) -> Result<Vec<Self>> {
        const MOST_GAMES: usize = 10_000_000;
        let last = (first.0.checked_add(repeat.get() - 1))
            .filter(|_| seeds.len().saturating_mul(repeat.get() as usize) <= MOST_GAMES)
            .with_context(|| {
                format!("that makes more than {MOST_GAMES} games, or dice beyond {}", u32::MAX)
            })?;
        let on_map = |&seed| (first.0..=last).map(move |number| Self { seed, dice: Dice(number) });
        Ok(seeds.iter().flat_map(on_map).collect())
    }

    /// A name for the game's files: `seed-7`, or `seed-7-dice-2`.
    pub fn file_stem(self) -> String {
        format!("seed {self}").replace(' ', "-")
    }
}

/// The official game of a seed.
impl From<Seed> for GameId {
    fn from(seed: Seed) -> Self {
        Self { seed, dice: Dice::OFFICIAL }
    }
}

/// What follows the word "seed": `7`, or `7 dice 2`.
impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.dice {
            Dice::OFFICIAL => self.seed.fmt(f),
            dice => f.pad(&format!("{} dice {dice}", self.seed)),
        }
    }
}
