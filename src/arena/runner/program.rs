//! The command line that starts another player.

use std::fmt;
use std::path::Path;
use std::process::Command;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};

/// A program and its arguments. The text is split as a shell would split it, quotes included, but
/// no shell runs it. The path of an existing file needs no quotes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    text: String,
    words: Vec<String>,
}

impl Program {
    /// The program's name, then its arguments.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        command
    }
}

impl FromStr for Program {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let words = if Path::new(text).is_file() {
            // A bare name would be looked up in `PATH`.
            vec![if text.contains('/') { text.to_owned() } else { format!("./{text}") }]
        } else {
            shlex::split(text).context("the command has an unclosed quote")?
        };
        ensure!(!words.is_empty(), "the command is empty");
        Ok(Self { text: text.to_owned(), words })
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
