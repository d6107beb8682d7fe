//! The rules of AbstractWars, shared by the referee and the forecasts.
//!
//! A *base* is a point of the [`Map`]. Its *garrison* is its owner and the units in it. An *order*
//! sends half of a garrison to another base as a *troop*. A *step* is growth, then landings, then
//! orders, then scoring.

mod garrison;
mod map;
mod opponent;
mod score;
mod state;

pub use garrison::{Garrison, HUNDRED, INTEREST_RATE, Powers, grown, half, interest, kills};
pub use map::{Map, Point};
pub use opponent::Opponent;
pub use score::{log_odds, score_of};
pub use state::{Ignored, Order, State, Troop};

/// The index of a base on the map.
pub type BaseId = usize;
/// A player: [`ME`], or an opponent from 1 up.
pub type Player = u8;
/// A step of the game, or a number of steps.
pub type Step = i32;
/// A number of units.
pub type Units = i32;

/// The player that the bot plays.
pub const ME: Player = 0;
/// The most players in a game, [`ME`] included.
pub const MAX_PLAYERS: usize = 5;
/// The most bases on a map.
pub const MAX_BASES: usize = 100;
/// The length of a game, and the highest score.
pub const STEPS: Step = 2000;
/// The most units in a base.
pub const CAP: Units = 1000;
/// The highest growth rate; the lowest is 1.
pub const MAX_GROWTH: Units = 3;
/// Coordinates lie in `0..SIDE`.
pub const SIDE: i32 = 600;
