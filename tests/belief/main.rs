//! The belief against the referee's hidden truth, and against positions that cannot happen.

#![cfg(feature = "arena")]

#[path = "../support/players.rs"]
mod players;
mod surprises;
mod truth;
