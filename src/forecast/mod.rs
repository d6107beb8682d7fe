//! What will happen: timelines, rollouts and fields.

pub mod timeline;
