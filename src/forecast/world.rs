//! The game as rollouts play it: compact, vectorised, and with the bot's own dice.
//!
//! A *shot* is an opponent's order. Its dice are keyed by source, shot number and target, so two
//! rollouts with one *opponent seed* meet the same fire wherever they can.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use smallvec::SmallVec;

use super::battle::{Landing, Rivals, SMALL_TROOP};
use super::geometry::Geometry;
use super::growth::Curve;
use super::noise::gumbel_row;
use super::outlook::{Impact, NEVER, Outlook};
use super::outlooks::Outlooks;
use crate::lanes::{BaseSet, Best, Floats, Ints, Row};
use crate::rules::{
    BaseId, CAP, Garrison, MAX_BASES, ME, Opponent, Order, Player, STEPS, State, Step, Units,
    grown, half,
};

/// The draw of a base that cannot be shot at.
const NO_TARGET: f32 = -1e9;

/// A game at the moment when our orders are due. Copying and playing one allocates nothing while no
/// base has more than 24 landings ahead.
#[derive(Clone)]
pub struct World {
    pub step: Step,
    /// The points given up so far.
    pub loss: f32,
    /// Our part of all units when they were last counted.
    pub share: f32,
    pub opponent_seed: u64,
    pub rivals: Rivals,
    /// Padding belongs to no player.
    pub owner: Row<i32>,
    pub units: Row<Units>,
    pub growth: Row<Units>,
    /// The units on their way to each base: ours, then the opponents'.
    pub inbound: [Row<Units>; 2],
    pub outlooks: Outlooks,
    /// The bases that have been shot at or landed on since this was last taken. A trickle that joins
    /// an own base is no news.
    pub news: BaseSet,
    threshold: Row<Units>,
    shots: Row<u8>,
    next_landing: Row<Step>,
    /// By base, last first.
    landings: [SmallVec<Landing, 24>; MAX_BASES],
    in_flight: [Units; 2],
    /// Bases whose outlook is out of date.
    stale: BaseSet,
    over: bool,
}

impl World {
    pub fn new(state: &State, loss: f32) -> Self {
        let bases = state.garrisons.len();
        let totals = state.totals();
        let mut world = Self {
            step: state.step,
            loss,
            share: totals[usize::from(ME)] as f32 / totals.iter().sum::<Units>().max(1) as f32,
            opponent_seed: 0,
            rivals: Rivals::of(&state.opponents),
            owner: Row::splat(-1),
            units: Row::default(),
            growth: Row::from_fn(bases, |base| state.growth[base]),
            inbound: Default::default(),
            outlooks: Outlooks {
                end_owner: Row::splat(-1),
                end_threshold: Row::splat(CAP as f32),
                reload: Row::splat(1.0),
                ..Outlooks::default()
            },
            news: BaseSet::default(),
            threshold: Row::splat(CAP),
            shots: Row::default(),
            next_landing: Row::splat(NEVER),
            landings: std::array::from_fn(|_| SmallVec::new()),
            in_flight: [0; 2],
            stale: BaseSet::default(),
            over: state.step >= STEPS,
        };
        for (base, garrison) in state.garrisons.iter().enumerate() {
            world.set_garrison(base, Garrison { units: garrison.units.min(CAP), ..*garrison });
            world.stale.insert(base);
        }
        for troop in &state.troops {
            world.launch(troop.to, Landing::new(troop.owner, troop.units.min(CAP), troop.lands));
        }
        world
    }

    /// Puts in other opponents and another seed for their dice.
    pub fn redraw(&mut self, opponents: &[Opponent], opponent_seed: u64) {
        (self.rivals, self.opponent_seed) = (Rivals::of(opponents), opponent_seed);
        for base in 0..self.owner.iter().take_while(|&&owner| owner >= 0).count() {
            self.set_garrison(base, self.garrison(base));
            self.stale.insert(base);
        }
    }

    pub fn is_over(&self) -> bool {
        self.over
    }

    #[inline(always)]
    pub fn garrison(&self, base: BaseId) -> Garrison {
        Garrison { owner: self.owner[base] as Player, units: self.units[base] }
    }

    #[inline(always)]
    fn set_garrison(&mut self, base: BaseId, garrison: Garrison) {
        self.owner[base] = garrison.owner.into();
        self.units[base] = garrison.units;
        self.threshold[base] = self.rivals.threshold(garrison.owner);
    }

    /// Carries out an order of the owner of `from`.
    #[inline(always)]
    pub fn send(&mut self, geometry: &Geometry, from: BaseId, to: BaseId) {
        let mut source = self.garrison(from);
        let units = source.halve();
        self.units[from] = source.units;
        self.stale.insert(from);
        self.launch(to, Landing::new(source.owner, units, self.step + geometry.flights[from][to]));
    }

    /// Sends all but one unit of an own base. If a stream has `gathered` them over some steps, they left as
    /// trickles on those steps.
    #[inline(always)]
    pub fn stream(
        &mut self,
        geometry: &Geometry,
        Order { from, to }: Order,
        gathered: Option<Step>,
    ) {
        let pays_power = gathered.is_none() && !self.outlooks.is_own(to);
        while pays_power && half(self.units[from]) > SMALL_TROOP {
            self.send(geometry, from, to);
        }
        let units = self.units[from] - 1;
        if units > 0 {
            self.units[from] = 1;
            self.stale.insert(from);
            let flight = geometry.flights[from][to] - gathered.map_or(0, |steps| steps / 2 - 1);
            let step = self.step + flight.max(1);
            self.launch(to, Landing { step, units: units as i16, owner: ME, trickle: true });
        }
    }

    #[inline(always)]
    fn launch(&mut self, to: BaseId, landing: Landing) {
        let Landing { step, units, owner, trickle } = landing;
        let side = usize::from(owner != ME);
        self.in_flight[side] += Units::from(units);
        self.inbound[side][to] += Units::from(units);
        self.next_landing[to] = self.next_landing[to].min(step);
        self.stale.insert(to);
        if owner != ME {
            self.news.insert(to);
        }
        let landings = &mut self.landings[to];
        let place = landings.iter().take_while(|other| other.step > step).count();
        match landings.get_mut(place) {
            Some(other)
                if trickle && other.trickle && other.step == step && other.units < CAP as i16 =>
            {
                other.units += units;
            }
            _ => landings.insert(place, landing),
        }
    }

    /// Brings the outlooks up to date with the orders given since the last call.
    #[inline(always)]
    pub fn follow_orders(&mut self) {
        for base in std::mem::take(&mut self.stale) {
            let outlook = self.outlook(base, self.garrison(base));
            self.outlooks.set(base, &outlook, self.growth[base], &self.rivals);
        }
    }

    /// The outlook that `base` would have with this `garrison`.
    #[inline(always)]
    pub fn outlook(&self, base: BaseId, garrison: Garrison) -> Outlook {
        Outlook::of(
            (garrison, self.growth[base]),
            self.step,
            self.landings[base].iter().rev(),
            &self.rivals,
        )
    }

    /// The impact on `base` of an own troop of so many `units` that lands on `step`.
    pub fn impact(&self, base: BaseId, units: Units, step: Step) -> Impact {
        let (landings, growth, rivals) = (&self.landings[base], self.growth[base], &self.rivals);
        let (later, earlier) =
            landings.split_at(landings.partition_point(|other| other.step > step));
        let before =
            Outlook::of((self.garrison(base), growth), self.step, earlier.iter().rev(), rivals);
        let (Garrison { owner, units: size }, steps) = (before.end, step - before.end_step);
        let met =
            Garrison { owner, units: Curve::of(growth).jump(size, steps, rivals.threshold(owner)) };
        let mut hit = met;
        Landing::new(ME, units, step).hit(&mut hit, &rivals.powers);
        let [without, with] =
            [met, hit].map(|start| Outlook::of((start, growth), step, later.iter().rev(), rivals));
        Impact { met, without, with }
    }

    /// Brings the outlooks up to date with everything.
    pub fn look_ahead(&mut self, geometry: &Geometry) {
        dispatch!(geometry.level, simd => {
            self.follow_orders();
            let (now, outlooks) = (Ints::splat(simd, self.step), &mut self.outlooks);
            for chunk in 0..geometry.chunks {
                let quiet = self.next_landing.load(simd, chunk).simd_eq(NEVER);
                let (units, step) = (outlooks.end_units.load(simd, chunk), outlooks.end_step.load(simd, chunk));
                outlooks.end_units.store(chunk, quiet.select(self.units.load(simd, chunk), units));
                outlooks.end_step.store(chunk, quiet.select(now, step));
            }
        });
    }

    /// Plays on without orders of ours until `step`, or the end of the game.
    pub fn run_until(&mut self, geometry: &Geometry, step: Step) {
        dispatch!(geometry.level, simd => {
            while self.step < step && !self.over {
                self.fire_and_score(simd, geometry);
                self.grow_and_land(simd, geometry);
            }
        });
    }

    #[inline(always)]
    fn fire_and_score<S: Simd>(&mut self, simd: S, geometry: &Geometry) {
        let zero = Ints::splat(simd, 0);
        let (mut firing, mut own, mut all) = (BaseSet::default(), zero, zero);
        for chunk in 0..geometry.chunks {
            let units = self.units.load(simd, chunk);
            firing.insert_chunk(chunk, units.simd_gt(self.threshold.load(simd, chunk)));
            own += self.owner.load(simd, chunk).simd_eq(i32::from(ME)).select(units, zero);
            all += units;
        }
        let own = own.reduce_sum() + self.in_flight[0];
        let all = all.reduce_sum() + self.in_flight[0] + self.in_flight[1];
        let lost = (all - own) as f32 / all.max(1) as f32;
        (self.loss, self.share) = (self.loss + lost, 1.0 - lost);
        if own == 0 {
            self.loss += (STEPS - 1 - self.step) as f32;
        }
        self.over = own == 0 || own == all || self.step >= STEPS - 1;
        for from in firing {
            self.fire(simd, geometry, from);
        }
    }

    #[inline(always)]
    fn fire<S: Simd>(&mut self, simd: S, geometry: &Geometry, from: BaseId) {
        let player = self.owner[from];
        let locality = self.rivals.localities[player as usize];
        self.shots[from] = self.shots[from].wrapping_add(1);
        let noise =
            gumbel_row(self.opponent_seed ^ ((from as u64) << 8 | u64::from(self.shots[from])));
        let mut best = Best::new(simd);
        for (chunk, noise) in noise[..geometry.chunks].iter().enumerate() {
            let owner = self.owner.load(simd, chunk);
            let draw = geometry.log_distances[from].load(simd, chunk).mul_add(-locality, *noise);
            let candidate = owner.simd_ne(player) & owner.simd_ge(0);
            best.offer(chunk, candidate.select(draw, Floats::splat(simd, NO_TARGET)));
        }
        let (to, draw) = best.winner();
        if draw > NO_TARGET / 2.0 {
            self.send(geometry, from, to);
        }
    }

    #[inline(always)]
    fn grow_and_land<S: Simd>(&mut self, simd: S, geometry: &Geometry) {
        self.step += 1;
        let mut due = BaseSet::default();
        for chunk in 0..geometry.chunks {
            let growth = *self.growth.chunk(chunk);
            for (units, growth) in self.units.chunk_mut(chunk).iter_mut().zip(growth) {
                // The mask tells the compiler that a narrow division will do.
                *units = grown(*units & 0x3ff, growth);
            }
            due.insert_chunk(chunk, self.next_landing.load(simd, chunk).simd_le(self.step));
        }
        for base in due {
            self.land(base);
        }
    }

    #[inline(always)]
    fn land(&mut self, base: BaseId) {
        let mut garrison = self.garrison(base);
        let landings = &mut self.landings[base];
        while let Some(&landing) = landings.last().filter(|landing| landing.step <= self.step) {
            landings.pop();
            if !landing.trickle || garrison.owner != ME {
                self.news.insert(base);
            }
            landing.hit(&mut garrison, &self.rivals.powers);
            let side = usize::from(landing.owner != ME);
            self.in_flight[side] -= Units::from(landing.units);
            self.inbound[side][base] -= Units::from(landing.units);
        }
        self.next_landing[base] = landings.last().map_or(NEVER, |landing| landing.step);
        let outlooks = &self.outlooks;
        let turning_point = outlooks.flip_step[base].min(outlooks.slack_step[base]);
        if landings.is_empty()
            || outlooks.feud[base] > 0.0
            || turning_point <= self.step
            || i32::from(garrison.owner) != self.owner[base]
        {
            self.stale.insert(base);
        }
        self.set_garrison(base, garrison);
    }
}
