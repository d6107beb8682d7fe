//! Feeding: a nearly empty base streams into an own *hub*, where its units earn interest sooner.
//!
//! Interest comes in whole hundreds, so a base that hoards keeps 50 units idle on average, and one that
//! streams keeps only those in flight. A single such order gains about one unit, which is too little for
//! the move network to learn from whole games. A base therefore feeds by a rule: if a unit is *worth* more
//! at some hub, after the flight, than at home. Worths are in parts of a unit.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;

use crate::forecast::fields::Fields;
use crate::forecast::geometry::Geometry;
use crate::forecast::world::World;
use crate::lanes::{BaseSet, Best, Floats, Row, saturate};
use crate::rules::{CAP, INTEREST_RATE, MAX_BASES, ME, Order};
use crate::strategy::constants::Constants;

/// The worth of a unit at a base that cannot be a hub.
const WORTHLESS: f32 = -1e3;
/// Rivals beyond this flight are all equally far.
const FAR: f32 = 150.0;

/// The streams that own bases should start.
#[inline(always)]
pub fn feeders<S: Simd>(
    simd: S,
    (geometry, world, fields): (&Geometry, &World, &Fields),
    constants: &Constants,
) -> ArrayVec<Order, MAX_BASES> {
    let (mut at_hub, mut at_home, mut sources) = (Row::ZERO, Row::ZERO, BaseSet::default());
    for chunk in 0..geometry.chunks {
        let own = world.owner.load(simd, chunk).simd_eq(i32::from(ME));
        let per_growth = world.growth.floats(simd, chunk).max(1.0).approximate_recip();
        let place = saturate(fields.danger.load(simd, chunk), 4.0) * constants.feed_danger
            - fields.nearest[1].load(simd, chunk).min(FAR) * constants.feed_front;

        let end = world.outlooks.end_units.floats(simd, chunk);
        let (empty, full) = ((end + 30.0).approximate_recip() * 30.0, end * (1.0 / CAP as f32));
        let hub = place
            - empty * per_growth * constants.feed_empty_hub
            - full * full * full * constants.feed_full_hub;
        let is_hub = own & world.outlooks.ends_own(simd, chunk);
        at_hub.store(chunk, is_hub.select(hub, Floats::splat(simd, WORTHLESS)));

        let units = world.units.floats(simd, chunk);
        let to_hundred = units.mul_add(-INTEREST_RATE, 1.0);
        let home = place - to_hundred * per_growth * constants.feed_idle
            + saturate(world.inbound[0].floats(simd, chunk), 20.0) * constants.feed_inbound
            - (world.share - 0.5) * constants.feed_share;
        at_home.store(chunk, home);
        let is_safe = world.inbound[1].load(simd, chunk).simd_eq(0);
        sources.insert_chunk(chunk, own & is_safe & units.simd_ge(2.0) & to_hundred.simd_gt(0.0));
    }
    let mut orders = ArrayVec::new();
    for from in sources {
        let mut best = Best::new(simd);
        for chunk in 0..geometry.chunks {
            let flights = geometry.flights_to_others[from].load(simd, chunk);
            best.offer(chunk, flights.mul_add(-constants.feed_flight, at_hub.load(simd, chunk)));
        }
        let (to, worth) = best.winner();
        if worth > at_home[from] {
            orders.push(Order { from, to });
        }
    }
    orders
}
