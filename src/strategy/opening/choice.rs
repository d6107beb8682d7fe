//! Choosing the opening and the step on which the policy takes over, by asynchronous successive
//! halving.
//!
//! A *candidate* is a proposal with its *switch* step. All candidates are rolled out on the same
//! sequence of determinizations. A *rung* is a number of those; a candidate in the best third of those
//! that finished a rung is promoted to the next. New candidates are random at first, and later
//! variations of the leaders.

use super::prices::Aim;
use super::proposal::Proposal;
use crate::clock::Allowance;
use crate::forecast::world::World;
use crate::random::Random;
use crate::rules::{Opponent, State, Step};
use crate::strategy::policy::Policy;
use crate::strategy::situation::Situation;

const RUNGS: [usize; 6] = [2, 6, 16, 40, 100, 250];

#[derive(Clone, Debug)]
pub struct Candidate {
    pub proposal: Proposal,
    pub switch: Step,
}

struct SuccessiveHalving<'a> {
    situation: Situation<'a>,
    /// The likeliest state, for rollouts, and the one that new candidates plan for.
    state: State,
    pessimistic: State,
    policy: Policy<'a>,
    /// The seed of the sequence of determinizations.
    seed: u64,
    candidates: Vec<Candidate>,
    /// For each candidate: the sum of its values, and the rungs that it has finished.
    totals: Vec<(f32, usize)>,
    /// For each rung: the mean value and the index of each candidate that finished it, best first.
    standings: [Vec<(f32, usize)>; RUNGS.len()],
}

/// The best of `incumbent`, of switching at once, and of as many others as time allows, unless the
/// time is too short to compare any two.
pub fn choose(
    situation: Situation,
    incumbent: &Candidate,
    random: &mut Random,
    mut allowance: Allowance,
) -> Option<Candidate> {
    let constants = &situation.weights.constants;
    let state = situation.belief.estimate();
    let pessimistic = situation.pessimistic(state.clone());
    let mut contest = SuccessiveHalving {
        situation,
        state,
        pessimistic,
        policy: Policy::new(&situation.weights.moves, constants, constants.rollout_temperature),
        seed: random.bits(),
        candidates: Vec::new(),
        totals: Vec::new(),
        standings: Default::default(),
    };
    let mut waiting =
        vec![Candidate { switch: situation.step, ..incumbent.clone() }, incumbent.clone()];
    // More time goes into better candidates and not into more, which also bounds the memory.
    let batches = 4 + (allowance.seconds() as f32 * constants.candidate_batches) as u32;
    loop {
        let progress = allowance.progress();
        if progress >= 1.0 {
            return contest.winner().map(|index| contest.candidates.swap_remove(index));
        }
        let closed = progress > constants.choice_entries;
        let index = contest.promoted(closed).unwrap_or_else(|| {
            let explore = progress < constants.choice_exploration;
            let candidate = waiting
                .pop()
                .unwrap_or_else(|| contest.new_candidate(explore, batches, random, &mut allowance));
            contest.candidates.push(candidate);
            contest.totals.push((0.0, 0));
            contest.candidates.len() - 1
        });
        contest.run(index, &mut allowance);
    }
}

impl SuccessiveHalving<'_> {
    /// A candidate that has earned its next rung. The incumbent always keeps up with the leaders.
    fn promoted(&self, closed: bool) -> Option<usize> {
        (0..RUNGS.len() - 1).rev().find_map(|rung| {
            let (standing, next) = (&self.standings[rung], &self.standings[rung + 1]);
            let places = (standing.len() / 3).max(if closed && standing.len() > 1 { 2 } else { 0 });
            let leaders = standing[..places].iter().map(|&(_, index)| index);
            leaders
                .chain((!next.is_empty()).then_some(0))
                .find(|&index| self.totals[index].1 == rung + 1)
        })
    }

    fn winner(&self) -> Option<usize> {
        self.standings
            .iter()
            .rev()
            .find(|standing| standing.len() > 1)
            .map(|standing| standing[0].1)
    }

    /// Takes a candidate through its next rung, unless time runs out.
    fn run(&mut self, index: usize, allowance: &mut Allowance) {
        let Situation { geometry, weights, step, loss, .. } = self.situation;
        // The value's error depends on the step, so it is taken on the same steps for all candidates.
        let first = step + weights.constants.choice_start as Step;
        let depth = (weights.constants.choice_depth * geometry.beat()) as Step;
        let (candidate, (total, rung)) = (&self.candidates[index], &mut self.totals[index]);
        // Until the opponents can fire, all worlds follow the plan alike.
        let (mut calm, mut plan) = (World::new(&self.state, loss), candidate.proposal.plan.clone());
        plan.follow(geometry, &mut calm, candidate.switch.min(Opponent::FIRST_SHOT));
        allowance.book(self.situation.rollout_work(calm.step - step));
        for number in rung.checked_sub(1).map_or(0, |last| RUNGS[last])..RUNGS[*rung] {
            if allowance.progress() >= 1.0 {
                return;
            }
            let mut random = Random::new(self.seed ^ number as u64);
            let mut world = calm.clone();
            world.redraw(&self.situation.belief.sample_opponents(&mut random), random.bits());
            if world.step < candidate.switch {
                plan.clone().follow(geometry, &mut world, candidate.switch);
            }
            self.policy.reset();
            let rollout = (&mut self.policy, &mut world, random.bits());
            *total += weights.value.mean_along(geometry, rollout, first..=first + depth);
            allowance.book(self.situation.rollout_work(world.step - calm.step));
        }
        let (standing, mean) = (&mut self.standings[*rung], *total / RUNGS[*rung] as f32);
        standing.insert(standing.partition_point(|&(other, _)| other >= mean), (mean, index));
        *rung += 1;
    }

    fn new_candidate(
        &self,
        explore: bool,
        batches: u32,
        random: &mut Random,
        allowance: &mut Allowance,
    ) -> Candidate {
        let Situation { weights, step, .. } = self.situation;
        let constants = &weights.constants;
        let leaders = self.standings.iter().rev().find(|standing| standing.len() >= 3);
        let parent = leaders
            .filter(|_| !explore)
            .map(|leaders| &self.candidates[leaders[random.below(3)].1]);
        let (mut proposal, start) = match parent {
            Some(parent) if random.below(5) == 0 => {
                let last = parent.proposal.plan.end().unwrap_or(step);
                let switch = step
                    + ((parent.switch - step + 5) as f64 * (0.4 * random.normal()).exp()) as Step;
                return Candidate { switch: switch.min(last), ..parent.clone() };
            }
            Some(parent) => (parent.proposal.varied(random), constants.warm),
            None => (
                Proposal::random(&self.state, constants, random),
                constants.warm * constants.candidate_warmth,
            ),
        };
        let inherited = parent.map(|parent| parent.switch).filter(|_| random.below(2) == 0);
        allowance.book(proposal.anneal_briefly(
            self.situation,
            &self.pessimistic,
            (start, batches),
            random,
        ));
        let switch = inherited.unwrap_or_else(|| self.likely_switch(&proposal, random));
        Candidate { proposal, switch }
    }

    /// A switch for a new proposal, drawn by the value of the position at it.
    fn likely_switch(&self, proposal: &Proposal, random: &mut Random) -> Step {
        let Situation { geometry, weights, step, loss, .. } = self.situation;
        let (mut world, mut plan) = (World::new(&self.state, loss), proposal.plan.clone());
        if matches!(proposal.aim, Aim::Investment(_))
            && random.unit() < weights.constants.whole_investments.into()
        {
            return plan.end().unwrap_or(step);
        }
        let mut best = (f32::MIN, step);
        loop {
            let before = world.step;
            plan.follow(geometry, &mut world, before + weights.constants.switch_stride as Step);
            if world.step == before {
                return best.1;
            }
            let value = weights.value.evaluate(geometry, &mut world)
                + weights.constants.switch_noise * random.normal() as f32;
            if value > best.0 {
                best = (value, world.step);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::clock::{Clock, Effort};
    use crate::rules::ME;
    use crate::strategy::scene::Scene;

    /// With this score for every move, the policy only holds.
    const HOLD: f32 = -30.0;

    fn winners(scene: &Scene, incumbent: &Candidate) -> [Candidate; 4] {
        [0, 1, 2, 3].map(|seed| {
            let mut clock = Clock::new(Effort::Work(30));
            choose(scene.situation(), incumbent, &mut Random::new(seed), clock.allow(1.0)).unwrap()
        })
    }

    #[test]
    fn a_conquest_that_wins_at_once_is_preferred_to_holding() {
        let bases = [(100, ME, 12), (150, ME, 12), (200, ME, 12), (250, 1, 3), (300, 1, 3)];
        let idle = Candidate { proposal: Proposal::conquest(1), switch: 1 };
        for Candidate { proposal, switch } in winners(&Scene::new(1, &bases, HOLD), &idle) {
            assert_eq!((proposal.plan.captures.len(), Some(switch)), (2, proposal.plan.end()));
        }
    }
}
