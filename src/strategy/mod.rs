//! What to do.

pub mod selector;
