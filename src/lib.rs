//! A player for AbstractWars, and a referee to play it or your own against.
//!
//! | To | Use |
//! |---|---|
//! | know the game | [`rules`] |
//! | talk to a tester | [`protocol`] |
//! | play the built-in bot | [`bot`], with [`Weights`] |
//! | run games | `arena::referee` and `arena::runner`, in the default `arena` feature |
//! | write a bot | [`belief`] for what is hidden, [`Timeline`] for the threats to a base, and [`selector`] for choices under a budget |
//!
//! A whole game between the bot and the referee:
//!
//! ```
//! # #[cfg(feature = "arena")] {
//! use std::time::Instant;
//!
//! use wargame::arena::referee::{Referee, Seed};
//! use wargame::bot::{Bot, Effort};
//!
//! let mut referee = Referee::new(Seed::new(3).unwrap());
//! let mut bot = Bot::new(referee.map().clone(), Effort::Work(20));
//! while !referee.is_over() {
//!     let orders = bot.play(&referee.position(), Instant::now());
//!     bot.answered();
//!     referee.play(&orders);
//! }
//! assert!(referee.score() > 1000.0);
//! # }
//! ```

// The workbench and its training alone use some parts of the private modules.
#![cfg_attr(not(feature = "train"), allow(dead_code, unused_imports))]

#[cfg(feature = "arena")]
pub mod arena;
pub mod belief;
pub mod bot;
mod clock;
mod forecast;
mod lanes;
mod maths;
pub mod protocol;
pub mod random;
pub mod rules;
#[doc(hidden)]
pub mod strategy;
#[doc(hidden)]
pub mod submission;
#[cfg(all(test, feature = "arena"))]
mod tests;
#[cfg(feature = "arena")]
#[doc(hidden)]
pub mod training;

// `tests/support` names the crate as its users do.
#[cfg(test)]
extern crate self as wargame;

pub use forecast::timeline::Timeline;
#[doc(inline)]
pub use strategy::{selector, weights::Weights};

/// What the speed benchmark measures.
#[cfg(feature = "arena")]
#[doc(hidden)]
pub mod hot_paths {
    pub use crate::forecast::geometry::Geometry;
    pub use crate::forecast::world::World;
    pub use crate::strategy::opening::{Annealer, Cooling, Proposal, batches};
    pub use crate::strategy::policy::Policy;
}
