//! What to do: the objectives, and the planners behind them.

mod campaign;
pub mod commander;
pub mod constants;
pub mod leaning;
pub mod middle_game;
pub mod network;
pub mod objective;
pub mod opening;
pub mod policy;
pub mod race;
mod scout;
pub mod search;
pub mod selector;
pub mod situation;
pub mod weights;
