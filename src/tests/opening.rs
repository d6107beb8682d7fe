//! The opening's model and its play against the referee.

use std::time::Instant;

use crate::arena::referee::{Referee, Seed};
use crate::bot::{Bot, Effort};
use crate::forecast::geometry::Geometry;
use crate::forecast::world::World;
use crate::protocol::Position;
use crate::random::Random;
use crate::rules::{Garrison, ME, Map, Opponent, Order, Player, Point, STEPS, State, Units};
use crate::strategy::opening::{Cooling, Pooler, Pools, Proposal, batches};

const COOLING: Cooling = Cooling { start: 0.05, end: 0.001 };

/// The loss that a conquest of `seed` predicts, and the one that it has in play.
fn conquer(seed: i64, pooled: bool) -> (f64, f64) {
    let (mut referee, mut random) = (Referee::new(Seed::new(seed).unwrap()), Random::new(1));
    let (geometry, mut proposal) = (Geometry::new(referee.map()), Proposal::conquest(0));
    proposal.anneal(&geometry, referee.state(), COOLING, &mut random, batches(20));
    let (predicted, mut pools) = (f64::from(proposal.cost), Pools::default());
    while !referee.is_over() {
        let (state, mut orders) = (referee.state(), Vec::new());
        let leftover = proposal.anneal(&geometry, state, COOLING, &mut random, batches(0));
        if pooled {
            let mut pooler = Pooler::new(&geometry, &leftover, &mut pools);
            pooler.run(COOLING, &mut random, batches(if state.step == 0 { 40 } else { 0 }));
            pooler.finish(&mut proposal.plan);
        }
        proposal.plan.dispatch(state.step, |base| state.garrisons[base], &mut orders);
        assert!(orders.len() <= geometry.bases && referee.play(&orders).is_empty());
    }
    (predicted, 2000.0 - referee.score())
}

#[test]
fn a_conquest_loses_what_the_opening_predicts() {
    for seed in [3, 4, 5, 25, 31, 134] {
        let (predicted, loss) = conquer(seed, true);
        assert!((loss / predicted - 1.0).abs() < 0.03, "seed {seed}: {loss}, not {predicted}");
    }
}

#[test]
fn a_plan_that_is_followed_without_repairs_makes_its_captures() {
    let (mut due, mut missed) = (0, 0);
    for seed in 1..=20 {
        let (referee, mut proposal) =
            (Referee::new(Seed::new(seed).unwrap()), Proposal::conquest(0));
        let (geometry, mut world) =
            (Geometry::new(referee.map()), World::new(referee.state(), 0.0));
        proposal.anneal(&geometry, referee.state(), COOLING, &mut Random::new(1), batches(10));
        proposal.plan.follow(&geometry, &mut world, Opponent::FIRST_SHOT);
        world.run_until(&geometry, Opponent::FIRST_SHOT);
        for &(base, _) in proposal.plan.captures.iter().filter(|&&(_, step)| step < world.step) {
            let garrison = world.garrison(base);
            (due, missed) =
                (due + 1, missed + u32::from(garrison.owner != ME && garrison.units > 0));
        }
    }
    assert!(due > 300 && missed < due / 25, "{missed} of {due}");
}

#[test]
fn pooling_lowers_the_loss_of_a_slow_conquest() {
    let [(_, scattered), (_, pooled)] =
        [false, true].map(|pooled| conquer(77_013_487_769_307_721, pooled));
    assert!(pooled < 0.995 * scattered, "{pooled} against {scattered}");
}

/// Step 0 of a game at speed 10 on a line. A base is its place, owner, units and growth.
fn line(bases: &[(i32, Player, Units, Units)], power: f64) -> (Map, State) {
    let state = State {
        step: 0,
        garrisons: bases.iter().map(|&(_, owner, units, _)| Garrison { owner, units }).collect(),
        growth: bases.iter().map(|base| base.3).collect(),
        troops: vec![],
        opponents: vec![Opponent { power, threshold: 999, locality: 2.0 }],
    };
    (Map { points: bases.iter().map(|base| Point { x: base.0, y: 1 }).collect(), speed: 10 }, state)
}

#[test]
fn the_cap_does_not_help_a_stream_to_wear_down_a_rich_base() {
    let (map, state) = line(&[(1, ME, 1, 3), (100, 1, 990, 3)], 1.1);
    let (geometry, mut proposal) = (Geometry::new(&map), Proposal::conquest(0));
    proposal.horizon = STEPS;
    proposal.anneal(&geometry, &state, COOLING, &mut Random::new(1), batches(1));
    assert_eq!(proposal.plan.captures, []);
}

#[test]
fn a_base_that_falls_whatever_its_growth_is_raided_on_step_0() {
    let (map, state) =
        line(&[(1, ME, 13, 3), (10, 1, 5, 2), (580, ME, 2, 1), (590, ME, 2, 1)], 1.1);
    let orders =
        Bot::new(map.clone(), Effort::Work(1000)).play(&Position::of(&map, &state), Instant::now());
    assert_eq!(orders, [Order { from: 0, to: 1 }; 4]);
}

#[test]
fn a_game_that_is_no_sure_conquest_has_no_raid() {
    let rivals = (0..12).map(|index| (10 + 50 * index, 1, 5, 3));
    let (map, state) = line(&[(1, ME, 13, 3)].into_iter().chain(rivals).collect::<Vec<_>>(), 1.1);
    let orders =
        Bot::new(map.clone(), Effort::Work(1000)).play(&Position::of(&map, &state), Instant::now());
    assert_eq!(orders, []);
}

#[test]
fn a_capture_comes_when_it_is_planned_whatever_the_power() {
    for power in [1.01, 1.19] {
        let mut bases = vec![(1, ME, 13, 3), (110, 1, 11, 1)];
        bases.extend((0..8).map(|index| (590 + index, ME, 2, 1)));
        let (map, mut state) = line(&bases, power);
        let (mut bot, mut planned) = (Bot::new(map.clone(), Effort::Work(20)), None);
        while state.garrisons[1].owner != ME && state.garrisons[1].units > 0 {
            for order in bot.play(&Position::of(&map, &state), Instant::now()) {
                state.send(&map, ME, order).unwrap();
            }
            planned = planned.or(bot.mind().schedule.first().copied());
            state.advance();
        }
        assert!(
            state.step <= planned.unwrap().1,
            "power {power}: step {}, not {planned:?}",
            state.step
        );
    }
}
