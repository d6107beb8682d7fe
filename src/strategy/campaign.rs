//! The opening as it is played, from its first plan to the switch.
//!
//! A conquest that loses few points is *sure*: all time goes into annealing it. Any other opening
//! has to win a race every few dozen steps. In between, the plan is *renewed* from the real position,
//! and one that takes every base pools what it leaves over.

use super::objective::Objective;
use super::opening::{Heat, Leftover, Pooler, Pools, Proposal};
use super::race::{Runner, race};
use super::situation::Situation;
use crate::clock::Clock;
use crate::random::Random;
use crate::rules::{BaseId, Opponent, Order, STEPS, Step};

/// The part of the spare time for the first look for a conquest.
const FIRST_LOOK: f32 = 0.03;
/// The part of the spare time for renewing a sure conquest, and any other that takes every base.
const SURE_RENEWAL: f32 = 0.06;
const TOTAL_RENEWAL: f32 = 0.004;
/// The time for pooling over that for the renewal, the first time and later.
const FIRST_POOLING: f32 = 0.5;
const LATER_POOLING: f32 = 0.08;
/// A plan is renewed on each step while that part covers this many seconds, or else every few steps.
const RENEWAL_WORK: f64 = 1e-3;
const RENEWAL_INTERVAL: Step = 12;
/// How far the loss of a sure conquest may rise above the limit for starting one.
const ASTRAY: f32 = 1.2;
/// A conquest that a race wants for this many steps is worth annealing at length.
const LONG_RUSH: Step = 100;
/// A run of more batches than this ends no better, so further time goes to further runs.
const RUN_BATCHES: f64 = 2000.0;
const MOST_RUNS: u32 = 20;

pub struct Campaign {
    runner: Runner,
    sure: bool,
    /// The step of the next race, once there has been one.
    next_race: Option<Step>,
    next_renewal: Step,
    pools: Option<Pools>,
}

impl Campaign {
    /// Looks for a conquest, and anneals it at length if it is sure.
    pub fn open(situation: Situation, clock: &mut Clock, random: &mut Random) -> Self {
        let constants = &situation.weights.constants;
        let runner = Runner { proposal: Proposal::conquest(situation.step), switch: STEPS };
        let mut campaign = Self {
            runner,
            sure: false,
            next_race: None,
            next_renewal: situation.step,
            pools: None,
        };
        campaign.anneal(situation, constants.hot, (clock, FIRST_LOOK), random);
        campaign.sure = campaign.loses_less_than(situation, constants.sure_rush);
        if campaign.sure {
            campaign.perfect(situation, (clock, constants.conquest_time), random);
        }
        campaign
    }

    pub fn objective(&self) -> Objective {
        Objective::of_opening(&self.runner.proposal.aim)
    }

    /// The bases that it means to take, and when.
    pub fn captures(&self) -> &[(BaseId, Step)] {
        &self.runner.proposal.plan.captures
    }

    /// Appends the orders for one step, or returns `false` at the switch.
    pub fn play(
        &mut self,
        situation: Situation,
        clock: &mut Clock,
        random: &mut Random,
        orders: &mut Vec<Order>,
    ) -> bool {
        if situation.step >= self.next_renewal {
            self.renew(situation, clock, random);
        }
        if !self.sure && self.next_race.is_none_or(|step| situation.step >= step) {
            self.race(situation, clock, random);
        }
        let Runner { proposal, switch } = &mut self.runner;
        let has_work = self.sure || proposal.plan.end().is_some();
        let goes_on = has_work && situation.step < *switch;
        if goes_on {
            proposal.plan.dispatch(situation.step, |base| situation.garrisons[base], orders);
        }
        goes_on
    }

    fn loses_less_than(&self, situation: Situation, limit: f32) -> bool {
        self.runner.proposal.is_total() && situation.loss + self.runner.proposal.cost < limit
    }

    fn race(&mut self, situation: Situation, clock: &mut Clock, random: &mut Random) {
        let constants = &situation.weights.constants;
        let first =
            self.next_race.replace(situation.step + constants.race_interval as Step).is_none();
        let time = if first { constants.first_race_time } else { constants.later_race_time };
        match race(situation, &self.runner, random, clock.allow(time)) {
            Some(winner) => self.runner = winner,
            // Streaming that no rollout vouches for can lose the game, on the board or on the clock.
            None if first || situation.step >= Opponent::FIRST_SHOT => {
                self.runner.switch = situation.step
            }
            None => {}
        }
        if first
            && self.runner.proposal.is_total()
            && self.runner.switch > situation.step + LONG_RUSH
        {
            self.perfect(situation, (clock, constants.conquest_time / 2.0), random);
        }
    }

    fn renew(&mut self, situation: Situation, clock: &mut Clock, random: &mut Random) {
        let constants = &situation.weights.constants;
        let part = match (self.sure, self.runner.proposal.is_total()) {
            (true, _) => SURE_RENEWAL,
            (_, true) => TOTAL_RENEWAL,
            _ => 0.0,
        };
        let often = clock.spare() * f64::from(part.max(TOTAL_RENEWAL)) > RENEWAL_WORK;
        self.next_renewal = situation.step + if often { 1 } else { RENEWAL_INTERVAL };
        let leftover = self.anneal(situation, constants.warm, (clock, part), random);
        self.sure &= self.loses_less_than(situation, ASTRAY * constants.sure_rush);
        if self.runner.proposal.is_total() {
            self.pool(situation, &leftover, (clock, part), random);
        }
    }

    /// Adds deposits of the `leftover` output to a plan whose renewal had a `part` of the spare time.
    fn pool(
        &mut self,
        situation: Situation,
        leftover: &Leftover,
        (clock, part): (&mut Clock, f32),
        random: &mut Random,
    ) {
        let constants = &situation.weights.constants;
        let (start, share) = match self.pools {
            None => (constants.hot, FIRST_POOLING),
            Some(_) => (constants.warm, LATER_POOLING),
        };
        let mut pooler =
            Pooler::new(situation.geometry, leftover, self.pools.get_or_insert_default());
        let progress = clock.allow(share * part).batches(Pooler::BATCH_WORK);
        pooler.run(Heat { start, end: constants.cold }, random, progress);
        pooler.finish(&mut self.runner.proposal.plan);
    }

    /// Keeps the best of as many hot runs as fit into a `part` of the spare time.
    fn perfect(
        &mut self,
        situation: Situation,
        (clock, part): (&mut Clock, f32),
        random: &mut Random,
    ) {
        let run_work = RUN_BATCHES * self.runner.proposal.batch_work();
        let runs = ((clock.spare() * f64::from(part) / run_work) as u32).clamp(1, MOST_RUNS);
        let (each, first) = (part / runs as f32, self.runner.proposal.clone());
        let proposals = (0..runs).map(|run| {
            self.runner.proposal.clone_from(&first);
            let time = (&mut *clock, each / (1.0 - each * run as f32));
            self.anneal(situation, situation.weights.constants.hot, time, random);
            self.runner.proposal.clone()
        });
        let best = proposals.min_by(|a, b| a.cost.total_cmp(&b.cost));
        self.runner.proposal = best.expect("there is at least one run");
    }

    /// Anneals from the temperature `start` for a `part` of the spare time.
    fn anneal(
        &mut self,
        situation: Situation,
        start: f32,
        (clock, part): (&mut Clock, f32),
        random: &mut Random,
    ) -> Leftover {
        let proposal = &mut self.runner.proposal;
        let progress = clock.allow(part).batches(proposal.batch_work());
        let state = situation.warily(situation.belief.estimate());
        let heat = Heat { start, end: situation.weights.constants.cold };
        let leftover = proposal.anneal(situation.geometry, &state, heat, random, progress);
        proposal.fit_horizon(situation.step);
        leftover
    }
}
