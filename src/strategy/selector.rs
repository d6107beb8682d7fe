//! Bounded selection: the most valuable picks that a budget buys, found exactly.
//!
//! A *kind* is something that can be picked, several times up to its limit. A pick's *value* is its
//! worth to the power of the *quality*: at 0 every pick counts alike, which buys many small ones;
//! at 1 the total worth counts; above 1 a few large picks beat many small ones of the same total.
//! Among selections of equal value the cheapest wins, and then the one with the fewest picks.
//!
//! The search is branch and bound. It allocates nothing for up to 16 kinds, and its worst case
//! grows exponentially with their number.

use std::cmp::Ordering;

use smallvec::SmallVec;

/// Values that differ by less than this part of their size are equal.
const TOLERANCE: f64 = 1e-12;

type Few<T> = SmallVec<T, 16>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kind {
    pub cost: u32,
    /// Finite and not negative.
    pub worth: f64,
    /// The most picks of this kind.
    pub limit: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Selector {
    /// The most that all picks may cost together.
    pub budget: u32,
    pub most_picks: u32,
    /// From 0, for many small picks, upwards, for few large ones.
    pub quality: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Selection {
    /// The picks of each kind, in the order given.
    pub counts: Few<u32>,
    pub total: Total,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Total {
    pub value: f64,
    pub cost: u32,
    pub picks: u32,
}

impl Total {
    /// `Greater` means better.
    pub fn rank(&self, other: &Self) -> Ordering {
        if (self.value - other.value).abs() > TOLERANCE * self.value.max(other.value) {
            return self.value.total_cmp(&other.value);
        }
        (other.cost, other.picks).cmp(&(self.cost, self.picks))
    }
}

impl Selector {
    pub fn select(&self, kinds: &[Kind]) -> Selection {
        let mut offers: Few<Offer> = kinds
            .iter()
            .enumerate()
            .filter(|(_, kind)| kind.limit > 0 && kind.cost <= self.budget)
            .map(|(index, &Kind { cost, worth, limit })| {
                let value = if self.quality == 1.0 { worth } else { worth.powf(self.quality) };
                Offer { index, cost, limit, value, rest_value: 0.0, rest_rate: 0.0 }
            })
            .filter(|offer| offer.value > 0.0)
            .collect();
        offers.sort_unstable_by(|a, b| b.value.total_cmp(&a.value).then(a.cost.cmp(&b.cost)));
        let (mut rest_value, mut rest_rate) = (0.0, 0.0_f64);
        for offer in offers.iter_mut().rev() {
            rest_value += offer.value * f64::from(offer.limit);
            rest_rate = rest_rate.max(offer.value / f64::from(offer.cost));
            (offer.rest_value, offer.rest_rate) = (rest_value, rest_rate);
        }
        let mut trial =
            Selection { counts: kinds.iter().map(|_| 0).collect(), total: Total::default() };
        let mut best = trial.clone();
        self.extend(&offers, &mut trial, &mut best);
        best
    }

    /// Tries every way of adding `offers` to `trial` that may beat `best`.
    fn extend(&self, offers: &[Offer], trial: &mut Selection, best: &mut Selection) {
        let before = trial.total;
        if before.rank(&best.total).is_gt() {
            best.clone_from(trial);
        }
        let (budget, picks) = (self.budget - before.cost, self.most_picks - before.picks);
        for (place, offer) in offers.iter().enumerate() {
            if picks == 0 || !offer.may_beat(best.total, before, budget, picks) {
                break;
            }
            let affordable = budget.checked_div(offer.cost).unwrap_or(u32::MAX);
            for count in (1..=offer.limit.min(picks).min(affordable)).rev() {
                trial.counts[offer.index] = count;
                trial.total = Total {
                    value: before.value + f64::from(count) * offer.value,
                    cost: before.cost + count * offer.cost,
                    picks: before.picks + count,
                };
                self.extend(&offers[place + 1..], trial, best);
            }
            trial.counts[offer.index] = 0;
        }
    }
}

/// A kind in the order of the search: the most valuable first.
#[derive(Clone, Copy)]
struct Offer {
    index: usize,
    cost: u32,
    limit: u32,
    value: f64,
    /// The value of all picks of this offer and the later ones.
    rest_value: f64,
    /// The highest value for a unit of cost among this offer and the later ones.
    rest_rate: f64,
}

impl Offer {
    /// Whether adding this offer or later ones to `taken` can beat `best`.
    fn may_beat(&self, best: Total, taken: Total, budget: u32, picks: u32) -> bool {
        // With a free kind and no budget the last term is NaN, which `min` passes over.
        let gain = self.rest_value.min(f64::from(picks) * self.value);
        let gain = gain.min(f64::from(budget) * self.rest_rate);
        let cost_to_tie = (best.value * (1.0 - TOLERANCE) - taken.value) / self.rest_rate;
        let hope = Total {
            value: taken.value + gain,
            cost: taken.cost.saturating_add(cost_to_tie.ceil() as u32),
            picks: taken.picks + 1,
        };
        hope.rank(&best).is_gt()
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::random::Random;

    fn total(selector: &Selector, kinds: &[Kind], counts: &[u32]) -> Total {
        let picks = || kinds.iter().zip(counts);
        Total {
            value: picks().map(|(k, &n)| f64::from(n) * k.worth.powf(selector.quality)).sum(),
            cost: picks().map(|(kind, count)| count * kind.cost).sum(),
            picks: counts.iter().sum(),
        }
    }

    #[test]
    fn it_equals_brute_force() {
        let mut random = Random::new(1);
        let mut below = |limit| random.below(limit) as u32;
        for _ in 0..3000 {
            let kinds = (0..below(7))
                .map(|_| {
                    let cost = below(12);
                    let worth = if below(2) == 0 { cost } else { below(12) };
                    Kind { cost, worth: f64::from(worth), limit: below(4) }
                })
                .collect_vec();
            let quality = f64::from(below(5)) / 2.0;
            let selector = Selector { budget: below(40), most_picks: below(8), quality };
            let best = kinds
                .iter()
                .map(|kind| 0..=kind.limit)
                .multi_cartesian_product()
                .map(|counts| total(&selector, &kinds, &counts))
                .filter(|all| all.cost <= selector.budget && all.picks <= selector.most_picks)
                .max_by(Total::rank)
                .unwrap();
            let found = selector.select(&kinds);
            assert!(found.total.rank(&best).is_eq(), "{selector:?} {kinds:?}: {found:?}");
            assert!(total(&selector, &kinds, &found.counts).rank(&best).is_eq());
            assert!(kinds.iter().zip(&found.counts).all(|(kind, &count)| count <= kind.limit));
        }
    }

    #[test]
    fn quality_goes_from_many_small_to_few_large() {
        let spearman = Kind { cost: 13, worth: 12.6, limit: 9 };
        let royal_guard = Kind { cost: 30, worth: 40.0, limit: 2 };
        let recruit = |quality| {
            Selector { budget: 120, most_picks: 5, quality }.select(&[spearman, royal_guard]).counts
        };
        assert_eq!(recruit(1.0)[..], [3, 2]);
        assert_eq!(recruit(0.0)[..], [5, 0]);
    }

    #[test]
    fn it_packs_halves_into_an_amount() {
        let halves = [500, 250, 125, 62, 31, 16, 8, 4, 2, 1];
        let kinds = halves.map(|cost| Kind { cost, worth: f64::from(cost), limit: 1 });
        let pack = |most_picks| Selector { budget: 333, most_picks, quality: 1.0 }.select(&kinds);
        assert_eq!(pack(10).total, Total { value: 333.0, cost: 333, picks: 5 });
        assert_eq!(pack(2).counts[..], [0, 1, 0, 1, 0, 0, 0, 0, 0, 0]);
    }
}
