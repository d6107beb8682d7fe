//! The objectives, and the conditions that choose among them.

use super::constants::Constants;

/// What the bot is trying to do, by priority.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    /// Step 0, before the growth rates are known.
    Scout,
    /// Stream at everything until the switch.
    Rush,
    /// Take only the bases that pay and can be held, until the switch.
    Consolidate,
    /// The game is won: look to its very end for the quickest way there.
    Finish,
    /// The game is being lost: look far ahead for a way to last.
    Survive,
    /// Let garrisons earn interest, and strike when it pays.
    HoardAndStrike,
}

impl Objective {
    /// The objective after the switch. `prospect` is the log odds of our share in the steps to come.
    pub fn after_opening(prospect: f32, constants: &Constants) -> Self {
        let is_won = prospect > constants.finishing_prospect;
        let is_being_lost = prospect < -constants.losing_prospect;
        match (is_won, is_being_lost) {
            (true, _) => Self::Finish,
            (_, true) => Self::Survive,
            _ => Self::HoardAndStrike,
        }
    }

    /// How far its search looks, in beats.
    pub fn depth(self, constants: &Constants) -> f32 {
        match self {
            Self::Finish | Self::Survive => constants.survival_depth,
            _ => constants.search_depth,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Scout => "scout",
            Self::Rush => "rush",
            Self::Consolidate => "consolidate",
            Self::Finish => "finish",
            Self::Survive => "survive",
            Self::HoardAndStrike => "hoard and strike",
        }
    }
}
