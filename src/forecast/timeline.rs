//! The threat timeline of a base.

use std::array;
use std::iter::successors;

use crate::rules::{
    BaseId, CAP, Garrison, MAX_PLAYERS, ME, Player, Powers, State, Step, Troop, Units, grown, kills,
};

/// The exact future of one base if no new troop lands on it.
///
/// A *timeline* is the base's garrison as it is shown on each coming step: after growth, after the
/// landings of the troops now in flight, and with every halving that an opponent's threshold
/// causes. [`ME`] *holds* a base on a step if it owns it and the base is not empty.
///
/// An opponent is taken to have something to shoot at, as it has while [`ME`] owns any base.
///
/// ```
/// use wargame::Timeline;
/// use wargame::rules::{Garrison, ME, Opponent, State, Troop};
///
/// let state = State {
///     step: 200,
///     garrisons: vec![Garrison { owner: ME, units: 20 }, Garrison { owner: 1, units: 50 }],
///     growth: vec![1, 1],
///     troops: vec![Troop { owner: 1, units: 50, from: 1, to: 0, sent: 190, lands: 210 }],
///     opponents: vec![Opponent { power: 1.0, threshold: 99, locality: 2.0 }],
/// };
/// let timeline = Timeline::new(&state, 0);
/// assert_eq!(timeline.falls(), Some(210));
/// // It grows to 30 by then, so 21 more leave it one unit.
/// assert_eq!(timeline.needed_to_keep(205), Some(21));
/// ```
#[derive(Clone, Debug)]
pub struct Timeline {
    now: Step,
    garrison: Garrison,
    growth: Units,
    powers: Powers,
    thresholds: [Units; MAX_PLAYERS],
    /// In order of landing.
    inbound: Vec<Troop>,
}

impl Timeline {
    /// The timeline of `base`, from a `state` in which the opponents have yet to give their orders.
    pub fn new(state: &State, base: BaseId) -> Self {
        let mut inbound: Vec<Troop> =
            state.troops.iter().filter(|troop| troop.to == base).copied().collect();
        inbound.sort_by_key(|troop| troop.lands);
        let threshold = |player| state.opponent(player as Player).map(|script| script.threshold);
        Self {
            now: state.step,
            garrison: state.garrisons[base],
            growth: state.growth[base],
            powers: state.powers(),
            thresholds: array::from_fn(|player| threshold(player).unwrap_or(Units::MAX)),
            inbound,
        }
    }

    /// Each step from now on, without end, and the garrison shown on it.
    pub fn garrisons(&self) -> impl Iterator<Item = (Step, Garrison)> {
        self.run(self.now, self.garrison)
    }

    /// The garrison shown on `step`; for a past step, that of now.
    pub fn at(&self, step: Step) -> Garrison {
        let mut garrisons = self.garrisons();
        garrisons.find(|&(at, _)| at >= step).expect("a timeline has no end").1
    }

    /// The step of the last landing, or now. The owner never changes after it.
    pub fn last_landing(&self) -> Step {
        self.inbound.last().map_or(self.now, |troop| troop.lands)
    }

    /// The first step on which it is shown with another owner than now.
    pub fn falls(&self) -> Option<Step> {
        let mut eventful = self.garrisons().take_while(|&(step, _)| step <= self.last_landing());
        eventful.find(|(_, garrison)| garrison.owner != self.garrison.owner).map(|(step, _)| step)
    }

    /// The most units that can leave now with [`ME`] holding the base on every step, or `None` if
    /// it does not even with all of them.
    pub fn spare(&self) -> Option<Units> {
        let Garrison { owner, units } = self.garrison;
        let kept = least(units, |units| self.holds_from(self.now, Garrison { owner, units }))?;
        Some(units - kept)
    }

    /// The fewest units, sent now to land on `step`, with which [`ME`] holds the base on that step.
    pub fn needed_to_take(&self, step: Step) -> Units {
        let Garrison { owner, units } = self.at(step);
        if owner == ME {
            return Units::from(units == 0);
        }
        kills(units, self.powers[usize::from(owner)], self.powers[usize::from(ME)]) + 1
    }

    /// The fewest units, sent now to land on `step`, with which [`ME`] holds the base from that
    /// step on, or `None` if even a full base would fall.
    pub fn needed_to_keep(&self, step: Step) -> Option<Units> {
        let before = self.at(step);
        least(self.needed_to_take(step) + CAP - 1, |units| {
            let mut garrison = before;
            garrison.land(ME, units, &self.powers);
            self.holds_from(step, garrison)
        })
    }

    fn holds_from(&self, step: Step, garrison: Garrison) -> bool {
        let last = self.last_landing().max(step);
        let mut eventful = self.run(step, garrison).take_while(|&(step, _)| step <= last);
        eventful.all(|(_, garrison)| garrison.owner == ME && garrison.units > 0)
    }

    /// The timeline that goes on from `garrison`, shown on `step`.
    fn run(&self, step: Step, garrison: Garrison) -> impl Iterator<Item = (Step, Garrison)> {
        let mut inbound = self.inbound.iter().skip_while(move |t| t.lands <= step).peekable();
        successors(Some((step, garrison)), move |&(step, mut garrison)| {
            if garrison.units > self.thresholds[usize::from(garrison.owner)] {
                garrison.halve();
            }
            garrison.units = grown(garrison.units, self.growth);
            while let Some(troop) = inbound.next_if(|troop| troop.lands == step + 1) {
                garrison.land(troop.owner, troop.units, &self.powers);
            }
            Some((step + 1, garrison))
        })
    }
}

/// The least number in `0..=most` that is `enough`, if more is never worse.
fn least(most: Units, enough: impl Fn(Units) -> bool) -> Option<Units> {
    let (mut too_few, mut least) = (-1, enough(most).then_some(most)?);
    while least - too_few > 1 {
        let middle = too_few.midpoint(least);
        if enough(middle) {
            least = middle;
        } else {
            too_few = middle;
        }
    }
    Some(least)
}
