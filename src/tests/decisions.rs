//! The objectives against their fixtures.

use super::fixture::{Fixture, check_all, number};
use crate::forecast::geometry::Geometry;
use crate::forecast::world::World;
use crate::lanes::Row;
use crate::random::Random;
use crate::rules::{BaseId, ME, Step};
use crate::strategy::opening::{Aim, Cooling, Investment, Proposal, batches};
use crate::strategy::policy::{Decision, Observer, Policy};
use crate::strategy::weights::Weights;

const HORIZON: Step = 240;

struct Choices(Vec<(BaseId, BaseId)>);

impl Observer for Choices {
    fn decision(&mut self, _: &Geometry, decision: &Decision) {
        self.0.push((decision.source, decision.action));
    }
}

fn first_choice(fixture: &Fixture, source: &str) -> BaseId {
    let (geometry, weights, mut choices) =
        (Geometry::new(&fixture.map), Weights::embedded(), Choices(vec![]));
    let mut world = World::new(&fixture.state, 100.0);
    Policy::new(&weights.moves, &weights.constants, 0.0).play(
        &geometry,
        &mut world,
        fixture.state.step + 1,
        0,
        &mut choices,
    );
    choices.0.iter().find(|(from, _)| *from == fixture.base(source)).unwrap().1
}

/// The step from which an opening holds `target`.
fn capture(fixture: &Fixture, opening: &str, target: &str) -> Option<Step> {
    let aim = match opening {
        "rush" => Aim::Conquest { tail: 100.0 },
        _ => Aim::Investment(Box::new(Investment {
            rate: 0.006,
            worth: 200.0,
            bonus: Row::ZERO,
            caution: 0.0,
        })),
    };
    assert_eq!(aim.objective().name(), opening);
    let (mut proposal, mut state) = (Proposal::new(aim, HORIZON), fixture.state.clone());
    let cooling = Cooling { start: 0.05, end: 0.001 };
    proposal.anneal(&Geometry::new(&fixture.map), &state, cooling, &mut Random::new(1), batches(4));
    while state.step < HORIZON {
        let mut orders = Vec::new();
        proposal.plan.dispatch(state.step, |base| state.garrisons[base], &mut orders);
        orders.into_iter().for_each(|order| state.send(&fixture.map, ME, order).unwrap());
        state.advance();
        let garrison = state.garrisons[fixture.base(target)];
        if garrison.owner == ME || garrison.units == 0 {
            return Some(state.step);
        }
    }
    None
}

#[test]
fn fixtures_are_as_expected() {
    check_all("decisions", |fixture, words| match *words {
        [source, "holds"] => assert_eq!(fixture.names[first_choice(fixture, source)], source),
        [source, "sends", "to", target] => {
            assert_eq!(fixture.names[first_choice(fixture, source)], target)
        }
        [opening, "takes", target] => assert!(capture(fixture, opening, target).is_some()),
        [opening, "takes", target, "at", step] => {
            assert_eq!(capture(fixture, opening, target), Some(number(step)))
        }
        [opening, "leaves", target] => assert_eq!(capture(fixture, opening, target), None),
        _ => panic!("unknown expectation"),
    });
}
