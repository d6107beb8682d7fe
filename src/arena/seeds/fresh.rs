//! *Fresh* seeds: those of no published list, and of no training game.
//!
//! They come in numbered *batches* of consecutive seeds. A run takes the first that pass its
//! filter, so a resumed run, a shard and a longer run all meet the same games in the same order.
//! They have 11 digits, which a spreadsheet keeps.

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressIterator};

use super::{Filter, MOST_SEEDS};
use crate::arena::referee::Seed;

const FIRST: i64 = 10_000_000_000;
const BATCH_SIZE: i64 = 100_000_000;
const BATCHES: i64 = 900;
/// The search ends after this many maps in a row that the filter drops.
const PATIENCE: usize = 50_000;

/// The seeds of `N` or `N:BATCH`.
pub(super) fn list(request: &str, filter: &Filter) -> Result<Vec<Seed>> {
    let (count, batch) = request.split_once(':').unwrap_or((request, "0"));
    let count = count.parse().ok().filter(|count| (1..=MOST_SEEDS).contains(count));
    let batch = batch.parse().ok().filter(|batch| (0..BATCHES).contains(batch));
    let (count, batch): (usize, i64) = count.zip(batch).with_context(|| {
        format!(
            "expected fresh:N or fresh:N:BATCH, with N from 1 to {MOST_SEEDS} and BATCH below \
             {BATCHES}"
        )
    })?;
    let start = FIRST + batch * BATCH_SIZE;
    let mut seeds = (start..start + BATCH_SIZE).map(|n| Seed::new(n).expect("it has 11 digits"));
    let next = |_| seeds.by_ref().take(PATIENCE).find(|&seed| filter.keeps(seed));
    let progress = ProgressBar::new(count as u64).with_finish(ProgressFinish::AndClear);
    let found: Option<_> = (0..count).progress_with(progress).map(next).collect();
    found.with_context(|| format!("fewer than one map in {PATIENCE} passes the filters"))
}
