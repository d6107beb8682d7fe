//! The *dice* choose the target of each *shot*, which is an opponent's order.
//!
//! The *official* dice are one stream for each opponent, so one shot more shifts all later ones.
//! *Keyed* dice are a hash of the source, its number of shots so far and the target. They give each
//! target its official probability, and two players the same luck (common random numbers).

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};
use serde::{Deserialize, Serialize};
use sha1::{Digest, Sha1};

use super::GameId;
use super::java_random::JavaRandom;
use crate::rules::BaseId;

/// 0 is the official dice. Every other number is a set of keyed dice.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Dice(pub u32);

impl Dice {
    pub const OFFICIAL: Self = Self(0);
}

impl FromStr for Dice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        (text.trim().parse().ok().map(Self))
            .with_context(|| format!("dice {text:?} is not a whole number from 0 to {}", u32::MAX))
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Draws one of the weighted `targets` as the official tester does.
pub(super) fn draw_official(stream: &mut JavaRandom, targets: &[(BaseId, f64)]) -> Option<BaseId> {
    let last = targets.last()?;
    let drawn = stream.next_double() * targets.iter().map(|(_, weight)| weight).sum::<f64>();
    let mut sum = 0.0;
    let reached = targets.iter().find(|(_, weight)| {
        sum += weight;
        sum >= drawn
    });
    Some(reached.unwrap_or(last).0)
}

/// Draws one of the weighted `targets` by the Gumbel-max trick.
pub(super) fn draw_keyed(
    game: GameId,
    from: BaseId,
    shot: u32,
    targets: &[(BaseId, f64)],
) -> Option<BaseId> {
    let key = Sha1::new()
        .chain_update(game.seed.number().to_le_bytes())
        .chain_update([game.dice.0, from as u32, shot].map(u32::to_le_bytes).as_flattened());
    let perturbed = targets.iter().map(|&(to, weight)| {
        let hash = key.clone().chain_update([to as u8]).finalize();
        let bits = u64::from_le_bytes(*hash.first_chunk().expect("a hash has 20 bytes"));
        let uniform = ((bits >> 12) as f64 + 0.5) / (1u64 << 52) as f64;
        (to, weight.ln() - (-uniform.ln()).ln())
    });
    perturbed.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(to, _)| to)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::referee::Seed;

    const TARGETS: [(BaseId, f64); 5] =
        [(0, 5e-9), (3, 3e-9), (4, 1.5e-9), (70, 4e-10), (99, 1e-10)];

    fn game(dice: u32) -> GameId {
        GameId { seed: Seed::new(7).unwrap(), dice: Dice(dice) }
    }

    #[test]
    fn keyed_dice_give_each_target_its_official_probability() {
        const DRAWS: u32 = 20_000;
        /// Chi-squared with 4 degrees of freedom exceeds this once in 1000 times.
        const CRITICAL: f64 = 18.47;
        let mut stream = JavaRandom::new(1);
        let samples: [Vec<_>; 3] = [
            (0..DRAWS).map(|_| draw_official(&mut stream, &TARGETS)).collect(),
            (0..DRAWS).map(|shot| draw_keyed(game(1), 5, shot, &TARGETS)).collect(),
            (1..=DRAWS).map(|dice| draw_keyed(game(dice), 5, 0, &TARGETS)).collect(),
        ];
        for sample in samples {
            let terms = TARGETS.map(|(to, weight)| {
                let seen = sample.iter().filter(|&&drawn| drawn == Some(to)).count() as f64;
                let expected = f64::from(DRAWS) * weight / 1e-8;
                (seen - expected).powi(2) / expected
            });
            assert!(terms.iter().sum::<f64>() < CRITICAL, "{terms:?}");
        }
    }

    #[test]
    fn taking_a_target_away_changes_only_the_shots_at_it() {
        for shot in 0..200 {
            let before = draw_keyed(game(1), 5, shot, &TARGETS);
            let after = draw_keyed(game(1), 5, shot, &TARGETS[1..]);
            assert!(before == after || before == Some(0));
        }
    }
}
