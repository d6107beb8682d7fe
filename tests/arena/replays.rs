//! The commands that write and read replays.

use std::fs;

use itertools::Itertools;

use crate::{Folder, IDLE, assert_has};

const BENCH: &str = "bench --exec 'sh bot.sh' --jobs 2 --out out.csv --resume";

fn with_idle_bot() -> Folder {
    let folder = Folder::new();
    folder.write("bot.sh", IDLE);
    folder
}

fn files_in(folder: &Folder, name: &str) -> Vec<String> {
    let entries = fs::read_dir(folder.path(name)).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).sorted().collect()
}

#[test]
fn no_output_replaces_a_file_unless_forced() {
    let folder = with_idle_bot();
    folder.output("play --exec 'sh bot.sh' --replay game");
    folder.write("a.csv", "seed,score\n1,5\n");
    for command in
        ["play --exec 'sh bot.sh' --replay", "view game --html", "compare a.csv a.csv --html"]
    {
        folder.write("mine", "precious");
        assert_has(&folder.error(&format!("{command} mine")), "mine exists");
        assert_eq!(folder.read("mine"), "precious");
        assert_has(&folder.error(&format!("{command} no/folder")), "cannot write no/folder");
        assert_has(&folder.error(&format!("{command} . --force")), "not a regular file");
        folder.output(&format!("{command} mine --force"));
        assert_ne!(folder.read("mine"), "precious");
    }
    assert_eq!(files_in(&folder, "."), ["a.csv", "bot.sh", "game", "mine"]);
}

#[test]
fn viewers_name_what_is_wrong() {
    let folder = with_idle_bot();
    assert_has(&folder.error("view bot.sh --html page"), "bot.sh: it is not a whole gzip file");
    assert_has(&folder.error("watch missing"), "cannot read the replay missing");
    assert_has(&folder.error("watch game --budget 1"), "cannot be used with");
    assert_has(&folder.error("watch game --dice 1"), "cannot be used with");
    assert_has(&folder.error("watch --seed 3"), "watch needs a terminal");
    folder.output("play --exec 'sh bot.sh' --replay a");
    folder.output("play --exec 'sh bot.sh' --replay b --seed 4359");
    assert_has(&folder.error("watch b --step 1"), "the game has no step 1, only 0 to 0");
    assert_has(
        &folder.error("view a b --html page"),
        "a beside b: they are games of different maps",
    );
    assert_eq!(files_in(&folder, "."), ["a", "b", "bot.sh"]);
}

#[test]
fn bench_keeps_replays_only_when_asked() {
    let folder = with_idle_bot();
    folder.output(&format!("{BENCH} --seeds 1"));
    assert!(!folder.path("out.csv.replays").exists());
    folder.output(&format!("{BENCH} --seeds 1-2,4359 --replays"));
    assert_eq!(
        files_in(&folder, "out.csv.replays"),
        ["seed-1.replay", "seed-2.replay", "seed-4359.replay"]
    );
    folder.output("view out.csv.replays/seed-2.replay --html page");

    assert_has(
        &folder.error(&format!("{BENCH} --seeds 3 --replays --worst 1")),
        "more than --worst 1",
    );
    fs::remove_file(folder.path("out.csv")).unwrap();
    assert_has(&folder.error(&format!("{BENCH} --seeds 2 --replays")), "replays of another run");
    assert_eq!(files_in(&folder, "out.csv.replays").len(), 3);
}

#[test]
fn bench_keeps_the_worst_across_resumptions() {
    let folder = with_idle_bot();
    for seeds in ["1-4", "1-6,4359"] {
        folder.output(&format!("{BENCH} --seeds {seeds} --replays --worst 2"));
        let text = folder.read("out.csv");
        let rows = text.lines().skip(1).map(|row| row.split(',').collect_vec());
        let worst = rows.sorted_by_key(|row| (row[4].parse::<f64>().unwrap() * 1e6) as i64).take(2);
        let expected = worst.map(|row| format!("seed-{}.replay", row[0])).sorted().collect_vec();
        assert_eq!(files_in(&folder, "out.csv.replays"), expected);
    }
}
