//! Tuning the constants by SPSA, on whole games of the bot.
//!
//! A constant's offset moves it over its range on a logarithmic scale. Both games of an antithetic
//! pair have the same fresh seed.

use std::time::Instant;

use anyhow::Result;
use rayon::prelude::*;

use super::starts::hard_game;
use super::{LARGEST_DIFFERENCE, Trainer};
use crate::arena::referee::Referee;
use crate::bot::{Bot, Effort};
use crate::random::Random;
use crate::rules::log_odds;
use crate::strategy::constants::Constants;
use crate::strategy::evolution_strategy::EvolutionStrategy;
use crate::strategy::weights::Weights;

/// As a part of each constant's range.
const SIGMA: f32 = 0.2;
/// The move of each offset, in sigmas, for a difference of 1 in log odds.
const RATE: f32 = 0.3;

pub struct Spsa {
    weights: Weights,
    work: u64,
}

fn with_offsets(constants: &Constants, offsets: &[f32]) -> Constants {
    let mut constants = constants.clone();
    for ((_, [low, high], value), offset) in constants.each().zip(offsets) {
        *value = (*value * (high / low).powf(SIGMA * offset)).clamp(low, high);
    }
    constants
}

impl Spsa {
    pub fn new(weights: Weights, work: u64) -> Self {
        Self { weights, work }
    }
}

/// The score of a game of the whole bot with these `weights`.
pub fn score_of_bot(mut referee: Referee, weights: Weights, work: u64) -> f64 {
    let mut bot = Bot::with_weights(referee.map().clone(), Effort::Work(work), weights.into());
    while !referee.is_over() {
        referee.play(&bot.play(&referee.position(), Instant::now()));
    }
    referee.score()
}

impl Trainer for Spsa {
    fn train(&mut self, random: &mut Random) -> Result<u64> {
        // Each update starts from the constants of the last, so that none drifts beyond its range.
        let mut strategy = EvolutionStrategy::new(self.weights.constants.each().count());
        let pairs: Vec<_> = (0..rayon::current_num_threads())
            .map(|_| (hard_game(random), strategy.perturbation(random)))
            .collect();
        let differences = pairs.par_iter().map(|(referee, signs)| {
            strategy.difference(signs, |offsets| {
                let constants = with_offsets(&self.weights.constants, offsets);
                let weights = Weights { constants, ..self.weights.clone() };
                log_odds(score_of_bot(referee.clone(), weights, self.work)) as f32
            })
        });
        for ((_, signs), difference) in pairs.iter().zip(differences.collect::<Vec<_>>()) {
            strategy
                .update(signs, RATE * difference.clamp(-LARGEST_DIFFERENCE, LARGEST_DIFFERENCE));
        }
        self.weights.constants = with_offsets(&self.weights.constants, &strategy.offsets);
        Ok(2 * pairs.len() as u64)
    }

    fn result(&self) -> &Weights {
        &self.weights
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constants_stay_in_their_ranges() {
        let mut constants = with_offsets(&Constants::default(), &[25.0, -25.0].repeat(100));
        for (index, (_, [low, high], value)) in constants.each().enumerate() {
            assert_eq!(*value, if index % 2 == 0 { high } else { low });
        }
    }

    #[test]
    fn a_small_offset_moves_each_constant_a_little() {
        let mut before = Constants::default();
        let mut after = with_offsets(&before, &[0.1; 200]);
        for ((name, _, before), (_, _, after)) in before.each().zip(after.each()) {
            assert!((1.0..1.2).contains(&(*after / *before)), "{name}: {before} became {after}");
        }
    }
}
