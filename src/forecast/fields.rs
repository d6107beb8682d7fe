//! The danger and influence fields, over the owners at the ends of the timelines.
//!
//! An opponent's base has a *rate of fire*: the units a step that it sends out in the long run,
//! weighted by how soon it will next fire. The *danger* at a base is the fire that it would draw if
//! it were ours. *Influence* is a Gaussian sum over the surrounding bases, each kind of base with
//! its own intensity, at a near and at a wide spread.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::geometry::Geometry;
use super::world::World;
use crate::lanes::{Floats, Row, exp, indicator, only};
use crate::rules::{CAP, ME, Map, State};

/// What surrounds each base, at one spread.
#[derive(Clone, Default)]
pub struct Influence {
    /// Own bases count +1 and rivals -1.
    pub bases: Row,
    /// Garrisons, in caps.
    pub own_units: Row,
    pub rival_units: Row,
}

#[derive(Clone, Default)]
pub struct Fields {
    pub danger: Row,
    /// The fire that each base draws with the owner that it has.
    pub fire: Row,
    /// The part of each opponent's base's fire that goes to ours.
    pub aimed_at_us: Row,
    /// Near, then wide; both are averages, so they lie between -1 and 1.
    pub influence: [Influence; 2],
    /// The shortest flight from another base of ours, and from another base of a rival.
    pub nearest: [Row; 2],
}

/// The longest flight that the fields tell apart.
const FAR: f32 = 400.0;

impl Fields {
    pub fn of(map: &Map, state: &State) -> Self {
        Self::new(&Geometry::new(map), state)
    }

    pub fn new(geometry: &Geometry, state: &State) -> Self {
        let mut world = World::new(state, 0.0);
        world.look_ahead(geometry);
        let mut fields = Self::default();
        fields.update(geometry, &world);
        fields
    }

    /// Recomputes the fields. The world's outlooks must be up to date.
    pub fn update(&mut self, geometry: &Geometry, world: &World) {
        dispatch!(geometry.level, simd => {
            self.update_danger(simd, geometry, world);
            self.update_influence(simd, geometry, world);
        });
    }

    #[inline(always)]
    fn update_danger<S: Simd>(&mut self, simd: S, geometry: &Geometry, world: &World) {
        let outlooks = &world.outlooks;
        (self.danger, self.fire, self.aimed_at_us) = Default::default();
        let mut weights = Row::ZERO;
        for from in 0..geometry.bases {
            let (player, units) = (outlooks.end_owner[from], outlooks.end_units[from] as f32);
            if player == i32::from(ME) || units == 0.0 {
                continue;
            }
            let threshold = outlooks.end_threshold[from];
            let rate = (world.growth[from] as f32 + threshold * 0.007) * (0.4 + units / threshold);
            let locality = world.rivals.localities[player as usize];
            let (mut total, mut at_us) = (Floats::splat(simd, 1e-9), Floats::splat(simd, 0.0));
            for chunk in 0..geometry.chunks {
                let owner = outlooks.end_owner.load(simd, chunk);
                let exponent = geometry.log_distances[from].load(simd, chunk) * -locality;
                let weight = only(owner.simd_ge(0), exp(exponent.max(-30.0)));
                weights.store(chunk, weight);
                total += only(owner.simd_ne(player), weight);
                at_us += only(owner.simd_eq(i32::from(ME)), weight);
            }
            let total = total.reduce_sum();
            self.aimed_at_us[from] = at_us.reduce_sum() / total;
            for chunk in 0..geometry.chunks {
                let spared = outlooks.end_owner.load(simd, chunk).simd_eq(player);
                let weight = weights.load(simd, chunk);
                let drawn = weight * (only(spared, weight) + total).approximate_recip() * rate;
                self.danger.store(chunk, self.danger.load(simd, chunk) + drawn);
                self.fire.store(chunk, self.fire.load(simd, chunk) + only(!spared, drawn));
            }
        }
    }

    #[inline(always)]
    fn update_influence<S: Simd>(&mut self, simd: S, geometry: &Geometry, world: &World) {
        let mut intensities: [Row; 3] = Default::default();
        let mut detours: [Row; 2] = Default::default();
        for chunk in 0..geometry.chunks {
            let own = world.outlooks.ends_own(simd, chunk);
            let units = world.outlooks.end_units.floats(simd, chunk) * (1.0 / CAP as f32);
            intensities[0].store(chunk, indicator(simd, own).mul_add(2.0, -1.0));
            intensities[1].store(chunk, only(own, units));
            intensities[2].store(chunk, only(!own, units));
            detours[0].store(chunk, indicator(simd, !own) * FAR);
            detours[1].store(chunk, indicator(simd, own) * FAR);
        }
        for chunk in 0..geometry.chunks {
            let mut sums = [[Floats::splat(simd, 0.0); 3]; 2];
            let mut nearest = [Floats::splat(simd, FAR); 2];
            for from in 0..geometry.bases {
                for (sums, kernel) in sums.iter_mut().zip(&geometry.kernels) {
                    let weight = kernel.weights[from].load(simd, chunk);
                    for (sum, intensity) in sums.iter_mut().zip(&intensities) {
                        *sum = weight.mul_add(intensity[from], *sum);
                    }
                }
                let flight = geometry.flights_to_others[from].load(simd, chunk);
                for (nearest, detour) in nearest.iter_mut().zip(&detours) {
                    *nearest = nearest.min(flight + detour[from]);
                }
            }
            for (spread, influence) in self.influence.iter_mut().enumerate() {
                let scale =
                    (geometry.kernels[spread].mass.load(simd, chunk) + 0.5).approximate_recip();
                influence.bases.store(chunk, sums[spread][0] * scale);
                influence.own_units.store(chunk, sums[spread][1] * scale);
                influence.rival_units.store(chunk, sums[spread][2] * scale);
            }
            for (row, nearest) in self.nearest.iter_mut().zip(nearest) {
                row.store(chunk, nearest);
            }
        }
    }
}
