//! Running `bench` again on a file, and games that must be played again.

use std::fs;
use std::process::Stdio;

use itertools::Itertools;
use rustix::process::{Pid, Signal, kill_process};

use super::{bench, column, resume, seeds_in, with_bot};
use crate::{Folder, IDLE, IDLE_ON_1, assert_has, eventually};

const FIRST_START: &str = "[ $(wc -l <starts) = 1 ]";

fn replays(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.path("out.csv.replays")).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).sorted().collect()
}

#[test]
fn a_programs_rows_count_only_with_resume_and_force_drops_them() {
    let folder = with_bot(". ./unseen.sh");
    folder.write("unseen.sh", "");
    folder.output(&bench("1,4359 --replays"));
    let before = folder.read("out.csv");
    folder.write("unseen.sh", "exit 3");
    assert_has(&folder.error(&bench("1")), "Add --resume if it has not, or --force");
    assert_eq!(folder.read("out.csv"), before);

    folder.write("out.csv.replays/notes", "mine");
    folder.output(&bench("1 --force"));
    assert_eq!(column(&folder, "score"), ["-1"]);
    assert_eq!(replays(&folder), ["notes"]);
}

#[test]
fn retrying_replaces_the_rows_and_replays_of_forfeits_only() {
    for options in ["", "--replays"] {
        let folder = with_bot(&format!("{FIRST_START} && exit 3"));
        folder.output(&bench("1,4359 --replays"));
        assert_has(&folder.output(&resume("1,4359")), "Forfeits:       1");
        let summary = folder.output(&resume(&format!("1,4359 --retry-forfeits {options}")));
        assert_has(&summary, "2 (1 from an earlier run)");
        assert_eq!(column(&folder, "score"), ["0", IDLE_ON_1]);
        assert_eq!(replays(&folder).len(), if options.is_empty() { 1 } else { 2 });
    }
}

#[test]
fn a_game_that_a_pause_falls_into_is_played_again() {
    let folder =
        with_bot(&format!("{FIRST_START} && until [ -e go ]; do sleep 0.01; done && exit"));
    let mut command = folder.command(&bench("1"));
    let arena = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    eventually(|| folder.path("starts").exists());
    for signal in [Signal::STOP, Signal::CONT] {
        kill_process(Pid::from_child(&arena), signal).unwrap();
    }
    folder.write("go", "");
    let stderr = String::from_utf8(arena.wait_with_output().unwrap().stderr).unwrap();
    assert_has(&stderr, "seed 1 is played again");
    assert_eq!(column(&folder, "score"), [IDLE_ON_1]);
}

#[test]
fn replays_that_are_asked_for_later_are_made() {
    let folder = with_bot("");
    folder.output(&bench("1,4359"));
    let rows = folder.read("out.csv");
    folder.output(&resume("1,4359 --replays --worst 1"));
    assert_eq!(replays(&folder), ["seed-4359.replay"]);
    folder.output(&resume("1,4359 --replays --worst 2"));
    assert_eq!(replays(&folder), ["seed-1.replay", "seed-4359.replay"]);
    assert_eq!(folder.read("out.csv"), rows);
}

#[test]
fn a_replay_of_another_game_is_not_passed_off() {
    let folder = with_bot(&format!("{FIRST_START} || exit"));
    folder.output(&bench("1"));
    assert_has(
        &folder.run(&resume("1 --replays"), true).1,
        "1 of the wanted replays cannot be made",
    );
    assert_eq!(replays(&folder), [""; 0]);
}

#[test]
fn no_row_is_left_without_its_replay() {
    let folder = with_bot("");
    let [draft, replay] = ["draft", "replay"].map(|end| format!("out.csv.replays/seed-1.{end}"));
    fs::create_dir_all(folder.path(&draft)).unwrap();
    assert_has(&folder.error(&bench("1 --replays")), &draft);
    assert_eq!(seeds_in(&folder, "out.csv"), [0; 0]);

    // As a kill between the row and the rename leaves it.
    fs::remove_dir(folder.path(&draft)).unwrap();
    folder.output(&bench("1 --replays"));
    fs::rename(folder.path(&replay), folder.path(&draft)).unwrap();
    folder.output(&resume("1 --replays"));
    assert_eq!((replays(&folder), folder.read("starts").len()), (vec!["seed-1.replay".into()], 2));
}

#[test]
fn a_file_that_a_spreadsheet_saved_resumes_with_its_notes() {
    let folder = with_bot("");
    folder.output(&bench("1"));
    let saved = folder.read("out.csv").replace(',', ";").replace("216.", "216,");
    let saved = saved.replace("player\n", "Player;Note\r\n").replace(")\n", ");slow, dull");
    folder.write("out.csv", format!("\u{feff}{saved}"));
    assert_has(&folder.output(&resume("1,4359,2")), "3 (1 from an earlier run)");
    assert_eq!(column(&folder, "note"), ["slow, dull", "", ""]);
    assert_has(&folder.output(&resume("1")), "Mean score:     216.72");
}

#[test]
fn a_file_of_the_first_release_resumes() {
    let folder = Folder::new();
    let old = include_str!("../../fixtures/first-release.csv");
    folder.write("out.csv", old);
    folder.script("idle", &format!("#!/bin/sh\n{IDLE}\n"));
    let summary =
        folder.output("bench --exec ./idle --seeds 1-2 --repeat 2 --out out.csv --resume");
    assert_has(&summary, "4 (2 from an earlier run)");
    assert_eq!(column(&folder, "dice"), ["", "", "1", "1"]);
    let new = folder.read("out.csv").replace(",,,,exec", ",exec");
    assert!(old.lines().skip(1).all(|row| new.contains(row)), "{new}");
}
