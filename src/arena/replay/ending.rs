//! How a game ended.

use std::fmt;

use super::Playback;
use crate::rules::{ME, Step};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Won(Step),
    WipedOut(Step),
    /// No player has a unit left, which scores NaN.
    NoUnits(Step),
    NoBase,
    Forfeited(Step),
    /// It lasted to the last step, where the player had this share of all units.
    FullLength(f64),
}

impl Ending {
    /// The end of `playback`, whose game is over or was `forfeited`.
    pub fn of(playback: &Playback, forfeited: bool) -> Self {
        let (first, step) = playback.steps().into_inner();
        let last = playback.frame(step);
        let has_base = last.garrisons.iter().any(|garrison| garrison.owner == ME);
        match (last.totals[usize::from(ME)], last.totals.iter().sum()) {
            _ if forfeited => Self::Forfeited(step),
            (_, 0) => Self::NoUnits(step),
            (0, _) if step == first && !has_base => Self::NoBase,
            (0, _) => Self::WipedOut(step),
            (own, all) if own == all => Self::Won(step),
            _ => Self::FullLength(last.share(ME)),
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Won(step) => write!(f, "won at step {step}"),
            Self::WipedOut(step) => write!(f, "wiped out at step {step}"),
            Self::NoUnits(step) => write!(f, "no player has a unit at step {step}"),
            Self::NoBase => write!(f, "no base from the start"),
            Self::Forfeited(step) => write!(f, "forfeited at step {step}"),
            Self::FullLength(share) => {
                write!(f, "played to the end, with {:.1}% of all units", 100.0 * share)
            }
        }
    }
}
