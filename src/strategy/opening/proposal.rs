//! Openings to choose from: each is the annealed schedule for one aim.

use super::anneal::Annealer;
use super::board::Board;
use super::cooling::{Cooling, batches};
use super::investment::{Investment, scatter};
use super::plan::Plan;
use super::pools::Leftover;
use super::prices::Aim;
use super::schedule::Schedule;
use crate::forecast::geometry::Geometry;
use crate::random::Random;
use crate::rules::{State, Step};
use crate::strategy::constants::Constants;
use crate::strategy::situation::Situation;

/// The farthest that a conquest looks when it is first proposed.
const CONQUEST_HORIZON: Step = 330;

#[derive(Clone, Debug)]
pub struct Proposal {
    pub aim: Aim,
    /// The last step of the game that the schedule looks at.
    pub horizon: Step,
    pub schedule: Schedule,
    pub plan: Plan,
    pub cost: f32,
}

impl Proposal {
    /// An opening that has yet to be annealed.
    pub fn new(aim: Aim, horizon: Step) -> Self {
        Self {
            aim,
            horizon,
            schedule: Schedule::default(),
            plan: Plan::default(),
            cost: f32::INFINITY,
        }
    }

    /// A conquest from `step` that looks far enough for any sure one.
    pub fn conquest(step: Step) -> Self {
        Self::new(Aim::Conquest { tail: 100.0 }, step + CONQUEST_HORIZON)
    }

    /// A random aim for `state`, from all-out conquest to a few cheap bases that draw little fire.
    pub fn random(state: &State, constants: &Constants, random: &mut Random) -> Self {
        let step = state.step;
        if random.unit() < constants.conquest_share.into() {
            return Self::new(
                Aim::Conquest { tail: constants.conquest_tail },
                step + scatter(constants.conquest_horizon, 0.4, random).min(CONQUEST_HORIZON as f32)
                    as Step,
            );
        }
        Self::new(
            Aim::Investment(Box::new(Investment::random(state, constants, random))),
            step + scatter(constants.investment_horizon, 0.32, random) as Step,
        )
    }

    /// A like aim, to be annealed from this schedule.
    pub fn varied(&self, random: &mut Random) -> Self {
        let mut varied = self.clone();
        match &mut varied.aim {
            Aim::Conquest { .. } => varied.horizon += (20.0 * random.normal()) as Step,
            Aim::Investment(investment) => investment.vary(random),
        }
        varied
    }

    /// The plan takes every target.
    pub fn is_total(&self) -> bool {
        self.plan.captures.len() == self.schedule.0.len()
    }

    /// Moves the horizon of a total conquest to a little beyond its end.
    pub fn fit_horizon(&mut self, step: Step) {
        if self.is_total() {
            let end = self.plan.captures.iter().map(|&(_, step)| step).fold(step, Step::max);
            self.horizon = end + (end - step) / 4 + 40;
        }
    }

    /// The usual duration of one batch of annealing, in seconds.
    pub fn batch_work(&self) -> f64 {
        50e-6 + 10e-6 * self.plan.captures.len() as f64
    }

    /// Anneals on `state` until `progress` reaches 1, renews the plan, and returns what that leaves over.
    pub fn anneal(
        &mut self,
        geometry: &Geometry,
        state: &State,
        cooling: Cooling,
        random: &mut Random,
        progress: impl FnMut() -> f32,
    ) -> Leftover {
        let board = Board::new(state, self.horizon - state.step);
        let mut annealer = Annealer::new(
            geometry,
            &board,
            &self.aim,
            std::mem::take(&mut self.schedule),
            &self.plan,
        );
        annealer.run(cooling, random, progress);
        let leftover;
        (self.schedule, self.plan, leftover, self.cost) = annealer.finish();
        leftover
    }

    /// Anneals on `state` for `count` batches from the temperature `start`, and returns the usual
    /// duration of that in seconds.
    pub fn anneal_briefly(
        &mut self,
        situation: Situation,
        state: &State,
        (start, count): (f32, u32),
        random: &mut Random,
    ) -> f64 {
        let cooling = Cooling { start, end: situation.weights.constants.cold };
        self.anneal(situation.geometry, state, cooling, random, batches(count));
        f64::from(count + 1) * self.batch_work()
    }
}
