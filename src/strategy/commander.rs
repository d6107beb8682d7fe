//! The strategy from step to step: a look, the opening, and then the policy with its search.

use super::campaign::Campaign;
use super::network::still_to_lose;
use super::objective::Objective;
use super::policy::{Policy, round_length};
use super::search::Search;
use super::situation::Situation;
use crate::clock::Clock;
use crate::random::Random;
use crate::rules::{BaseId, Order, Step};

/// The fewest and the most steps over which the search spreads the spare time.
const STEPS_TO_SERVE: [f32; 2] = [60.0, 500.0];

enum Phase {
    Start,
    /// One position has been seen; the next shows the growth rates.
    Scouted,
    Opening(Box<Campaign>),
    MiddleGame {
        next_round: Step,
    },
}

pub struct Commander {
    pub objective: Objective,
    phase: Phase,
    search: Search,
    random: Random,
}

impl Commander {
    pub fn new(bases: usize) -> Self {
        Self {
            objective: Objective::Scout,
            phase: Phase::Start,
            search: Search::new(bases),
            random: Random::new(0),
        }
    }

    /// The bases that the opening means to take, and when.
    pub fn captures(&self) -> &[(BaseId, Step)] {
        match &self.phase {
            Phase::Opening(campaign) => campaign.captures(),
            _ => &[],
        }
    }

    /// Appends the orders for one step.
    pub fn command(&mut self, situation: Situation, clock: &mut Clock, orders: &mut Vec<Order>) {
        match &mut self.phase {
            Phase::Start => self.phase = Phase::Scouted,
            Phase::Scouted => {
                self.phase =
                    Phase::Opening(Box::new(Campaign::open(situation, clock, &mut self.random)));
                self.command(situation, clock, orders);
            }
            Phase::Opening(campaign) => {
                if campaign.play(situation, clock, &mut self.random, orders) {
                    self.objective = campaign.objective();
                } else {
                    self.play_round(situation, clock, orders);
                }
            }
            Phase::MiddleGame { next_round } if situation.step >= *next_round => {
                self.play_round(situation, clock, orders)
            }
            Phase::MiddleGame { .. } => {}
        }
    }

    fn play_round(&mut self, situation: Situation, clock: &mut Clock, orders: &mut Vec<Order>) {
        let Situation { geometry, weights, step, .. } = situation;
        let (constants, length) = (&weights.constants, round_length(geometry));
        self.phase = Phase::MiddleGame { next_round: step + length };
        let mut world = situation.world();
        let prospect =
            Policy::new(&weights.moves, 0.0).prospect(geometry, &mut world, &weights.value);
        self.objective = Objective::after_opening(prospect, constants);
        let [fewest, most] = STEPS_TO_SERVE;
        let steps_to_serve =
            (still_to_lose(step, prospect) * constants.search_patience).clamp(fewest, most);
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
