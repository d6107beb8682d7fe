//! What to do: the objectives, and the planners behind them.

pub mod network;
pub mod policy;
pub mod selector;
pub mod weights;
