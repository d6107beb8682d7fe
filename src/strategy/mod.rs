//! What to do: the objectives, the constants, the shares of the time, and the planners.
//!
//! The [`commander`] gives each step to the [`opening`] or to the [`middle_game`]. Both judge what they
//! try by rollouts of the [`policy`].

pub mod analysis;
pub mod commander;
pub mod constants;
pub mod evolution_strategy;
pub mod middle_game;
pub mod objective;
pub mod opening;
pub mod policy;
#[cfg(test)]
mod scene;
pub mod selector;
pub mod situation;
mod time;
pub mod weights;
