//! `[DATA]` lines as columns.

use wargame::arena::results::Results;

use super::{bench, column, resume, with_bot};
use crate::assert_has;

#[test]
fn a_name_becomes_a_column_when_it_first_appears_and_its_last_value_counts() {
    let folder = with_bot(
        "echo '[DATA] Depth = 1\n[DATA] depth=-2.5\nnot [DATA] a = 1' >&2
        [ $(wc -l <starts) = 2 ] && echo '[DATA] mood = calm, \"mostly\"' >&2",
    );
    folder.output(&bench("1,4359"));
    folder.output(&resume("2"));
    assert_has(&folder.read("out.csv"), ",illegal_orders,depth,mood,player\n");
    assert_eq!(column(&folder, "depth"), ["-2.5"; 3]);
    assert_eq!(column(&folder, "mood"), ["", "calm, \"mostly\"", ""]);
}

#[test]
fn data_stays_text_and_takes_no_column_of_bench() {
    let lines = ["score = 7", "a = =1+1", "b = seed", "c = x\x1b[2Jy", "panics = many"];
    let folder = with_bot(&lines.map(|line| format!("echo '[DATA] {line}' >&2")).join("\n"));
    folder.output(&bench("4359"));
    let names = ["score", "data_score", "a", "b", "c", "data_panics"];
    let cells = names.map(|name| column(&folder, name).concat());
    assert_eq!(cells, ["0", "7", "'=1+1", "'seed", "x [2Jy", "many"]);
    assert_eq!(Results::read(&folder.path("out.csv")).unwrap().games.len(), 1);
}

#[test]
fn faults_show_in_the_summaries() {
    let folder = with_bot("printf '[DATA] %s\n' panics=1 panics=2 illegal_orders=5 >&2");
    assert_has(&folder.output(&bench("1,4359")), "Panics:         4\nIllegal orders: 10\n");
    assert_has(&folder.output("play --exec 'sh bot.sh'"), "Panics: 2\nIllegal orders dropped: 5\n");
    let built_in = folder.output("bench --work 0 --seeds 4359 --out own.csv");
    assert_has(&built_in, "Panics:         0\nIllegal orders: 0\n");
}
