//! A *transcript*: `NAME.in` holds all messages of a game, and `NAME.out` the player's answers.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Outcome;
use crate::arena::new_file::NewFile;
use crate::protocol::{Position, tester};
use crate::rules::{Map, State};

pub struct Transcript {
    messages: NewFile,
    answers: NewFile,
}

impl Transcript {
    /// Fails now if the files could not be written later.
    pub fn plan(name: &Path, may_replace: bool) -> Result<Self> {
        let plan = |suffix| {
            let mut path = PathBuf::from(name);
            path.as_mut_os_string().push(suffix);
            NewFile::plan(&path, may_replace)
        };
        Ok(Self { messages: plan(".in")?, answers: plan(".out")? })
    }

    /// Writes the game whose player was shown `states`.
    pub fn write(
        self,
        map: &Map,
        states: impl Iterator<Item = State>,
        outcome: &Outcome,
    ) -> Result<()> {
        let mut messages = tester::map_message(map);
        for state in states {
            messages.extend(tester::position_message(&Position::of(map, &state)));
        }
        self.messages.write(&messages)?;
        self.answers.write(&outcome.answers)
    }
}
