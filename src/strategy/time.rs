//! The one table that shares out the time.

use super::constants::Constants;
use crate::rules::Step;

/// A piece of planning that gets an allowance from the clock.
#[derive(Clone, Copy, Debug)]
pub enum Spender {
    Raids,
    /// The first look for a conquest.
    FirstLook,
    /// Annealing a conquest at length: a sure one, or one that rollouts have chosen.
    Conquest {
        sure: bool,
    },
    /// Renewing a plan that takes every base.
    Renewal {
        sure: bool,
    },
    /// The pools of a plan whose renewal had this part.
    Pooling {
        renewal: f32,
        first: bool,
    },
    /// The choice among openings.
    Choice {
        first: bool,
    },
    /// The search at the switch.
    FirstRound,
    /// That of a later round, in a game that is expected to lose so many more points.
    Round {
        steps: Step,
        still_to_lose: f32,
    },
}

impl Spender {
    /// Its part of the time that is spare when it starts.
    pub fn part(self, constants: &Constants) -> f32 {
        match self {
            Self::Raids => constants.raids_time,
            Self::FirstLook => constants.first_look_time,
            Self::Conquest { sure: true } => constants.conquest_time,
            Self::Conquest { sure: false } => constants.conquest_time * constants.chosen_conquest,
            Self::Renewal { sure: true } => constants.sure_renewal_time,
            Self::Renewal { sure: false } => constants.total_renewal_time,
            Self::Pooling { renewal, first: true } => constants.first_pooling * renewal,
            Self::Pooling { renewal, first: false } => constants.later_pooling * renewal,
            Self::Choice { first: true } => constants.first_choice_time,
            Self::Choice { first: false } => constants.later_choice_time,
            Self::FirstRound => constants.first_round_time,
            Self::Round { steps, still_to_lose } => {
                let served = still_to_lose * constants.search_patience;
                steps as f32
                    / served.clamp(constants.fewest_steps_served, constants.most_steps_served)
            }
        }
    }
}
