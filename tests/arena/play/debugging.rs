//! What a bot's author needs of `play`: transcripts, live standard error and a clean exit.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::{Folder, IDLE, assert_has};

#[test]
fn the_submission_repeats_the_built_in_bots_transcript() {
    let folder = Folder::new();
    folder.output("play --seed 3 --work 5 --transcript game.3");
    let mut bot = Command::new(env!("CARGO_BIN_EXE_wargame"));
    bot.args(["--work", "5"]).stdin(File::open(folder.path("game.3.in")).unwrap());
    let answers = folder.read("game.3.out");
    assert!(answers.lines().any(|line| line != "0"));
    assert!(bot.output().unwrap().stdout == answers.as_bytes());
    assert_has(&folder.error("play --seed 4359 --work 0 --transcript game.3"), "game.3.in exists");
    folder.output("play --seed 4359 --work 0 --transcript game.3 --force");
    assert_eq!(folder.read("game.3.out"), "0\n0\n");
}

#[test]
fn a_transcript_holds_the_bytes_on_the_wire_up_to_a_forfeit() {
    let folder = Folder::new();
    folder.write("bot.sh", "printf 'hello\\r\\n0\\noops\\nunread\\n'; cat >seen");
    folder.output("play --exec 'sh bot.sh' --transcript game");
    assert_eq!(folder.read("game.out"), "hello\r\n0\noops\n");
    assert_eq!(folder.read("game.in"), folder.read("seen"));
}

#[test]
fn standard_error_shows_while_the_game_goes_on() {
    let folder = Folder::new();
    folder.write("bot.sh", format!("echo hi >&2; until [ -e go ]; do sleep 0.01; done; {IDLE}"));
    let mut command = folder.command("play --exec 'sh bot.sh' --time-limit 60");
    let mut arena = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(arena.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    folder.write("go", "");
    let stdout = String::from_utf8(arena.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(first, "hi");
    assert_has(&stdout, "Ended at step");
}

#[test]
fn a_program_sees_the_end_of_its_input() {
    let folder = Folder::new();
    folder.write("bot.sh", format!("{IDLE}; echo done >profile"));
    folder.output("play --seed 4359 --exec 'sh bot.sh'");
    assert_eq!(folder.read("profile"), "done\n");
}
