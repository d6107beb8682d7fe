//! Features of one decision: its source, and the move to each target.
//!
//! A target is *hostile* if its timeline ends with a rival. Its *need* is the troop that would just
//! empty it on arrival and outlast the troops that land later: before a feud, it has to beat both sides.

use fearless_simd::prelude::*;

use super::features;
use crate::forecast::battle::SMALL_TROOP;
use crate::forecast::fields::Fields;
use crate::forecast::geometry::Geometry;
use crate::forecast::outlook::NEVER;
use crate::forecast::outlooks::Arrival;
use crate::forecast::world::World;
use crate::lanes::{Floats, indicator, only, saturate};
use crate::rules::{BaseId, CAP, Garrison, INTEREST_RATE, ME, half, interest};

features! {
    Source, SOURCE_FEATURES {
        constant,
        units,
        root_units,
        /// Falls over the first few dozen units.
        few_units,
        /// Its half trades one for one.
        trickles,
        /// The interest that halving costs, beyond the half that is due.
        interest_lost,
        /// Rises over the last 150 units below the cap.
        nearly_full,
        /// It has already sent in this round.
        has_sent,
        /// It falls whether it sends or not.
        doomed,
        /// It falls only if it sends.
        needed_at_home,
        /// Its slack if it sends, where it is under fire.
        slack_left,
        /// It will overflow when the troops on their way have landed.
        overflowing,
        /// The hit that decides its fate is about to land.
        hit_soon,
        /// What sending takes from the time in which it is ours.
        held_lost,
    }
}

features! {
    Pair, PAIR_FEATURES {
        flight,
        log_distance,
        hostile,
        need,
        /// The troop against the need, from -1 to 1.
        troop_against_need,
        /// The troop takes the target.
        takes,
        /// Three halves would take it.
        all_takes,
        /// The garrison of a friendly target on arrival.
        friendly_size,
        /// The units that the cap would waste.
        overflow,
        /// How long before the last known landing the troop arrives.
        early,
        /// It arrives before the target changes hands.
        before_flip,
        /// It arrives in time, and is large enough, to save an own base.
        rescues,
        /// The same with the interest that it earns there first, and negative if it is in time but too small.
        rescues_with_interest,
        /// It arrives just before the target would halve itself.
        halves_soon,
        /// It arrives shortly before a shot, and that by how much of the target's fire goes to us.
        stops_shot,
        stops_shot_at_us,
        /// The part of the troop that kills what a feud would have killed.
        spoils_feud,
        /// The fire that the target can expect shortly after it.
        fire_after,
    }
}

impl Source<f32> {
    #[inline(always)]
    pub fn of(world: &World, source: BaseId, has_sent: bool) -> Self {
        let (outlooks, garrison) = (&world.outlooks, world.units[source]);
        let units = garrison as f32;
        let caps = units / CAP as f32;
        let wait = (outlooks.slack_step[source] - world.step).max(0) as f32;
        let threatened = outlooks.slack_step[source] != NEVER;
        let slack = outlooks.slack[source] as f32;
        let missed = units * 0.5 * (1.0 + wait * 0.013);
        let held = |units| world.outlook(source, Garrison { owner: ME, units }).held;
        Self {
            constant: 1.0,
            units: caps * 3.0 - 1.2,
            root_units: caps.sqrt() * 3.0 - 1.7,
            few_units: 40.0 / (units + 12.0),
            trickles: f32::from(half(garrison) <= SMALL_TROOP),
            interest_lost: (interest(garrison) - interest(garrison - half(garrison))) as f32
                - units * (INTEREST_RATE / 2.0),
            nearly_full: ((caps - 0.85) * 12.0).max(0.0),
            has_sent: f32::from(has_sent),
            doomed: f32::from(slack < 0.0),
            needed_at_home: f32::from(threatened && slack >= 0.0 && slack < missed),
            slack_left: f32::from(threatened) * ((slack - missed) * 0.004).clamp(-1.5, 1.5),
            overflowing: f32::from(
                outlooks.is_own(source) && outlooks.end_units[source] >= CAP - 20,
            ),
            hit_soon: 20.0 / (wait + 10.0),
            held_lost: if threatened {
                3.0 * (held(garrison) - held(garrison - half(garrison)))
            } else {
                0.0
            },
        }
    }
}

impl<S: Simd> Pair<Floats<S>> {
    #[inline(always)]
    pub fn of(
        simd: S,
        (geometry, world, fields): (&Geometry, &World, &Fields),
        source: BaseId,
        chunk: usize,
    ) -> Self {
        let outlooks = &world.outlooks;
        let troop = Floats::splat(simd, half(world.units[source]) as f32);
        let flight = geometry.flights[source].floats(simd, chunk);
        let arrival = flight + world.step as f32;
        let Arrival { size, wait, unfired } =
            outlooks.at(chunk, world.growth.floats(simd, chunk), arrival);
        let hostile = !outlooks.ends_own(simd, chunk);
        let before_feud = arrival.simd_lt(outlooks.feud_step.load(simd, chunk));
        let feud = only(before_feud, outlooks.feud.load(simd, chunk));
        let need =
            feud.mul_add(1.6, size + unfired).mul_add(outlooks.end_power.load(simd, chunk), 0.5);
        let flip = outlooks.flip_step.floats(simd, chunk);
        let before_flip = arrival.simd_lt(flip) & flip.simd_lt(NEVER as f32);
        let slack = outlooks.slack.floats(simd, chunk);
        let saves = slack.simd_lt(0.0) & (slack + troop).simd_gt(0.0);
        let early = (outlooks.end_step.floats(simd, chunk) - arrival).max(0.0);
        let takes = hostile & troop.simd_gt(need);
        let stake = (troop * 0.004).sqrt();
        let soon = |scale: f32| (wait * wait).mul_add(scale.powi(-2), 1.0).approximate_recip();
        let stops_shot = soon(25.0) * stake;
        let spoiled = (troop - only(!before_flip, size)).max(0.0).min(feud);
        let interest = (flip - arrival).min(100.0).mul_add(0.012, 1.0);
        Self {
            flight: (flight * 0.015).min(4.5) - 0.7,
            log_distance: geometry.log_distances[source].load(simd, chunk).min(6.0) * 0.5 - 0.4,
            hostile: indicator(simd, hostile).mul_add(2.0, -1.0),
            need: only(hostile, (need * 0.003).min(6.0)),
            troop_against_need: only(
                hostile,
                (troop - need) * (troop + need).approximate_recip() * 2.0,
            ),
            takes: indicator(simd, takes),
            all_takes: indicator(simd, hostile & (troop * 1.75).simd_gt(need)),
            friendly_size: only(!hostile, size.mul_add(0.003, -1.5)),
            overflow: only(!hostile, (size + troop - CAP as f32).max(0.0) * 0.005),
            early: saturate(early, 20.0) * 2.0,
            before_flip: indicator(simd, before_flip),
            rescues: indicator(simd, before_flip & saves),
            rescues_with_interest: only(
                before_flip & slack.simd_lt(0.0),
                indicator(simd, troop.mul_add(interest, slack).simd_gt(0.0)).mul_add(3.0, -1.0),
            ),
            halves_soon: only(!takes, soon(8.0) * stake * 3.0),
            stops_shot: stops_shot * 2.0,
            stops_shot_at_us: stops_shot * fields.aimed_at_us.load(simd, chunk).mul_add(5.0, -2.5),
            spoils_feud: spoiled * (troop + 100.0).approximate_recip() * 4.0,
            fire_after: (fields.next_fire_at(chunk, arrival + 15.0) * 0.006).min(4.0),
        }
    }
}
