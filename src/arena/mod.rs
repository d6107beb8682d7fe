//! The workbench: a referee, and the tools that run, compare and show games.

#[doc(hidden)]
pub mod bench;
#[doc(hidden)]
pub mod bound;
#[doc(hidden)]
pub mod compare;
#[doc(hidden)]
pub mod duel;
#[doc(hidden)]
pub mod explanation;
#[doc(hidden)]
pub mod fixture;
pub(crate) mod lock;
#[doc(hidden)]
pub mod new_file;
pub mod referee;
#[doc(hidden)]
pub mod replay;
#[doc(hidden)]
pub mod results;
pub mod runner;
#[doc(hidden)]
pub mod seeds;
pub mod table;
#[doc(hidden)]
pub mod viewers;
