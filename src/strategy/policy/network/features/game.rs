//! Features of the game as a whole.

use fearless_simd::prelude::*;

use super::features;
use crate::forecast::fields::Fields;
use crate::forecast::geometry::Geometry;
use crate::forecast::world::World;
use crate::lanes::{Floats, indicator, only, totals};
use crate::maths::ln;
use crate::rules::{CAP, INTEREST_RATE, MAX_PLAYERS, ME, STEPS};

features! {
    Game, GAME_FEATURES {
        constant,
        /// Fades over the first few hundred steps.
        opening,
        step,
        /// The logarithm of the flight between neighbours.
        log_hop,
        hop,
        log_bases,
        unit_share,
        unit_log_odds,
        /// Of the bases at the ends of the timelines.
        base_share,
        base_log_odds,
        own_garrison,
        rival_garrison,
        own_in_flight,
        /// The chance that two rival bases have the same owner.
        rival_unity,
        rival_power,
        rival_threshold,
        /// The fire that an own base draws on average.
        fire_on_us,
        /// Our part of the growth and interest of this step.
        income_share,
    }
}

/// Sums over all bases. Pairs are ours, then the opponents'.
pub(super) struct Census {
    /// By player, at the ends of the timelines.
    pub end_bases: [f32; MAX_PLAYERS],
    own_bases: f32,
    at_home: [f32; 2],
    in_flight: [f32; 2],
    income: [f32; 2],
    fire_on_us: f32,
}

impl Census {
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, geometry: &Geometry, world: &World, fields: &Fields) -> Self {
        let zero = Floats::splat(simd, 0.0);
        let (mut end_bases, mut own_bases, mut fire_on_us) = ([zero; MAX_PLAYERS], zero, zero);
        let (mut at_home, mut in_flight, mut income) = ([zero; 2], [zero; 2], [zero; 2]);
        for chunk in 0..geometry.chunks {
            let own = world.owner.load(simd, chunk).simd_eq(i32::from(ME));
            let units = world.units.floats(simd, chunk);
            let earned = only(
                units.simd_gt(0.0),
                units.mul_add(INTEREST_RATE, world.growth.floats(simd, chunk)),
            );
            for (side, members) in [own, !own].into_iter().enumerate() {
                at_home[side] += only(members, units);
                income[side] += only(members, earned);
                in_flight[side] += world.inbound[side].floats(simd, chunk);
            }
            let end_owner = world.outlooks.end_owner.load(simd, chunk);
            for (player, bases) in end_bases.iter_mut().enumerate() {
                *bases += indicator(simd, end_owner.simd_eq(player as i32));
            }
            own_bases += indicator(simd, own);
            fire_on_us += only(world.outlooks.ends_own(simd, chunk), fields.fire.load(simd, chunk));
        }
        Self {
            end_bases: totals(end_bases),
            own_bases: own_bases.reduce_sum(),
            at_home: totals(at_home),
            in_flight: totals(in_flight),
            income: totals(income),
            fire_on_us: fire_on_us.reduce_sum(),
        }
    }
}

impl Game<f32> {
    #[inline(always)]
    pub(super) fn of(geometry: &Geometry, world: &World, census: &Census) -> Self {
        let (bases, step) = (geometry.bases as f32, world.step as f32);
        let [own, rival] = [0, 1].map(|side| census.at_home[side] + census.in_flight[side] + 1.0);
        let (own_bases, rival_bases) = (census.end_bases[0], bases - census.end_bases[0]);
        let rival_mean = |value: &dyn Fn(usize) -> f32| {
            (1..MAX_PLAYERS).map(|p| census.end_bases[p] * value(p)).sum::<f32>()
                / rival_bases.max(1.0)
        };
        let caps = |units: f32, bases: f32| units / bases.max(1.0) / CAP as f32;
        Self {
            constant: 1.0,
            opening: 2.0 / (1.0 + (step / 100.0).powi(2)) - 0.5,
            step: step / (STEPS / 2) as f32 - 0.4,
            log_hop: ln(geometry.hop / 30.0),
            hop: geometry.hop / 40.0 - 1.0,
            log_bases: ln(bases / 55.0) * 1.5,
            unit_share: own / (own + rival) * 3.0 - 1.5,
            unit_log_odds: ln(own / rival).clamp(-8.0, 8.0) * 0.4,
            base_share: own_bases / bases * 3.0 - 1.5,
            base_log_odds: ln((own_bases + 0.5) / (rival_bases + 0.5)) * 0.5,
            own_garrison: caps(census.at_home[0], census.own_bases) * 4.0 - 1.2,
            rival_garrison: caps(census.at_home[1], bases - census.own_bases) * 5.0 - 1.2,
            own_in_flight: census.in_flight[0] / own * 3.0 - 1.0,
            rival_unity: rival_mean(&|p| census.end_bases[p]) / rival_bases.max(1.0) * 3.0 - 1.5,
            rival_power: rival_mean(&|p| world.rivals.powers[p] as f32 - 1.1) * 12.0,
            rival_threshold: rival_mean(&|p| world.rivals.thresholds[p] as f32 - 750.0) / 200.0,
            fire_on_us: (census.fire_on_us / own_bases.max(1.0)).sqrt().min(5.0) * 0.7 - 1.2,
            income_share: census.income[0] / (census.income[0] + census.income[1] + 1.0) * 3.0
                - 1.5,
        }
    }
}
