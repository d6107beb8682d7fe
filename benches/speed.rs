//! The hot paths, on one thread: `cargo bench --bench speed`.
//!
//! Each figure is given with this processor's best vector instructions and with plain scalar code.
//! The signature is the sum of the results of a fixed amount of work: a change that is only meant to
//! be faster leaves it as it is.

use std::time::Instant;

use fearless_simd::Level;
use wargame::Weights;
use wargame::arena::referee::{Referee, Seed};
use wargame::hot_paths::{Annealer, Cooling, Geometry, Policy, Proposal, World, batches};
use wargame::random::Random;
use wargame::rules::STEPS;

/// The first `count` fresh games that `fit`, by their bases, speed and opponents.
fn games(count: usize, fit: impl Fn(usize, i32, usize) -> bool) -> Vec<Referee> {
    let mut random = Random::new(1);
    let fresh = std::iter::repeat_with(|| Referee::new(Seed::fresh(random.bits())));
    fresh
        .filter(|game| fit(game.map().bases(), game.map().speed, game.state().opponents.len()))
        .take(count)
        .collect()
}

/// Prints the rate of `work`, which does `count` things in each game and returns its signature.
fn compare(name: &str, games: &[Referee], count: u64, work: impl Fn(&Referee, &Geometry) -> f32) {
    let [(vector, signature), (scalar, _)] = [Level::new(), Level::fallback()].map(|level| {
        let geometries: Vec<_> =
            games.iter().map(|game| Geometry { level, ..Geometry::new(game.map()) }).collect();
        let began = Instant::now();
        let signature: f32 =
            games.iter().zip(&geometries).map(|(game, geometry)| work(game, geometry)).sum();
        (count as f64 * games.len() as f64 / began.elapsed().as_secs_f64(), signature)
    });
    println!("{name:<44}{vector:>10.0}{scalar:>10.0}{signature:>12.2}");
}

fn main() {
    println!("{:<44}{:>10}{:>10}{:>12}", "a second", "vector", "scalar", "signature");
    let weights = Weights::embedded();
    for (bases, speed) in [(20, 1), (20, 10), (100, 1), (100, 10)] {
        let name = format!("annealer evaluations, {bases} bases, speed {speed}");
        compare(
            &name,
            &games(4, |b, s, o| (b, s, o) == (bases, speed, 1)),
            100 * Annealer::BATCH,
            |game, geometry| {
                let mut proposal = Proposal::conquest(0);
                let cooling = Cooling { start: weights.constants.hot, end: weights.constants.cold };
                proposal.anneal(geometry, game.state(), cooling, &mut Random::new(1), batches(100));
                proposal.cost
            },
        );
    }
    compare(
        "rollouts of a whole game, 60 bases",
        &games(300, |bases, _, _| bases == 60),
        1,
        |game, geometry| {
            let mut world = World::new(game.state(), 0.0);
            Policy::new(&weights.moves, &weights.constants, weights.constants.rollout_temperature)
                .play(geometry, &mut world, STEPS, 1, &mut ());
            world.loss / 300.0
        },
    );

    let (began, mut games) = (Instant::now(), games(500, |_, _, _| true));
    for game in &mut games {
        while !game.is_over() {
            game.play(&[]);
        }
    }
    let rate = games.len() as f64 / began.elapsed().as_secs_f64();
    let signature: f64 = games.iter().map(Referee::score).sum();
    println!("{:<44}{:>10}{rate:>10.0}{signature:>12.2}", "referee games, idle player", "");
}
