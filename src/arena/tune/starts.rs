//! The positions that training games start from.

use crate::arena::referee::{Referee, Seed};
use crate::forecast::geometry::Geometry;
use crate::forecast::world::World;
use crate::random::Random;
use crate::rules::STEPS;
use crate::strategy::policy::{Coach, Policy};
use crate::strategy::weights::Weights;

pub struct Start {
    pub geometry: Geometry,
    pub world: World,
}

impl Start {
    pub fn fresh(random: &mut Random) -> Self {
        loop {
            let referee = Referee::new(Seed::fresh(random.bits()));
            let state = referee.state();
            let share = state.own_bases().count() as f64 / state.garrisons.len() as f64;
            let ease = share * f64::from(referee.map().speed).powf(0.4);
            if state.own_bases().count() > 0 && (ease < 0.52 || random.unit() < 0.15) {
                return Self {
                    geometry: Geometry::new(referee.map()),
                    world: World::new(state, 0.0),
                };
            }
        }
    }

    /// Plays to the end, and returns the log odds.
    pub fn play(
        &self,
        policy: &mut Policy,
        weights: &Weights,
        luck: u64,
        coach: &mut dyn Coach,
    ) -> f32 {
        let mut random = Random::new(luck);
        let mut world = self.world.clone();
        world.luck = random.bits();
        policy.play(&self.geometry, &mut world, STEPS, random.bits(), coach);
        policy.value(&self.geometry, &mut world, &weights.value)
    }
}
