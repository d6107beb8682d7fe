//! Chooses games by their maps.

use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use itertools::Itertools;

use crate::arena::referee::{Referee, Seed};
use crate::rules::{MAX_BASES, MAX_PLAYERS, ME, Units};

/// Whether the game that `referee` is about to start has a real middle game. It is a logistic
/// regression on the map alone; `docs/duel.md` gives its fit.
pub fn is_contested(referee: &Referee) -> bool {
    let (map, state) = (referee.map(), referee.state());
    let growth = |own: bool| {
        let bases = state.garrisons.iter().zip(&state.growth);
        let side = bases.filter(|(garrison, _)| (garrison.owner == ME) == own);
        f64::from(side.map(|(_, growth)| growth).sum::<Units>())
    };
    let reach = f64::from(map.speed).powf(0.85) * (map.bases() as f64).powf(0.38);
    growth(true) > 0.0 && growth(true) * reach < 6.8 * growth(false)
}

/// Numbers and ranges such as `1-3,7`, all from `LOW` to `HIGH`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Among<const LOW: usize, const HIGH: usize>(Vec<RangeInclusive<usize>>);

pub type Bases = Among<20, MAX_BASES>;
pub type Speeds = Among<1, 10>;
pub type Opponents = Among<1, { MAX_PLAYERS - 1 }>;

impl<const LOW: usize, const HIGH: usize> FromStr for Among<LOW, HIGH> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let range = |range: &str| {
            let (first, last) = range.split_once('-').unwrap_or((range, range));
            let number = |text: &str| text.trim().parse().ok().filter(|n| (LOW..=HIGH).contains(n));
            let (first, last) = number(first).zip(number(last)).with_context(|| {
                format!("expected numbers or ranges from {LOW} to {HIGH}, with commas between them")
            })?;
            ensure!(first <= last, "the range {range} runs backwards");
            Ok(first..=last)
        };
        text.split(',').map(range).try_collect().map(Self)
    }
}

fn allows<const LOW: usize, const HIGH: usize>(among: &Option<Among<LOW, HIGH>>, n: usize) -> bool {
    among.as_ref().is_none_or(|among| among.0.iter().any(|range| range.contains(&n)))
}

/// The maps to keep. The default keeps all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    pub bases: Option<Bases>,
    pub speed: Option<Speeds>,
    pub opponents: Option<Opponents>,
    pub contested: bool,
}

impl Filter {
    pub fn keeps(&self, seed: Seed) -> bool {
        *self == Self::default() || {
            let referee = Referee::new(seed);
            allows(&self.bases, referee.map().bases())
                && allows(&self.speed, referee.map().speed as usize)
                && allows(&self.opponents, referee.state().opponents.len())
                && (!self.contested || is_contested(&referee))
        }
    }
}
