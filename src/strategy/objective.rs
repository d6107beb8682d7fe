//! The objectives: what viewers call each kind of play.

/// What the bot is trying to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    /// Step 0, before the growth rates are known.
    Scout,
    /// Stream at everything until the switch.
    Rush,
    /// Take only the bases that pay and can be held, until the switch.
    Consolidate,
    /// Let garrisons earn interest, and strike when it pays.
    HoardAndStrike,
}

impl Objective {
    pub fn name(self) -> &'static str {
        match self {
            Self::Scout => "scout",
            Self::Rush => "rush",
            Self::Consolidate => "consolidate",
            Self::HoardAndStrike => "hoard and strike",
        }
    }
}
