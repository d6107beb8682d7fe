//! The workbench: a referee, and the tools that run, compare and show games.

pub mod bench;
pub mod bound;
pub mod compare;
pub mod duel;
pub mod explanation;
pub mod fixture;
pub(crate) mod lock;
pub mod new_file;
pub mod referee;
pub mod replay;
pub mod results;
pub mod runner;
pub mod seeds;
pub mod table;
pub mod viewers;
