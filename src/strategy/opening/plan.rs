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
use crate::lanes::Row;
use crate::rules::{BaseId, Garrison, ME, Order, Step, Units, half, kills};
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
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Hits, which are held back until the step `due`: while the rivals have more units, an even trade
    /// lowers our share.
    Hit { due: Step },
    /// Units for a hub, which make way for all hits when orders are scarce.
    Deposit,
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// Each target that falls, and the step of its fall.
    pub captures: Vec<(BaseId, Step)>,
    /// The power that the pieces are measured against.
    power: f64,
    growth: Row,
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
    deposit: bool,
}

impl Plan {
    pub fn new(bases: usize, power: f64, growth: Row) -> Self {
        Self { power, growth, claims: vec![VecDeque::new(); bases], ..Self::default() }
    }

    pub fn add(&mut self, source: BaseId, claim: Claim) {
        if claim.units > 0 {
            self.claims[source].push_back(claim);
        }
    }

    /// The step from which no hit is left to send, unless that is so already.
    pub fn end(&self) -> Option<Step> {
        let hits = self.claims.iter().flatten().filter(|claim| claim.purpose != Purpose::Deposit);
        hits.map(|claim| claim.deadline + 1).max()
    }

    /// Follows the plan in a rollout until `end`, or until no hit is left to send.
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
            self.offers.sort_by_key(|offer| (!offer.urgent, offer.deposit, Reverse(offer.units)));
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
        let crowded = half(garrison.units + self.growth[from] as Units) > SMALL_TROOP;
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
        let hits = up_to_last(&|claim| claim.purpose != Purpose::Deposit);
        let wanted =
            up_to_last(&|claim| !matches!(claim.purpose, Purpose::Hit { due } if due > step))
                .max(urgent)
                .max(usize::from(crowded));
        for (piece, &units) in pieces[..wanted].iter().enumerate() {
            let order = Order { from, to: buyers[piece].unwrap_or(last_served).target };
            self.offers.push(Offer {
                order,
                units,
                urgent: piece < urgent,
                deposit: piece >= hits,
            });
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
