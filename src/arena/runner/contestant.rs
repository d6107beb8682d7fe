//! Who plays.

use std::sync::Arc;
use std::time::Duration;

use super::{Name, Program, Variation};
use crate::bot::Effort;
use crate::strategy::weights::Weights;

#[derive(Clone, Debug)]
pub enum Contestant {
    BuiltIn(Effort),
    /// The built-in bot with other weights or constants.
    Varied(Effort, Variation),
    Exec {
        program: Program,
        time_limit: Duration,
    },
    /// Any of those, under a name for tables and pages.
    Named(Name, Box<Self>),
}

/// What a contestant comes down to in a game.
pub enum Engine<'a> {
    Bot(Effort, Arc<Weights>),
    Program(&'a Program),
}

impl Contestant {
    /// The time that it may use in one game.
    pub fn time_limit(&self) -> Duration {
        match self {
            Self::BuiltIn(effort) | Self::Varied(effort, _) => match *effort {
                Effort::Work(_) => Duration::MAX,
                Effort::Budget(time_limit) => time_limit,
            },
            Self::Exec { time_limit, .. } => *time_limit,
            Self::Named(_, contestant) => contestant.time_limit(),
        }
    }

    /// Lets a program's standard error through to ours, as it comes.
    pub fn show_stderr(&mut self) {
        match self {
            Self::BuiltIn(_) | Self::Varied(..) => {}
            Self::Exec { program, .. } => program.shows_stderr = true,
            Self::Named(_, contestant) => contestant.show_stderr(),
        }
    }

    pub fn engine(&self) -> Engine<'_> {
        match self {
            Self::BuiltIn(effort) => Engine::Bot(*effort, Weights::embedded()),
            Self::Varied(effort, variation) => Engine::Bot(*effort, variation.weights()),
            Self::Exec { program, .. } => Engine::Program(program),
            Self::Named(_, contestant) => contestant.engine(),
        }
    }
}
