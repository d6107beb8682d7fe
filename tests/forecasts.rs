//! The rollout world and the fields against the referee.

#![cfg(feature = "arena")]

use wargame::arena::referee::{Referee, Seed};
use wargame::forecast::fields::Fields;
use wargame::forecast::geometry::{Geometry, Kernel, Metric};
use wargame::forecast::world::World;
use wargame::random::Random;
use wargame::rules::{Garrison, ME, Map, Opponent, Order, Point, State};

fn game(seed: i64) -> Referee {
    Referee::new(Seed::new(seed).unwrap())
}

#[test]
fn the_world_equals_the_referee_until_an_opponent_fires() {
    for seed in 1..=20 {
        let (mut referee, mut random) = (game(seed), Random::new(seed as u64));
        let (geometry, mut world) =
            (Geometry::new(referee.map()), World::new(referee.state(), 0.0));
        while !referee.is_over() && referee.state().troops.iter().all(|troop| troop.owner == ME) {
            assert_eq!(
                (0..geometry.bases).map(|base| world.garrison(base)).collect::<Vec<_>>(),
                referee.state().garrisons
            );
            assert!((f64::from(world.step as f32 - world.loss) - referee.score()).abs() < 0.01);
            let order =
                Order { from: random.below(geometry.bases), to: random.below(geometry.bases) };
            let Garrison { owner, units } = world.garrison(order.from);
            // Smaller troops are trickles, which the world rounds.
            let orders = if owner == ME && units >= 14 && order.from != order.to {
                vec![order]
            } else {
                vec![]
            };
            orders.iter().for_each(|order| world.send(&geometry, order.from, order.to));
            referee.play(&orders);
            world.run_until(&geometry, world.step + 1);
        }
        assert!(world.step >= Opponent::FIRST_SHOT);
    }
}

/// A rival base that is about to fire, with own bases at distances 100 and 200.
fn one_shot() -> (Map, State) {
    let points = [(200, 300), (100, 300), (400, 300)].map(|(x, y)| Point { x, y }).to_vec();
    let garrisons =
        [(1, 900), (ME, 10), (ME, 10)].map(|(owner, units)| Garrison { owner, units }).to_vec();
    let opponents = vec![Opponent { power: 1.1, threshold: 800, locality: 1.0 }];
    (
        Map { points, speed: 1 },
        State { step: 200, garrisons, growth: vec![2; 3], troops: vec![], opponents },
    )
}

#[test]
fn shots_and_danger_follow_the_opponents_odds() {
    let (map, state) = one_shot();
    let (geometry, mut random) = (Geometry::new(&map), Random::new(1));
    let hits_near = |_: &i32| {
        let mut world = World::new(&state, 0.0);
        world.luck = random.bits();
        world.run_until(&geometry, 201);
        world.inbound[1][1] == 450
    };
    let near = (0..2000).filter(hits_near).count();
    assert!((1540..1660).contains(&near), "{near} of 2000, against 4 in 5");
    let danger = Fields::of(&map, &state).danger;
    assert!((danger[1] / danger[2] - 4.0).abs() < 0.05);
}

#[test]
fn influence_is_gaussian_and_negative_for_rivals() {
    let (mut map, state) = one_shot();
    assert!(
        Fields::of(&map, &state).influence[0].bases[1]
            < Fields::of(&map, &state).influence[0].bases[0]
    );
    map.points[1] = Point { x: 230, y: 340 };
    for (metric, distance) in [(Metric::Euclidean, 50.0_f32), (Metric::Manhattan, 70.0)] {
        let weight = Kernel::gaussian(&map, 50.0, metric).weights[0][1];
        assert!((weight - (-0.5 * (distance / 50.0).powi(2)).exp()).abs() < 1e-6);
    }
}
