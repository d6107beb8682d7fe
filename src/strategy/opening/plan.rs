//! Turning claims into orders.
//!
//! The *pieces* of a garrison are its successive halves, down to the one unit that keeps it growing.
//! A piece can be sent only after all larger ones. A troop that takes a base loses one more unit to
//! the defender's power, unless an earlier troop has left the base just empty, so each claim tries to
//! end on a piece of one unit.

use std::cmp::Reverse;
use std::collections::VecDeque;

use arrayvec::ArrayVec;

use crate::forecast::battle::SMALL_TROOP;
use crate::forecast::geometry::Geometry;
use crate::forecast::world::World;
use crate::rules::{BaseId, Garrison, MAX_GROWTH, ME, Order, Step, Units, half, kills};
use crate::strategy::selector::{Kind, Selector};

/// More than the pieces of a full base.
const MAX_PIECES: usize = 12;

/// The units that a source owes a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub target: BaseId,
    pub units: Units,
    /// The last step on which they can leave.
    pub deadline: Step,
    /// They should land as late as they can: while the rivals have more units, an even trade lowers
    /// our share.
    pub patient: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// Each target that falls, and the step of its fall.
    pub captures: Vec<(BaseId, Step)>,
    /// Single units leave at once, at the price of more orders.
    pub eager: bool,
    /// The power that the pieces are measured against.
    power: f64,
    /// By source, in the order of paying.
    claims: Vec<VecDeque<Claim>>,
    /// Working memory.
    offers: Vec<Offer>,
}

/// An order that a source would like to give.
#[derive(Clone, Debug)]
struct Offer {
    order: Order,
    units: Units,
    urgent: bool,
}

impl Plan {
    pub fn new(bases: usize, power: f64) -> Self {
        Self { power, claims: vec![VecDeque::new(); bases], ..Self::default() }
    }

    pub fn add(&mut self, source: BaseId, claim: Claim) {
        if claim.units > 0 {
            self.claims[source].push_back(claim);
        }
    }

    /// The step from which nothing is left to send, unless that is so already.
    pub fn end(&self) -> Option<Step> {
        self.claims.iter().filter_map(|claims| Some(claims.back()?.deadline + 1)).max()
    }

    /// Follows the plan in a rollout until `end`, or until nothing is left to send.
    pub fn follow(&mut self, geometry: &Geometry, world: &mut World, end: Step) {
        let end = end.min(self.end().unwrap_or(0));
        let mut orders = Vec::new();
        while world.step < end && !world.is_over() {
            self.dispatch(world.step, |base| world.garrison(base), &mut orders);
            for order in orders.drain(..) {
                world.send(geometry, order.from, order.to);
            }
            world.run_until(geometry, world.step + 1);
        }
    }

    /// Appends the orders of `step`, at most one for each base on the map, and books them as paid.
    pub fn dispatch(
        &mut self,
        step: Step,
        garrison: impl Fn(BaseId) -> Garrison,
        orders: &mut Vec<Order>,
    ) {
        self.offers.clear();
        for source in 0..self.claims.len() {
            if !self.claims[source].is_empty() && garrison(source).owner == ME {
                self.offer(step, source, garrison(source));
            }
        }
        // Both sorts are stable, so each source's pieces stay in the order of halving.
        if self.offers.len() > self.claims.len() {
            self.offers.sort_by_key(|offer| (!offer.urgent, Reverse(offer.units)));
            self.offers.truncate(self.claims.len());
        }
        self.offers.sort_by_key(|offer| offer.units == 1);
        for offer in &self.offers {
            let claims = &mut self.claims[offer.order.from];
            if let Some(place) = claims.iter().position(|claim| claim.target == offer.order.to) {
                claims[place].units -= offer.units;
                if claims[place].units <= 0 {
                    let overpaid = claims.remove(place).map_or(0, |claim| -claim.units);
                    if let Some(next) =
                        claims.get_mut(place).filter(|next| next.target == offer.order.to)
                    {
                        next.units -= overpaid;
                    }
                    claims.retain(|claim| claim.units > 0);
                }
            }
            orders.push(offer.order);
        }
    }

    /// Shares the pieces of one source among its claims.
    fn offer(&mut self, step: Step, from: BaseId, garrison: Garrison) {
        let claims = &self.claims[from];
        // One more step's growth could make the first piece too large to trade one for one.
        let crowded = half(garrison.units + MAX_GROWTH) > SMALL_TROOP;
        let pieces = pieces(garrison.units, self.power);
        let mut buyers = [None::<&Claim>; MAX_PIECES];
        let mut last_served = &claims[0];
        for claim in claims {
            let free: ArrayVec<usize, MAX_PIECES> =
                (0..pieces.len()).filter(|&p| buyers[p].is_none()).collect();
            if free.is_empty() {
                break;
            }
            let sizes: ArrayVec<Units, MAX_PIECES> =
                free.iter().map(|&piece| pieces[piece]).collect();
            let chosen = pack(&sizes, claim.units);
            for (index, &piece) in free.iter().enumerate() {
                buyers[piece] = (chosen >> index & 1 == 1).then_some(claim);
            }
            last_served = claim;
        }
        let up_to_last = |wanted: &dyn Fn(&Claim) -> bool| {
            buyers.iter().rposition(|buyer| buyer.is_some_and(wanted)).map_or(0, |last| last + 1)
        };
        let urgent = up_to_last(&|claim| claim.deadline <= step);
        let wanted = up_to_last(&|claim| !claim.patient).max(urgent).max(usize::from(crowded));
        for (piece, &units) in pieces[..wanted].iter().enumerate() {
            // A single unit that can wait goes with the next step's first piece.
            if self.eager || piece < urgent || piece == 0 || units > 1 {
                let to = buyers[piece].unwrap_or(last_served).target;
                self.offers.push(Offer {
                    order: Order { from, to },
                    units,
                    urgent: piece < urgent,
                });
            }
        }
    }
}

/// What each piece of a garrison of `units` kills in a base of this `power`.
pub(super) fn pieces(units: Units, power: f64) -> ArrayVec<Units, MAX_PIECES> {
    let mut garrison = Garrison { owner: ME, units };
    let halves = std::iter::repeat_with(|| garrison.halve()).take_while(|&piece| piece > 0);
    halves
        .take(MAX_PIECES)
        .map(|piece| if piece > SMALL_TROOP { kills(piece, 1.0, power) } else { piece })
        .collect()
}

/// The bits of the `pieces` that pay `wanted` units with the least excess, and end on the smallest
/// piece if they can.
fn pack(pieces: &[Units], wanted: Units) -> u32 {
    let all = (1 << pieces.len()) - 1;
    let excess = pieces.iter().sum::<Units>() - wanted;
    if excess <= 0 {
        return all;
    }
    // The selector picks the pieces to leave out.
    let kinds: ArrayVec<Kind, MAX_PIECES> = pieces
        .iter()
        .enumerate()
        .map(|(index, &units)| {
            let reluctance = if index + 1 == pieces.len() { 0.5 } else { 0.0 };
            Kind { cost: units as u32, worth: f64::from(units) - reluctance, limit: 1 }
        })
        .collect();
    let left_out = Selector { budget: excess as u32, most_picks: MAX_PIECES as u32, quality: 1.0 }
        .select(&kinds);
    left_out.counts.iter().enumerate().fold(all, |bits, (index, count)| bits ^ (count << index))
}
