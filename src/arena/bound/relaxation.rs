//! The relaxed game: whatever a player can do before the first shot, it allows as well.
//!
//! Units are divisible, travel in any amounts, and kill one for one. A base of the player keeps one
//! *resident* unit and may send all others. A *target* is an opponent's base. It is *emptied* by
//! paying its *size*, and *settled*, then or later, by landing a resident. Units that wait earn
//! interest from the first step on which any base can hold a hundred.

use itertools::Itertools;

use crate::rules::{BaseId, CAP, ME, Map, State, Units, grown};

/// The most interest that a unit earns in a step: 1 for the 99 that are not resident.
pub const INTEREST: f64 = 1.0 / 99.0;
/// The step of something that does not happen before the first shot.
const NEVER: usize = usize::MAX;
/// Keeps rounding errors from ruling out what is just possible.
pub const SLACK: f64 = 1e-6;

pub struct Relaxation {
    /// The first step on which an opponent can fire.
    pub first_shot: usize,
    /// The first step on which a base of the player can hold a hundred.
    first_hundred: usize,
    /// The targets first, then the player's bases.
    pub sources: Vec<Source>,
    /// By target and step: the least that empties it, earlier hits counted with their interest.
    pub targets: Vec<Vec<f64>>,
    /// By target, in the order in which they come in reach.
    pub feeders: Vec<Vec<Feeder>>,
}

/// A base, as a source of the player's units.
pub struct Source {
    growth: f64,
    /// What it can send on step 0.
    stock: f64,
    /// The first step on which it can be the player's.
    pub settled: usize,
}

/// A source, as seen from another base that is a target.
pub struct Feeder {
    pub source: usize,
    pub flight: usize,
    /// The first step on which its units can land.
    pub first: usize,
}

impl Relaxation {
    /// Relaxes the game that has the state `start` on step 0.
    pub fn new(map: &Map, start: &State) -> Self {
        let is_own = |base: &BaseId| start.garrisons[*base].owner == ME;
        let bases = (0..map.bases()).sorted_by_key(is_own).collect_vec();
        let targets = &bases[..bases.partition_point(|base| !is_own(base))];
        let sources = bases.iter().map(|base| Source {
            growth: f64::from(start.growth[*base]),
            stock: if is_own(base) { f64::from(start.garrisons[*base].units - 1) } else { 0.0 },
            settled: if is_own(base) { 0 } else { NEVER },
        });
        let mut game = Self {
            first_shot: targets.iter().map(|&base| first_shot(start, base)).min().unwrap_or(0),
            first_hundred: NEVER,
            sources: sources.collect(),
            targets: vec![Vec::new(); targets.len()],
            feeders: Vec::new(),
        };
        game.look_ahead(map, start, &bases);
        for &to in targets {
            let others = bases.iter().enumerate().filter(|&(_, &from)| from != to);
            let feeders = others.map(|(source, &from)| {
                let flight = map.flight(from, to) as usize;
                let wait = usize::from(!is_own(&from));
                Feeder {
                    source,
                    flight,
                    first: game.sources[source].settled.saturating_add(wait + flight),
                }
            });
            game.feeders.push(feeders.sorted_by_key(|feeder| feeder.first).collect());
        }
        game
    }

    /// How often a unit that waits from step `from` to step `to` earns interest.
    pub fn interest(&self, from: usize, to: usize) -> usize {
        to.saturating_sub(from.max(self.first_hundred))
    }

    /// What a unit that waits from step `from` to step `to` becomes.
    pub fn compound(&self, from: usize, to: usize) -> f64 {
        (1.0 + INTEREST).powi(self.interest(from, to) as i32)
    }

    /// Finds the sizes, and how early each thing can happen if every base works for it alone.
    fn look_ahead(&mut self, map: &Map, start: &State, bases: &[BaseId]) {
        let mut sieges =
            bases[..self.targets.len()].iter().map(|&base| Siege::new(start, base)).collect_vec();
        let mut gathered = vec![0.0; bases.len()];
        let mut emptied = vec![NEVER; sieges.len()];
        for step in 0..=self.first_shot {
            let gain = self.compound(step.saturating_sub(1), step);
            for (gathered, &to) in gathered.iter_mut().zip(bases) {
                let arrivals = self.sources.iter().zip(bases).filter_map(|(source, &from)| {
                    Some(source.output(step.checked_sub(map.flight(from, to) as usize)?))
                });
                *gathered = *gathered * gain + arrivals.sum::<f64>();
            }
            let mut garrisons = gathered.iter().map(|units| units + 1.0 + SLACK).collect_vec();
            for (target, (sizes, siege)) in self.targets.iter_mut().zip(&mut sieges).enumerate() {
                if step > 0 {
                    siege.advance(gain);
                }
                sizes.push(siege.size());
                garrisons[target] = gathered[target] + SLACK - sizes[emptied[target].min(step)];
                if garrisons[target] >= 0.0 {
                    emptied[target] = emptied[target].min(step);
                }
                if garrisons[target] >= 1.0 {
                    self.sources[target].settled = self.sources[target].settled.min(step);
                }
            }
            if garrisons.iter().any(|&units| units >= 100.0) {
                self.first_hundred = self.first_hundred.min(step);
            }
        }
    }
}

impl Source {
    /// The most new units that it has for sending on `step`.
    pub fn output(&self, step: usize) -> f64 {
        match step {
            0 => self.stock,
            _ if step > self.settled => self.growth,
            _ => 0.0,
        }
    }
}

/// The step on which an opponent's `base` fires if it is left alone.
fn first_shot(start: &State, base: BaseId) -> usize {
    let (garrison, growth) = (start.garrisons[base], start.growth[base]);
    let threshold = start.opponent(garrison.owner).expect("a target is an opponent's").threshold;
    std::iter::successors(Some(garrison.units), |&units| Some(grown(units, growth)))
        .take_while(|&units| units <= threshold)
        .count()
}

/// All ways of hitting one target without emptying it. Early hits can keep it from earning interest.
struct Siege {
    growth: Units,
    /// By the units left in it: the least that the hits so far have cost, with interest.
    costs: Vec<f64>,
}

impl Siege {
    fn new(start: &State, base: BaseId) -> Self {
        let mut costs = vec![f64::INFINITY; CAP as usize + 1];
        costs[start.garrisons[base].units as usize] = 0.0;
        Self { growth: start.growth[base], costs }
    }

    fn advance(&mut self, gain: f64) {
        let mut costs = vec![f64::INFINITY; self.costs.len()];
        for units in 1..=CAP {
            let after = &mut costs[grown(units, self.growth) as usize];
            *after = after.min(self.costs[units as usize] * gain);
        }
        for units in (1..CAP as usize).rev() {
            costs[units] = costs[units].min(costs[units + 1] + 1.0);
        }
        self.costs = costs;
    }

    fn size(&self) -> f64 {
        (0..).zip(&self.costs).map(|(units, cost)| f64::from(units) + cost).fold(f64::MAX, f64::min)
    }
}
