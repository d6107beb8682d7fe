//! Training both networks by actor-critic.

use super::Trainer;
use super::actor_critic::{ActorCritic, GROUP, Settings};
use super::start_buffer::StartBuffer;
use crate::random::Random;
use crate::strategy::weights::Weights;

/// The groups in one update, for each thread.
const GROUPS: usize = 8;

pub struct Networks {
    learner: ActorCritic,
    settings: Settings,
    starts: StartBuffer,
}

impl Networks {
    pub fn new(weights: Weights, settings: Settings) -> Self {
        Self { learner: ActorCritic::new(weights), settings, starts: StartBuffer::default() }
    }
}

impl Trainer for Networks {
    fn train(&mut self, random: &mut Random) -> u64 {
        let groups = self.starts.draw(GROUPS, &self.learner.average, random);
        self.learner.update(&groups, self.settings);
        (groups.len() * GROUP) as u64
    }

    fn result(&self) -> &Weights {
        &self.learner.average
    }
}
