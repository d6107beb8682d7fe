//! The game after the switch: the policy, improved by two searches in every round.
//!
//! The [`Leaning`] fits the policy to the game for the next few beats, and the [`Search`] picks its
//! next moves. Small garrisons also play between rounds, so that they can stream.

use super::leaning::Leaning;
use super::network::still_to_lose;
use super::objective::Objective;
use super::policy::{Policy, round_length};
use super::search::Search;
use super::situation::Situation;
use crate::clock::Clock;
use crate::maths::exp;
use crate::random::Random;
use crate::rules::{BaseId, ME, Order, Step, Units};

/// The fewest and the most steps over which the searches spread the spare time.
const STEPS_TO_SERVE: [f32; 2] = [60.0, 500.0];

pub struct MiddleGame {
    pub objective: Objective,
    leaning: Leaning,
    search: Search,
    /// The step of the next round, once there has been one.
    next_round: Option<Step>,
}

impl MiddleGame {
    pub fn new(situation: Situation) -> Self {
        Self {
            objective: Objective::HoardAndStrike,
            leaning: Leaning::new(situation),
            search: Search::new(situation.geometry.bases),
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
        let prospect =
            Policy::new(&weights.moves, 0.0).prospect(geometry, &mut world, &weights.value);
        self.objective = Objective::after_opening(prospect, constants);
        let [fewest, most] = STEPS_TO_SERVE;
        let steps_to_serve =
            (still_to_lose(step, prospect) * constants.search_patience).clamp(fewest, most);
        let part = length as f32 / steps_to_serve;
        let depth = self.objective.depth(constants) * geometry.beat();

        self.leaning.fade(exp(-length as f32 / (constants.leaning_memory * geometry.beat())));
        let time = if first { constants.first_leaning_time } else { part * constants.leaning_time };
        let far = (depth * constants.leaning_depth) as Step;
        self.leaning.think(situation, far, random, clock.allow(time));

        let (net, time) = (self.leaning.net(), part * (1.0 - constants.leaning_time));
        self.search.fade(constants.search_memory);
        self.search.think(situation, net, depth as Step, random, clock.allow(time));
        self.search.decide(situation, net, world, random, orders);
    }

    /// Plays a step between rounds, with the large garrisons asleep unless they are nearly full.
    fn stream(&mut self, situation: Situation, random: &mut Random, orders: &mut Vec<Order>) {
        let small = 2..situation.weights.constants.stream_garrison as Units;
        let streams = |base: BaseId| {
            situation.garrisons[base].owner == ME
                && small.contains(&situation.garrisons[base].units)
        };
        if (0..situation.geometry.bases).any(streams) {
            let mut world = situation.world();
            for base in (0..situation.geometry.bases).filter(|&base| !streams(base)) {
                world.asleep_until[base] = situation.step + 1;
            }
            self.search.decide(situation, self.leaning.net(), world, random, orders);
        }
    }
}
