//! The danger and influence fields, over the owners at the ends of the timelines.
//!
//! An opponent's base has a *rate of fire*: the units a step that it sends out in the long run,
//! weighted by how soon it will next fire. The *danger* at a base is the fire that it would draw if
//! it were ours. *Influence* is a Gaussian sum over the surrounding bases, each kind of base with
//! its own intensity, at a near and at a wide spread.

use arrayvec::ArrayVec;
use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::geometry::Geometry;
use super::world::World;
use crate::lanes::{BaseSet, Floats, Row, indicator, only};
use crate::rules::{CAP, MAX_BASES, ME, Map, State};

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
    /// The danger from the bases that are about to fire.
    pub danger_soon: Row,
    /// The fire that each base draws with the owner that it has.
    pub fire: Row,
    /// The units that it can expect from the opponents' next shots, by the *period* in which they land.
    pub next_fire: [Row; PERIODS],
    /// The steps that bound those periods.
    periods: [f32; PERIODS + 1],
    /// The fire that an opponent's base would draw away from our other bases if it were ours.
    pub shelter: Row,
    /// The best capture from each base, as its worth over its price and its flight.
    pub bargain: Row,
    /// The part of each opponent's base's fire that goes to ours.
    pub aimed_at_us: Row,
    /// The sum of its weights for its targets, which is zero if it cannot fire, and their locality.
    pub total_weight: Row,
    pub locality: Row,
    /// Near, then wide; both are averages, so they lie between -1 and 1.
    pub influence: [Influence; 2],
    /// The shortest flight from another base of ours, and from another base of a rival.
    pub nearest: [Row; 2],
}

const PERIODS: usize = 4;
/// The longest flight that the fields tell apart.
const FAR: f32 = 400.0;

impl Fields {
    pub fn of(map: &Map, state: &State) -> Self {
        Self::ahead(&Geometry::new(map), &mut World::new(state, 0.0))
    }

    /// Brings the world's outlooks up to date, and returns its fields.
    pub fn ahead(geometry: &Geometry, world: &mut World) -> Self {
        world.look_ahead(geometry);
        let mut fields = Self::default();
        fields.update(geometry, world);
        fields
    }

    /// Recomputes the fields. The world's outlooks must be up to date.
    pub fn update(&mut self, geometry: &Geometry, world: &World) {
        dispatch!(geometry.level, simd => {
            self.update_danger(simd, geometry, world);
            self.update_influence(simd, geometry, world);
        });
    }

    /// The next fire on a chunk in the period that holds `step`.
    #[inline(always)]
    pub fn next_fire_at<S: Simd>(&self, chunk: usize, step: Floats<S>) -> Floats<S> {
        let mut fire = Floats::splat(step.simd, 0.0);
        for (row, &bound) in self.next_fire.iter().zip(&self.periods[1..]).rev() {
            fire = step.simd_le(bound).select(row.load(step.simd, chunk), fire);
        }
        fire
    }

    #[inline(always)]
    fn update_danger<S: Simd>(&mut self, simd: S, geometry: &Geometry, world: &World) {
        let outlooks = &world.outlooks;
        let (mut armed, mut rates, mut ripeness) = (BaseSet::default(), Row::ZERO, Row::ZERO);
        for chunk in 0..geometry.chunks {
            let units = outlooks.end_units.floats(simd, chunk);
            let threshold = outlooks.end_threshold.load(simd, chunk);
            let income = threshold.mul_add(0.007, world.growth.floats(simd, chunk));
            rates.store(chunk, income * units.mul_add(threshold.approximate_recip(), 0.4));
            ripeness.store(chunk, outlooks.ripeness(simd, chunk));
            armed.insert_chunk(chunk, !outlooks.ends_own(simd, chunk) & units.simd_gt(0.0));
        }
        let mut shooters = ArrayVec::<_, MAX_BASES>::new();
        [self.aimed_at_us, self.total_weight, self.locality] = [Row::ZERO; 3];
        for from in armed {
            let player = outlooks.end_owner[from];
            let (locality, weights) =
                geometry.target_weights(from, world.rivals.localities[player as usize]);
            let (mut total, mut at_us) = (Floats::splat(simd, 1e-9), Floats::splat(simd, 0.0));
            for chunk in 0..geometry.chunks {
                let (owner, weight) =
                    (outlooks.end_owner.load(simd, chunk), weights.load(simd, chunk));
                total += only(owner.simd_ne(player), weight);
                at_us += only(owner.simd_eq(i32::from(ME)), weight);
            }
            let total = total.reduce_sum();
            self.aimed_at_us[from] = at_us.reduce_sum() / total;
            (self.total_weight[from], self.locality[from]) = (total, locality);
            shooters.push((from, player, weights, total, outlooks.next_shot[from]));
        }
        let period = 0.45 * geometry.beat();
        self.periods = std::array::from_fn(|n| world.step as f32 + period * (n as f32 + 0.6));
        for chunk in 0..geometry.chunks {
            let owner = outlooks.end_owner.load(simd, chunk);
            let [mut danger, mut soon, mut fire, mut shelter] = [Floats::splat(simd, 0.0); 4];
            let mut landed = [Floats::splat(simd, 0.0); PERIODS + 1];
            for &(from, player, weights, total, shot) in &shooters {
                let (spared, weight) = (owner.simd_eq(player), weights.load(simd, chunk));
                let chance = weight * (only(spared, weight) + total).approximate_recip();
                let drawn = chance * rates[from];
                danger += drawn;
                soon = drawn.mul_add(ripeness[from], soon);
                fire += only(!spared, drawn);
                shelter = only(spared, drawn).mul_add(self.aimed_at_us[from], shelter);
                if shot < self.periods[PERIODS] {
                    let units = only(!spared, chance * (outlooks.end_threshold[from] * 0.5));
                    let lands = geometry.flights_to_others[from].load(simd, chunk) + shot;
                    for (landed, &bound) in landed.iter_mut().zip(&self.periods) {
                        *landed = lands.simd_le(bound).select(*landed + units, *landed);
                    }
                }
            }
            for (period, row) in self.next_fire.iter_mut().enumerate() {
                row.store(chunk, landed[period + 1] - landed[period]);
            }
            self.shelter.store(chunk, shelter);
            self.danger.store(chunk, danger);
            self.danger_soon.store(chunk, soon);
            self.fire.store(chunk, fire);
        }
    }

    #[inline(always)]
    fn update_influence<S: Simd>(&mut self, simd: S, geometry: &Geometry, world: &World) {
        let mut intensities: [Row; 3] = Default::default();
        let (mut detours, mut prices): ([Row; 2], Row) = Default::default();
        for chunk in 0..geometry.chunks {
            let own = world.outlooks.ends_own(simd, chunk);
            let units = world.outlooks.end_units.floats(simd, chunk) * (1.0 / CAP as f32);
            intensities[0].store(chunk, indicator(simd, own).mul_add(2.0, -1.0));
            intensities[1].store(chunk, only(own, units));
            intensities[2].store(chunk, only(!own, units));
            detours[0].store(chunk, indicator(simd, !own) * FAR);
            detours[1].store(chunk, indicator(simd, own) * FAR);
            let worth = world.growth.floats(simd, chunk).mul_add(0.1, 0.2);
            let price = (units + 0.15) * worth.approximate_recip();
            prices.store(chunk, own.select(Floats::splat(simd, FAR), price));
        }
        for chunk in 0..geometry.chunks {
            let mut sums = [[Floats::splat(simd, 0.0); 3]; 2];
            let mut nearest = [Floats::splat(simd, FAR); 2];
            let mut cheapest = Floats::splat(simd, FAR);
            for from in 0..geometry.bases {
                for (sums, kernel) in sums.iter_mut().zip(&geometry.kernels) {
                    let weight = kernel.weights[from].load(simd, chunk);
                    for (sum, intensity) in sums.iter_mut().zip(&intensities) {
                        *sum = weight.mul_add(intensity[from], *sum);
                    }
                }
                let flight = geometry.flights_to_others[from].load(simd, chunk);
                cheapest = cheapest.min(flight.mul_add(0.035 * prices[from], prices[from]));
                for (nearest, detour) in nearest.iter_mut().zip(&detours) {
                    *nearest = nearest.min(flight + detour[from]);
                }
            }
            self.bargain.store(chunk, cheapest.approximate_recip());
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
