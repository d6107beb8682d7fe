//! Streams: standing orders of small garrisons, which send all but one unit on every step.
//!
//! A rollout sends what a stream has gathered once a round, and dates it back to when it would have left.

use super::observer::Observer;
use super::round_length;
use crate::forecast::geometry::Geometry;
use crate::forecast::world::World;
use crate::lanes::{BaseSet, Row};
use crate::rules::{MAX_GROWTH, ME, Order, Step};

/// The rounds in which a stream runs without a new decision.
const ROUNDS: Step = 2;

#[derive(Clone, Copy, Default)]
struct Stream {
    target: u8,
    attacks: bool,
    ends: Step,
}

#[derive(Default)]
pub struct Streams {
    /// The sources that have streamed in this round, and those of the last.
    running: BaseSet,
    ran: BaseSet,
    by_source: Row<Stream>,
}

impl Streams {
    /// Starts a round. A stream goes on unless its time is up, its source has been shot at or
    /// reinforced, or its target will now end on the other side.
    pub fn resume(&mut self, geometry: &Geometry, world: &mut World) {
        self.ran = std::mem::take(&mut self.running);
        let most = (MAX_GROWTH + 1) * (round_length(geometry) + 1);
        for from in self.ran.clone() {
            let Stream { target, attacks, ends } = self.by_source[from];
            let to = usize::from(target);
            let is_calm = world.inbound[1][from] == 0 && world.units[from] <= most;
            let is_wanted = world.step < ends && attacks != world.outlooks.is_own(to);
            if world.owner[from] == i32::from(ME) && is_calm && is_wanted {
                self.run(geometry, world, Order { from, to });
            }
        }
        world.follow_orders();
    }

    #[inline(always)]
    pub fn start(
        &mut self,
        geometry: &Geometry,
        world: &mut World,
        order: Order,
        observer: &mut dyn Observer,
    ) {
        observer.stream(order, world.units[order.from]);
        self.by_source[order.from] = Stream {
            target: order.to as u8,
            attacks: !world.outlooks.is_own(order.to),
            ends: world.step + ROUNDS * round_length(geometry),
        };
        self.run(geometry, world, order);
    }

    #[inline(always)]
    fn run(&mut self, geometry: &Geometry, world: &mut World, order: Order) {
        self.running.insert(order.from);
        let gathered = self.ran.contains(order.from).then(|| round_length(geometry));
        world.stream(geometry, order, gathered);
    }
}
