//! The position as the opening sees it: what the sources yield and what the targets cost.
//!
//! A *span* is [`LANES`] consecutive steps. Opponents' halvings are left out: the half that leaves a
//! base has to be fought somewhere, so it is still counted where it was, beyond the cap too.

use super::plan::pieces;
use super::supply::{CLOSED, Supply};
use crate::forecast::timeline::Timeline;
use crate::lanes::{LANES, Row};
use crate::rules::{BaseId, Garrison, ME, Player, State, Step, Troop, Units, grown, interest};

pub type Span = [f32; LANES];

/// Beyond this horizon, a target's size can outgrow what a float counts exactly.
const FARTHEST: Step = 500;

pub struct Board {
    pub step: Step,
    /// The steps that were asked for, and the spans that hold them.
    pub horizon: f32,
    pub spans: usize,
    /// The highest power among the opponents.
    pub power: f64,
    pub targets: Vec<BaseId>,
    /// By target: the opponent that will hold it, or [`ME`] if it will be empty, and its locality.
    pub owners: Row<i32>,
    pub localities: Row,
    pub growth: Row,
    pub supply: Supply,
    /// What each source's stock would be larger by, if it were not sent against a power.
    pub wastage: Row,
    /// Our troops that will join a source, and are not part of the supply.
    pub inbound: Vec<Troop>,
    /// The first step on which each target is not ours anyway.
    pub earliest: Row,
    /// By base and span: the size of a target if nothing more is sent to it.
    sizes: Vec<Span>,
    /// By step: all our units, and the rivals' units outside the targets, if nothing more is sent.
    pub own_units: Vec<f32>,
    pub rival_units: Vec<f32>,
}

fn is_held(garrison: &Garrison) -> bool {
    garrison.owner == ME && garrison.units > 0
}

impl Board {
    /// The board of `state` for at least `horizon` steps, up to [`FARTHEST`].
    pub fn new(state: &State, horizon: Step) -> Self {
        let (bases, spans) =
            (state.garrisons.len(), (horizon.clamp(1, FARTHEST) as usize).div_ceil(LANES));
        let mut board = Self {
            step: state.step,
            horizon: horizon as f32,
            spans,
            power: state.powers().into_iter().fold(1.0, f64::max),
            targets: Vec::new(),
            owners: Row::default(),
            localities: Row::ZERO,
            growth: Row::from_fn(bases, |base| state.growth[base] as f32),
            supply: Supply { ready: Row::splat(CLOSED), stock: Row::ZERO },
            wastage: Row::ZERO,
            inbound: Vec::new(),
            earliest: Row::ZERO,
            sizes: vec![[0.0; LANES]; bases * spans],
            own_units: vec![0.0; spans * LANES],
            rival_units: vec![0.0; spans * LANES],
        };
        let mut calm = State { troops: Vec::new(), ..state.clone() };
        calm.opponents.iter_mut().for_each(|opponent| opponent.threshold = Units::MAX);
        let mut inbound = vec![Vec::new(); bases];
        for &troop in &state.troops {
            inbound[troop.to].push(troop);
            let curve = board.side(troop.owner);
            let last_in_flight = ((troop.lands - state.step - 1) as usize).min(curve.len() - 1);
            curve[last_in_flight] += troop.units as f32;
        }
        for curve in [&mut board.own_units, &mut board.rival_units] {
            for step in (1..curve.len()).rev() {
                curve[step - 1] += curve[step];
            }
        }
        for (base, troops) in inbound.into_iter().enumerate() {
            calm.troops = troops;
            board.add_base(&calm, base);
        }
        board
    }

    /// Adds a base as a source or a target. `state` has only the troops bound for it.
    fn add_base(&mut self, state: &State, base: BaseId) {
        let timeline = Timeline::new(state, base);
        let eventful = (timeline.last_landing() - self.step) as usize + 1;
        let mut future = timeline.garrisons().map(|(_, garrison)| garrison);
        let mut garrisons: Vec<Garrison> = future.by_ref().take(eventful).collect();
        let ends_held = is_held(&garrisons[eventful - 1]);
        let settled =
            garrisons.iter().rposition(|g| is_held(g) != ends_held).map_or(0, |step| step + 1);
        if ends_held {
            let hits = state.troops.iter().filter(|troop| troop.owner != ME);
            let ready =
                hits.map(|troop| (troop.lands - self.step) as usize).fold(settled, usize::max);
            for (step, garrison) in garrisons[..ready.min(self.own_units.len())].iter().enumerate()
            {
                self.side(garrison.owner)[step] += garrison.units as f32;
            }
            self.add_source(base, ready, garrisons[ready].units);
            for &troop in
                state.troops.iter().filter(|troop| troop.lands > state.step + ready as Step)
            {
                let later = self.own_units.iter_mut().skip((troop.lands - state.step) as usize);
                later.for_each(|own| *own += troop.units as f32);
                self.inbound.push(troop);
            }
            return;
        }
        garrisons.extend(future.take(self.own_units.len().saturating_sub(eventful)));
        let sizes = self.sizes[base * self.spans..][..self.spans].as_flattened_mut();
        let (growth, mut above_cap) = (state.growth[base], 0);
        for (step, size) in sizes.iter_mut().enumerate() {
            let units = garrisons[step.max(settled)].units;
            *size = (units + above_cap) as f32;
            if units > 0 && step >= settled {
                above_cap += units + growth + interest(units + above_cap) - grown(units, growth);
            }
        }
        self.earliest[base] = settled as f32;
        let last = garrisons[eventful - 1];
        if let Some(opponent) = state.opponent(last.owner).filter(|_| last.units > 0) {
            (self.owners[base], self.localities[base]) =
                (last.owner.into(), opponent.locality as f32);
        }
        self.targets.push(base);
    }

    fn add_source(&mut self, base: BaseId, ready: usize, units: Units) {
        let stock: Units = pieces(units, self.power).iter().sum();
        let growth = self.growth[base];
        self.wastage[base] = (units - 1 - stock) as f32;
        (self.supply.ready[base], self.supply.stock[base]) =
            if stock > 0 { (ready as f32, stock as f32) } else { (ready as f32 + 1.0, growth) };
        for (age, own) in self.own_units.iter_mut().skip(ready).enumerate() {
            *own += units as f32 + growth * age as f32;
        }
    }

    fn side(&mut self, player: Player) -> &mut [f32] {
        if player == ME { &mut self.own_units } else { &mut self.rival_units }
    }

    #[inline(always)]
    pub fn sizes(&self, target: BaseId) -> &[Span] {
        &self.sizes[target * self.spans..][..self.spans]
    }
}
