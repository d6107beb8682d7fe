//! Choosing the opening and the step on which the policy takes over, by rollouts.
//!
//! A *runner* is a proposal with its *switch* step. All runners meet the same sequence of worlds. A
//! *rung* is a number of those worlds; a runner in the best third of those that finished a rung goes
//! on to the next (asynchronous successive halving). New runners are random at first, and later
//! variations of the leaders.

use super::opening::{Aim, Proposal};
use super::policy::Policy;
use super::situation::Situation;
use crate::clock::Allowance;
use crate::forecast::fields::Fields;
use crate::forecast::world::World;
use crate::lanes::Row;
use crate::random::Random;
use crate::rules::{Opponent, STEPS, State, Step};

const RUNGS: [usize; 6] = [2, 6, 16, 40, 100, 250];
/// No runner is added after this part of the time, which is left to settle the top.
const ENTRIES_CLOSE: f32 = 0.85;
/// The steps between the switches that a new runner chooses from.
const SWITCH_STRIDE: Step = 12;

#[derive(Clone, Debug)]
pub struct Runner {
    pub proposal: Proposal,
    pub switch: Step,
}

struct Race<'a> {
    situation: Situation<'a>,
    /// The likeliest state, for rollouts, and the one that new runners plan for.
    state: State,
    wary: State,
    danger: Row,
    policy: Policy<'a>,
    /// The key of the sequence of worlds.
    key: u64,
    runners: Vec<Runner>,
    /// For each runner: the sum of its values, and the rungs that it has finished.
    totals: Vec<(f32, usize)>,
    /// For each rung: the mean value and the index of each runner that finished it, best first.
    standings: [Vec<(f32, usize)>; RUNGS.len()],
}

/// The best of `favourite`, of switching at once, and of as many others as time allows, unless the
/// time is too short to compare any two.
pub fn race(
    situation: Situation,
    favourite: &Runner,
    random: &mut Random,
    mut allowance: Allowance,
) -> Option<Runner> {
    let constants = &situation.weights.constants;
    let state = situation.belief.estimate();
    let wary = situation.warily(state.clone());
    let mut race = Race {
        situation,
        danger: Fields::new(situation.geometry, &state).danger,
        state,
        wary,
        policy: Policy::new(&situation.weights.moves, constants.rollout_temperature),
        key: random.bits(),
        runners: Vec::new(),
        totals: Vec::new(),
        standings: Default::default(),
    };
    let mut waiting =
        vec![Runner { switch: situation.step, ..favourite.clone() }, favourite.clone()];
    let effort = (allowance.seconds() * 8.0).clamp(4.0, 30.0) as u32;
    loop {
        let progress = allowance.progress();
        if progress >= 1.0 {
            return race.winner().map(|index| race.runners.swap_remove(index));
        }
        let closed = progress > ENTRIES_CLOSE;
        let index = race.promoted(closed).unwrap_or_else(|| {
            let explore = progress < constants.race_exploration;
            let runner = waiting
                .pop()
                .unwrap_or_else(|| race.breed(explore, effort, random, &mut allowance));
            race.runners.push(runner);
            race.totals.push((0.0, 0));
            race.runners.len() - 1
        });
        race.run(index, &mut allowance);
    }
}

impl Race<'_> {
    /// A runner that has earned its next rung. The favourite always keeps up with the leaders.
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

    /// Takes a runner through its next rung, unless time runs out.
    fn run(&mut self, index: usize, allowance: &mut Allowance) {
        let Situation { geometry, weights, step, loss, .. } = self.situation;
        let (runner, (total, rung)) = (&self.runners[index], &mut self.totals[index]);
        let depth = (weights.constants.race_depth * geometry.beat()) as Step;
        let end = runner.switch.max(step + 60) + depth;
        // Until the opponents can fire, all worlds follow the plan alike.
        let (mut calm, mut plan) = (World::new(&self.state, loss), runner.proposal.plan.clone());
        plan.follow(geometry, &mut calm, runner.switch.min(Opponent::FIRST_SHOT));
        allowance.book(self.situation.rollout_work(calm.step - step));
        for number in rung.checked_sub(1).map_or(0, |last| RUNGS[last])..RUNGS[*rung] {
            if allowance.progress() >= 1.0 {
                return;
            }
            let mut random = Random::new(self.key ^ number as u64);
            let mut world = calm.clone();
            world.redraw(&self.situation.belief.sample_opponents(&mut random), random.bits());
            if world.step < runner.switch {
                plan.clone().follow(geometry, &mut world, runner.switch);
            }
            self.policy.play(geometry, &mut world, end.min(STEPS), random.bits(), &mut ());
            *total += self.policy.value(geometry, &mut world, &weights.value);
            allowance.book(self.situation.rollout_work(world.step - calm.step));
        }
        let (standing, mean) = (&mut self.standings[*rung], *total / RUNGS[*rung] as f32);
        standing.insert(standing.partition_point(|&(other, _)| other >= mean), (mean, index));
        *rung += 1;
    }

    fn breed(
        &mut self,
        explore: bool,
        effort: u32,
        random: &mut Random,
        allowance: &mut Allowance,
    ) -> Runner {
        let Situation { weights, step, .. } = self.situation;
        let constants = &weights.constants;
        let leaders = self.standings.iter().rev().find(|standing| standing.len() >= 3);
        let parent =
            leaders.filter(|_| !explore).map(|leaders| &self.runners[leaders[random.below(3)].1]);
        let (mut proposal, start) = match parent {
            Some(parent) if random.below(5) == 0 => {
                let last = parent.proposal.plan.end().unwrap_or(step);
                let switch = step
                    + ((parent.switch - step + 5) as f64 * (0.4 * random.normal()).exp()) as Step;
                return Runner { switch: switch.min(last), ..parent.clone() };
            }
            Some(parent) => (parent.proposal.varied(random), constants.warm),
            None => (Proposal::random(step, &self.danger, constants, random), constants.warm * 3.0),
        };
        let inherited = parent.map(|parent| parent.switch).filter(|_| random.below(2) == 0);
        allowance.book(self.situation.anneal_briefly(
            &mut proposal,
            &self.wary,
            (start, effort),
            random,
        ));
        let switch = inherited.unwrap_or_else(|| self.likely_switch(&proposal, random));
        Runner { proposal, switch }
    }

    /// A switch for a new proposal, drawn by the value of the position at it.
    fn likely_switch(&mut self, proposal: &Proposal, random: &mut Random) -> Step {
        let Situation { geometry, weights, step, loss, .. } = self.situation;
        let (mut world, mut plan) = (World::new(&self.state, loss), proposal.plan.clone());
        if matches!(proposal.aim, Aim::Investment(_)) && random.below(3) == 0 {
            return plan.end().unwrap_or(step);
        }
        let mut best = (f32::MIN, step);
        loop {
            let before = world.step;
            plan.follow(geometry, &mut world, before + SWITCH_STRIDE);
            if world.step == before {
                return best.1;
            }
            let value = self.policy.value(geometry, &mut world, &weights.value)
                + 0.05 * random.normal() as f32;
            if value > best.0 {
                best = (value, world.step);
            }
        }
    }
}
