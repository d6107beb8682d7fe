//! Features of each base. "End" is the end of its timeline.

use fearless_simd::prelude::*;

use super::features;
use super::game::Census;
use crate::forecast::fields::Fields;
use crate::forecast::geometry::Geometry;
use crate::forecast::world::World;
use crate::lanes::{Floats, indicator, only, saturate};
use crate::rules::{CAP, MAX_PLAYERS, ME};

features! {
    Base, BASE_FEATURES {
        own,
        own_units,
        rival_units,
        growth,
        ends_own,
        ends_empty,
        end_own_units,
        end_rival_units,
        /// The root of the end garrison, which tells small ones apart.
        end_root_units,
        /// Falls over the first few dozen units.
        end_few_units,
        /// High when a rival's end garrison is about to fire.
        ripeness,
        end_wait,
        /// High when the owner is about to change.
        flip_soon,
        /// How far an own base is from having no slack; above 1 if it falls.
        strain,
        own_inbound,
        rival_inbound,
        power,
        threshold,
        locality,
        /// The end owner's part of all rival bases.
        owner_size,
        aimed_at_us,
        danger,
        danger_soon,
        fire,
        near_influence,
        near_own_units,
        near_rival_units,
        wide_influence,
        wide_own_units,
        wide_rival_units,
        nearest_own,
        nearest_rival,
        near_crowd,
        wide_crowd,
        remoteness,
        /// High when it is about to fire, also before the end.
        shot_soon,
        feud,
        next_fire,
        shelter,
        bargain,
    }
}

impl<S: Simd> Base<Floats<S>> {
    #[inline(always)]
    pub(super) fn of(
        simd: S,
        chunk: usize,
        (geometry, world, fields): (&Geometry, &World, &Fields),
        census: &Census,
    ) -> Self {
        let per_half_cap = 2.0 / CAP as f32;
        let (outlooks, now) = (&world.outlooks, Floats::splat(simd, world.step as f32));
        let own = world.owner.load(simd, chunk).simd_eq(i32::from(ME));
        let ends_own = outlooks.ends_own(simd, chunk);
        let units = world.units.floats(simd, chunk) * per_half_cap;
        let end_units = outlooks.end_units.floats(simd, chunk) * per_half_cap;
        let (mut locality, mut owner_size) = (Floats::splat(simd, 0.0), Floats::splat(simd, 0.0));
        let rival_bases = (geometry.bases as f32 - census.end_bases[0]).max(1.0);
        for player in 1..MAX_PLAYERS {
            let owns = indicator(simd, outlooks.end_owner.load(simd, chunk).simd_eq(player as i32));
            locality += owns * (world.rivals.localities[player] - 2.0);
            owner_size += owns * (census.end_bases[player] / rival_bases * 2.0 - 1.0);
        }
        let flip_wait = (outlooks.flip_step.floats(simd, chunk) - now).max(0.0);
        let shot_wait = (outlooks.next_shot.load(simd, chunk) - now).max(0.0);
        let next_fire =
            fields.next_fire[0].load(simd, chunk) + fields.next_fire[1].load(simd, chunk);
        let [near, wide] = &fields.influence;
        Self {
            own: indicator(simd, own).mul_add(2.0, -1.0),
            own_units: only(own, units) * 1.5,
            rival_units: only(!own, units) * 1.5,
            growth: world.growth.floats(simd, chunk) - 2.0,
            ends_own: indicator(simd, ends_own).mul_add(2.0, -1.0),
            ends_empty: indicator(simd, end_units.simd_eq(0.0)) * 2.0,
            end_own_units: only(ends_own, end_units) * 1.5,
            end_rival_units: only(!ends_own, end_units) * 1.5,
            end_root_units: end_units.sqrt().mul_add(2.0, -1.4),
            end_few_units: (end_units + 0.05).approximate_recip() * 0.15,
            ripeness: only(!ends_own, outlooks.ripeness(simd, chunk) * 3.0),
            end_wait: saturate((outlooks.end_step.floats(simd, chunk) - now).max(0.0), 60.0) * 3.0
                - 0.5,
            flip_soon: (flip_wait + 25.0).approximate_recip() * 60.0,
            strain: (outlooks.slack_at(chunk, now) * -per_half_cap + 1.0).max(0.0) * 1.5,
            own_inbound: saturate(world.inbound[0].floats(simd, chunk), 500.0) * 3.0,
            rival_inbound: saturate(world.inbound[1].floats(simd, chunk), 500.0) * 3.0,
            power: only(!ends_own, (outlooks.end_power.load(simd, chunk) - 1.1).max(-0.1) * 12.0),
            threshold: only(!ends_own, (outlooks.end_threshold.load(simd, chunk) - 750.0) * 0.005),
            locality,
            owner_size,
            aimed_at_us: only(!ends_own, fields.aimed_at_us.load(simd, chunk).mul_add(2.5, -1.0)),
            danger: saturate(fields.danger.load(simd, chunk), 6.0).mul_add(4.0, -1.4),
            danger_soon: saturate(fields.danger_soon.load(simd, chunk), 1.5).mul_add(4.0, -1.0),
            fire: saturate(fields.fire.load(simd, chunk), 6.0).mul_add(4.0, -1.0),
            near_influence: near.bases.load(simd, chunk) * 1.5,
            near_own_units: near.own_units.load(simd, chunk).mul_add(4.0, -0.6),
            near_rival_units: near.rival_units.load(simd, chunk).mul_add(5.0, -0.6),
            wide_influence: wide.bases.load(simd, chunk) * 1.5,
            wide_own_units: wide.own_units.load(simd, chunk).mul_add(4.0, -0.7),
            wide_rival_units: wide.rival_units.load(simd, chunk).mul_add(5.0, -0.7),
            nearest_own: saturate(fields.nearest[0].load(simd, chunk), geometry.hop)
                .mul_add(4.0, -2.0),
            nearest_rival: saturate(fields.nearest[1].load(simd, chunk), geometry.hop)
                .mul_add(4.0, -2.0),
            near_crowd: geometry.kernels[0].mass.load(simd, chunk).mul_add(0.5, -1.6),
            wide_crowd: geometry.kernels[1].mass.load(simd, chunk).mul_add(0.16, -2.2),
            remoteness: geometry.remoteness.load(simd, chunk).mul_add(2.5, -1.9),
            shot_soon: (shot_wait + 20.0).approximate_recip() * 60.0,
            feud: saturate(outlooks.feud.load(simd, chunk), 500.0) * 4.0,
            next_fire: saturate(next_fire, 300.0) * 4.0,
            shelter: saturate(fields.shelter.load(simd, chunk), 3.0) * 3.0,
            bargain: fields.bargain.load(simd, chunk).mul_add(2.0, -0.8),
        }
    }
}
