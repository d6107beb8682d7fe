//! No play gets below the bound, and on a small map the best play comes close to it.

#![cfg(feature = "arena")]

use std::process::Command;

use wargame::arena::bound::{ROUNDS, least_shares};
use wargame::random::Random;
use wargame::rules::{Garrison, ME, Map, Opponent, Order, Point, State, Units};

const STEPS_PLAYED: usize = 30;

/// Two bases each, against an opponent with no extra power. Bases hold up to `most_units`.
fn small_game(most_units: usize, random: &mut Random) -> (Map, State) {
    let points = (0..4).map(|row| Point { x: random.below(40) as i32, y: 10 * row }).collect();
    let garrison = |owner| Garrison { owner, units: 1 + random.below(most_units) as Units };
    let state = State {
        step: 0,
        garrisons: [ME, 1, ME, 1].map(garrison).to_vec(),
        growth: (0..4).map(|_| 1 + random.below(3) as Units).collect(),
        troops: Vec::new(),
        opponents: vec![Opponent { power: 1.0, threshold: 999, locality: 2.0 }],
    };
    (Map { points, speed: 8 }, state)
}

/// The opponent's share on each step of a random play. Each base keeps its mind for some steps,
/// and sends all that it can, beyond the limit on orders.
fn random_play(map: &Map, start: &State, random: &mut Random) -> [f64; STEPS_PLAYED] {
    let mut state = start.clone();
    let mut targets = [0; 4].map(|_| random.below(4));
    std::array::from_fn(|_| {
        for (from, to) in targets.iter_mut().enumerate() {
            if random.below(8) == 0 {
                *to = random.below(4);
            }
            while state.send(map, ME, Order { from, to: *to }).is_ok() {}
        }
        let [own, opponent, ..] = state.totals().map(f64::from);
        state.advance();
        opponent / (own + opponent)
    })
}

#[test]
fn the_best_of_many_plays_is_just_above_the_bound() {
    let mut random = Random::new(1);
    let (mut all_bounds, mut all_best) = (0.0, 0.0);
    for most_units in [3, 10, 10, 10, 30, 30, 95, 95, 250, 250] {
        let (map, start) = small_game(most_units, &mut random);
        let bounds = least_shares(&map, &start, ROUNDS / 2);
        let mut best = [1.0_f64; STEPS_PLAYED];
        for _ in 0..2000 {
            let shares = random_play(&map, &start, &mut random);
            best = std::array::from_fn(|step| best[step].min(shares[step]));
        }
        for (step, (bound, best)) in bounds.iter().zip(best).enumerate() {
            assert!(*bound <= best + 1e-9, "step {step}: {bound} > {best} in {map:?} {start:?}");
        }
        all_bounds += bounds.iter().take(STEPS_PLAYED).sum::<f64>();
        all_best += best.iter().sum::<f64>();
    }
    assert!(all_best < 1.1 * all_bounds, "{all_best} against {all_bounds}");
}

fn bound(seeds: &str, results: &str) -> std::process::Output {
    Command::new(env!("CARGO_BIN_EXE_wargame-arena"))
        .args(["bound", "--seeds", seeds, "--results", results])
        .output()
        .unwrap()
}

#[test]
fn the_command_reports_the_gap() {
    let text = String::from_utf8(bound("1551214407", "seeds/targets.csv").stdout).unwrap();
    let row = text.lines().nth(1).unwrap().split_whitespace().map(|cell| cell.parse().unwrap());
    let [_, _, bound, loss, gap, _] = row.collect::<Vec<f64>>()[..] else { panic!("{text}") };
    assert!((6.4..loss).contains(&bound) && loss == 8.007, "{text}");
    assert!((loss - bound - gap).abs() < 0.002, "{text}");
}

#[test]
fn a_seed_without_a_result_is_named() {
    let output = bound("7", "seeds/targets.csv");
    assert!(!output.status.success());
    assert!(String::from_utf8(output.stderr).unwrap().contains("has no game of seed 7"));
}
