//! The strategy from step to step: which planner runs, and for how long.

use super::objective::Objective;
use super::opening::{Aim, Heat, Proposal};
use super::policy::{Policy, round_length};
use super::race::{Runner, race};
use super::search::Search;
use super::situation::Situation;
use crate::clock::Clock;
use crate::random::Random;
use crate::rules::{BaseId, Order, STEPS, State, Step};

/// How far the first look for a conquest goes, and the part of the spare time that it gets.
const FIRST_HORIZON: Step = 330;
const FIRST_LOOK: f32 = 0.03;
/// A plan is renewed on a step whose allowance covers this many seconds, or else every few steps.
const RENEWAL_WORK: f64 = 1e-3;
const RENEWAL_INTERVAL: Step = 12;
/// How far the loss of a sure conquest may rise above the limit for starting one.
const ASTRAY: f32 = 1.2;

pub struct Commander {
    pub objective: Objective,
    has_looked: bool,
    random: Random,
    /// The opening, until the switch.
    opening: Option<Runner>,
    /// The opening is a conquest that needs no race.
    sure: bool,
    next_race: Step,
    next_renewal: Step,
    next_round: Step,
    search: Search,
}

impl Commander {
    pub fn new(bases: usize) -> Self {
        Self {
            objective: Objective::Scout,
            has_looked: false,
            random: Random::new(0),
            opening: None,
            sure: false,
            next_race: 0,
            next_renewal: 0,
            next_round: 0,
            search: Search::new(bases),
        }
    }

    /// The bases that the opening means to take, and when.
    pub fn captures(&self) -> &[(BaseId, Step)] {
        self.opening.as_ref().map_or(&[], |runner| &runner.proposal.plan.captures)
    }

    /// Appends the orders for one step.
    pub fn command(&mut self, situation: Situation, clock: &mut Clock, orders: &mut Vec<Order>) {
        // Growth rates show on the second position.
        if !std::mem::replace(&mut self.has_looked, true) {
            return;
        }
        if self.objective == Objective::Scout {
            self.objective = Objective::Rush;
            self.open(situation, clock);
        } else if situation.step >= self.next_renewal {
            self.renew(situation, clock);
        }
        if !self.sure && situation.step >= self.next_race {
            self.run_race(situation, clock);
        }
        self.opening.take_if(|runner| situation.step >= runner.switch);
        match &mut self.opening {
            Some(runner) => {
                self.objective = Objective::of_opening(&runner.proposal.aim);
                runner.proposal.plan.dispatch(
                    situation.step,
                    |base| situation.garrisons[base],
                    orders,
                );
            }
            None if situation.step >= self.next_round => self.play_round(situation, clock, orders),
            None => {}
        }
    }

    /// Looks for a conquest, and anneals it at length if it is sure.
    fn open(&mut self, situation: Situation, clock: &mut Clock) {
        let (constants, state) = (&situation.weights.constants, situation.belief.estimate());
        let proposal = Proposal::new(Aim::Conquest { tail: 100.0 }, situation.step + FIRST_HORIZON);
        self.opening = Some(Runner { proposal, switch: STEPS });
        self.anneal(situation, &state, constants.hot, clock, FIRST_LOOK);
        self.sure = self
            .opening
            .as_ref()
            .is_some_and(|runner| situation.loss + runner.proposal.cost < constants.sure_rush);
        if self.sure {
            self.anneal(situation, &state, constants.hot, clock, constants.conquest_time);
        }
    }

    fn run_race(&mut self, situation: Situation, clock: &mut Clock) {
        let Some(favourite) = self.opening.take() else { return };
        let (constants, first) = (&situation.weights.constants, self.next_race == 0);
        let time = if first { constants.first_race_time } else { constants.later_race_time };
        let winner = race(situation, favourite, &mut self.random, clock.allow(time));
        let all_the_way = winner.proposal.is_total() && winner.switch > 100;
        self.opening = Some(winner);
        self.next_race = situation.step + constants.race_interval as Step;
        if first && all_the_way {
            self.anneal(
                situation,
                &situation.belief.estimate(),
                constants.hot,
                clock,
                constants.conquest_time * 0.5,
            );
        }
    }

    /// Decodes the schedule from the real position, and improves it a little.
    fn renew(&mut self, situation: Situation, clock: &mut Clock) {
        let Some(runner) = &self.opening else { return };
        let part = if self.sure {
            0.06
        } else if runner.proposal.is_total() {
            0.004
        } else {
            0.0
        };
        let often = clock.spare() * f64::from(part) > RENEWAL_WORK;
        self.next_renewal = situation.step + if often { 1 } else { RENEWAL_INTERVAL };
        self.anneal(
            situation,
            &situation.belief.estimate(),
            situation.weights.constants.warm,
            clock,
            part,
        );
    }

    fn anneal(
        &mut self,
        situation: Situation,
        state: &State,
        start: f32,
        clock: &mut Clock,
        part: f32,
    ) {
        let Some(Runner { proposal, .. }) = &mut self.opening else { return };
        let (mut allowance, work) = (clock.allow(part), proposal.batch_work());
        let heat = Heat { start, end: situation.weights.constants.cold };
        proposal.anneal(situation.geometry, state, heat, &mut self.random, || {
            let progress = allowance.progress();
            allowance.book(work);
            progress
        });
        proposal.fit_horizon(situation.step);
        proposal.plan.eager = proposal.is_total();
        // A conquest that has gone astray has to win a race like any other.
        self.sure &= proposal.is_total()
            && situation.loss + proposal.cost < ASTRAY * situation.weights.constants.sure_rush;
    }

    fn play_round(&mut self, situation: Situation, clock: &mut Clock, orders: &mut Vec<Order>) {
        let Situation { geometry, weights, step, .. } = situation;
        let (constants, length) = (&weights.constants, round_length(geometry));
        self.next_round = step + length;
        let mut world = situation.world();
        let prospect =
            Policy::new(&weights.moves, 0.0).prospect(geometry, &mut world, &weights.value);
        self.objective = Objective::after_opening(prospect, constants);
        let still_to_lose = (STEPS - step) as f32 / (1.0 + prospect.exp());
        let steps_to_serve = (still_to_lose * constants.search_patience).clamp(60.0, 500.0);
        let depth = (self.objective.depth(constants) * geometry.beat()) as Step;
        self.search.think(
            situation,
            depth,
            &mut self.random,
            clock.allow(length as f32 / steps_to_serve),
        );
        self.search.decide(situation, world, &mut self.random, orders);
    }
}
