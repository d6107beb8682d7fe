//! Decoding a whole schedule in full: into the curves that price it, or into its plan.

use std::ops::Range;

use super::decode::{Decoder, Fall};
use super::plan::{Claim, Plan, Purpose};
use super::pools::Leftover;
use super::prices::Curves;
use super::schedule::Schedule;
use super::siege::Siege;
use super::supply::Supply;
use crate::forecast::battle::SMALL_TROOP;
use crate::lanes::LANES;
use crate::rules::{BaseId, HUNDRED, Step, Units};

impl Decoder<'_> {
    /// Calls `visit` for each target with its siege and fall, if it falls, and the supply before and
    /// after it. Returns the supply that is left over.
    fn trace(
        &self,
        schedule: &Schedule,
        mut visit: impl FnMut(BaseId, &Siege, Option<Fall>, [&Supply; 2]),
    ) -> Supply {
        let (mut before, mut after) = (self.board.supply.clone(), self.board.supply.clone());
        let mut siege = Siege::new(self.board.spans);
        for entry in &schedule.0 {
            let (_, fall) = self.decode_alone(entry, (&before, &mut after), &mut siege);
            visit(entry.target, &siege, fall, [&before, &after]);
            std::mem::swap(&mut before, &mut after);
        }
        before
    }

    pub fn curves(&self, schedule: &Schedule) -> Curves {
        let (board, mut curves) = (self.board, Curves::new(self.board));
        self.trace(schedule, |target, siege, fall, [_, after]| {
            let untouched = if fall.is_some() { siege.first } else { board.spans };
            for (rival, size) in
                curves.rival.iter_mut().zip(board.sizes(target)[..untouched].as_flattened())
            {
                *rival += size;
            }
            let Some(fall) = fall else { return };
            for step in siege.first * LANES..fall.step as usize {
                let (landed, left) = siege.at(step);
                curves.rival[step] += left;
                curves.own[step] -= landed;
            }
            let (taken, growth) = (after.ready[target] - 1.0, board.growth[target]);
            for (step, own) in (fall.step as Step..).zip(&mut curves.own[fall.step as usize..]) {
                let age = step as f32 - taken;
                *own += if age >= 0.0 { 1.0 + growth * age } else { 0.0 } - fall.paid;
            }
        });
        curves
    }

    /// For how many of the steps `lands` one of some `suppliers` should hold its hits back: while we are
    /// behind, and the target stays below its next hundred. Its first `stock` is known, and later all
    /// suppliers are taken to hold what they can.
    fn waits(&self, siege: &Siege, lands: Range<usize>, stock: f32, suppliers: usize) -> Step {
        let most = (2 * SMALL_TROOP as usize * suppliers) as f32;
        let hundred = HUNDRED as f32;
        let held = std::iter::once(2.0 * stock).chain(std::iter::repeat(most));
        let harmless = lands.zip(held).take_while(|&(step, held)| {
            let (landed, left) = siege.at(step);
            self.prices.is_behind(step) && left.max(0.0) % hundred + held.min(landed) < hundred
        });
        harmless.count() as Step
    }

    pub fn plan(&self, schedule: &Schedule) -> (Plan, Leftover) {
        let (board, mut plan) =
            (self.board, Plan::new(self.geometry.bases, self.board.power, self.board.growth));
        let mut supply = self.trace(schedule, |target, siege, fall, [before, after]| {
            let Some(fall) = fall else { return };
            let lands = board.step + fall.step as Step;
            plan.captures.push((target, lands));
            let suppliers = fall.suppliers.clone().count();
            for source in fall.suppliers {
                let waited = after.ready[source] - before.ready[source];
                let units =
                    before.stock[source] + waited * board.growth[source] - after.stock[source];
                let flight = self.geometry.flights[source][target];
                let first = before.ready[source] as usize + flight as usize;
                let waits =
                    self.waits(siege, first..fall.step as usize, before.stock[source], suppliers);
                let purpose =
                    Purpose::Hit { due: board.step + before.ready[source] as Step + waits };
                let closes = Units::from(fall.closer == Some(source));
                let deadline = lands - flight;
                plan.add(
                    source,
                    Claim { target, units: units as Units - closes, deadline, purpose },
                );
                plan.add(source, Claim { target, units: closes, deadline: deadline + 1, purpose });
            }
        });
        supply.stock.iter_mut().zip(*board.wastage).for_each(|(stock, wastage)| *stock += wastage);
        let worth = self.prices.unit.iter().copied().take_while(|&worth| worth > 0.0).collect();
        (
            plan,
            Leftover {
                step: board.step,
                supply,
                growth: board.growth,
                inbound: board.inbound.clone(),
                worth,
            },
        )
    }
}
