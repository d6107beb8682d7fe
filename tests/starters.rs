//! The starter bots and the relay of `examples/`, in whole games. They need python3 and g++.

#![cfg(feature = "arena")]

use std::process::Command;
use std::time::Duration;

use wargame::arena::referee::{Referee, Seed};
use wargame::arena::runner::{self, Contestant};

const PYTHON: [&str; 2] = ["python3", "examples/starter.py"];

fn score(command: &[&str], seed: Seed) -> f64 {
    let program = shlex::try_join(command.iter().copied()).unwrap().parse().unwrap();
    let contestant = Contestant::Exec { program, time_limit: Duration::from_hours(1) };
    let outcome = runner::play(seed, &contestant).unwrap();
    assert_eq!((outcome.failure, outcome.ignored), (None, vec![]), "{command:?}, seed {seed}");
    outcome.score
}

fn idle_score(seed: Seed) -> f64 {
    let mut referee = Referee::new(seed);
    while !referee.is_over() {
        referee.play(&[]);
    }
    referee.score()
}

#[test]
fn the_starters_play_alike_and_beat_doing_nothing() {
    let compiled = concat!(env!("CARGO_TARGET_TMPDIR"), "/starter");
    let flags = ["-Wall", "-Wextra", "-Werror", "-o", compiled, "examples/starter.cpp"];
    assert!(Command::new("g++").args(flags).status().expect("g++ is installed").success());
    for seed in [9003, 9005, 9007, 9009].map(|number| Seed::new(number).unwrap()) {
        let python = score(&PYTHON, seed);
        assert_eq!(score(&[compiled], seed), python, "seed {seed}");
        assert!(python > idle_score(seed), "seed {seed}");
    }
}

#[test]
fn the_relay_changes_no_answer() {
    let relayed = [&["python3", "examples/relay.py", "0.1"][..], &PYTHON].concat();
    let seed = Seed::new(9005).unwrap();
    assert_eq!(score(&relayed, seed), score(&PYTHON, seed));
}
