//! The opening: an annealed schedule of captures, paid for by streams of small troops.
//!
//! A *source* is a base that is or will be ours; it yields its growth on every step. A *target* is
//! any other base. A [`Schedule`] lists the targets by priority. *Decoding* it gives each target in
//! turn all output that can reach it until it falls, which makes it a source too. What one source
//! gives to one target is a [`Claim`], and the claims are the [`Plan`]. The [`Pooler`] gathers
//! what they leave over. The steps of a schedule count from the step on which the [`Board`] was made.
//!
//! [`Opening`] plays it from step 1, after the [`raids()`] of step 0, and `choice` picks among openings.

mod anneal;
mod board;
mod choice;
mod cooling;
mod decode;
mod exposure;
mod investment;
mod plan;
mod play;
mod pools;
mod prices;
mod proposal;
mod raids;
mod schedule;
mod siege;
mod stage;
mod supply;
mod trace;

pub use anneal::Annealer;
pub use cooling::{Cooling, batches};
#[cfg(test)]
pub use investment::Investment;
pub use play::Opening;
#[cfg(test)]
pub use pools::{Pooler, Pools};
#[cfg(test)]
pub use prices::Aim;
pub use proposal::Proposal;
pub use raids::raids;
