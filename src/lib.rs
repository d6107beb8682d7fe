//! A player for AbstractWars, and the workbench that measures it.
//!
//! Imports point down this list and never up: `training`, `arena`, [`submission`], [`bot`], [`strategy`],
//! [`forecast`], [`belief`], [`protocol`], [`clock`], [`lanes`], `maths`, [`random`], [`rules`].

#[cfg(feature = "arena")]
pub mod arena;
pub mod belief;
pub mod bot;
pub mod clock;
pub mod forecast;
pub mod lanes;
mod maths;
pub mod protocol;
pub mod random;
pub mod rules;
pub mod strategy;
pub mod submission;
#[cfg(feature = "arena")]
pub mod training;
