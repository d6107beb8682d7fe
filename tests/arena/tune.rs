//! `tune`.

use std::fs;
use std::process::Stdio;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use wargame::strategy::weights::Weights;

use crate::{Folder, assert_has, eventually};

const BRIEFLY: &str = "--seconds 0.05 --validation-games 2 --jobs 2";

fn weights(folder: &Folder, name: &str) -> Weights {
    folder.read(&format!("run/{name}.txt")).parse().unwrap()
}

/// One column of the curve.
fn column(folder: &Folder, index: usize) -> Vec<String> {
    let curve = folder.read("run/curve.csv");
    curve.lines().skip(1).map(|row| row.split(',').nth(index).unwrap().into()).collect()
}

/// A run's folder as version 0.1.0 left it.
fn released_run() -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path("run")).unwrap();
    folder.write("run/weights.txt", include_str!("../fixtures/version-2.weights"));
    folder.write(
        "run/curve.csv",
        "part,seconds,games,log_odds,lost
policy,0,0,9.0000,0.0000
",
    );
    folder
}

#[cfg(not(feature = "train"))]
#[test]
fn actor_critic_names_the_build_that_it_needs() {
    let folder = Folder::new();
    assert_has(&folder.run(&format!("tune --out run {BRIEFLY}"), false).1, "run `cargo tune`");
    assert!(!folder.path("run").exists());
}

#[cfg(feature = "train")]
#[test]
fn a_run_resumes_and_each_part_keeps_the_others() {
    let folder = Folder::new();
    let (_, log) = folder.run(&format!("tune --out run --untrained {BRIEFLY}"), true);
    assert!(log.starts_with("This takes about "), "{log}");
    let first = weights(&folder, "weights");
    assert!(first.moves != Weights::embedded().moves);

    folder.run(&format!("tune --out run --constants --work 20 {BRIEFLY}"), true);
    assert!(weights(&folder, "latest").moves == first.moves);
    let second = weights(&folder, "weights");

    folder.run(&format!("tune --out run --policy {BRIEFLY}"), true);
    let third = weights(&folder, "latest");
    assert!(
        third.moves != second.moves && Weights { moves: third.moves.clone(), ..second } == third
    );
    let best = weights(&folder, "weights");

    folder.run(&format!("tune --out run --reranker {BRIEFLY}"), true);
    let fourth = weights(&folder, "latest");
    assert!(
        fourth.reranker != best.reranker
            && Weights { reranker: fourth.reranker.clone(), ..best } == fourth
    );
    assert_eq!(
        column(&folder, 0),
        ["networks", "constants", "policy", "reranker"].map(|part| [part; 2]).concat()
    );

    let (_, error) = folder.run(&format!("tune --out run --untrained {BRIEFLY}"), false);
    assert!(error.contains("already holds weights"), "{error}");
}

#[test]
fn weaker_weights_never_replace_the_best() {
    let (folder, arguments) =
        (released_run(), "tune --out run --policy --seconds 0.05 --validation-games 24 --jobs 1");
    let best = weights(&folder, "weights");
    let idle = Weights { moves: Default::default(), ..best.clone() };
    folder.write("run/latest.txt", idle.to_string());
    let (_, log) = folder.run(&format!("{arguments} --rate 0"), true);
    assert_has(
        &log,
        "not kept
The latest weights are weaker",
    );
    assert!(weights(&folder, "weights") == best && weights(&folder, "latest") == best);

    folder.write("run/weights.txt", idle.to_string());
    folder.run(&format!("{arguments} --rate 0"), true);
    assert!(weights(&folder, "weights") == best);
}

#[test]
fn a_released_run_resumes_and_a_pause_is_not_training_time() {
    let (folder, began) = (released_run(), Instant::now());
    let mut command =
        folder.command("tune --out run --policy --seconds 2 --validation-games 1 --jobs 1");
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    eventually(|| folder.read("run/curve.csv").lines().count() > 2);
    let pause = Duration::from_secs(3);
    kill_process(Pid::from_child(&child), Signal::STOP).unwrap();
    sleep(pause);
    kill_process(Pid::from_child(&child), Signal::CONT).unwrap();
    assert!(child.wait().unwrap().success());
    // The curve rounds to whole seconds.
    let trained: f64 = column(&folder, 1).iter().map(|cell| cell.parse::<f64>().unwrap()).sum();
    assert!(trained <= (began.elapsed() - pause).as_secs_f64() + 0.5, "{trained} s");
    assert_eq!(column(&folder, 3)[0], "9.0000");
}

#[test]
fn other_files_are_refused_and_kept() {
    let folder = Folder::new();
    folder.write("weights.txt", "mine");
    let (_, error) = folder.run("tune --out . --policy", false);
    assert!(error.contains("holds other files"), "{error}");
    let (_, error) = folder.run("tune --out run --policy --from weights.txt", false);
    assert!(error.contains("weights.txt is not a weights file"), "{error}");
    assert_eq!(folder.read("weights.txt"), "mine");
}
