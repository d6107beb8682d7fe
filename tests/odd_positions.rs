//! Positions that no real game shows.

use std::time::Instant;

use itertools::Itertools;
use wargame::bot::{Bot, Effort};
use wargame::protocol::{Position, ShownTroop};
use wargame::random::Random;
use wargame::rules::{Garrison, ME, Map, Point};

fn point(random: &mut Random) -> Point {
    Point { x: random.below(600) as i32, y: random.below(600) as i32 }
}

fn units(random: &mut Random) -> i32 {
    let limit = [1, 3, 20, 1000, 1500, 100_000][random.below(6)];
    random.below(limit) as i32
}

#[test]
fn planning_copes_with_any_well_formed_position() {
    for seed in 0..24 {
        let mut random = Random::new(seed);
        let (bases, speed) =
            ([2, 3, 16, 17, 64, 100][random.below(6)], [1, 4, 10, 1000][random.below(4)]);
        let points = std::iter::repeat_with(|| point(&mut random)).unique().take(bases).collect();
        let (mut bot, players) =
            (Bot::new(Map { points, speed }, Effort::Work(20)), 1 + random.below(5));
        let mut position =
            Position { garrisons: vec![Garrison { owner: ME, units: 5 }; bases], troops: vec![] };
        for _ in 0..if seed == 0 { 2100 } else { 150 } {
            for _ in 0..1 + random.below(bases) {
                position.garrisons[random.below(bases)] =
                    Garrison { owner: random.below(players) as u8, units: units(&mut random) };
            }
            position.troops.truncate(random.below(30));
            position.troops.push(ShownTroop {
                owner: random.below(players) as u8,
                units: units(&mut random),
                at: point(&mut random),
            });
            let (orders, mut garrisons) =
                (bot.play(&position, Instant::now()), position.garrisons.clone());
            assert!(orders.len() <= bases);
            for order in orders {
                assert!(order.to < bases && order.to != order.from);
                assert!(garrisons[order.from].owner == ME && garrisons[order.from].halve() > 0);
            }
        }
        assert_eq!(bot.faults().panics, 0, "seed {seed}");
    }
}

#[test]
fn the_bot_plays_on_after_a_panic_in_planning() {
    let points = [100, 130, 160].map(|x| Point { x, y: 100 }).to_vec();
    let garrisons =
        [(ME, 10), (ME, 10), (1, 2)].map(|(owner, units)| Garrison { owner, units }).to_vec();
    let position = Position { garrisons, troops: vec![] };
    let mut bot = Bot::new(Map { points, speed: 10 }, Effort::Work(5));
    bot.play(&position, Instant::now());
    // The protocol's reader would have refused an owner that does not exist.
    let broken = Position {
        garrisons: vec![
            Garrison { owner: 9, units: 1 },
            position.garrisons[1],
            position.garrisons[2],
        ],
        troops: vec![],
    };
    assert_eq!((bot.play(&broken, Instant::now()), bot.faults().panics), (vec![], 1));
    assert!((0..5).any(|_| !bot.play(&position, Instant::now()).is_empty()));
    assert_eq!(bot.faults().panics, 1);
}
