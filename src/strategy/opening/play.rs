//! The opening as it is played, from its first plan to the switch.
//!
//! A conquest that loses few points is *sure*: all time goes into annealing it. Any other opening
//! has to be chosen again every few dozen steps. In between, the plan is *renewed* from the real
//! position, and one that takes every base pools what it leaves over.

use super::choice::{Candidate, choose};
use super::cooling::Cooling;
use super::pools::{Leftover, Pooler, Pools};
use super::proposal::Proposal;
use crate::clock::Clock;
use crate::random::Random;
use crate::rules::{BaseId, Opponent, Order, STEPS, Step};
use crate::strategy::objective::Objective;
use crate::strategy::situation::Situation;
use crate::strategy::time::Spender;

/// A plan is renewed on each step while the time for that covers this many seconds.
const RENEWAL_WORK: f64 = 1e-3;
const MOST_RUNS: u32 = 20;

pub struct Opening {
    candidate: Candidate,
    sure: bool,
    /// The step of the next choice, once there has been one.
    next_choice: Option<Step>,
    next_renewal: Step,
    pools: Option<Pools>,
}

impl Opening {
    /// Looks for a conquest, and anneals it at length if it is sure.
    pub fn open(situation: Situation, clock: &mut Clock, random: &mut Random) -> Self {
        let constants = &situation.weights.constants;
        let candidate = Candidate { proposal: Proposal::conquest(situation.step), switch: STEPS };
        let mut opening = Self {
            candidate,
            sure: false,
            next_choice: None,
            next_renewal: situation.step,
            pools: None,
        };
        opening.anneal(
            situation,
            constants.hot,
            (clock, Spender::FirstLook.part(constants)),
            random,
        );
        opening.sure = opening.loses_less_than(situation, constants.sure_rush);
        if opening.sure {
            opening.anneal_at_length(situation, clock, random);
        }
        opening
    }

    pub fn objective(&self) -> Objective {
        self.candidate.proposal.aim.objective()
    }

    /// The bases that it means to take, and when.
    pub fn captures(&self) -> &[(BaseId, Step)] {
        &self.candidate.proposal.plan.captures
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
        if !self.sure && self.next_choice.is_none_or(|step| situation.step >= step) {
            self.choose(situation, clock, random);
        }
        let Candidate { proposal, switch } = &mut self.candidate;
        let has_work = self.sure || proposal.plan.end().is_some();
        let goes_on = has_work && situation.step < *switch;
        if goes_on {
            proposal.plan.dispatch(situation.step, |base| situation.garrisons[base], orders);
        }
        goes_on
    }

    fn loses_less_than(&self, situation: Situation, limit: f32) -> bool {
        self.candidate.proposal.is_total() && situation.loss + self.candidate.proposal.cost < limit
    }

    fn choose(&mut self, situation: Situation, clock: &mut Clock, random: &mut Random) {
        let constants = &situation.weights.constants;
        let first =
            self.next_choice.replace(situation.step + constants.choice_interval as Step).is_none();
        let time = Spender::Choice { first }.part(constants);
        match choose(situation, &self.candidate, random, clock.allow(time)) {
            Some(winner) => self.candidate = winner,
            // Streaming that no rollout vouches for can lose the game, on the board or on the clock.
            None if first || situation.step >= Opponent::FIRST_SHOT => {
                self.candidate.switch = situation.step
            }
            None => {}
        }
        if first
            && self.candidate.proposal.is_total()
            && self.candidate.switch > situation.step + constants.long_rush as Step
        {
            self.anneal_at_length(situation, clock, random);
        }
    }

    fn renew(&mut self, situation: Situation, clock: &mut Clock, random: &mut Random) {
        let constants = &situation.weights.constants;
        let renewal = Spender::Renewal { sure: self.sure }.part(constants);
        let often = clock.spare() * f64::from(renewal) > RENEWAL_WORK;
        self.next_renewal =
            situation.step + if often { 1 } else { constants.renewal_interval as Step };
        let part = if self.sure || self.candidate.proposal.is_total() { renewal } else { 0.0 };
        let leftover = self.anneal(situation, constants.warm, (clock, part), random);
        if self.candidate.proposal.is_total() {
            self.pool(situation, &leftover, (clock, part), random);
        }
        self.sure &=
            self.loses_less_than(situation, constants.sure_tolerance * constants.sure_rush);
    }

    /// Adds deposits of the `leftover` output to a plan whose `renewal` had that part of the time.
    fn pool(
        &mut self,
        situation: Situation,
        leftover: &Leftover,
        (clock, renewal): (&mut Clock, f32),
        random: &mut Random,
    ) {
        let constants = &situation.weights.constants;
        let first = self.pools.is_none();
        let start = if first { constants.hot } else { constants.warm };
        let part = Spender::Pooling { renewal, first }.part(constants);
        let mut pooler =
            Pooler::new(situation.geometry, leftover, self.pools.get_or_insert_default());
        let progress = clock.allow(part).batches(Pooler::BATCH_WORK);
        pooler.run(Cooling { start, end: constants.cold }, random, progress);
        pooler.finish(&mut self.candidate.proposal.plan);
    }

    /// Annealing with restarts: keeps the best of as many hot runs as fit into a conquest's time.
    fn anneal_at_length(&mut self, situation: Situation, clock: &mut Clock, random: &mut Random) {
        let constants = &situation.weights.constants;
        let part = Spender::Conquest { sure: self.sure }.part(constants);
        let run_work = f64::from(constants.restart_batches) * self.candidate.proposal.batch_work();
        let runs = ((clock.spare() * f64::from(part) / run_work) as u32).clamp(1, MOST_RUNS);
        let (each, first) = (part / runs as f32, self.candidate.proposal.clone());
        let proposals = (0..runs).map(|run| {
            self.candidate.proposal.clone_from(&first);
            let time = (&mut *clock, each / (1.0 - each * run as f32));
            self.anneal(situation, constants.hot, time, random);
            self.candidate.proposal.clone()
        });
        let best = proposals.min_by(|a, b| a.cost.total_cmp(&b.cost));
        self.candidate.proposal = best.expect("there is at least one run");
    }

    /// Anneals from the temperature `start` for a `part` of the spare time.
    fn anneal(
        &mut self,
        situation: Situation,
        start: f32,
        (clock, part): (&mut Clock, f32),
        random: &mut Random,
    ) -> Leftover {
        let proposal = &mut self.candidate.proposal;
        let progress = clock.allow(part).batches(proposal.batch_work());
        let state = situation.pessimistic(situation.belief.estimate());
        let cooling = Cooling { start, end: situation.weights.constants.cold };
        let leftover = proposal.anneal(situation.geometry, &state, cooling, random, progress);
        proposal.fit_horizon(situation.step);
        leftover
    }
}
