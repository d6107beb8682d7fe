//! Simulated annealing of a schedule.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::board::{Board, Supply};
use super::decode::{Decoder, Witness};
use super::plan::{Claim, Plan};
use super::prices::{Aim, Curves, Prices};
use super::schedule::Schedule;
use crate::forecast::geometry::Geometry;
use crate::lanes::{BaseSet, LANES};
use crate::random::Random;
use crate::rules::Step;

/// A change is dropped once it trails by this much more than could be accepted, in the unit of [`Heat`].
const HOPELESS: f32 = 0.1;

/// Temperatures at the start and the end of a run, as parts of the loss for each target.
#[derive(Clone, Copy, Debug)]
pub struct Heat {
    pub start: f32,
    pub end: f32,
}

/// The state of decoding before one entry.
#[derive(Clone)]
struct Stage {
    supply: Supply,
    cost: f32,
    /// Who fed the entry before.
    feeders: BaseSet,
}

pub struct Annealer<'a> {
    geometry: &'a Geometry,
    board: &'a Board,
    aim: Aim,
    prices: Prices,
    schedule: Schedule,
    stages: Vec<Stage>,
    trial: Schedule,
    trial_stages: Vec<Stage>,
    /// The entries up to the last one that falls, and one more.
    live: usize,
    loss: f32,
    best: (f32, Schedule),
}

/// The sieges of one target, kept until it is known to fall.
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

impl<'a> Annealer<'a> {
    /// The changes that are tried between two updates of the prices.
    pub const BATCH: u64 = 250;

    pub fn new(geometry: &'a Geometry, board: &'a Board, aim: Aim, mut schedule: Schedule) -> Self {
        schedule.fit(geometry, board);
        let stage = Stage { supply: board.supply.clone(), cost: 0.0, feeders: BaseSet::default() };
        let stages = vec![stage; schedule.0.len() + 1];
        let mut annealer = Self {
            geometry,
            board,
            aim,
            prices: Prices::free(board, geometry.bases),
            trial: schedule.clone(),
            best: (f32::INFINITY, schedule.clone()),
            schedule,
            trial_stages: stages.clone(),
            stages,
            live: 0,
            loss: 0.0,
        };
        annealer.reprice();
        annealer
    }

    /// Anneals until `progress`, which is asked once a batch, reaches 1.
    pub fn run(&mut self, heat: Heat, random: &mut Random, mut progress: impl FnMut() -> f32) {
        while !self.schedule.0.is_empty() {
            let done = progress();
            if done >= 1.0 {
                break;
            }
            let scale = self.loss.abs() / self.live as f32;
            let temperature = scale * heat.start * (heat.end / heat.start).powf(done);
            dispatch!(self.geometry.level, simd => {
                for _ in 0..Self::BATCH {
                    self.try_change(simd, temperature, scale, random);
                }
            });
            self.reprice();
        }
    }

    /// The best schedule so far, its plan and its loss.
    pub fn finish(mut self) -> (Schedule, Plan, f32) {
        self.schedule = self.best.1.clone();
        let mut plan = Plan::new(self.geometry.bases, self.board.power);
        self.trace(Some(&mut plan));
        (self.schedule, plan, self.best.0)
    }

    #[inline(always)]
    fn try_change<S: Simd>(&mut self, simd: S, temperature: f32, scale: f32, random: &mut Random) {
        let feeders = |place: usize| self.stages[place + 1].feeders.clone();
        let Some((first, last)) = self.trial.mutate(random, self.live, feeders) else { return };
        let allowance = -temperature * (random.unit() as f32).ln();
        let hopeless = allowance + HOPELESS * scale;
        let decoder = Decoder {
            geometry: self.geometry,
            board: self.board,
            prices: &self.prices,
            aim: &self.aim,
        };
        self.trial_stages[first].clone_from(&self.stages[first]);
        let (mut end, mut rise) = (first, 0.0);
        for entry in &self.trial.0[first..] {
            let [before, after] = &mut self.trial_stages[end..end + 2] else { unreachable!() };
            let (cost, fall) =
                decoder.decode(simd, entry, (&before.supply, &mut after.supply), &mut ());
            (after.cost, after.feeders) =
                (before.cost + cost, fall.map(|fall| fall.feeders).unwrap_or_default());
            end += 1;
            rise = after.cost - self.stages[end].cost;
            if end > last
                && (rise > hopeless
                    || after.supply.same_as(simd, self.geometry.chunks, &self.stages[end].supply))
            {
                break;
            }
        }
        if rise <= allowance {
            self.schedule.0[first..=last].clone_from_slice(&self.trial.0[first..=last]);
            self.stages[first + 1..=end].clone_from_slice(&self.trial_stages[first + 1..=end]);
            self.stages[end + 1..].iter_mut().for_each(|stage| stage.cost += rise);
        } else {
            self.trial.0[first..=last].clone_from_slice(&self.schedule.0[first..=last]);
        }
    }

    /// Finds the true loss of the schedule, and the prices near it.
    fn reprice(&mut self) {
        if let Aim::Conquest { tail } = self.aim {
            let curves = self.trace(None);
            self.loss = curves.loss(tail);
            dispatch!(self.geometry.level, simd => self.prices.update(simd, self.board, &curves, tail));
        }
        dispatch!(self.geometry.level, simd => {
            let decoder = Decoder { geometry: self.geometry, board: self.board, prices: &self.prices, aim: &self.aim };
            self.live = 1;
            for (place, entry) in self.schedule.0.iter().enumerate() {
                let [before, after] = &mut self.stages[place..place + 2] else { unreachable!() };
                let (cost, fall) = decoder.decode(simd, entry, (&before.supply, &mut after.supply), &mut ());
                if fall.is_some() {
                    self.live = self.schedule.0.len().min(place + 2);
                }
                (after.cost, after.feeders) = (before.cost + cost, fall.map(|fall| fall.feeders).unwrap_or_default());
            }
        });
        if let Aim::Investment(_) = self.aim {
            self.loss = self.stages[self.schedule.0.len()].cost;
        }
        if self.loss < self.best.0 {
            self.best.0 = self.loss;
            self.best.1.0.clone_from(&self.schedule.0);
        }
    }

    /// Decodes the whole schedule into its curves and, if asked, its plan.
    fn trace(&self, mut plan: Option<&mut Plan>) -> Curves {
        let (geometry, board) = (self.geometry, self.board);
        let decoder = Decoder { geometry, board, prices: &self.prices, aim: &self.aim };
        let (mut curves, mut siege) = (Curves::new(board), Siege::default());
        let (mut before, mut after) = (board.supply.clone(), board.supply.clone());
        dispatch!(geometry.level, simd => {
            for entry in &self.schedule.0 {
                siege.0.clear();
                let target = entry.target;
                let (_, fall) = decoder.decode(simd, entry, (&before, &mut after), &mut siege);
                let untouched = if fall.is_some() { siege.0[0].0 } else { board.spans };
                for (rival, size) in curves.rival.iter_mut().zip(board.sizes(target)[..untouched].as_flattened()) {
                    *rival += size;
                }
                let Some(fall) = fall else { continue };
                for (span, size, landed) in &siege.0 {
                    for lane in 0..LANES {
                        curves.rival[span * LANES + lane] += size[lane];
                        curves.own[span * LANES + lane] -= landed[lane];
                    }
                }
                let (taken, growth) = (after.ready[target] - 1.0, board.growth[target]);
                for (step, own) in curves.own.iter_mut().enumerate().skip(fall.step as usize) {
                    let age = step as i32 as f32 - taken;
                    *own += if age >= 0.0 { 1.0 + growth * age } else { 0.0 } - fall.paid;
                }
                if let Some(plan) = &mut plan {
                    let lands = board.step + fall.step as Step;
                    plan.captures.push((target, lands));
                    let (span, lane) = (fall.step as usize / LANES, fall.step as usize % LANES);
                    let behind = self.prices.own[span][lane] > self.prices.rival[span][lane];
                    let patient = behind && board.sizes(target)[span][lane] < 100.0;
                    for source in fall.feeders {
                        let waited = after.ready[source] - before.ready[source];
                        let units = before.stock[source] + waited * board.growth[source] - after.stock[source];
                        let closes = i32::from(fall.closer == Some(source));
                        let deadline = lands - geometry.flights[source][target];
                        plan.add(source, Claim { target, units: units as i32 - closes, deadline, patient });
                        plan.add(source, Claim { target, units: closes, deadline: deadline + 1, patient });
                    }
                }
                std::mem::swap(&mut before, &mut after);
            }
        });
        curves
    }
}

impl Supply {
    #[inline(always)]
    fn same_as<S: Simd>(&self, simd: S, chunks: usize, other: &Self) -> bool {
        let mut difference = crate::lanes::Floats::splat(simd, 0.0);
        for chunk in 0..chunks {
            difference += (self.ready.load(simd, chunk) - other.ready.load(simd, chunk)).abs();
            difference += (self.stock.load(simd, chunk) - other.stock.load(simd, chunk)).abs();
        }
        difference.simd_eq(0.0).all_true()
    }
}
