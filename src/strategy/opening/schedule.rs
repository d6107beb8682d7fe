//! What the annealer chooses: the order of the targets, and who may feed each.

use super::board::Board;
use crate::forecast::geometry::Geometry;
use crate::lanes::BaseSet;
use crate::random::Random;
use crate::rules::BaseId;

/// Half of all reorderings move an entry by at most this many places.
const NEARBY: usize = 4;
const LONGEST_DELAY: u8 = 8;

/// One target's place in a schedule.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub target: BaseId,
    /// Sources that are saved for later targets.
    pub banned: BaseSet,
    /// It is emptied and not taken, which saves a unit.
    pub empty_only: bool,
    /// The feeders that come first for a refund.
    pub spared: BaseSet,
    /// Steps by which the fall is put off, for a larger refund.
    pub delay: u8,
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
                });
            }
        }
        self.0[known..].sort_by_cached_key(|entry| {
            let flights = geometry.flights_to_others[entry.target].iter().zip(&*board.supply.ready);
            flights.map(|(flight, ready)| (flight + ready) as i32).min()
        });
    }

    /// Makes one random change, and returns the first and the last place that it touched.
    /// `feeders` gives the sources that now feed the entry in a place.
    #[inline(always)]
    pub fn mutate(
        &mut self,
        random: &mut Random,
        live: usize,
        feeders: impl Fn(usize) -> BaseSet,
    ) -> Option<(usize, usize)> {
        let (count, place) = (self.0.len(), random.below(live));
        let entry = &mut self.0[place];
        match random.below(140) {
            0..32 => entry.banned.insert(feeders(place).pick(random)?),
            32..56 => entry.banned.remove(entry.banned.pick(random)?),
            56..69 => entry.spared.insert(feeders(place).pick(random)?),
            69..81 => entry.spared.remove(entry.spared.pick(random)?),
            81..89 => entry.delay = (entry.delay + 1).min(LONGEST_DELAY),
            89..100 => entry.delay = entry.delay.checked_sub(1)?,
            100..104 => entry.empty_only = !entry.empty_only,
            kind => {
                let range = if kind % 2 == 0 { count } else { NEARBY };
                let (low, high) = (place.saturating_sub(range), (place + range + 1).min(count));
                let other = low + random.below(high - low);
                let (first, last) = (place.min(other), place.max(other));
                match random.below(5) {
                    0 => self.0.swap(first, last),
                    1 | 2 => self.0[first..=last].rotate_left(1),
                    _ => self.0[first..=last].rotate_right(1),
                }
                return (first < last).then_some((first, last));
            }
        }
        Some((place, place))
    }
}
