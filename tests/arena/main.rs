//! The `wargame-arena` program as its users run it, each test in a folder of its own.

#![cfg(feature = "arena")]

mod analysis;
mod bench;
mod compare;
mod duel;
mod files;
mod fixtures;
mod play;
mod replays;
mod seeds;
mod tune;

use std::path::PathBuf;
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;
use std::{fs, io};

use tempfile::TempDir;

/// A shell script for a player that never moves.
const IDLE: &str = "yes 0 & cat >/dev/null";
/// Its official score on seed 1.
const IDLE_ON_1: &str = "216.72254182118277";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::with_prefix("with space ").unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// The program with `arguments`, split as a shell would.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wargame-arena"));
        command.args(shlex::split(arguments).unwrap());
        command.current_dir(&self.0).env("LC_NUMERIC", "de_DE.UTF-8");
        command
    }

    /// The standard output and error of a run, which must end with `success`.
    #[track_caller]
    fn run(&self, arguments: &str, success: bool) -> (String, String) {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let (stdout, stderr) = (text(&output.stdout), text(&output.stderr));
        assert_eq!(output.status.success(), success, "{arguments}\n{stdout}\n{stderr}");
        (stdout, stderr)
    }

    #[track_caller]
    fn output(&self, arguments: &str) -> String {
        self.run(arguments, true).0
    }

    #[track_caller]
    fn error(&self, arguments: &str) -> String {
        self.run(arguments, false).1
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

/// Asserts that a line of `text` has the words of `row`, however they are spaced.
#[track_caller]
fn assert_has_row(text: &str, row: &str) {
    let is_row = |line: &str| line.split_whitespace().eq(row.split(' '));
    assert!(text.lines().any(is_row), "{row:?} is not a row of:\n{text}");
}

/// Waits for something that another process is about to do.
#[track_caller]
fn eventually(mut condition: impl FnMut() -> bool) {
    let holds = (0..6000).any(|_| {
        sleep(Duration::from_millis(10));
        condition()
    });
    assert!(holds, "it never happened");
}

#[test]
fn every_command_has_an_example() {
    let folder = Folder::new();
    let help = folder.output("--help");
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    let names: Vec<_> = names.filter(|name| *name != "help").collect();
    assert!(names.contains(&"play"));
    for name in names {
        assert_has(&folder.output(&format!("{name} --help")), "Example");
    }
}

#[test]
fn a_closed_output_ends_a_command_quietly() {
    let folder = Folder::new();
    folder.write("r.csv", "seed,score\n1,5\n");
    let closed = || io::pipe().unwrap().1;
    for arguments in [
        "--help",
        "compare r.csv",
        "play --seed 4359 --work 1",
        "bench --seeds 4359 --work 1 --out out.csv",
        "bound --seeds 4359",
        "duel --a '--work 1' --b '--work 2' --seeds 4359 --out out",
    ] {
        let output = folder.command(arguments).stdout(closed()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments}: {output:?}");
    }
    let status = folder.command("compare missing.csv").stderr(closed()).status().unwrap();
    assert_eq!(status.code(), Some(1));
}
