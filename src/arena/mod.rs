//! The workbench: a referee, and the tools that run, compare, tune and show games.

pub mod referee;
pub mod runner;
