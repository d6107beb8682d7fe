//! The map as one base sees it on one step. It takes a pass over all bases, so only the reranker reads it.
//!
//! *Fire* is the units that the base can expect from the opponents' next shots, if it is ours from that step
//! on. Its *kin* are the bases of its end owner.

use fearless_simd::prelude::*;

use super::{Base, View, features};
use crate::forecast::fields::Fields;
use crate::forecast::geometry::Geometry;
use crate::forecast::world::World;
use crate::lanes::{Floats, INDICES, exp, only, totals};
use crate::rules::{BaseId, ME, Step};

features! {
    Vicinity, VICINITY_FEATURES {
        /// The fire that lands before the step, and just after it.
        fire_before,
        fire_just_after,
        /// Later fire, fading over a beat: from others than its kin, and from its kin.
        fire_after,
        kin_fire_after,
        /// The chance of a shot that is larger than its garrison.
        falls,
        /// Later fire from so near that there is no time to answer it.
        sudden_fire,
        /// The own units that could be there by about the step, and before it.
        support,
        nearer_support,
        /// Averages over its near surroundings.
        near_aimed_at_us,
        near_fire,
        near_shot_soon,
        near_kin,
    }
}

impl Vicinity<f32> {
    /// Of a `base` that has so many `units` on `step`. The `source` of the move is no support.
    #[inline(always)]
    pub fn of<S: Simd>(
        simd: S,
        (geometry, world, fields, view): (&Geometry, &World, &Fields, &View),
        (base, units, step): (BaseId, f32, Step),
        source: BaseId,
    ) -> Self {
        let (outlooks, wait, step) = (&world.outlooks, (step - world.step) as f32, step as f32);
        let mut sums = [Floats::splat(simd, 0.0); VICINITY_FEATURES];
        for (chunk, block) in view.bases.iter().enumerate() {
            let flight = geometry.flights_to_others[base].load(simd, chunk);
            let kin = outlooks.end_owner.load(simd, chunk).simd_eq(outlooks.end_owner[base]);
            let total = fields.total_weight.load(simd, chunk);
            let weight =
                exp(-geometry.log_distances[base].load(simd, chunk)
                    * fields.locality.load(simd, chunk));
            let chance =
                only(total.simd_gt(0.0), weight * (only(kin, weight) + total).approximate_recip());
            let (shot, troop) = (
                outlooks.next_shot.load(simd, chunk),
                outlooks.end_threshold.load(simd, chunk) * 0.5,
            );
            let (fire, delay) = (chance * troop, shot + flight - step);
            let after = (!kin | shot.simd_ge(step)) & delay.simd_gt(0.0);
            let fade = (delay * delay).mul_add(geometry.beat().powi(-2), 1.0).approximate_recip();
            let own = world.owner.load(simd, chunk).simd_eq(i32::from(ME));
            let support = only(
                own & INDICES.load(simd, chunk).simd_ne(source as f32),
                world.units.floats(simd, chunk),
            );
            let lateness = (flight - wait).max(0.0).mul_add(0.05, 1.0);
            let near = geometry.kernels[0].weights[base].load(simd, chunk);
            let seen = Base::from(block.load_all(simd));
            let parts = Vicinity {
                fire_before: only(!kin & delay.simd_le(0.0), fire),
                fire_just_after: only(after & delay.simd_le(20.0), fire),
                fire_after: only(after & !kin, fire * fade),
                kin_fire_after: only(after & kin, fire * fade),
                falls: only(
                    after & troop.simd_gt(delay.mul_add(0.011, 0.9) * units),
                    chance * fade,
                ),
                sudden_fire: only(after & flight.simd_lt(0.6 * geometry.hop), fire * fade),
                support: support * (lateness * lateness).approximate_recip(),
                nearer_support: only(flight.simd_lt(wait), support),
                near_aimed_at_us: near * seen.aimed_at_us,
                near_fire: near * seen.fire,
                near_shot_soon: near * seen.shot_soon,
                near_kin: only(kin, near),
            };
            for (sum, part) in sums.iter_mut().zip(parts.into_array()) {
                *sum += part;
            }
        }
        Self::from(totals(sums)).scaled(geometry.kernels[0].mass[base])
    }

    #[inline(always)]
    fn scaled(self, mass: f32) -> Self {
        let fire = |units: f32| 4.0 * units / (units + 300.0);
        let support = |units: f32| 3.0 * units / (units + 1500.0) - 1.0;
        let mean = 2.0 / (mass + 0.5);
        Self {
            fire_before: fire(self.fire_before),
            fire_just_after: fire(self.fire_just_after),
            fire_after: fire(self.fire_after),
            kin_fire_after: fire(self.kin_fire_after),
            falls: 2.0 * self.falls.min(1.5),
            sudden_fire: fire(self.sudden_fire),
            support: support(self.support),
            nearer_support: support(self.nearer_support),
            near_aimed_at_us: self.near_aimed_at_us * mean,
            near_fire: self.near_fire * mean,
            near_shot_soon: self.near_shot_soon * mean,
            near_kin: self.near_kin * mean,
        }
    }
}
