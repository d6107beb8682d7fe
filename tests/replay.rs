//! Replays play back exactly, stay readable, refuse damage by name, and make small pages.

#![cfg(feature = "arena")]

use std::assert_matches;
use std::io::{self, Read};
use std::path::Path;

use flate2::Compression;
use flate2::read::GzEncoder;
use itertools::Itertools;
use serde_json::{Value, json};
use wargame::arena::referee::{Dice, GameId, Referee, Seed};
use wargame::arena::replay::{Answer, Ending, Parting, Playback, Replay, Start, Thought};
use wargame::arena::runner::Contestant;
use wargame::arena::viewers::game_page;
use wargame::bot::{Effort, Mind};
use wargame::random::Random;
use wargame::rules::{ME, Order, STEPS, State, Step};

/// Plays `seed` with `player`, which sees the true state.
fn scripted(seed: i64, player: impl FnMut(&State) -> Vec<Order>) -> Replay {
    rerolled(seed, None, player)
}

/// The same, with other dice from a step on.
fn rerolled(
    seed: i64,
    change: Option<(Step, Dice)>,
    mut player: impl FnMut(&State) -> Vec<Order>,
) -> Replay {
    let (mut referee, mut steps) = (Referee::new(Seed::new(seed).unwrap()), Vec::new());
    while !referee.is_over() {
        let orders = player(referee.state());
        let dice = change.filter(|&(step, _)| step == referee.state().step).map(|(_, dice)| dice);
        if let Some(dice) = dice {
            referee = referee.with_dice(dice);
        }
        referee.play(&orders);
        steps.push(Answer {
            orders: orders.iter().map(|o| (o.from, o.to)).collect(),
            thought: None,
            dice,
        });
    }
    let (start, score) = (Start::Seed(seed.to_string()), Some(referee.score()));
    Replay { start, dice: Dice::OFFICIAL, player: "script".into(), score, forfeit: None, steps }
}

fn idle(seed: i64) -> Playback {
    Playback::of(&scripted(seed, |_| vec![])).unwrap()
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
        for (step, state) in (0..).zip(&states) {
            assert_eq!(&playback.state_on(step), state);
        }
    }
}

#[test]
fn the_bots_game_has_a_thought_on_every_step() {
    let contestant = Contestant::BuiltIn(Effort::Work(5));
    let id = GameId { seed: Seed::new(3).unwrap(), dice: Dice(4) };
    let (outcome, replay) = Replay::record(id, &contestant).unwrap();
    assert_eq!(replay.title(0), "Seed 3 dice 4");
    assert_eq!((reread(&replay), replay.score), (replay.clone(), Some(outcome.score)));
    for frame in Playback::of(&replay).unwrap().frames() {
        let expected = frame.thought.as_ref().unwrap().expected_score.unwrap();
        assert!((0.0..=2000.0).contains(&expected));
    }
}

#[test]
fn a_change_of_dice_plays_back_and_parts_from_the_official_game() {
    let replay = reread(&rerolled(2, Some((200, Dice(5))), |_| vec![]));
    assert_eq!(replay.title(0), "Seed 2, dice 5 from step 200");
    let (official, other) = (idle(2), Playback::of(&replay).unwrap());
    let Parting { step, only } = Parting::of([&official, &other]).unwrap().unwrap();
    assert!((200..220).contains(&step) && official.state_on(step) == other.state_on(step));
    assert!(only.iter().all(|troops| troops.iter().any(|troop| troop.owner != ME)));
}

#[test]
fn games_part_on_the_first_order_that_has_an_effect() {
    let idle_game = idle(1);
    let from = idle_game.state_on(0).own_bases().next().unwrap();
    let to = (from + 1) % 20;
    let busy = scripted(1, |state| match state.step {
        3 => vec![Order { from, to: from }],
        9 => vec![Order { from, to }],
        _ => vec![],
    });
    let parting = Parting::of([&idle_game, &Playback::of(&busy).unwrap()]).unwrap().unwrap();
    let routes = parting.only.map(|troops| troops.iter().map(|t| (t.from, t.to)).collect_vec());
    assert_eq!((parting.step, routes), (9, [vec![], vec![(from, to)]]));

    let steps = vec![Answer::default(); 30];
    let cut_short =
        Playback::of(&Replay { steps, forfeit: Some("crashed".into()), ..busy }).unwrap();
    assert_eq!(Parting::of([&idle_game, &cut_short]).unwrap().unwrap().step, 30);
    assert_eq!(Parting::of([&idle_game, &idle_game]).unwrap(), None);
    assert!(Parting::of([&idle_game, &idle(2)]).is_err());
}

#[test]
fn a_playback_can_start_on_any_step() {
    let (whole, mut referee) = (idle(2), Referee::new(Seed::new(2).unwrap()));
    (0..200).for_each(|_| drop(referee.play(&[])));
    let mut later = Playback::new(referee);
    while later.push(Answer::default()).is_ok() {}
    assert_eq!(later.steps(), 200..=*whole.steps().end());
    assert!(later.steps().all(|step| later.state_on(step) == whole.state_on(step)));
    assert_eq!(Parting::of([&whole, &later]).unwrap(), None);
}

#[test]
fn each_ending_is_told_apart() {
    let lost = idle(1);
    let last = *lost.steps().end();
    assert_eq!(Ending::of(&lost, false), Ending::WipedOut(last));
    assert_eq!(Ending::of(&lost, true), Ending::Forfeited(last));
    assert_eq!(Ending::of(&idle(4359), false), Ending::NoBase);
}

#[test]
fn a_thought_keeps_open_routes_and_wrong_guesses() {
    let playback = idle(2);
    let mut states = playback.steps().map(|step| playback.state_on(step));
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
    assert_eq!((replay.title(0).as_str(), replay.forfeit), ("Seed 3", None));
    assert_eq!(playback.frames().len(), replay.steps.len());
    assert_eq!(playback.frame(0).thought.as_ref().unwrap().expected_score, None);
    assert_eq!(Ending::of(&playback, false), Ending::Won(*playback.steps().end()));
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
        ("version", json!(3), "format version 3"),
        ("seed", json!("0"), "seed 0"),
        ("dice", json!(-1), "damaged"),
        ("score", json!(1999.0), "not the 1999 that it records"),
        ("steps", json!("none"), "damaged"),
        ("steps", json!([]), "stop before the game is over"),
        ("steps", json!(too_long), "after the end"),
        ("steps", json!([{ "orders": vec![[0, 1]; 21] }]), "more orders than bases"),
        ("steps", json!([{ "orders": [], "thought": thought }]), "names base 20"),
    ] {
        let mut stored: Value = json!(replay);
        (stored["format"], stored["version"]) = (json!("wargame-replay"), json!(2));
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
    assert_matches!(Ending::of(&playback, false), Ending::FullLength(share) if share > 0.9);
    assert!(playback.troops().len() > 150_000, "{} troops", playback.troops().len());
    assert!(game_page(&replay, &playback).unwrap().len() < 3_000_000);
}
