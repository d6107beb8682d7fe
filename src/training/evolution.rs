//! Evolving the constants by antithetic pairs (SPSA).
//!
//! A constant's *place* runs from 0 to 1 over its range, on a logarithmic scale. A pair plays one
//! fresh seed twice, with all places nudged at random in opposite directions, and the places move
//! towards the side that did better.

use std::sync::Arc;
use std::time::Instant;

use rayon::prelude::*;

use super::starts::hard_game;
use super::{Trainer, VALIDATION};
use crate::arena::referee::Referee;
use crate::bot::{Bot, Effort};
use crate::random::Random;
use crate::rules::log_odds;
use crate::strategy::weights::Weights;

const NUDGE: f32 = 0.2;
/// The move of each place for a difference of 1 in log odds.
const RATE: f32 = 0.06;
/// A game that flips between won and lost counts for no more than this difference.
pub(super) const LARGEST_DIFFERENCE: f32 = 0.1;

pub struct Evolution {
    weights: Weights,
    work: u64,
    validation_games: usize,
}

/// Moves each place by `distance`, up or down as the bits of `signs` say.
fn shift(weights: &mut Weights, signs: u64, distance: f32) {
    for (index, (_, [low, high], value)) in weights.constants.each().enumerate() {
        let signed = if signs >> index & 1 == 1 { distance } else { -distance };
        *value = (*value * (high / low).powf(signed)).clamp(low, high);
    }
}

impl Evolution {
    pub fn new(weights: Weights, work: u64, validation_games: usize) -> Self {
        Self { weights, work, validation_games }
    }
}

/// The result of a game of the whole bot with these `weights`.
pub fn log_odds_of(mut referee: Referee, weights: Arc<Weights>, work: u64) -> f32 {
    let mut bot = Bot::with_weights(referee.map().clone(), Effort::Work(work), weights);
    while !referee.is_over() {
        referee.play(&bot.play(&referee.position(), Instant::now()));
    }
    log_odds(referee.score()) as f32
}

impl Trainer for Evolution {
    fn train(&mut self, random: &mut Random) -> u64 {
        let pairs: Vec<_> =
            (0..rayon::current_num_threads()).map(|_| (hard_game(random), random.bits())).collect();
        let play_pair = |(referee, signs): &(Referee, u64)| {
            let [up, down] = [NUDGE, -NUDGE].map(|nudge| {
                let mut weights = self.weights.clone();
                shift(&mut weights, *signs, nudge);
                log_odds_of(referee.clone(), weights.into(), self.work)
            });
            (*signs, (up - down).clamp(-LARGEST_DIFFERENCE, LARGEST_DIFFERENCE))
        };
        for (signs, difference) in pairs.par_iter().map(play_pair).collect::<Vec<_>>() {
            shift(&mut self.weights, signs, RATE * difference);
        }
        2 * pairs.len() as u64
    }

    fn result(&self) -> &Weights {
        &self.weights
    }

    fn validate(&self) -> Vec<f32> {
        let game = |game| hard_game(&mut Random::new(VALIDATION << 32 | game as u64));
        (0..self.validation_games)
            .into_par_iter()
            .map(|index| log_odds_of(game(index), self.weights.clone().into(), self.work))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constants_stay_in_their_ranges() {
        let mut weights = Weights::default();
        shift(&mut weights, 1, 5.0);
        for (index, (_, [low, high], value)) in weights.constants.each().enumerate() {
            assert_eq!(*value, if index == 0 { high } else { low });
        }
    }
}
