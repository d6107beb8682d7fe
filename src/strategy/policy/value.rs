//! The value of a position: the log odds of the final score that the value network expects.

use std::ops::RangeInclusive;

use fearless_simd::dispatch;

use super::network::ValueNet;
use super::network::features::View;
use super::{Policy, round_length};
use crate::forecast::fields::Fields;
use crate::forecast::geometry::Geometry;
use crate::forecast::world::World;
use crate::maths::exp;
use crate::rules::{STEPS, Step, log_odds};

impl ValueNet {
    /// The value of `world`, which is exact once the game is over.
    pub fn evaluate(&self, geometry: &Geometry, world: &mut World) -> f32 {
        if world.is_over() {
            return log_odds((STEPS as f32 - world.loss).into()) as f32;
        }
        expected_log_odds(world.step, world.loss, self.prospect(geometry, world))
    }

    /// Lets a policy play on with a seed, and returns the mean of a few values, on the rounds nearest
    /// to evenly spaced `steps`. That is steadier than any one value.
    pub fn mean_along(
        &self,
        geometry: &Geometry,
        (policy, world, seed): (&mut Policy, &mut World, u64),
        steps: RangeInclusive<Step>,
    ) -> f32 {
        const VALUES: Step = 4;
        let ((first, last), length) = (steps.into_inner(), round_length(geometry));
        let values = (0..VALUES).map(|number| {
            let step = first + (last - first) * number / (VALUES - 1);
            let rounds = (step - world.step + length / 2) / length;
            policy.play_on(geometry, world, world.step + rounds * length, seed, &mut ());
            self.evaluate(geometry, world)
        });
        values.sum::<f32>() / VALUES as f32
    }

    /// The log odds of our mean share over the rest of the game.
    pub fn prospect(&self, geometry: &Geometry, world: &mut World) -> f32 {
        let (fields, mut view) = (Fields::ahead(geometry, world), View::default());
        view.update(geometry, world, &fields);
        dispatch!(geometry.level, simd => self.read(simd, geometry, &view))
    }
}

/// The points that a game with this prospect will give up from `step` on.
pub fn still_to_lose(step: Step, prospect: f32) -> f32 {
    (STEPS - step) as f32 / (1.0 + exp(prospect))
}

/// The log odds of a game that has given up `loss` points before `step` and has this prospect.
pub fn expected_log_odds(step: Step, loss: f32, prospect: f32) -> f32 {
    log_odds((STEPS as f32 - loss - still_to_lose(step, prospect)).into()) as f32
}
