//! What to do: the objectives, the constants, the shares of the time, and the planners.
//!
//! The `commander` gives each step to the `opening` or to the `middle_game`. Both judge what they
//! try by rollouts of the `policy`.

pub(crate) mod analysis;
pub(crate) mod commander;
pub(crate) mod constants;
pub(crate) mod evolution_strategy;
pub(crate) mod middle_game;
pub(crate) mod objective;
pub(crate) mod opening;
pub(crate) mod policy;
#[cfg(test)]
mod scene;
pub mod selector;
pub(crate) mod situation;
mod time;
pub mod weights;
