//! The game after the switch: the policy, improved by two searches in every round.
//!
//! The online evolution strategy fits the policy to the game for the next few beats, and the
//! policy-gradient search picks its next moves. Small garrisons also play between rounds, so that they
//! can stream.

mod evolution;
mod policy_gradient;
#[cfg(all(test, feature = "arena"))]
mod tests;

use evolution::OnlineEvolution;
use policy_gradient::PolicyGradientSearch;

use super::objective::Objective;
use super::policy::{round_length, still_to_lose};
use super::situation::Situation;
use super::time::{Round, Spender};
use crate::clock::Clock;
use crate::lanes::BaseSet;
use crate::maths::exp;
use crate::random::Random;
use crate::rules::{BaseId, ME, Order, Step, Units};

pub struct MiddleGame {
    pub objective: Objective,
    evolution: OnlineEvolution,
    moves: PolicyGradientSearch,
    /// The step of the next round, once there has been one.
    next_round: Option<Step>,
}

impl MiddleGame {
    pub fn new(situation: Situation) -> Self {
        Self {
            objective: Objective::HoardAndStrike,
            evolution: OnlineEvolution::new(situation),
            moves: PolicyGradientSearch::new(situation.geometry.bases),
            next_round: None,
        }
    }

    /// Appends the orders for one step.
    pub fn play(
        &mut self,
        situation: Situation,
        clock: &mut Clock,
        random: &mut Random,
        orders: &mut Vec<Order>,
    ) {
        if self.next_round.is_none_or(|step| situation.step >= step) {
            self.play_round(situation, clock, random, orders);
        } else if clock.spare() > 0.0 {
            self.stream(situation, random, orders);
        }
    }

    fn play_round(
        &mut self,
        situation: Situation,
        clock: &mut Clock,
        random: &mut Random,
        orders: &mut Vec<Order>,
    ) {
        let Situation { geometry, weights, step, .. } = situation;
        let (constants, length) = (&weights.constants, round_length(geometry));
        let first = self.next_round.replace(step + length).is_none();
        let mut world = situation.world();
        let prospect = weights.value.prospect(geometry, &mut world);
        self.objective = Objective::after_opening(prospect, constants);
        let round = Round { steps: length as f32, still_to_lose: still_to_lose(step, prospect) };
        let depth = self.objective.depth(constants) * geometry.beat();

        self.evolution.fade(exp(-round.steps / (constants.evolution_memory * geometry.beat())));
        let time = Spender::Evolution { round, first }.part(constants);
        let far = (depth * constants.evolution_depth) as Step;
        self.evolution.search(situation, far, random, clock.allow(time));

        let (fitted, time) =
            (&self.evolution.fitted, Spender::PolicyGradient { round }.part(constants));
        self.moves.fade(constants.search_memory);
        self.moves.search(situation, fitted, depth as Step, random, clock.allow(time));
        self.moves.decide(situation, fitted, (world, BaseSet::default()), random, orders);
    }

    /// Plays a step between rounds, with the large garrisons asleep unless they are nearly full.
    fn stream(&mut self, situation: Situation, random: &mut Random, orders: &mut Vec<Order>) {
        let small = 2..situation.weights.constants.stream_garrison as Units;
        let streams = |base: BaseId| {
            situation.garrisons[base].owner == ME
                && small.contains(&situation.garrisons[base].units)
        };
        if (0..situation.geometry.bases).any(streams) {
            let asleep = (0..situation.geometry.bases).filter(|&base| !streams(base)).collect();
            let start = (situation.world(), asleep);
            self.moves.decide(situation, &self.evolution.fitted, start, random, orders);
        }
    }
}
