//! The one table that shares out the time.

use super::constants::Constants;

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
    /// The two searches of a round.
    Evolution {
        round: Round,
        first: bool,
    },
    PolicyGradient {
        round: Round,
    },
}

/// A round of the middle game: its steps, and the points that the game is expected to lose from it on.
#[derive(Clone, Copy, Debug)]
pub struct Round {
    pub steps: f32,
    pub still_to_lose: f32,
}

impl Spender {
    /// Its part of the time that is spare when it starts.
    pub fn part(self, constants: &Constants) -> f32 {
        let searches = |round: Round| {
            let served = round.still_to_lose * constants.search_patience;
            round.steps / served.clamp(constants.fewest_steps_served, constants.most_steps_served)
        };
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
            Self::Evolution { first: true, .. } => constants.first_evolution_time,
            Self::Evolution { round, .. } => searches(round) * constants.evolution_time,
            Self::PolicyGradient { round } => searches(round) * (1.0 - constants.evolution_time),
        }
    }
}
