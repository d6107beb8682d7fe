//! Lists of seeds, and their shards.
//!
//! A *range* is `7`, `1-200` or `-9--1`. A list is given as ranges with commas between them, as
//! `fresh:N`, or as a file: one range a line, or any table with a `seed` column.

mod filter;
mod fresh;

use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
pub use filter::{Bases, Filter, Opponents, Speeds, is_contested};
use itertools::Itertools;

use super::referee::Seed;
use super::table::{self, Row, Table};

const MOST_SEEDS: usize = 10_000_000;

/// The seeds that `source` names, in order and each once.
pub fn list(source: &str) -> Result<Vec<Seed>> {
    filtered(source, &Filter::default())
}

/// Those of them that `filter` keeps. `fresh:N` gives N such seeds.
pub fn filtered(source: &str, filter: &Filter) -> Result<Vec<Seed>> {
    if let Some(request) = source.strip_prefix("fresh:") {
        return fresh::list(request, filter);
    }
    let mut seeds = Vec::new();
    if source.chars().all(|c| c.is_ascii_digit() || "-, ".contains(c)) {
        source.split(',').try_for_each(|range| add_range(&mut seeds, range))?;
    } else {
        let text = table::read_text(Path::new(source))
            .context("--seeds takes ranges such as 1-200,305, fresh:N or the name of a file")?;
        add_file(&mut seeds, &text).with_context(|| source.to_owned())?;
    }
    let kept = seeds.into_iter().unique().filter(|&seed| filter.keeps(seed)).collect_vec();
    ensure!(!kept.is_empty(), "no seed of {source} passes the filters");
    Ok(kept)
}

fn add_file(seeds: &mut Vec<Seed>, text: &str) -> Result<()> {
    if let Some(table) = Table::find(text) {
        let column = table.column("seed")?.expect("it makes the header");
        table.read(|row| add_range(seeds, table::whole(row.cell(column))))?;
    } else {
        let rows = table::rows(&table::without_comments(text, "seed"), b',');
        let is_heading = |row: &&Row| {
            let words = row.cells.concat().to_lowercase();
            words.contains("seed") && !words.contains(char::is_numeric)
        };
        for row in rows.iter().skip_while(is_heading) {
            // "1,453" and "1 453" may each be one seed or two.
            add_range(seeds, table::whole(&row.cells.join(","))).with_context(|| {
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
    /// Whether it is the whole list.
    pub fn is_whole(self) -> bool {
        self.count == 1
    }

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
