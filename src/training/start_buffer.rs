//! The starts that the networks train on, which are renewed as they go.

use std::collections::VecDeque;

use rayon::prelude::*;

use super::starts::{Start, hard_game};
use crate::random::Random;
use crate::strategy::weights::Weights;

const SIZE: usize = 1000;

#[derive(Default)]
pub struct StartBuffer {
    starts: VecDeque<Start>,
}

impl StartBuffer {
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
        self.starts.par_extend(keys.into_par_iter().flat_map_iter(|key| {
            let mut random = Random::new(key);
            Start::after_openings(hard_game(&mut random), weights, &mut random)
        }));
        self.starts.drain(..self.starts.len().saturating_sub(SIZE + 1));
        (0..count * threads)
            .map(|_| (&self.starts[random.below(self.starts.len())], random.bits()))
            .collect()
    }
}
