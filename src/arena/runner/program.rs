//! The command line that starts another player.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};

const OPERATORS: [char; 7] = ['|', '&', ';', '<', '>', '`', '\n'];

/// A program and its arguments. The text is split as a shell would split it, quotes included, but
/// no shell runs it. The path of an existing file needs no quotes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    text: String,
    words: Vec<String>,
    /// Whether its standard error also goes to ours, as it comes.
    pub(super) shows_stderr: bool,
}

impl Program {
    /// The program's name, then its arguments.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// The file that is run.
    pub fn executable(&self) -> Result<PathBuf> {
        which::which(&self.words[0]).map_err(|_| self.cannot_start("no such executable file"))
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        command
    }

    /// The error for a failed start. The system blames a script for a fault of its first line.
    pub(super) fn cannot_start(&self, cause: impl Display) -> Error {
        let name = &self.words[0];
        let cause = self.fault_of_first_line().unwrap_or_else(|| cause.to_string());
        anyhow!("cannot start {name:?}: {cause}")
    }

    fn fault_of_first_line(&self) -> Option<String> {
        let file = File::open(which::which(&self.words[0]).ok()?).ok()?;
        let mut line = String::new();
        BufReader::new(file.take(4096)).read_line(&mut line).ok()?;
        let interpreter = line.strip_prefix("#!")?.split_whitespace().next()?;
        if line.ends_with("\r\n") {
            return Some("the script has CR LF line ends; save it with LF".into());
        }
        (!Path::new(interpreter).exists())
            .then(|| format!("its first line names {interpreter:?}, which does not exist"))
    }
}

/// `text` with `_` for each character that is quoted or escaped.
fn unquoted(text: &str) -> String {
    let (mut quote, mut escaped) = (None, false);
    let mask = |c| {
        match (quote, c) {
            _ if escaped => escaped = false,
            (None | Some('"'), '\\') => escaped = true,
            (None, '"' | '\'') => quote = Some(c),
            (None, _) => return c,
            (Some(open), _) => quote = quote.filter(|_| c != open),
        }
        '_'
    };
    text.chars().map(mask).collect()
}

/// Splits a command, and refuses what only a shell would get right.
fn split(text: &str) -> Result<Vec<String>> {
    let words = shlex::split(text).context("the command has an unclosed quote")?;
    let (first, bare) = (words.first().context("the command is empty")?, unquoted(text.trim()));
    if let Some(operator) = bare.chars().find(|c| OPERATORS.contains(c)) {
        let in_shell = shlex::try_join(["sh", "-c", text])?;
        bail!(
            "no shell runs the command, so {operator:?} would be passed on as an argument. Quote it \
             if that is meant, or ask for a shell: --exec {in_shell:?}"
        );
    }
    ensure!(
        !first.starts_with("~/") && !bare.contains(" ~/"),
        "no shell runs the command, so ~ is not your home folder; write \"$HOME/...\" instead"
    );
    Ok(words)
}

impl FromStr for Program {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_file = Path::new(text).is_file();
        let mut words = if is_file { vec![text.to_owned()] } else { split(text)? };
        // The current folder comes before `PATH`.
        let here = format!("./{}", words[0]);
        if !words[0].contains('/') && (is_file || which::which(&here).is_ok()) {
            words[0] = here;
        }
        Ok(Self { text: text.to_owned(), words, shows_stderr: false })
    }
}

impl Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
