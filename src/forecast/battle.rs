//! Who fights in a rollout.
//!
//! A *trickle* is a number of own troops so small that they trade one for one; it lands as one.

use crate::rules::{CAP, Garrison, MAX_PLAYERS, ME, Opponent, Player, Powers, Step, Units};

/// The largest troop that trades one for one against any power.
pub const SMALL_TROOP: Units = 6;

#[derive(Clone, Copy, Debug)]
pub(super) struct Landing {
    pub step: Step,
    pub units: i16,
    pub owner: Player,
    pub trickle: bool,
}

impl Landing {
    #[inline(always)]
    pub fn new(owner: Player, units: Units, step: Step) -> Self {
        Self { step, units: units as i16, owner, trickle: owner == ME && units <= SMALL_TROOP }
    }

    #[inline(always)]
    pub fn hit(&self, garrison: &mut Garrison, powers: &Powers) {
        let powers = if self.trickle { &[1.0; MAX_PLAYERS] } else { powers };
        garrison.land(self.owner, self.units.into(), powers);
    }
}

/// The scripts by player, with harmless values for the bot.
#[derive(Clone)]
pub struct Rivals {
    pub powers: Powers,
    pub thresholds: [Units; MAX_PLAYERS],
    pub localities: [f32; MAX_PLAYERS],
}

impl Rivals {
    pub(super) fn of(opponents: &[Opponent]) -> Self {
        let me = Opponent { power: 1.0, threshold: CAP, locality: 2.0 };
        let scripts: [Opponent; MAX_PLAYERS] =
            std::array::from_fn(|player| *opponents.get(player.wrapping_sub(1)).unwrap_or(&me));
        Self {
            powers: scripts.map(|script| script.power),
            thresholds: scripts.map(|script| script.threshold),
            localities: scripts.map(|script| script.locality as f32),
        }
    }

    #[inline(always)]
    pub fn threshold(&self, player: Player) -> Units {
        self.thresholds[usize::from(player)]
    }

    #[inline(always)]
    pub fn power(&self, player: Player) -> f32 {
        self.powers[usize::from(player)] as f32
    }
}
