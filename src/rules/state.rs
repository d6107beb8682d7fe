//! A game with nothing hidden, and the parts of a step that need no dice.

use std::fmt;

use super::{BaseId, Garrison, MAX_PLAYERS, ME, Map, Opponent, Player, Powers, Step, Units, grown};

/// "Send half of `from` to `to`."
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    pub from: BaseId,
    pub to: BaseId,
}

/// Why an order has no effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ignored {
    NoSuchBase,
    NotOwned,
    SameBase,
    TooFewUnits,
}

impl fmt::Display for Ignored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoSuchBase => "a base index is out of range",
            Self::NotOwned => "the source is not the player's",
            Self::SameBase => "the source is the target",
            Self::TooFewUnits => "the source holds fewer than 2 units",
        })
    }
}

/// Units in flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Troop {
    pub owner: Player,
    pub units: Units,
    pub from: BaseId,
    pub to: BaseId,
    pub sent: Step,
    pub lands: Step,
}

/// A game at the moment of a step when orders are due. The referee holds the true state; the bot
/// draws states from its belief.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub step: Step,
    pub garrisons: Vec<Garrison>,
    pub growth: Vec<Units>,
    /// In order of creation, which is the order of landing within a step.
    pub troops: Vec<Troop>,
    /// Player `p` is `opponents[p - 1]`.
    pub opponents: Vec<Opponent>,
}

impl State {
    /// The script of `player`, or `None` for [`ME`].
    pub fn opponent(&self, player: Player) -> Option<&Opponent> {
        self.opponents.get(usize::from(player).checked_sub(1)?)
    }

    pub fn powers(&self) -> Powers {
        let mut powers = [1.0; MAX_PLAYERS];
        for (power, opponent) in powers[1..].iter_mut().zip(&self.opponents) {
            *power = opponent.power;
        }
        powers
    }

    /// Carries out one order of `player`.
    pub fn send(&mut self, map: &Map, player: Player, order: Order) -> Result<(), Ignored> {
        let Order { from, to } = order;
        if from.max(to) >= map.bases() {
            return Err(Ignored::NoSuchBase);
        }
        let source = &mut self.garrisons[from];
        if source.owner != player {
            return Err(Ignored::NotOwned);
        }
        if from == to {
            return Err(Ignored::SameBase);
        }
        if source.units < 2 {
            return Err(Ignored::TooFewUnits);
        }
        let (units, sent) = (source.halve(), self.step);
        let lands = sent + map.flight(from, to);
        self.troops.push(Troop { owner: player, units, from, to, sent, lands });
        Ok(())
    }

    /// Moves on to the next step: growth, then landings.
    pub fn advance(&mut self) {
        self.step += 1;
        for (garrison, &growth) in self.garrisons.iter_mut().zip(&self.growth) {
            garrison.units = grown(garrison.units, growth);
        }
        let powers = self.powers();
        self.troops.retain(|troop| {
            if troop.lands <= self.step {
                self.garrisons[troop.to].land(troop.owner, troop.units, &powers);
            }
            troop.lands > self.step
        });
    }

    /// Each player's units, in bases and in flight.
    pub fn totals(&self) -> [Units; MAX_PLAYERS] {
        let mut totals = [0; MAX_PLAYERS];
        let at_home = self.garrisons.iter().map(|garrison| (garrison.owner, garrison.units));
        for (owner, units) in at_home.chain(self.troops.iter().map(|t| (t.owner, t.units))) {
            totals[usize::from(owner)] += units;
        }
        totals
    }

    /// The bases of [`ME`].
    pub fn own_bases(&self) -> impl Iterator<Item = BaseId> + '_ {
        (0..self.garrisons.len()).filter(|&base| self.garrisons[base].owner == ME)
    }
}
