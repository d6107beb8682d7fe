//! The strategy from step to step: the first raids, the opening, and then the middle game.

use super::middle_game::MiddleGame;
use super::objective::Objective;
use super::opening::{Opening, raids};
use super::situation::Situation;
use crate::clock::Clock;
use crate::random::Random;
use crate::rules::{BaseId, Order, Step};

enum Phase {
    Start,
    /// One position has been seen; the next shows the growth rates.
    Scouted,
    Opening(Box<Opening>),
    MiddleGame(Box<MiddleGame>),
}

pub struct Commander {
    phase: Phase,
    random: Random,
}

impl Default for Commander {
    fn default() -> Self {
        Self { phase: Phase::Start, random: Random::new(0) }
    }
}

impl Commander {
    /// One that comes into a game after step 0.
    pub fn taking_over(situation: Situation, in_middle_game: bool) -> Self {
        let middle_game = in_middle_game.then(|| Box::new(MiddleGame::new(situation)));
        Self { phase: middle_game.map_or(Phase::Scouted, Phase::MiddleGame), ..Self::default() }
    }

    pub fn objective(&self) -> Objective {
        match &self.phase {
            Phase::Start | Phase::Scouted => Objective::Scout,
            Phase::Opening(opening) => opening.objective(),
            Phase::MiddleGame(_) => Objective::HoardAndStrike,
        }
    }

    /// The bases that the opening means to take, and when.
    pub fn captures(&self) -> &[(BaseId, Step)] {
        match &self.phase {
            Phase::Opening(opening) => opening.captures(),
            _ => &[],
        }
    }

    /// Appends the orders for one step.
    pub fn command(&mut self, situation: Situation, clock: &mut Clock, orders: &mut Vec<Order>) {
        let random = &mut self.random;
        match &mut self.phase {
            Phase::Start => {
                self.phase = Phase::Scouted;
                orders.extend(raids(situation, clock, random));
            }
            Phase::Scouted => {
                self.phase = Phase::Opening(Box::new(Opening::open(situation, clock, random)));
                self.command(situation, clock, orders);
            }
            Phase::Opening(opening) => {
                if !opening.play(situation, clock, random, orders) {
                    self.phase = Phase::MiddleGame(Box::new(MiddleGame::new(situation)));
                    self.command(situation, clock, orders);
                }
            }
            Phase::MiddleGame(game) => game.play(situation, clock, random, orders),
        }
    }
}
