//! What a move does to the timelines of its source and of its target. Only the reranker reads it.
//!
//! Our *wealth* in a base is the present value of its end garrison and its growth, if it ends as ours.

use super::features;
use crate::forecast::fields::Fields;
use crate::forecast::geometry::Geometry;
use crate::forecast::growth::Curve;
use crate::forecast::outlook::{Impact, Outlook};
use crate::forecast::world::World;
use crate::maths::exp;
use crate::rules::{BaseId, Garrison, INTEREST_RATE, ME, Order, Step, half};

features! {
    Departure, DEPARTURE_FEATURES {
        /// The changes at the source: in wealth, beyond the troop itself, in the time in which it is ours,
        /// and in whether it ends as ours.
        wealth,
        held,
        ends_own,
        /// The move network's best score over that of holding.
        urge,
        /// The units that stay beyond a whole hundred.
        idle,
    }
}

features! {
    Landfall, LANDFALL_FEATURES {
        /// The change in wealth, beyond the troop itself, and that at a target which already ends as ours.
        wealth,
        friendly_wealth,
        /// The change in the losses of its feuds.
        feud,
        held,
        friendly_held,
        ends_own,
        /// The troop meets a rival, and takes the base.
        meets_rival,
        takes,
        troop_against_need,
        /// The whole garrison would take it.
        all_takes,
        /// The rival that it meets is about to fire, on two scales of time.
        shot_at_once,
        shot_soon,
        /// The root of our garrison after the landing.
        root_units,
        /// How long before the last known landing it arrives, and that if it takes the base.
        early,
        takes_early,
        /// Its flight beyond that from our nearest base.
        detour,
        /// How much nearer to a rival it ends, for each step of flight.
        progress,
        /// The move network's score against that of its best move.
        rank,
    }
}

fn discount(steps: Step) -> f32 {
    exp(-0.995 * INTEREST_RATE * steps as f32)
}

fn ends_own(outlook: &Outlook) -> f32 {
    f32::from(outlook.end.owner == ME)
}

fn wealth(world: &World, base: BaseId, outlook: &Outlook) -> f32 {
    let principal = (world.growth[base] as f32 - 0.5) / INTEREST_RATE;
    ends_own(outlook)
        * (outlook.end.units as f32 + principal)
        * discount(outlook.end_step - world.step)
}

impl Departure<f32> {
    pub fn of(world: &World, source: BaseId, urge: f32) -> Self {
        let (units, troop) = (world.units[source], half(world.units[source]));
        let [stays, sends] = [units, units - troop]
            .map(|units| world.outlook(source, Garrison { owner: ME, units }));
        Self {
            wealth: (wealth(world, source, &sends) - wealth(world, source, &stays) + troop as f32)
                / 200.0,
            held: (sends.held - stays.held) * 3.0,
            ends_own: (ends_own(&sends) - ends_own(&stays)) * 2.0,
            urge: urge.min(4.0) * 0.4,
            idle: ((units - troop) as f32 * INTEREST_RATE).fract() * 2.0 - 1.0,
        }
    }
}

impl Landfall<f32> {
    /// Also returns our garrison at the target after the landing.
    pub fn of(
        (geometry, world, fields): (&Geometry, &World, &Fields),
        Order { from, to }: Order,
        rank: f32,
    ) -> (Self, f32) {
        let (flight, units) = (geometry.flights[from][to], world.units[from]);
        let (arrival, troop) = (world.step + flight, half(units) as f32);
        let Impact { met, without, with } = world.impact(to, half(units), arrival);
        let (meets_rival, friendly) = (met.owner != ME, f32::from(world.outlooks.is_own(to)));
        let need = met.units as f32 * world.rivals.power(met.owner);
        let (takes, rival) = (f32::from(meets_rival && troop > need), f32::from(meets_rival));
        let (garrison, shot_wait) = if meets_rival {
            let wait =
                Curve::of(world.growth[to]).wait(met.units, world.rivals.threshold(met.owner));
            ((troop - need).max(0.0), wait as f32)
        } else {
            (troop + need, 200.0)
        };
        let gain =
            wealth(world, to, &with) - wealth(world, to, &without) - troop * discount(flight);
        let (gain, held) = (gain / (troop + 100.0), (with.held - without.held) * discount(flight));
        let early = ((world.outlooks.end_step[to] - arrival) as f32 / 30.0).clamp(-1.0, 1.0);
        let [nearest_own, nearest_rival] = &fields.nearest;
        let features = Self {
            wealth: gain * 2.0,
            friendly_wealth: gain * friendly * 6.0,
            feud: (with.feud.0 - without.feud.0) as f32 / (troop + 100.0) * 3.0,
            held: held * 3.0,
            friendly_held: held * friendly * 8.0,
            ends_own: (ends_own(&with) - ends_own(&without)) * 2.0,
            meets_rival: rival * 2.0 - 1.0,
            takes: takes * 1.5,
            troop_against_need: rival * (troop - need) / (troop + need + 1.0) * 2.0,
            all_takes: (rival - takes) * f32::from(units as f32 * 0.93 > need) * 1.5,
            shot_at_once: 8.0 / (shot_wait + 4.0),
            shot_soon: 40.0 / (shot_wait + 20.0),
            root_units: garrison.sqrt() * 0.08 - 1.0,
            early,
            takes_early: early * takes * 2.0,
            detour: ((flight as f32 - nearest_own[to]) / geometry.beat()).min(2.0),
            progress: ((nearest_rival[from] - nearest_rival[to]) / flight as f32).clamp(-1.0, 1.0),
            rank: rank * 0.8,
        };
        (features, garrison)
    }
}
