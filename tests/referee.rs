//! The referee and the wire against the output of the official tester, in `tests/official`.

#![cfg(feature = "arena")]

use std::fs::{self, File};
use std::io::Read;
use std::path::PathBuf;

use flate2::read::GzDecoder;
use itertools::Itertools;
use rayon::prelude::*;
use serde_json::{Value, json};
use statrs::statistics::Statistics;
use wargame::arena::referee::{Dice, GameId, Referee, Seed};
use wargame::protocol::player::{Reader, write_orders};
use wargame::protocol::{Position, tester};
use wargame::rules::{ME, Order};

fn official(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/official", name].iter().collect()
}

fn transcript(seed: i64, side: &str) -> Vec<u8> {
    let file = File::open(official(&format!("transcripts/seed-{seed}.{side}.gz"))).unwrap();
    let mut bytes = Vec::new();
    GzDecoder::new(file).read_to_end(&mut bytes).unwrap();
    bytes
}

/// The scripted player of the official data. Some of its orders are illegal on purpose.
fn drummer(referee: &Referee) -> Vec<Order> {
    let (points, garrisons) = (&referee.map().points, &referee.state().garrisons);
    let (step, bases) = (referee.state().step as usize, points.len());
    let mut orders = Vec::new();
    if step % 97 == 0 {
        orders.extend([(step % bases, step / 97 % bases), (bases, 0)]);
    }
    for from in referee.state().own_bases() {
        if garrisons[from].units as usize >= 10 + 140 * (from % 8) {
            let nearest = (0..bases)
                .filter(|&to| garrisons[to].owner != ME)
                .min_by_key(|&to| points[from].squared_distance(points[to]));
            orders.extend(nearest.map(|to| (from, to)));
            if (step + from) % 3 == 0 {
                orders.push((from, (from + step) % bases));
            }
        }
    }
    orders.into_iter().take(bases).map(|(from, to)| Order { from, to }).collect()
}

fn score(id: impl Into<GameId>, mut player: impl FnMut(&Referee) -> Vec<Order>) -> f64 {
    let mut referee = Referee::of(id.into());
    while !referee.is_over() {
        referee.play(&player(&referee));
    }
    referee.score()
}

#[test]
fn maps_are_the_official_ones() {
    let text = fs::read_to_string(official("maps.jsonl")).unwrap();
    assert_eq!(text.lines().count(), 60);
    for line in text.lines() {
        let expected: Value = serde_json::from_str(line).unwrap();
        let seed: Seed = expected["seed"].as_str().unwrap().parse().unwrap();
        let (map, state) = Referee::generated(seed);
        let bases = itertools::izip!(&map.points, &state.garrisons, &state.growth)
            .map(|(point, base, growth)| json!([point.x, point.y, base.owner, base.units, growth]));
        let opponents = state.opponents.iter().map(|opponent| {
            json!({
                "power": opponent.power,
                "threshold": opponent.threshold,
                "locality": opponent.locality,
            })
        });
        let generated = json!({
            "seed": seed.to_string(),
            "speed": map.speed,
            "opponents": opponents.collect_vec(),
            "bases": bases.collect_vec(),
        });
        assert_eq!(generated, expected);
    }
}

#[test]
fn scores_are_the_official_ones_to_the_last_digit() {
    let reader = csv::Reader::from_path(official("scores.csv")).unwrap();
    let rows: Vec<(i64, f64, f64)> = reader.into_deserialize().try_collect().unwrap();
    assert_eq!(rows.len(), 500);
    rows.into_par_iter().for_each(|(seed, idle_score, drummer_score)| {
        let seed = Seed::new(seed).unwrap();
        assert_eq!(score(seed, |_| Vec::new()), idle_score, "idle on seed {seed}");
        assert_eq!(score(seed, drummer), drummer_score, "drummer on seed {seed}");
    });
}

/// Stored results and replays name their dice, so a number must keep its meaning.
#[test]
fn keyed_dice_give_the_same_games_in_every_release() {
    let on = |dice| score(GameId { seed: Seed::new(1).unwrap(), dice: Dice(dice) }, |_| vec![]);
    assert_eq!([on(1), on(2)], [226.1176755569483, 229.5023592459934]);
}

#[test]
#[ignore = "plays 40,000 games"]
fn keyed_dice_give_the_official_distribution_of_scores() {
    let starter = |referee: &Referee| {
        let (points, state) = (&referee.map().points, referee.state());
        let attack = |from: usize| {
            let rivals = (0..points.len()).filter(|&to| state.garrisons[to].owner != ME);
            let to = rivals.min_by_key(|&to| points[from].squared_distance(points[to]))?;
            Some(Order { from, to })
        };
        let full = state.own_bases().filter(|&base| state.garrisons[base].units >= 900);
        full.filter_map(attack).collect()
    };
    let [official, keyed] = [Dice::OFFICIAL, Dice(1)].map(|dice| {
        let games = (2001..=22_000).map(|seed| GameId { seed: Seed::new(seed).unwrap(), dice });
        let scores = games.map(|id| score(id, starter)).collect_vec();
        let sorted = scores.iter().sorted_by(|a, b| a.total_cmp(b)).collect_vec();
        let quartiles = [1, 2, 3].map(|quarter| sorted[quarter * sorted.len() / 4]);
        println!("dice {dice}: mean {:.1}, quartiles {quartiles:.1?}", scores.iter().mean());
        scores
    });
    let gaps = keyed.iter().zip(&official).map(|(keyed, official)| keyed - official).collect_vec();
    let (gap, error) = (gaps.iter().mean(), gaps.iter().std_dev() / (gaps.len() as f64).sqrt());
    println!("difference {gap:.1}, standard error {error:.1}");
    assert!(gap.abs() < 3.0 * error);
}

#[test]
fn both_ends_write_and_read_the_official_transcripts() {
    for seed in [1, 2, 21, 25] {
        let (official_in, official_out) = (transcript(seed, "in"), transcript(seed, "out"));
        let (mut messages, mut answers) = (Reader::new(&official_in[..]), &official_out[..]);
        let mut referee = Referee::new(Seed::new(seed).unwrap());
        let bases = referee.map().bases();

        let (mut own_in, mut own_out) = (tester::map_message(referee.map()), Vec::new());
        write_orders(&mut own_out, &[]).unwrap();
        assert_eq!(&messages.map().unwrap(), referee.map());
        tester::read_greeting(&mut answers).unwrap();
        let mut shown = Position::default();
        while !referee.is_over() {
            let (position, orders) = (referee.position(), drummer(&referee));
            own_in.extend(tester::position_message(&position));
            write_orders(&mut own_out, &orders).unwrap();
            messages.position(bases, &mut shown).unwrap();
            assert_eq!(shown, position);
            assert_eq!(tester::read_orders(&mut answers, bases).unwrap(), orders);
            referee.play(&orders);
        }
        assert!(own_in == official_in, "the messages of seed {seed} differ");
        assert!(own_out == official_out, "the answers of seed {seed} differ");
    }
}
