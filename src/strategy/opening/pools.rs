//! Pooling the output that no capture needs.
//!
//! Interest is paid on whole hundreds only, so leftover output earns sooner in a few *hubs* than where
//! it grows. Each source *deposits* all of its output in one hub until some step. From then on it keeps
//! its output and can be a hub itself: a base that sends halves cannot pass on a little and keep a lot.
//! The deposits are annealed on the exact interest.

use smallvec::SmallVec;

use super::cooling::Cooling;
use super::plan::{Claim, Plan, Purpose};
use super::supply::Supply;
use crate::forecast::geometry::Geometry;
use crate::lanes::{BaseSet, Row};
use crate::maths::ln;
use crate::random::Random;
use crate::rules::{BaseId, STEPS, Step, Troop, Units, grown};

/// What a plan leaves to be pooled.
pub struct Leftover {
    pub step: Step,
    pub supply: Supply,
    pub growth: Row,
    /// Our troops that will join a source, and are not part of the supply.
    pub inbound: Vec<Troop>,
    /// By step: the worth of one unit from then on. It ends where that is nothing.
    pub worth: Vec<f32>,
}

#[derive(Clone, Copy, Default)]
struct Deposit {
    hub: BaseId,
    /// The first step of the game whose output does not go there.
    until: Step,
}

/// Each base's deposit, which lasts from one plan to the next.
#[derive(Default)]
pub struct Pools(Row<Deposit>);

pub struct Pooler<'a> {
    geometry: &'a Geometry,
    leftover: &'a Leftover,
    deposits: &'a mut Row<Deposit>,
    sources: Vec<BaseId>,
    /// By hub and step: the change in the units that it gains in a step, interest aside.
    changes: Vec<Vec<Units>>,
    /// By hub: the worth of its interest.
    values: Row,
}

impl<'a> Pooler<'a> {
    /// The changes that are tried between two looks at the clock, and their usual duration in seconds.
    const BATCH: u32 = 200;
    pub const BATCH_WORK: f64 = 60e-6;

    pub fn new(geometry: &'a Geometry, leftover: &'a Leftover, pools: &'a mut Pools) -> Self {
        let (bases, steps) = (geometry.bases, leftover.worth.len());
        let mut pooler = Self {
            geometry,
            leftover,
            deposits: &mut pools.0,
            sources: (0..bases)
                .filter(|&base| leftover.supply.ready[base] < steps as f32)
                .collect(),
            changes: vec![vec![0; steps + 1]; bases],
            values: Row::ZERO,
        };
        for troop in &leftover.inbound {
            pooler.flow(troop.to, troop.lands, troop.lands + 1, troop.units);
        }
        for base in 0..bases {
            pooler.deposits[base] = pooler.fitted(base, pooler.deposits[base]);
            pooler.book(base, 1);
        }
        pooler.values = Row::from_fn(bases, |hub| pooler.value(hub));
        pooler
    }

    /// The points that all interest saves.
    pub fn worth(&self) -> f32 {
        self.values.iter().sum()
    }

    /// Anneals until `progress`, which is asked once a batch, reaches 1.
    pub fn run(
        &mut self,
        cooling: Cooling,
        random: &mut Random,
        mut progress: impl FnMut() -> f32,
    ) {
        while self.sources.len() > 1
            && let Some(temperature) = cooling.at(progress())
        {
            let temperature = temperature * self.worth() / self.sources.len() as f32;
            for _ in 0..Self::BATCH {
                self.try_change(temperature, random);
            }
        }
    }

    /// Adds the deposits to the `plan` that left them over.
    pub fn finish(self, plan: &mut Plan) {
        let Leftover { supply, growth, .. } = self.leftover;
        for &source in &self.sources {
            let Deposit { hub: target, until } = self.deposits[source];
            if let later @ 0.. = until - self.ready(source) - 1 {
                let units = supply.stock[source] as Units + growth[source] as Units * later;
                plan.add(
                    source,
                    Claim { target, units, deadline: STEPS, purpose: Purpose::Deposit },
                );
            }
        }
    }

    fn ready(&self, source: BaseId) -> Step {
        self.leftover.step + self.leftover.supply.ready[source] as Step
    }

    fn end(&self) -> Step {
        self.leftover.step + self.leftover.worth.len() as Step
    }

    /// `deposit` as far as it can earn anything. One that carries nothing ends as `source` gets ready.
    fn fitted(&self, source: BaseId, Deposit { hub, until }: Deposit) -> Deposit {
        let until = until.min(self.end() - self.geometry.flights[source][hub]);
        if hub != source && until > self.ready(source) && self.ready(hub) < self.end() {
            Deposit { hub, until }
        } else {
            Deposit { hub: source, until: self.ready(source) }
        }
    }

    /// Adds `units` on each step of `from..until` to what `hub` gains.
    fn flow(&mut self, hub: BaseId, from: Step, until: Step, units: Units) {
        for (step, change) in [(from, units), (until, -units)] {
            let step = step.min(self.end()) - self.leftover.step;
            self.changes[hub][step as usize] += change;
        }
    }

    /// Adds the output of `source` to its hub and itself, or with a `sign` of -1 takes it back.
    fn book(&mut self, source: BaseId, sign: Units) {
        let (Deposit { hub, until }, ready) = (self.deposits[source], self.ready(source));
        let [stock, growth] = [&self.leftover.supply.stock, &self.leftover.growth]
            .map(|row| sign * row[source] as Units);
        let flight = if hub == source { 0 } else { self.geometry.flights[source][hub] };
        self.flow(hub, ready + flight, ready + flight + 1, stock - growth);
        self.flow(hub, ready + flight, until + flight, growth);
        self.flow(source, until, self.end(), growth);
    }

    /// The worth of the interest that `hub` earns, less what it loses to the cap.
    fn value(&self, hub: BaseId) -> f32 {
        let keeps = (self.deposits[hub].until.min(self.end()) - self.leftover.step) as usize;
        let (mut units, mut gain, mut value) = (1, 0, 0.0);
        for change in &self.changes[hub][..keeps] {
            gain += change;
            units += gain;
        }
        for (change, worth) in self.changes[hub][keeps..].iter().zip(&self.leftover.worth[keeps..])
        {
            gain += change;
            let next = grown(units, gain);
            value += (next - units - gain) as f32 * worth;
            units = next;
        }
        value
    }

    /// Gives `source` a new deposit, and returns the old one.
    fn replace(&mut self, source: BaseId, deposit: Deposit) -> Deposit {
        let old = self.deposits[source];
        self.book(source, -1);
        self.deposits[source] = self.fitted(source, deposit);
        self.book(source, 1);
        old
    }

    /// A source that is likely to be near `source`.
    fn near(&self, source: BaseId, random: &mut Random) -> BaseId {
        let count = self.sources.len();
        let draws = 1 + random.below(count).min(random.below(count));
        let drawn = (0..draws).map(|_| self.sources[random.below(count)]);
        let flights = &self.geometry.flights_to_others[source];
        drawn.min_by_key(|&other| flights[other] as Step).expect("there is a draw")
    }

    /// New deposits for one source: a shorter or longer one, another hub, or another hub for both it
    /// and its depositors.
    fn change(&self, random: &mut Random) -> SmallVec<(BaseId, Deposit), 8> {
        let source = self.sources[random.below(self.sources.len())];
        let Deposit { mut hub, mut until } = self.deposits[source];
        let (kind, longest) = (random.below(10), 2 << random.below(7));
        let shift = 1 + random.below(longest) as Step;
        let mut change = SmallVec::new();
        if hub == source {
            until += shift;
        } else if kind < 5 {
            until += if kind % 2 == 0 { shift } else { -shift };
        }
        if hub == source || kind >= 4 {
            hub = self.near(source, random);
            if kind % 3 == 0 {
                hub = self.deposits[hub].hub;
            }
        }
        if kind >= 7 {
            let depositors = self.sources.iter().map(|&other| (other, self.deposits[other]));
            let depositors =
                depositors.filter(|&(other, old)| old.hub == source && other != source);
            change.extend(depositors.map(|(other, old)| (other, Deposit { hub, ..old })));
        }
        change.push((source, Deposit { hub, until }));
        change
    }

    fn try_change(&mut self, temperature: f32, random: &mut Random) {
        let (mut change, mut touched) = (self.change(random), BaseSet::default());
        for (source, deposit) in &mut change {
            *deposit = self.replace(*source, *deposit);
            for base in [*source, deposit.hub, self.deposits[*source].hub] {
                touched.insert(base);
            }
        }
        let values: SmallVec<_, 8> = touched.map(|hub| (hub, self.value(hub))).collect();
        let gain: f32 = values.iter().map(|&(hub, value)| value - self.values[hub]).sum();
        if gain > temperature * ln(random.unit() as f32) {
            values.into_iter().for_each(|(hub, value)| self.values[hub] = value);
        } else {
            for (source, old) in change {
                self.replace(source, old);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::batches;
    use super::*;
    use crate::rules::{Garrison, ME, Map, Point, State, interest};

    #[test]
    fn deposits_earn_exactly_what_the_pooler_counts() {
        // Most bases are dead, so that orders are not scarce.
        let (bases, live, steps, mut random) = (60, 12, 70, Random::new(1));
        let mut draw = |limit| 1 + random.below(limit) as i32;
        let map = Map {
            points: (0..bases).map(|_| Point { x: draw(200), y: draw(200) }).collect(),
            speed: 8,
        };
        let garrison = |base| Garrison { owner: ME, units: if base < live { 7 } else { 0 } };
        let mut state = State {
            step: 0,
            garrisons: (0..bases).map(garrison).collect(),
            growth: (0..bases).map(|_| draw(3)).collect(),
            troops: vec![],
            opponents: vec![],
        };
        let ready = Row::from_fn(bases, |base| if base < live { 0.0 } else { 999.0 });
        let leftover = Leftover {
            step: 0,
            supply: Supply { ready, stock: Row::splat(6.0) },
            growth: Row::from_fn(bases, |base| state.growth[base] as f32),
            inbound: vec![],
            worth: vec![1.0; steps],
        };
        let (geometry, mut pools) = (Geometry::new(&map), Pools::default());
        let mut pooler = Pooler::new(&geometry, &leftover, &mut pools);
        let scattered = pooler.worth();
        pooler.run(Cooling { start: 0.1, end: 0.002 }, &mut random, batches(20));
        let (pooled, mut plan) = (pooler.worth(), Plan::new(bases, 1.0, leftover.growth));
        pooler.finish(&mut plan);

        let mut earned = 0;
        for step in 0..steps as Step - 1 {
            let mut orders = Vec::new();
            plan.dispatch(step, |base| state.garrisons[base], &mut orders);
            orders.into_iter().for_each(|order| state.send(&map, ME, order).unwrap());
            earned +=
                state.garrisons.iter().map(|garrison| interest(garrison.units)).sum::<Units>();
            state.advance();
        }
        assert_eq!(earned as f32, pooled);
        assert!(pooled > 1.3 * scattered, "{pooled} against {scattered}");
    }
}
