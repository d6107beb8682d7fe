//! Decoding a whole schedule in full: into the curves that price it, or into its plan.

use fearless_simd::dispatch;

use super::decode::{Decoder, Fall, Witness};
use super::plan::{Claim, Plan};
use super::prices::Curves;
use super::schedule::Schedule;
use super::supply::Supply;
use crate::lanes::LANES;
use crate::rules::{BaseId, Step, Units};

/// For each span of a siege: its index, the target's size and the units landed.
#[derive(Default)]
struct Siege(Vec<(usize, [f32; LANES], [f32; LANES])>);

impl Witness for Siege {
    fn span(&mut self, span: usize, size: [f32; LANES], landed: [f32; LANES]) {
        self.0.push((span, size, landed));
    }

    fn refund(&mut self, step: usize, units: f32) {
        let first = self.0[0].0;
        let (_, size, landed) = &mut self.0[step / LANES - first];
        size[step % LANES] += units;
        landed[step % LANES] -= units;
    }
}

impl Decoder<'_> {
    /// Calls `visit` for each target with its siege and fall, if it falls, and the supply before and
    /// after it.
    fn trace(
        &self,
        schedule: &Schedule,
        mut visit: impl FnMut(BaseId, &Siege, Option<Fall>, [&Supply; 2]),
    ) {
        let (mut before, mut after) = (self.board.supply.clone(), self.board.supply.clone());
        let mut siege = Siege::default();
        for entry in &schedule.0 {
            siege.0.clear();
            let supplies = (&before, &mut after);
            let (_, fall) = dispatch!(self.geometry.level, simd => self.decode(simd, entry, supplies, &mut siege));
            visit(entry.target, &siege, fall, [&before, &after]);
            std::mem::swap(&mut before, &mut after);
        }
    }

    pub fn curves(&self, schedule: &Schedule) -> Curves {
        let (board, mut curves) = (self.board, Curves::new(self.board));
        self.trace(schedule, |target, siege, fall, [_, after]| {
            let untouched = if fall.is_some() { siege.0[0].0 } else { board.spans };
            for (rival, size) in
                curves.rival.iter_mut().zip(board.sizes(target)[..untouched].as_flattened())
            {
                *rival += size;
            }
            let Some(fall) = fall else { return };
            for (span, size, landed) in &siege.0 {
                for lane in 0..LANES {
                    curves.rival[span * LANES + lane] += size[lane];
                    curves.own[span * LANES + lane] -= landed[lane];
                }
            }
            let (taken, growth) = (after.ready[target] - 1.0, board.growth[target]);
            for (step, own) in (fall.step as Step..).zip(&mut curves.own[fall.step as usize..]) {
                let age = step as f32 - taken;
                *own += if age >= 0.0 { 1.0 + growth * age } else { 0.0 } - fall.paid;
            }
        });
        curves
    }

    pub fn plan(&self, schedule: &Schedule) -> Plan {
        let (board, mut plan) = (self.board, Plan::new(self.geometry.bases, self.board.power));
        self.trace(schedule, |target, _, fall, [before, after]| {
            let Some(fall) = fall else { return };
            let lands = board.step + fall.step as Step;
            plan.captures.push((target, lands));
            // Early hits are needed where they were counted on to cut the target's interest.
            let (span, lane) = (fall.step as usize / LANES, fall.step as usize % LANES);
            let behind = self.prices.own[span][lane] > self.prices.rival[span][lane];
            let patient = behind && board.sizes(target)[span][lane] < 100.0;
            for source in fall.feeders {
                let waited = after.ready[source] - before.ready[source];
                let units =
                    before.stock[source] + waited * board.growth[source] - after.stock[source];
                let closes = Units::from(fall.closer == Some(source));
                let deadline = lands - self.geometry.flights[source][target];
                plan.add(
                    source,
                    Claim { target, units: units as Units - closes, deadline, patient },
                );
                plan.add(source, Claim { target, units: closes, deadline: deadline + 1, patient });
            }
        });
        plan
    }
}
