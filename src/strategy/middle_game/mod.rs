//! The game after the switch: the policy, improved by a search in every round.
//!
//! Its online evolution strategy fits the policy to the game for the next few beats, and its
//! policy gradient picks its next moves. Small garrisons also play between rounds, so that they
//! can stream.

mod evolution;
mod orders;
mod policy_gradient;
mod search;
#[cfg(all(test, feature = "arena"))]
mod tests;

use search::Search;

use super::policy::{round_length, still_to_lose};
use super::situation::Situation;
use super::time::Spender;
use crate::clock::Clock;
use crate::lanes::BaseSet;
use crate::random::Random;
use crate::rules::{BaseId, ME, Order, Step, Units};

pub struct MiddleGame {
    search: Search,
    /// The step of the next round, once there has been one.
    next_round: Option<Step>,
}

impl MiddleGame {
    pub fn new(situation: Situation) -> Self {
        Self { search: Search::new(situation), next_round: None }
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
        let (steps, mut world) = (round_length(geometry), situation.world());
        let first = self.next_round.replace(step + steps).is_none();
        let spender = if first {
            Spender::FirstRound
        } else {
            let prospect = weights.value.prospect(geometry, &mut world);
            Spender::Round { steps, still_to_lose: still_to_lose(step, prospect) }
        };
        self.search.run(situation, random, clock.allow(spender.part(&weights.constants)));
        let Search { evolution, moves } = &mut self.search;
        moves.decide(situation, &evolution.fitted, (world, BaseSet::default()), random, orders);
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
            let Search { evolution, moves } = &mut self.search;
            moves.decide(situation, &evolution.fitted, start, random, orders);
        }
    }
}
