//! Training the networks on a pool of starts that is renewed as it goes.

use std::collections::VecDeque;

use rayon::prelude::*;

use super::learner::{GROUP, Learner, Settings};
use super::starts::Start;
use super::{Trainer, VALIDATION};
use crate::random::Random;
use crate::strategy::policy::Policy;
use crate::strategy::weights::Weights;

const POOL: usize = 1000;
/// The groups in one update, for each thread.
const GROUPS: usize = 8;

pub struct Networks {
    learner: Learner,
    settings: Settings,
    pool: VecDeque<Start>,
    validation: Vec<Start>,
}

impl Networks {
    pub fn new(weights: Weights, settings: Settings, validation_games: usize) -> Self {
        // Blank weights pick these, so that they are the same in every run.
        let fresh = |game| {
            Start::fresh(&Weights::default(), &mut Random::new(VALIDATION << 32 | game as u64))
        };
        let validation =
            (0..validation_games).into_par_iter().map(|game| fresh(game).swap_remove(0)).collect();
        Self { learner: Learner::new(weights), settings, pool: VecDeque::new(), validation }
    }
}

impl Trainer for Networks {
    fn train(&mut self, random: &mut Random) -> u64 {
        let threads = rayon::current_num_threads();
        let maps = if self.pool.len() < POOL { 3 * threads } else { threads };
        let keys: Vec<u64> = (0..maps).map(|_| random.bits()).collect();
        self.pool.par_extend(
            keys.into_par_iter()
                .flat_map_iter(|key| Start::fresh(&self.learner.average, &mut Random::new(key))),
        );
        self.pool.drain(..self.pool.len().saturating_sub(POOL + 1));
        let groups: Vec<_> = (0..GROUPS * threads)
            .map(|_| (&self.pool[random.below(self.pool.len())], random.bits()))
            .collect();
        self.learner.update(&groups, self.settings);
        (groups.len() * GROUP) as u64
    }

    fn result(&self) -> &Weights {
        &self.learner.average
    }

    fn validate(&self) -> Vec<f32> {
        let weights = self.result();
        let play = |(game, start): (usize, &Start)| {
            let mut policy = Policy::new(&weights.moves, weights.constants.play_temperature);
            let mut random = Random::new(game as u64);
            start.play(&mut policy, weights, (random.bits(), random.bits()), false, &mut ())
        };
        self.validation.par_iter().enumerate().map(play).collect()
    }
}
