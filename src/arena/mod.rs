//! The workbench: a referee, and the tools that run, compare, tune and show games.

pub mod bench;
pub mod bound;
pub mod compare;
mod lock;
pub mod new_file;
pub mod referee;
pub mod replay;
pub mod results;
pub mod runner;
pub mod seeds;
mod table;
pub mod tune;
pub mod viewers;
