//! Training both networks by actor-critic.

use super::Trainer;
use super::learner::{GROUP, Learner, Settings};
use super::pool::Pool;
use crate::random::Random;
use crate::strategy::weights::Weights;

/// The groups in one update, for each thread.
const GROUPS: usize = 8;

pub struct Networks {
    learner: Learner,
    settings: Settings,
    pool: Pool,
}

impl Networks {
    pub fn new(weights: Weights, settings: Settings, validation_games: usize) -> Self {
        Self { learner: Learner::new(weights), settings, pool: Pool::new(validation_games) }
    }
}

impl Trainer for Networks {
    fn train(&mut self, random: &mut Random) -> u64 {
        let groups = self.pool.draw(GROUPS, &self.learner.average, random);
        self.learner.update(&groups, self.settings);
        (groups.len() * GROUP) as u64
    }

    fn result(&self) -> &Weights {
        &self.learner.average
    }

    fn validate(&self) -> Vec<f32> {
        self.pool.validate(self.result())
    }
}
