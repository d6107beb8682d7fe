//! Lists of seeds, and their shards.
//!
//! A *range* is `7`, `1-200` or `-9--1`. A list is given as ranges with commas between them, or as
//! a file: one range a line, or any table with a `seed` column.

use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use itertools::Itertools;

use super::referee::Seed;
use super::table::{self, Table};

const MOST_SEEDS: usize = 10_000_000;

/// The seeds that `source` names, in order and each once.
pub fn list(source: &str) -> Result<Vec<Seed>> {
    let mut seeds = Vec::new();
    let path = Path::new(source);
    if source.chars().all(|c| c.is_ascii_digit() || "-, ".contains(c)) {
        source.split(',').try_for_each(|range| add_range(&mut seeds, range))?;
    } else {
        let text = table::read_text(path)
            .context("--seeds takes ranges such as 1-200,305 or the name of a file")?;
        add_file(&mut seeds, &text).with_context(|| source.to_owned())?;
    }
    Ok(seeds.into_iter().unique().collect())
}

fn add_file(seeds: &mut Vec<Seed>, text: &str) -> Result<()> {
    if let Some(table) = Table::find(text) {
        let column = table.column("seed")?.expect("it makes the header");
        table.read(|row| add_range(seeds, table::whole(row.cell(column))))?;
    } else {
        for row in table::rows(text, b',').iter().filter(|row| !row.cell(0).starts_with('#')) {
            // "1,453" and "1 453" may each be one seed or two.
            let cells = row.cells.join(",");
            let range = cells.split('#').next().unwrap_or_default();
            add_range(seeds, range).with_context(|| {
                format!("line {} (expected one seed or range, or a header with `seed`)", row.line)
            })?;
        }
    }
    ensure!(!seeds.is_empty(), "it lists no seeds");
    Ok(())
}

fn add_range(seeds: &mut Vec<Seed>, range: &str) -> Result<()> {
    let range = range.trim();
    let dash = range.match_indices('-').map(|(at, _)| at).find(|&at| at > 0);
    let (first, last) = dash.map_or((range, range), |at| (&range[..at], &range[at + 1..]));
    let (first, last) = (first.parse::<Seed>()?.number(), last.parse::<Seed>()?.number());
    ensure!(first <= last, "the range {range} runs backwards");
    ensure!(
        first.abs_diff(last) < (MOST_SEEDS - seeds.len()) as u64,
        "the range {range} makes more than {MOST_SEEDS} seeds"
    );
    for number in first..=last {
        seeds.push(Seed::new(number)?);
    }
    Ok(())
}

/// `I/N`: every N-th seed of a list, starting at the I-th.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    pub fn of(self, seeds: &[Seed]) -> Vec<Seed> {
        seeds.iter().copied().skip(self.index - 1).step_by(self.count).collect()
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text.split_once('/');
        parts
            .and_then(|(i, n)| Some(Self { index: i.parse().ok()?, count: n.parse().ok()? }))
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .context("expected I/N with I from 1 to N, such as 2/8")
    }
}
