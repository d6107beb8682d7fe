//! Simulated annealing of a schedule.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::board::Board;
use super::cooling::Cooling;
use super::decode::Decoder;
use super::exposure::Exposure;
use super::plan::Plan;
use super::pools::Leftover;
use super::prices::{Aim, Prices};
use super::schedule::Schedule;
use super::siege::Siege;
use super::stage::{Stage, advance};
use crate::forecast::geometry::Geometry;
use crate::lanes::BaseSet;
use crate::maths::ln;
use crate::random::Random;
use crate::rules::{BaseId, Step};

/// A change is dropped once it trails by this much more than could be accepted, in the unit of [`Cooling`].
const HOPELESS: f32 = 0.25;
/// Above this temperature, fine changes are noise that hides what an order is worth.
const FINE: f32 = 0.02;
/// The part of the way that a marginal exposure moves in a batch. All the way, neighbours take turns.
const RELAXATION: f32 = 0.6;

pub struct Annealer<'a> {
    decoder: Decoder<'a>,
    schedule: Schedule,
    stages: Vec<Stage>,
    trial: Schedule,
    siege: Siege,
    trial_stages: Vec<Stage>,
    /// The entries up to the last one that falls, and one more.
    live: usize,
    loss: f32,
    best: (f32, Schedule),
    /// For an investment: our exposure with no capture.
    untouched: f32,
}

impl<'a> Annealer<'a> {
    /// The changes that are tried between two updates of the prices.
    pub const BATCH: u64 = 250;

    /// Starts from `schedule`, whose delays are cut to the `promised` steps of its last plan.
    pub fn new(
        geometry: &'a Geometry,
        board: &'a Board,
        aim: &'a Aim,
        mut schedule: Schedule,
        promised: &Plan,
    ) -> Self {
        schedule.fit(geometry, board);
        let (mut prices, mut untouched) = (Prices::free(board, geometry.bases), 0.0);
        if let Aim::Investment(investment) = aim {
            prices.compounding = investment.compounding(board);
            untouched = Exposure::new(geometry, board, &BaseSet::default()).total;
        }
        let decoder = Decoder { geometry, board, prices, aim };
        let stages = vec![decoder.first_stage(); schedule.0.len() + 1];
        let mut annealer = Self {
            decoder,
            trial: schedule.clone(),
            best: (f32::INFINITY, schedule.clone()),
            schedule,
            trial_stages: stages.clone(),
            stages,
            siege: Siege::new(board.spans),
            live: 0,
            loss: 0.0,
            untouched,
        };
        annealer.restage(&promised.captures);
        annealer.trial.0.clone_from(&annealer.schedule.0);
        annealer.reprice();
        annealer
    }

    /// Anneals until `progress`, which is asked once a batch, reaches 1.
    pub fn run(
        &mut self,
        cooling: Cooling,
        random: &mut Random,
        mut progress: impl FnMut() -> f32,
    ) {
        while !self.schedule.0.is_empty()
            && let Some(temperature) = cooling.at(progress())
        {
            let scale = self.loss.abs() / self.live as f32;
            dispatch!(self.decoder.geometry.level, simd => {
                for _ in 0..Self::BATCH {
                    self.try_change(simd, temperature, scale, random);
                }
            });
            self.reprice();
        }
    }

    /// The best schedule so far, its plan, what that leaves over, and its loss.
    pub fn finish(self) -> (Schedule, Plan, Leftover, f32) {
        let (loss, schedule) = self.best;
        let (plan, leftover) = self.decoder.plan(&schedule);
        (schedule, plan, leftover, loss)
    }

    #[inline(always)]
    fn try_change<S: Simd>(&mut self, simd: S, temperature: f32, scale: f32, random: &mut Random) {
        let suppliers = |place: usize| self.stages[place + 1].suppliers.clone();
        let Some((first, last)) = self.trial.mutate(
            self.decoder.geometry,
            (self.live, temperature < FINE),
            random,
            suppliers,
        ) else {
            return;
        };
        let acceptable = -temperature * scale * ln(random.unit() as f32);
        let hopeless = acceptable + HOPELESS * scale;
        let chunks = self.decoder.geometry.chunks;
        self.trial_stages[first].clone_from(&self.stages[first]);
        let (mut end, mut rise) = (first, 0.0);
        let mut changed = BaseSet::default();
        for entry in &self.trial.0[first..] {
            let (stages, old) = (&mut self.trial_stages[end..], &self.stages[end..]);
            end += 1;
            if end > last + 1 && self.decoder.carry_over(simd, entry, stages, (old, &changed)) {
                continue;
            }
            advance(
                stages,
                #[inline(always)]
                |supplies| self.decoder.decode(simd, entry, supplies, &mut self.siege),
            );
            rise = stages[1].cost - old[1].cost;
            if end > last {
                changed = stages[1].supply.differences(simd, chunks, &old[1].supply);
                if rise > hopeless || changed.is_empty() {
                    break;
                }
            }
        }
        if rise <= acceptable {
            self.schedule.0[first..=last].clone_from_slice(&self.trial.0[first..=last]);
            self.stages[first + 1..=end].clone_from_slice(&self.trial_stages[first + 1..=end]);
            self.stages[end + 1..].iter_mut().for_each(|stage| stage.cost += rise);
        } else {
            self.trial.0[first..=last].clone_from_slice(&self.schedule.0[first..=last]);
        }
    }

    /// Finds the true loss of the schedule, and the prices near it.
    fn reprice(&mut self) {
        match self.decoder.aim {
            &Aim::Conquest { tail } => {
                let curves = self.decoder.curves(&self.schedule);
                self.record(curves.loss(tail));
                let Decoder { geometry, board, prices, .. } = &mut self.decoder;
                dispatch!(geometry.level, simd => prices.update(simd, board, &curves, tail));
            }
            Aim::Investment(investment) => self.reprice_exposure(investment.caution),
        }
        self.restage(&[]);
    }

    fn reprice_exposure(&mut self, caution: f32) {
        let Decoder { geometry, board, prices, .. } = &self.decoder;
        let entries = self.schedule.0.iter().zip(&self.stages[1..]);
        let taken = entries.filter(|(_, stage)| stage.fall.is_some()).map(|(entry, _)| entry);
        let exposure =
            Exposure::new(geometry, board, &taken.clone().map(|entry| entry.target).collect());
        let unpriced =
            exposure.total - self.untouched - taken.map(|entry| entry.exposure).sum::<f32>();
        self.record(
            self.stages[self.schedule.0.len()].cost + prices.compounding * caution * unpriced,
        );
        for entry in self.schedule.0.iter_mut().chain(&mut self.trial.0) {
            entry.exposure += RELAXATION * (exposure.marginal[entry.target] - entry.exposure);
        }
    }

    fn record(&mut self, loss: f32) {
        self.loss = loss;
        if loss < self.best.0 {
            self.best.0 = loss;
            self.best.1.0.clone_from(&self.schedule.0);
        }
    }

    /// Decodes every stage anew. A delay that has been served since a fall was `promised` is dropped.
    fn restage(&mut self, promised: &[(BaseId, Step)]) {
        let count = self.schedule.0.len();
        self.live = 1;
        for (place, entry) in self.schedule.0.iter_mut().enumerate() {
            let due =
                promised.iter().find(|(target, _)| *target == entry.target).map(|&(_, step)| step);
            while let Some(step) = advance(&mut self.stages[place..], |supplies| {
                self.decoder.decode_alone(entry, supplies, &mut self.siege)
            }) {
                self.live = count.min(place + 2);
                if entry.delay == 0
                    || due.is_none_or(|due| self.decoder.board.step + step as Step <= due)
                {
                    break;
                }
                entry.delay -= 1;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::strategy::scene::random_start;

    #[test]
    fn stages_that_are_kept_up_by_parts_equal_those_decoded_anew() {
        let ((map, state), mut random) = (random_start(50, 1, 1), Random::new(1));
        let (geometry, board) = (Geometry::new(&map), Board::new(&state, 250));
        let aim = Aim::Conquest { tail: 100.0 };
        let mut annealer =
            Annealer::new(&geometry, &board, &aim, Schedule::default(), &Plan::default());
        for _ in 0..40 {
            dispatch!(geometry.level, simd => {
                for _ in 0..50 {
                    annealer.try_change(simd, FINE / 2.0, 2.0, &mut random);
                }
            });
            let kept = annealer.stages.clone();
            annealer.restage(&[]);
            for (kept, anew) in kept.iter().zip(&annealer.stages) {
                assert_eq!(
                    (&kept.supply, kept.fall, &kept.suppliers),
                    (&anew.supply, anew.fall, &anew.suppliers)
                );
                assert!((kept.cost - anew.cost).abs() < 0.01);
            }
        }
    }
}
