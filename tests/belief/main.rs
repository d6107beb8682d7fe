//! The belief against the referee's hidden truth, and against positions that cannot happen.

#![cfg(feature = "arena")]

#[path = "../support/fixture.rs"]
mod fixture;
mod fixtures;
#[path = "../support/players.rs"]
mod players;
mod surprises;
mod truth;
