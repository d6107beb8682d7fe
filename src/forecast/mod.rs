//! What will happen: exact timelines, fast rollouts, and the danger and influence fields.

pub mod battle;
pub mod fields;
pub mod geometry;
pub mod growth;
pub mod noise;
pub mod outlook;
pub mod outlooks;
#[cfg(all(test, feature = "arena"))]
mod tests;
pub mod timeline;
pub mod world;
