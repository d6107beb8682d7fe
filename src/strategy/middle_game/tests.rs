//! The game after the switch, played from the first steps of a fresh game.

use super::MiddleGame;
use super::evolution::Fitted;
use super::search::Search;
use crate::arena::referee::{Referee, Seed};
use crate::belief::Belief;
use crate::clock::{Clock, Effort};
use crate::forecast::geometry::Geometry;
use crate::random::Random;
use crate::rules::{Order, Step};
use crate::strategy::policy::round_length;
use crate::strategy::situation::Situation;
use crate::strategy::weights::Weights;
use crate::training::untrained::untrained;

/// Lets `player` give the orders of steps 1 to `last` on a fast map of 20 to 32 bases.
fn play(weights: &Weights, last: Step, mut player: impl FnMut(Situation) -> Vec<Order>) {
    let mut random = Random::new(1);
    let mut games = std::iter::repeat_with(|| Referee::new(Seed::fresh(random.bits())));
    let fits = |game: &Referee| {
        game.map().bases() <= 32 && game.map().speed >= 8 && game.state().opponents.len() == 1
    };
    let mut referee = games.find(fits).unwrap();
    let (geometry, mut belief) = (Geometry::new(referee.map()), Belief::new(referee.map()));
    for step in 0..=last {
        let position = referee.position();
        belief.observe(&position);
        let (garrisons, loss) = (&position.garrisons, step as f32 - referee.score() as f32);
        let situation =
            Situation { geometry: &geometry, weights, belief: &belief, step, garrisons, loss };
        let orders = if step == 0 { vec![] } else { player(situation) };
        belief.record(&orders);
        assert_eq!(referee.play(&orders), []);
    }
}

#[test]
fn the_online_evolution_improves_an_untrained_policy_and_fades_back_to_it() {
    const DEPTH: Step = 120;
    let mut weights = Weights::embedded().as_ref().clone();
    weights.moves = untrained(&mut Random::new(1)).moves;
    play(&weights, 1, |situation| {
        let trained = Fitted::new(&weights, &[]);
        let worth = |fitted: &Fitted| {
            let (mut policy, mut random) = (fitted.policy(&weights.constants, 0.4), Random::new(2));
            let rollout = |_| {
                let mut world = situation.determinize(&mut random);
                policy.play(situation.geometry, &mut world, DEPTH, random.bits(), &mut ());
                weights.value.evaluate(situation.geometry, &mut world)
            };
            (0..20).map(rollout).sum::<f32>() / 20.0
        };
        let (mut search, mut clock) = (Search::new(situation), Clock::new(Effort::Work(400)));
        search.run(situation, &mut Random::new(3), clock.allow(1.0));
        let (before, after) = (worth(&trained), worth(&search.evolution.fitted));
        assert!(after > before + 0.05, "from {before} to {after}");
        search.evolution.fade(0.0);
        search.run(situation, &mut Random::new(3), clock.allow(0.0));
        assert!(search.evolution.fitted == trained);
        vec![]
    });
}

#[test]
fn without_feeding_only_small_garrisons_send_between_rounds() {
    let mut weights = Weights::embedded().as_ref().clone();
    // No hub is worth its flight.
    (weights.constants.stream_garrison, weights.constants.feed_flight) = (5.0, 9.0);
    let (mut game, mut clock) = (None, Clock::new(Effort::Work(20)));
    let (mut random, mut senders) = (Random::new(1), Vec::new());
    play(&weights, 20, |situation| {
        let mut orders = Vec::new();
        let game = game.get_or_insert_with(|| MiddleGame::new(situation));
        game.play(situation, &mut clock, &mut random, &mut orders);
        if (situation.step - 1) % round_length(situation.geometry) != 0 {
            senders.extend(orders.iter().map(|order| situation.garrisons[order.from].units));
        }
        orders
    });
    assert!(!senders.is_empty() && senders.iter().all(|&units| units < 5), "{senders:?}");
}
