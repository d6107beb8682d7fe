//! Streams, feeding, reranking and the timing features, on three bases in a line.

use fearless_simd::dispatch;

use super::network::features::{Landfall, Pair, Vicinity, View};
use super::network::{MoveNet, Reranker};
use super::{Observer, Policy};
use crate::forecast::fields::Fields;
use crate::forecast::geometry::Geometry;
use crate::forecast::world::World;
use crate::rules::{Garrison, ME, Map, Opponent, Order, Player, Point, State, Troop, Units};
use crate::strategy::constants::Constants;

/// Bases 0 and 1 are `flight` steps apart, and base 2 is far from both. All have a growth rate of 1.
fn line(flight: i32, garrisons: [(Player, Units); 3]) -> (Map, State) {
    let points = [10, 10 + 5 * flight, 590].map(|x| Point { x, y: 300 }).to_vec();
    let state = State {
        step: 200,
        garrisons: garrisons.map(|(owner, units)| Garrison { owner, units }).to_vec(),
        growth: vec![1; 3],
        troops: vec![],
        opponents: vec![Opponent { power: 1.2, threshold: 800, locality: 2.0 }; 2],
    };
    (Map { points, speed: 5 }, state)
}

impl Observer for Vec<Order> {
    fn stream(&mut self, order: Order, _: Units) {
        self.push(order);
    }

    fn send(&mut self, order: Order) {
        self.push(order);
    }
}

/// A network that gives every move about this `score`, less for a longer flight.
fn constant_net(score: f32) -> MoveNet {
    let mut net = MoveNet::default();
    (net.source.0[0][0], net.pair.0[0][0], net.score.0[0][0]) = (score, -1.0, 1.0);
    net
}

/// Plays `steps` with such a network. Returns the world, and the orders that were given.
fn play((map, state): &(Map, State), score: f32, steps: i32) -> (World, Vec<Order>) {
    let (net, constants) = (constant_net(score), Constants::default());
    let (mut world, mut streams) = (World::new(state, 0.0), Vec::new());
    let mut policy = Policy::new(&net, &constants, 0.0);
    policy.play(&Geometry::new(map), &mut world, state.step + steps, 0, &mut streams);
    (world, streams)
}

#[test]
fn a_stream_in_rounds_kills_as_many_as_orders_on_every_step() {
    let (map, mut state) = line(10, [(ME, 2), (1, 40), (2, 1)]);
    state.growth = vec![3, 2, 1];
    let (world, streams) = play(&(map.clone(), state.clone()), 9.0, 49);
    while state.step < world.step {
        state.send(&map, ME, Order { from: 0, to: 1 }).unwrap();
        state.advance();
    }
    assert!((world.units[1] - state.garrisons[1].units).abs() <= 12, "{}", world.units[1]);
    assert!(state.garrisons[1].units < 30 && streams.len() == 4, "{streams:?}");
}

#[test]
fn a_nearly_empty_base_feeds_a_hub_unless_that_is_too_far_or_full() {
    let feeds = |flight, units, hub| {
        let (_, streams) = play(&line(flight, [(ME, units), (ME, hub), (1, 300)]), -30.0, 1);
        streams == [Order { from: 0, to: 1 }]
    };
    assert!(feeds(10, 5, 300) && feeds(55, 5, 300));
    assert!(!feeds(90, 5, 300) && !feeds(10, 95, 300) && !feeds(55, 5, 1000));
}

#[test]
fn feeding_earns_more_than_hoarding() {
    let (map, mut state) = line(10, [(ME, 2), (ME, 150), (1, 1)]);
    let (world, _) = play(&(map, state.clone()), -30.0, 90);
    (0..90).for_each(|_| state.advance());
    let fed = world.units[0] + world.units[1] + world.inbound[0][1];
    assert!(fed > state.totals()[0] + 25, "{fed} against {:?}", state.totals());
}

#[test]
fn a_troop_is_told_of_a_halving_or_a_feud_that_follows_it() {
    let features = |units, troops: &[Troop]| {
        let (map, mut state) = line(10, [(ME, 400), (1, units), (2, 1)]);
        state.troops = troops.to_vec();
        let (geometry, mut world) = (Geometry::new(&map), World::new(&state, 0.0));
        let fields = Fields::ahead(&geometry, &mut world);
        dispatch!(geometry.level, simd => {
            let pair = Pair::of(simd, (&geometry, &world, &fields), 0, 0);
            [pair.takes[1], pair.halves_soon[1], pair.spoils_feud[1]]
        })
    };
    // From 720 it fires on the step after the landing, and from 760 it has fired before.
    assert!(features(720, &[])[1] > 2.0 && features(760, &[])[1] < 0.1);
    let feud = |lands| [Troop { owner: 2, units: 330, from: 2, to: 1, sent: 100, lands }];
    let [before, after] = [212, 208].map(|lands| features(300, &feud(lands)));
    assert!(before[0] == 0.0 && before[2] > 1.0, "{before:?}");
    assert!(after[0] == 1.0 && after[2] == 0.0, "{after:?}");
}

#[test]
fn the_reranker_decides_among_close_moves_and_leaves_the_rest() {
    // It adds 4.5 to a move that takes its target.
    let mut reranker = Reranker::default();
    for (name, row) in reranker.tensors().into_iter().flat_map(|tensor| tensor.rows()) {
        match name.as_str() {
            "rerank.landfall.takes" => row[0] = 1.0,
            "rerank.correction.0" => row[0] = 3.0,
            _ => {}
        }
    }
    let first_target = |score, reranker| {
        let (map, state) = line(10, [(ME, 800), (1, 600), (2, 1)]);
        let (net, constants, mut orders) = (constant_net(score), Constants::default(), Vec::new());
        let mut policy = Policy::new(&net, &constants, 0.0);
        policy.reranker = reranker;
        policy.play(&Geometry::new(&map), &mut World::new(&state, 0.0), 201, 0, &mut orders);
        orders.first().map(|order: &Order| order.to)
    };
    assert_eq!([None, Some(&reranker)].map(|net| first_target(2.0, net)), [Some(1), Some(2)]);
    assert_eq!(first_target(-2.0, Some(&reranker)), None);
}

#[test]
fn a_rescue_counts_only_if_it_lands_in_time() {
    let rescue = |lands| {
        let (map, mut state) = line(10, [(ME, 400), (ME, 200), (1, 1)]);
        state.troops = vec![Troop { owner: 1, units: 330, from: 2, to: 1, sent: 100, lands }];
        let (geometry, mut world) = (Geometry::new(&map), World::new(&state, 0.0));
        let fields = Fields::ahead(&geometry, &mut world);
        Landfall::of((&geometry, &world, &fields), Order { from: 0, to: 1 }, 0.0).0
    };
    let [in_time, late] = [212, 208].map(rescue);
    assert!(in_time.meets_rival < 0.0 && in_time.takes == 0.0 && in_time.early > 0.0);
    assert!(late.meets_rival > 0.0 && late.takes > 0.0 && late.early < 0.0);
    assert!(in_time.held > 2.0 && in_time.ends_own == 2.0);
}

#[test]
fn a_vicinity_expects_the_next_shot_of_a_neighbour() {
    let (map, state) = line(10, [(ME, 100), (1, 795), (2, 1)]);
    let (geometry, mut world) = (Geometry::new(&map), World::new(&state, 0.0));
    let (fields, mut view) = (Fields::ahead(&geometry, &mut world), View::default());
    view.update(&geometry, &world, &fields);
    let at = |units, step| {
        let sight = (&geometry, &world, &fields, &view);
        dispatch!(geometry.level, simd => Vicinity::of(simd, sight, (0, units, step), 0))
    };
    // It fires 400 units on step 201, and they land on step 211.
    let (weak, strong, later) = (at(100.0, 200), at(600.0, 200), at(100.0, 215));
    assert!(weak.fire_just_after > 2.0 && weak.fire_before == 0.0);
    assert!(later.fire_just_after == 0.0 && later.fire_before > 2.0);
    assert!(weak.falls > 1.5 && strong.falls == 0.0);
}
