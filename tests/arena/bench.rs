//! `bench`: its rows, resuming, and what it refuses to mix or overwrite.

mod data;
mod dice;
mod reruns;

use std::fs;

use itertools::Itertools;

use crate::{Folder, IDLE, IDLE_ON_1, assert_has, eventually};

/// A folder whose `bot.sh` notes each start in `starts`, runs `prelude`, and plays idle.
fn with_bot(prelude: &str) -> Folder {
    let folder = Folder::new();
    folder.write("bot.sh", format!("echo >>starts\n{prelude}\n{IDLE}"));
    folder
}

fn bench(seeds: &str) -> String {
    format!("bench --exec 'sh bot.sh' --jobs 1 --out out.csv --seeds {seeds}")
}

fn resume(seeds: &str) -> String {
    bench(seeds) + " --resume"
}

/// The cells of a column of `out.csv`.
fn column(folder: &Folder, name: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_path(folder.path("out.csv")).unwrap();
    let index = reader.headers().unwrap().iter().position(|cell| cell == name).unwrap();
    reader.records().map(|row| row.unwrap()[index].to_owned()).collect()
}

fn seeds_in(folder: &Folder, name: &str) -> Vec<i64> {
    let text = folder.read(name);
    text.lines().skip(1).map(|row| row.split(',').next().unwrap().parse().unwrap()).collect()
}

#[test]
fn it_writes_a_row_a_game_and_resumes() {
    let folder = with_bot("");
    assert_has(&folder.output(&bench("1")), "Mean score:     216.72");
    let first = folder.read("out.csv");
    assert!(first.starts_with("seed,bases,speed,opponents,score,seconds,"));
    assert_has(&first, &format!("\n1,20,1,1,{IDLE_ON_1},"));

    assert_has(&folder.output(&resume("-2--1,1-2")), "4 (1 from an earlier run)");
    assert!(folder.read("out.csv").starts_with(&first));
    assert_eq!(seeds_in(&folder, "out.csv"), [1, -2, -1, 2]);
    assert_eq!(folder.read("starts").len(), 4);
}

#[test]
fn a_row_cut_anywhere_is_played_again() {
    let folder = with_bot("");
    // Quotes and a comma make the row's last cell a quoted one.
    let command = resume("4359").replace("bot.sh", "bot.sh \"a,b\"");
    folder.output(&command);
    let whole = folder.read("out.csv");
    let row_start = whole.find('\n').unwrap() + 1;
    for end in (row_start - 1..whole.len()).rev().step_by(7).chain([whole.len() - 2]) {
        folder.write("out.csv", &whole[..end]);
        folder.output(&command);
        assert_eq!(seeds_in(&folder, "out.csv"), [4359]);
        assert!(folder.read("out.csv").ends_with(")\"\n"));
    }
}

#[test]
fn a_killed_run_keeps_its_finished_games_and_a_live_one_keeps_others_out() {
    let folder = with_bot("[ $(wc -l <starts) = 3 ] && sleep 600");
    let mut first = folder.command(&bench("1-4")).spawn().unwrap();
    eventually(|| folder.read("starts").len() == 3);
    assert_has(&folder.error(&bench("1-4")), "another bench is writing out.csv");
    first.kill().unwrap();
    first.wait().unwrap();
    assert_has(&folder.output(&resume("1-4")), "4 (2 from an earlier run)");
}

#[test]
fn it_never_mixes_players() {
    let folder = with_bot("");
    folder.output(&bench("1"));
    let before = folder.read("out.csv");
    let refuses = |command: &str| {
        assert_has(&folder.error(command), "choose another --out");
        assert_eq!(folder.read("out.csv"), before);
    };
    refuses(&resume("1-2 --time-limit 9"));
    refuses("bench --seeds 1-2 --work 0 --out out.csv");
    folder.write("bot.sh", IDLE);
    refuses(&resume("1-2"));

    folder.output("bench --seeds 4359 --work 0 --out own.csv");
    assert_has(&folder.error("bench --seeds 4359 --work 1 --out own.csv"), "--work 0");
    assert_has(&folder.error("bench --seeds 4359 --budget 1 --out own.csv"), "--work 0");
}

#[test]
fn it_stops_when_the_player_is_rebuilt_during_the_run() {
    let folder = with_bot("[ $(wc -l <starts) = 2 ] && printf '\\n# rebuilt' >>bot.sh");
    assert_has(&folder.error(&bench("1-3")), "bot.sh changed during the run");
    assert_eq!(seeds_in(&folder, "out.csv"), [1]);
}

#[test]
fn it_leaves_other_files_alone() {
    let folder = with_bot("");
    for contents in [&b"my notes"[..], b"seed,score\n1,5\n", b"\xff\xfes\0e\0"] {
        folder.write("out.csv", contents);
        assert_has(&folder.error(&bench("1 --force")), "choose another --out");
        assert_eq!(fs::read(folder.path("out.csv")).unwrap(), contents);
    }
}

#[test]
fn a_forfeit_keeps_its_stderr_and_the_batch_goes_on() {
    let folder = with_bot("[ $(wc -l <starts) = 1 ] && echo oops >&2 && exit 7");
    let (stdout, stderr) = folder.run(&bench("2,1"), true);
    assert_has(&stdout, "Forfeits:       1");
    assert_has(&folder.read("out.csv"), "\n2,100,10,4,-1,");
    assert_has(&folder.read("out.csv"), "exit status: 7");
    assert_has(&folder.read("out.csv"), IDLE_ON_1);
    let (_, log) = stderr.trim().split_once("stderr is in ").unwrap();
    assert_eq!(folder.read(log), "oops\n");
}

#[test]
fn a_program_that_cannot_start_scores_nothing() {
    let folder = Folder::new();
    assert_has(&folder.error("bench --seeds 1 --exec ./missing --out out.csv"), "cannot start");
    assert!(!folder.path("out.csv").exists());
    for (wrapped, status) in [("./missing", 127), ("./bot.sh", 126)] {
        folder.write("bot.sh", wrapped);
        let error = folder.error(&bench("1-3"));
        assert_has(&error, &format!("missing or cannot be run (exit status: {status})"));
        assert_has(&error, wrapped);
        assert_eq!(seeds_in(&folder, "out.csv"), [0; 0]);
    }
}

#[test]
fn fresh_seeds_are_filtered_and_a_resumed_run_goes_on_with_them() {
    let folder = with_bot("");
    folder.output(&bench("fresh:2 --speed 10"));
    assert_has(&folder.output(&resume("fresh:3 --speed 10")), "3 (2 from an earlier run)");
    assert_eq!(column(&folder, "speed"), ["10"; 3]);
}

#[test]
fn merged_shards_equal_the_whole() {
    let folder = with_bot("");
    folder.output(&bench("1-5"));
    let shard = |index| {
        let options = format!("--seeds 1-5 --shard {index}/3 --jobs 2 --out {index}.csv");
        folder.output(&format!("bench --exec 'sh bot.sh' {options}"));
        folder.read(&format!("{index}.csv"))
    };
    folder.write("merged.csv", (1..=3).map(shard).join(""));
    assert_eq!(seeds_in(&folder, "2.csv").into_iter().sorted().collect_vec(), [2, 5]);
    assert_has(&folder.output("compare merged.csv out.csv"), "A 0, B 0, ties 5");
    for shard in ["0/3", "4/3", "1/0", "2"] {
        assert_has(&folder.error(&bench(&format!("1 --shard {shard}"))), "I from 1 to N");
    }
}
