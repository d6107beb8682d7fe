//! The fast forecasts against the referee and the exact timelines.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use itertools::Itertools;

use super::battle::SMALL_TROOP;
use super::fields::Fields;
use super::geometry::{Geometry, Kernel, Metric};
use super::outlook::NEVER;
use super::timeline::Timeline;
use super::world::World;
use crate::arena::referee::{Referee, Seed};
use crate::lanes::{Floats, LANES};
use crate::random::Random;
use crate::rules::{CAP, Garrison, ME, Map, Opponent, Order, Point, STEPS, State, half};

/// Games in which no flight takes one step, so that the referee lists every shot.
fn games() -> impl Iterator<Item = Referee> {
    let all = (1..).map(|seed| Referee::new(Seed::new(seed).unwrap()));
    let lists_all =
        |map: &Map| (0..map.bases()).array_combinations().all(|[a, b]| map.flight(a, b) > 1);
    all.filter(move |game| lists_all(game.map())).take(16)
}

/// A few random orders, mostly attacks. None is a trickle, which the world rounds.
fn orders(state: &State, random: &mut Random) -> Vec<Order> {
    let order = |from: usize| {
        let (to, units) = (random.below(state.garrisons.len()), state.garrisons[from].units);
        let wanted = state.garrisons[to].owner != ME && units > 800 || random.below(300) == 0;
        (wanted && to != from && half(units) > SMALL_TROOP).then_some(Order { from, to })
    };
    state.own_bases().filter_map(order).collect()
}

#[test]
fn the_world_equals_the_referee_over_whole_games() {
    let (mut random, mut won, mut lost) = (Random::new(1), 0, 0);
    for mut referee in games() {
        // This world's opponents hold their fire, and it is given the referee's shots.
        let (geometry, mut silent) = (Geometry::new(referee.map()), referee.state().clone());
        silent.opponents.iter_mut().for_each(|opponent| opponent.threshold = CAP);
        let mut world = World::new(&silent, 0.0);
        while !referee.is_over() {
            let (step, orders) = (world.step, orders(referee.state(), &mut random));
            orders.iter().for_each(|order| world.send(&geometry, order.from, order.to));
            referee.play(&orders);
            let state = referee.state();

            // With its own dice the same bases fire the same units, at other targets.
            let mut firing = world.clone();
            firing.redraw(&state.opponents, random.bits());
            for shot in state.troops.iter().filter(|troop| troop.sent == step && troop.owner != ME)
            {
                world.send(&geometry, shot.from, shot.to);
            }
            for world in [&mut world, &mut firing] {
                world.run_until(&geometry, step + 1);
                assert_eq!(world.is_over(), referee.is_over(), "step {step}");
                let garrisons = (0..geometry.bases).map(|base| world.garrison(base));
                assert!(
                    world.is_over() || garrisons.eq(state.garrisons.iter().copied()),
                    "step {step}"
                );
            }
        }
        assert!((f64::from(STEPS as f32 - world.loss) - referee.score()).abs() < 0.05);
        *(if referee.score() > 1000.0 { &mut won } else { &mut lost }) += 1;
    }
    assert!(won > 0 && lost > 0, "{won} won, {lost} lost");
}

/// Outlooks jump and smooth, so a close fight or a halving can go the other way.
#[test]
fn outlooks_agree_with_the_exact_timelines() {
    const LATER: i32 = 20;
    let (mut random, mut compared, mut agreed) = (Random::new(1), 0.0, [0.0; 4]);
    for mut referee in games() {
        let geometry = Geometry::new(referee.map());
        while !referee.is_over() && referee.state().step < 600 {
            referee.play(&orders(referee.state(), &mut random));
            if referee.state().step % 20 > 0 {
                continue;
            }
            let mut world = World::new(referee.state(), 0.0);
            world.look_ahead(&geometry);
            for base in referee.state().troops.iter().map(|troop| troop.to).unique() {
                let (timeline, outlooks) = (Timeline::new(referee.state(), base), &world.outlooks);
                let (last, chunk) = (timeline.last_landing(), base / LANES);
                assert_eq!(outlooks.end_step[base], last);
                let later = dispatch!(geometry.level, simd => {
                    let step = Floats::splat(simd, (last + LATER) as f32);
                    outlooks.at(chunk, world.growth.floats(simd, chunk), step).size[base % LANES]
                });
                let checks = [
                    outlooks.end_owner[base] == i32::from(timeline.at(last).owner),
                    outlooks.flip_step[base] == timeline.falls().unwrap_or(NEVER),
                    (outlooks.end_units[base] - timeline.at(last).units).abs() <= 10,
                    (later - timeline.at(last + LATER).units as f32).abs() <= 15.0,
                ];
                compared += 1.0;
                agreed.iter_mut().zip(checks).for_each(|(count, holds)| *count += f32::from(holds));
            }
        }
    }
    let parts = agreed.map(|count| count / compared);
    let enough = parts.iter().zip([0.98, 0.98, 0.9, 0.85]).all(|(&part, least)| part > least);
    assert!(compared > 1000.0 && enough, "{parts:?} of {compared}");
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
fn shots_and_danger_follow_the_opponents_weights() {
    let (map, state) = one_shot();
    let (geometry, mut random) = (Geometry::new(&map), Random::new(1));
    let hits_near = |_: &i32| {
        let mut world = World::new(&state, 0.0);
        world.opponent_seed = random.bits();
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
