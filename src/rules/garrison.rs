//! What happens in one base: growth, halving and battle.

use super::{CAP, MAX_PLAYERS, Player, Units};

/// The fighting value of one unit of each player.
pub type Powers = [f64; MAX_PLAYERS];

/// The owner of a base and the units in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Garrison {
    pub owner: Player,
    pub units: Units,
}

/// The units that earn one unit of interest in a step.
pub const HUNDRED: Units = 100;
/// The slope of [`interest`], for the forecasts that smooth it.
pub const INTEREST_RATE: f32 = 1.0 / HUNDRED as f32;

/// What a garrison earns in one step: one unit for each whole hundred.
#[inline(always)]
pub fn interest(units: Units) -> Units {
    units / HUNDRED
}

/// A garrison's size one step later: it gains its growth rate and its interest. An empty base does
/// not grow.
#[inline(always)]
pub fn grown(units: Units, growth: Units) -> Units {
    if units > 0 { (units + growth + interest(units)).min(CAP) } else { 0 }
}

/// The units that one order takes from a garrison.
#[inline(always)]
pub fn half(units: Units) -> Units {
    units / 2
}

/// The units of power `against` that it takes to cancel `units` of power `power`.
#[inline(always)]
pub fn kills(units: Units, power: f64, against: f64) -> Units {
    (f64::from(units) * power / against).ceil() as Units
}

impl Garrison {
    /// Lands a troop. A tie goes to the defender.
    #[inline(always)]
    pub fn land(&mut self, owner: Player, units: Units, powers: &Powers) {
        if owner == self.owner {
            self.units = (self.units + units).min(CAP);
            return;
        }
        let (attacker, defender) = (powers[usize::from(owner)], powers[usize::from(self.owner)]);
        if f64::from(self.units) * defender >= f64::from(units) * attacker {
            self.units = (self.units - kills(units, attacker, defender)).max(0);
        } else {
            *self = Self { owner, units: (units - kills(self.units, defender, attacker)).max(0) };
        }
    }

    /// Takes out one order's units and returns them.
    #[inline(always)]
    pub fn halve(&mut self) -> Units {
        let sent = half(self.units);
        self.units -= sent;
        sent
    }
}
