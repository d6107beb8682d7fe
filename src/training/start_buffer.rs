//! The starts that the networks train on, which are renewed as they go, and those that validate them.

use std::collections::VecDeque;

use rayon::prelude::*;

use super::VALIDATION;
use super::starts::Start;
use crate::random::Random;
use crate::strategy::policy::Policy;
use crate::strategy::weights::Weights;

const SIZE: usize = 1000;

pub struct StartBuffer {
    starts: VecDeque<Start>,
    validation: Vec<Start>,
}

impl StartBuffer {
    pub fn new(validation_games: usize) -> Self {
        // Default weights pick these, so that they are the same in every run.
        let fresh = |game| {
            Start::fresh(&Weights::default(), &mut Random::new(VALIDATION << 32 | game as u64))
        };
        let validation =
            (0..validation_games).into_par_iter().map(|game| fresh(game).swap_remove(0)).collect();
        Self { starts: VecDeque::new(), validation }
    }

    /// Adds a fresh map for each thread, and draws `count` starts for each, with a random key.
    pub fn draw(
        &mut self,
        count: usize,
        weights: &Weights,
        random: &mut Random,
    ) -> Vec<(&Start, u64)> {
        let threads = rayon::current_num_threads();
        let maps = if self.starts.len() < SIZE { 3 * threads } else { threads };
        let keys: Vec<u64> = (0..maps).map(|_| random.bits()).collect();
        self.starts.par_extend(
            keys.into_par_iter().flat_map_iter(|key| Start::fresh(weights, &mut Random::new(key))),
        );
        self.starts.drain(..self.starts.len().saturating_sub(SIZE + 1));
        (0..count * threads)
            .map(|_| (&self.starts[random.below(self.starts.len())], random.bits()))
            .collect()
    }

    /// The log odds of the policy alone in each validation game.
    pub fn validate(&self, weights: &Weights) -> Vec<f32> {
        let play = |(game, start): (usize, &Start)| {
            let mut policy = Policy::new(&weights.moves, weights.constants.play_temperature);
            let mut random = Random::new(game as u64);
            start.play(&mut policy, weights, (random.bits(), random.bits()), false, &mut ())
        };
        self.validation.par_iter().enumerate().map(play).collect()
    }
}
