//! What every planner works from on one step.

use super::weights::Weights;
use crate::belief::Belief;
use crate::forecast::geometry::Geometry;
use crate::forecast::world::World;
use crate::random::Random;
use crate::rules::{Garrison, State, Step};

#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub geometry: &'a Geometry,
    pub weights: &'a Weights,
    pub belief: &'a Belief,
    pub step: Step,
    pub garrisons: &'a [Garrison],
    /// The points given up before this step.
    pub loss: f32,
}

impl Situation<'_> {
    /// The likeliest world.
    pub fn world(&self) -> World {
        World::new(&self.belief.estimate(), self.loss)
    }

    /// A determinization: a world drawn from the belief, with its own seed for the opponents.
    pub fn determinize(&self, random: &mut Random) -> World {
        let mut world = World::new(&self.belief.sample(random), self.loss);
        world.opponent_seed = random.bits();
        world
    }

    /// `state` with each opponent as strong as it may be. A schedule has no unit to spare, and a siege
    /// that is one short can cost a hundred.
    pub fn pessimistic(&self, mut state: State) -> State {
        for (player, opponent) in (1..).zip(&mut state.opponents) {
            opponent.power = self.belief.power_range(player).end() - 1e-7;
        }
        state
    }

    /// The usual duration of a rollout over `steps`, in seconds.
    pub fn rollout_work(&self, steps: Step) -> f64 {
        10e-6 + 50e-9 * f64::from(steps) * self.geometry.bases as f64
    }
}
