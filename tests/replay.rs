//! Replays play back exactly, stay readable, refuse damage by name, and make small pages.

#![cfg(feature = "arena")]

use std::io::{self, Read};
use std::path::Path;

use flate2::Compression;
use flate2::read::GzEncoder;
use itertools::Itertools;
use serde_json::{Value, json};
use wargame::arena::referee::{Referee, Seed};
use wargame::arena::replay::{Answer, Playback, Replay, Thought};
use wargame::arena::runner::Contestant;
use wargame::arena::viewers::game_page;
use wargame::bot::{Effort, Mind};
use wargame::random::Random;
use wargame::rules::{ME, Order, STEPS, State};

/// Plays `seed` with `player`, which sees the true state.
fn scripted(seed: i64, mut player: impl FnMut(&State) -> Vec<Order>) -> Replay {
    let (mut referee, mut steps) = (Referee::new(Seed::new(seed).unwrap()), Vec::new());
    while !referee.is_over() {
        let orders = player(referee.state());
        referee.play(&orders);
        steps.push(Answer {
            orders: orders.iter().map(|o| (o.from, o.to)).collect(),
            thought: None,
        });
    }
    let (seed, score) = (seed.to_string(), Some(referee.score()));
    Replay { seed, player: "script".into(), score, forfeit: None, steps }
}

fn reread(replay: &Replay) -> Replay {
    Replay::read(&replay.to_bytes().unwrap()[..]).unwrap()
}

#[test]
fn every_state_plays_back_exactly() {
    for seed in [1, 2, -7, 4359, 123_456_789_012_345_678] {
        let (mut random, mut states) = (Random::new(seed as u64), Vec::new());
        let replay = scripted(seed, |state| {
            states.push(state.clone());
            let mut any = || random.below(state.garrisons.len() + 1);
            vec![Order { from: any(), to: any() }, Order { from: any(), to: usize::MAX }]
        });
        let playback = Playback::of(&reread(&replay)).unwrap();
        assert_eq!(playback.frames().len(), states.len());
        for (step, state) in states.iter().enumerate() {
            assert_eq!(&playback.state(step), state);
        }
    }
}

#[test]
fn the_bots_game_has_a_thought_on_every_step() {
    let contestant = Contestant::BuiltIn(Effort::Work(5));
    let (outcome, replay) = Replay::record(Seed::new(3).unwrap(), &contestant).unwrap();
    assert_eq!((reread(&replay), replay.score), (replay.clone(), Some(outcome.score)));
    assert!(Playback::of(&replay).unwrap().frames().iter().all(|frame| frame.thought.is_some()));
}

#[test]
fn a_thought_keeps_open_routes_and_wrong_guesses() {
    let playback = Playback::of(&scripted(2, |_| vec![])).unwrap();
    let mut states = (0..playback.frames().len()).map(|step| playback.state(step));
    let truth = states.find(|state| state.troops.len() >= 3).unwrap();
    let mut estimate = truth.clone();
    (estimate.troops[0].to, estimate.troops[2].to) = (100, 102);
    let (open_routes, time_used) = (vec![(0, vec![100, 101])], Default::default());
    let mind = Mind {
        objective: "",
        schedule: vec![],
        estimate,
        open_routes,
        time_used,
        expected_score: 0.0,
    };
    let doubts = Thought::new(mind, &truth).doubts.into_iter().map(|d| (d.troop, d.targets));
    assert_eq!(doubts.collect_vec(), [(0, vec![100, 101]), (2, vec![102])]);
}

/// Never write this file again: it stands for the replays that users already have.
#[test]
fn version_1_stays_readable() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/version-1.replay");
    let (replay, playback) = Playback::load(&path).unwrap();
    assert_eq!((replay.seed.as_str(), replay.forfeit), ("3", None));
    assert!(playback.frames()[0].thought.is_some());
}

#[test]
fn damage_is_refused_with_its_cause() {
    let replay = scripted(1, |_| vec![]);
    let thought = json!({
        "objective": "", "milliseconds": 0, "schedule": [[20, 5]], "opponents": [], "doubts": [],
    });
    let too_long = [&replay.steps[..], &replay.steps[..1]].concat();
    for (field, value, cause) in [
        ("format", json!("other"), "not a replay"),
        ("version", json!(2), "format version 2"),
        ("seed", json!("0"), "seed 0"),
        ("score", json!(1999.0), "not the 1999 that it records"),
        ("steps", json!("none"), "damaged"),
        ("steps", json!([]), "stop before the game is over"),
        ("steps", json!(too_long), "after the end"),
        ("steps", json!([{ "orders": vec![[0, 1]; 21] }]), "more orders than bases"),
        ("steps", json!([{ "orders": [], "thought": thought }]), "names base 20"),
    ] {
        let mut stored: Value = json!(replay);
        (stored["format"], stored["version"]) = (json!("wargame-replay"), json!(1));
        stored[field] = value;
        let played =
            Replay::from_json(stored.to_string().as_bytes()).and_then(|r| Playback::of(&r));
        let error = format!("{:#}", played.map(drop).unwrap_err());
        assert!(error.contains(cause), "{error}");
    }
    let bytes = replay.to_bytes().unwrap();
    assert!((0..bytes.len()).all(|end| Replay::read(&bytes[..end]).is_err()));
    let endless = GzEncoder::new(io::repeat(b' ').take(u64::MAX), Compression::fast());
    assert!(Replay::read(endless).unwrap_err().to_string().contains("more than 64 MB"));
}

/// The player takes all of 100 bases but one, then sends from each to a random other on every step.
#[test]
fn the_page_of_the_busiest_game_is_under_3_mb() {
    let (seed, mut random) = (95543, Random::new(1));
    let (map, start) = Referee::generated(Seed::new(seed).unwrap());
    let spared = start.garrisons.iter().position(|garrison| garrison.owner != ME).unwrap();
    let replay = scripted(seed, |state| {
        let (own, others): (Vec<_>, Vec<_>) = (0..100)
            .filter(|&base| base != spared)
            .partition(|&base| state.garrisons[base].owner == ME);
        let orders = own.iter().map(|&from| {
            let nearest = others.iter().min_by_key(|&&to| map.flight(from, to));
            let attack = nearest.filter(|_| random.below(4) < others.len());
            Order { from, to: *attack.unwrap_or(&own[random.below(own.len())]) }
        });
        orders.collect()
    });
    let playback = Playback::of(&replay).unwrap();
    assert_eq!(playback.frames().len(), STEPS as usize);
    assert!(playback.troops().len() > 150_000, "{} troops", playback.troops().len());
    assert!(game_page(&replay, &playback).unwrap().len() < 3_000_000);
}
