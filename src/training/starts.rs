//! The positions that training games start from: fresh maps, after openings like those of real play.

use std::sync::Arc;

use crate::arena::referee::{Referee, Seed};
use crate::arena::seeds::is_contested;
use crate::forecast::geometry::Geometry;
use crate::forecast::world::World;
use crate::random::Random;
use crate::rules::STEPS;
use crate::strategy::opening::{Cooling, Proposal, batches};
use crate::strategy::policy::{Observer, Policy, round_length};
use crate::strategy::weights::Weights;

/// Games that are not contested are won by the opening, so only this part of them is kept.
const EASY_GAMES_KEPT: f64 = 0.15;
/// The openings that are tried on each map, and the starts that are kept.
const OPENINGS: usize = 3;
const KEPT: usize = 3;
/// A game whose prospect is beyond this may be cut short and valued.
const DECIDED: f32 = 4.0;

#[derive(Clone)]
pub struct Start {
    pub geometry: Arc<Geometry>,
    pub world: World,
}

/// A fresh game, most often a contested one.
pub fn hard_game(random: &mut Random) -> Referee {
    loop {
        let referee = Referee::new(Seed::fresh(random.bits()));
        let has_base = referee.state().own_bases().next().is_some();
        if is_contested(&referee) || has_base && random.unit() < EASY_GAMES_KEPT {
            return referee;
        }
    }
}

impl Start {
    /// A few starts in the game of `referee`, favouring those that `weights` value highly.
    pub fn after_openings(
        mut referee: Referee,
        weights: &Weights,
        random: &mut Random,
    ) -> Vec<Self> {
        referee.play(&[]);
        let geometry = Arc::new(Geometry::new(referee.map()));
        let first = World::new(referee.state(), 1.0 - referee.score() as f32);
        let mut worlds = vec![first.clone()];
        for _ in 0..OPENINGS {
            let mut proposal = Proposal::random(referee.state(), &weights.constants, random);
            proposal.anneal(
                &geometry,
                referee.state(),
                Cooling { start: 0.02, end: 0.002 },
                random,
                batches(6),
            );
            let mut world = first.clone();
            world.opponent_seed = random.bits();
            for _ in 0..3 {
                let before = world.step;
                proposal.plan.follow(&geometry, &mut world, before + 15 + random.below(50) as i32);
                if world.step > before && !world.is_over() {
                    worlds.push(world.clone());
                }
            }
        }
        let mut rated: Vec<(f32, World)> = worlds
            .into_iter()
            .map(|mut world| {
                (
                    weights.value.evaluate(&geometry, &mut world) + 0.15 * random.normal() as f32,
                    world,
                )
            })
            .collect();
        rated.sort_by(|a, b| b.0.total_cmp(&a.0));
        rated
            .into_iter()
            .take(KEPT)
            .map(|(_, world)| Self { geometry: Arc::clone(&geometry), world })
            .collect()
    }

    /// Plays on and returns the log odds. With `cut_short`, a decided game may end early.
    pub fn play(
        &self,
        policy: &mut Policy,
        weights: &Weights,
        (opponent_seed, policy_seed): (u64, u64),
        cut_short: bool,
        observer: &mut dyn Observer,
    ) -> f32 {
        let mut random = Random::new(opponent_seed);
        let mut world = self.world.clone();
        world.opponent_seed = random.bits();
        let stint = 16 * round_length(&self.geometry);
        policy.reset();
        while !world.is_over() {
            let end = (world.step + stint).min(STEPS);
            policy.play_on(&self.geometry, &mut world, end, policy_seed, observer);
            if cut_short
                && random.unit() < 0.6
                && weights.value.prospect(&self.geometry, &mut world).abs() > DECIDED
            {
                break;
            }
        }
        weights.value.evaluate(&self.geometry, &mut world)
    }
}
