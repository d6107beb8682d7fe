//! Where two games of one map *part*: the first step that does not go the same way in both.

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::Playback;
use crate::rules::{ME, Step, Troop};

#[derive(Clone, Debug, PartialEq)]
pub struct Parting {
    pub step: Step,
    /// For each game, the troops that only it sends on that step. There may be none: the games can
    /// differ from the start, by a forfeit, or by an opponent's flight too short to be shown.
    pub only: [Vec<Troop>; 2],
}

impl Parting {
    /// `None` if they are the same game on every step that both have, and end on the same step.
    pub fn of(games: [&Playback; 2]) -> Result<Option<Self>> {
        let [a, b] = games;
        ensure!(a.map() == b.map(), "they are games of different maps");
        let [(a_first, a_last), (b_first, b_last)] = games.map(|game| game.steps().into_inner());
        let (first, last) = (a_first.max(b_first), a_last.min(b_last));
        if first > last || a.state_on(first) != b.state_on(first) {
            return Ok(Some(Self { step: first, only: Default::default() }));
        }
        Ok((first..=last).find_map(|step| {
            let [by_a, by_b] = games.map(|game| sent_on(game, step));
            let only = [without(&by_a, &by_b), without(&by_b, &by_a)];
            let goes_on_alike = if step == last {
                a_last == b_last
            } else {
                a.frame(step + 1).garrisons == b.frame(step + 1).garrisons
            };
            (!goes_on_alike || !only.iter().all(Vec::is_empty)).then_some(Self { step, only })
        }))
    }
}

/// The player's troops of `step`, then those of the opponents that are ever shown.
fn sent_on(game: &Playback, step: Step) -> Vec<Troop> {
    let own = game.orders(step).into_iter().filter_map(|(_, troop)| troop.ok());
    let shown = &game.troops()[game.sent_before(step)..game.sent_before(step + 1)];
    own.chain(shown.iter().copied().filter(|troop| troop.owner != ME)).collect()
}

/// The difference of two multisets.
fn without(troops: &[Troop], others: &[Troop]) -> Vec<Troop> {
    let mut left = troops.to_vec();
    for other in others {
        if let Some((index, _)) = left.iter().find_position(|&troop| troop == other) {
            left.remove(index);
        }
    }
    left
}
