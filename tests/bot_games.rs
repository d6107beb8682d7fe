//! Whole games of the built-in bot, with assertions on.

#![cfg(feature = "arena")]

use std::time::Duration;

use rayon::prelude::*;
use wargame::arena::referee::Seed;
use wargame::arena::runner::{self, Contestant};
use wargame::bot::{Bot, Effort, Faults};
use wargame::random::Random;
use wargame::rules::Order;

const WORK: u64 = 10;

/// The `wargame` program, whose standard error shows the faults that the bot survives.
fn program(work: u64) -> Contestant {
    let command = shlex::try_join([env!("CARGO_BIN_EXE_wargame"), "--work", &work.to_string()]);
    let program = command.unwrap().parse().unwrap();
    Contestant::Exec { program, time_limit: Duration::from_hours(1) }
}

/// Every step's orders, and the score. The built-in bot must have no faults.
fn record(seed: Seed, contestant: &Contestant) -> (Vec<Vec<Order>>, f64) {
    let mut orders = Vec::new();
    let outcome = runner::play_observed(seed, contestant, |turn| {
        assert_eq!(turn.bot.map(Bot::faults).unwrap_or_default(), Faults::default(), "seed {seed}");
        orders.push(turn.orders.to_vec());
    });
    (orders, outcome.unwrap().score)
}

#[test]
fn orders_are_always_legal_and_planning_never_panics() {
    let mut random = Random::new(1);
    let drawn = (0..12).map(|_| Seed::fresh(random.bits()));
    // The smallest map, the largest, and one on which the bot has no base.
    let extremes = [1, 2, 4359].map(|number| Seed::new(number).unwrap());
    let games: Vec<_> = drawn.chain(extremes).zip([WORK, 0, WORK].into_iter().cycle()).collect();
    games.into_par_iter().for_each(|(seed, work)| {
        let outcome = runner::play(seed, &program(work)).unwrap();
        assert_eq!(String::from_utf8_lossy(&outcome.stderr), "", "seed {seed}, work {work}");
        assert_eq!((outcome.failure, outcome.ignored), (None, vec![]), "seed {seed}, work {work}");
    });
}

#[test]
fn fixed_work_repeats_exactly_in_process_and_over_the_wire() {
    let built_in = Contestant::BuiltIn(Effort::Work(WORK));
    [3, 4, -5].into_par_iter().for_each(|number| {
        let seed = Seed::new(number).unwrap();
        let first = record(seed, &built_in);
        assert!(first == record(seed, &built_in), "seed {seed} did not repeat");
        assert!(first == record(seed, &program(WORK)), "seed {seed} differed over the wire");
    });
}

#[test]
fn a_conquest_that_there_is_no_time_to_check_is_given_up() {
    // Streaming on without a race loses both of these slow games.
    [(8_314_001_381, 30), (8_314_000_488, 45)].into_par_iter().for_each(|(number, work)| {
        let contestant = Contestant::BuiltIn(Effort::Work(work));
        let (_, score) = record(Seed::new(number).unwrap(), &contestant);
        assert!(score > 1000.0, "seed {number} scored {score}");
    });
}
