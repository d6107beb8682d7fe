//! A *variation* of the built-in bot: weights from a file, and constants that are set by hand.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Context, Error, Result, ensure};
use itertools::Itertools;

use crate::arena::table;
use crate::strategy::weights::Weights;

#[derive(Clone, Debug, Default)]
pub struct Variation {
    /// In place of the built-in weights.
    pub file: Option<WeightsFile>,
    /// The last one for a constant counts.
    pub settings: Vec<Setting>,
}

impl Variation {
    pub fn weights(&self) -> Arc<Weights> {
        let mut weights = self.file.as_ref().map_or_else(Weights::embedded, |f| f.weights.clone());
        for setting in &self.settings {
            let mut constants = Arc::make_mut(&mut weights).constants.each();
            let (.., value) = constants.find(|(name, ..)| *name == setting.name).expect("declared");
            *value = setting.value;
        }
        weights
    }
}

/// Its options, each after a space, in an order that does not depend on how they were typed.
impl fmt::Display for Variation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let in_force = self.settings.iter().rev().unique_by(|setting| setting.name);
        for Setting { name, value } in in_force.sorted_by_key(|setting| setting.name) {
            write!(f, " --set {name}={value}")?;
        }
        self.file.iter().try_for_each(|file| write!(f, " --weights {}", file.path.display()))
    }
}

/// A file of weights, as it was when it was read.
#[derive(Clone, Debug)]
pub struct WeightsFile {
    pub path: PathBuf,
    pub weights: Arc<Weights>,
}

impl WeightsFile {
    pub fn read(path: PathBuf) -> Result<Self> {
        let read = Weights::read(&table::read_text(&path)?).map_err(Error::msg);
        let (weights, unused) =
            read.with_context(|| format!("{} is not a weights file", path.display()))?;
        if !unused.is_empty() {
            eprintln!("{}: this version has no use for {}", path.display(), unused.join(", "));
        }
        Ok(Self { path, weights: Arc::new(weights) })
    }
}

/// `NAME=VALUE`: a declared constant, and a value in its range.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    name: &'static str,
    value: f32,
}

impl FromStr for Setting {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (wanted, value) = text.split_once('=').unwrap_or((text, ""));
        let mut constants = Weights::embedded().constants.clone();
        let known =
            constants.each().map(|(name, range, value)| (name, range, *value)).collect_vec();
        let &(name, [low, high], _) =
            known.iter().find(|(name, ..)| *name == wanted.trim()).with_context(|| {
                let lines = known.iter().format_with("\n", |(name, [low, high], value), line| {
                    line(&format_args!("  {name}={value} (from {low} to {high})"))
                });
                format!("no constant is called {wanted:?}; there are:\n{lines}")
            })?;
        let value = (value.trim().parse().ok())
            .with_context(|| format!("expected {name}=NUMBER, such as {name}={low}"))?;
        ensure!((low..=high).contains(&value), "{name} must be from {low} to {high}");
        Ok(Self { name, value })
    }
}
