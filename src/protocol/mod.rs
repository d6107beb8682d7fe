//! Both ends of the wire.
//!
//! The *tester* sends *messages*: the map, then one [`Position`] a step. The *player* answers each.
//! All are whole numbers, one a line; a *list* is its length, then its values.

mod error;
pub mod player;
#[cfg(feature = "arena")]
pub mod tester;
mod words;

pub use error::WireError;

use crate::rules::{Garrison, Map, Player, Point, State, Units};

/// A troop as a player sees it: with no source and no target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShownTroop {
    pub owner: Player,
    pub units: Units,
    pub at: Point,
}

/// All that a player is told on one step.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub garrisons: Vec<Garrison>,
    /// In order of creation.
    pub troops: Vec<ShownTroop>,
}

impl Position {
    /// What a player is shown of `state`.
    pub fn of(map: &Map, state: &State) -> Self {
        let troops = state.troops.iter().map(|troop| ShownTroop {
            owner: troop.owner,
            units: troop.units,
            at: map.shown_at(
                troop.from,
                troop.to,
                state.step - troop.sent,
                troop.lands - troop.sent,
            ),
        });
        Self { garrisons: state.garrisons.clone(), troops: troops.collect() }
    }
}
