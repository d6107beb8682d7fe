//! What the annealer chooses: the order of the targets, and who may supply each.

use super::board::Board;
use crate::forecast::geometry::Geometry;
use crate::lanes::BaseSet;
use crate::random::Random;
use crate::rules::{BaseId, MAX_BASES, Step};

const LONGEST_DELAY: u8 = 8;

/// Where a reordering looks for its second entry.
struct Reach {
    range: usize,
    draws: usize,
}

const NEARBY: Reach = Reach { range: 8, draws: 2 };
const ANYWHERE: Reach = Reach { range: MAX_BASES, draws: 6 };

/// One target's place in a schedule.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub target: BaseId,
    /// Sources that are saved for later targets.
    pub banned: BaseSet,
    /// It is emptied and not taken, which saves a unit.
    pub empty_only: bool,
    /// The suppliers that come first for a refund.
    pub spared: BaseSet,
    /// Steps by which the fall is put off, for a larger refund.
    pub delay: u8,
    /// For an investment: the marginal exposure of the target, as it was last estimated.
    pub exposure: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Schedule(pub Vec<Entry>);

impl Schedule {
    /// Drops the entries that are no targets on `board`, and adds the missing ones, nearest first.
    pub fn fit(&mut self, geometry: &Geometry, board: &Board) {
        self.0.retain(|entry| board.targets.contains(&entry.target));
        let known = self.0.len();
        for &target in &board.targets {
            if self.0[..known].iter().all(|entry| entry.target != target) {
                self.0.push(Entry {
                    target,
                    banned: BaseSet::default(),
                    empty_only: false,
                    spared: BaseSet::default(),
                    delay: 0,
                    exposure: 0.0,
                });
            }
        }
        self.0[known..].sort_by_cached_key(|entry| {
            let flights = geometry.flights_to_others[entry.target].iter().zip(&*board.supply.ready);
            flights.map(|(flight, ready)| (flight + ready) as i32).min()
        });
    }

    /// Makes one random change to one of the first `live` entries, and returns the first and the last
    /// place that it touched. `suppliers` gives the sources that now supply the entry in a place. Unless
    /// the change may be `fine`, it adds no refund and leaves no target empty.
    #[inline(always)]
    pub fn mutate(
        &mut self,
        geometry: &Geometry,
        (live, fine): (usize, bool),
        random: &mut Random,
        suppliers: impl Fn(usize) -> BaseSet,
    ) -> Option<(usize, usize)> {
        let place = random.below(live);
        let entry = &mut self.0[place];
        match random.below(140) {
            0..24 => entry.banned.insert(suppliers(place).pick(random)?),
            24..42 => entry.banned.remove(entry.banned.pick(random)?),
            42..55 if fine => entry.spared.insert(suppliers(place).pick(random)?),
            55..67 => entry.spared.remove(entry.spared.pick(random)?),
            67..75 if fine => entry.delay = (entry.delay + 1).min(LONGEST_DELAY),
            75..86 => entry.delay = entry.delay.checked_sub(1)?,
            86..90 if fine || entry.empty_only => entry.empty_only = !entry.empty_only,
            90..115 => return self.reorder(geometry, place, NEARBY, random),
            115.. => return self.reorder(geometry, place, ANYWHERE, random),
            _ => return None,
        }
        Some((place, place))
    }

    /// Moves or swaps the entry in `place` and one within `range` places. That one is the nearest on
    /// the map of some `draws`, since the order matters among targets that share their suppliers.
    #[inline(always)]
    fn reorder(
        &mut self,
        geometry: &Geometry,
        place: usize,
        Reach { range, draws }: Reach,
        random: &mut Random,
    ) -> Option<(usize, usize)> {
        let (low, high) = (place.saturating_sub(range), (place + range + 1).min(self.0.len()));
        let flights = &geometry.flights_to_others[self.0[place].target];
        let drawn = (0..draws).map(|_| low + random.below(high - low));
        let other = drawn.min_by_key(|&other| flights[self.0[other].target] as Step)?;
        let (first, last) = (other != place).then_some((place.min(other), place.max(other)))?;
        // Bans and delays suit one order, and would often make another look worse than it is.
        if random.below(5) < 2 {
            (self.0[place].banned, self.0[place].delay) = (BaseSet::default(), 0);
        }
        match random.below(5) {
            0 => self.0.swap(first, last),
            1 | 2 => self.0[first..=last].rotate_left(1),
            _ => self.0[first..=last].rotate_right(1),
        }
        Some((first, last))
    }
}
