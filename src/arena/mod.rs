//! The workbench: a referee, and the tools that run, compare, tune and show games.

pub mod bench;
pub mod compare;
pub mod referee;
pub mod results;
pub mod runner;
pub mod seeds;
mod table;
pub mod tune;
