//! The selector on the classic recruitment problem.
//!
//! `cargo run --example recruit -- examples/recruits.csv --quality 0`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use wargame::arena::table::{self, Row, Table};
use wargame::selector::{Kind, Selector};

/// Choose the recruits that some gold buys
#[derive(Parser)]
struct Arguments {
    /// A table with the columns name, cost, worth, held and most
    #[arg(default_value = "examples/recruits.csv")]
    table: PathBuf,
    /// The most to spend
    #[arg(long, default_value_t = 120)]
    gold: u32,
    /// The most recruits to buy
    #[arg(long, default_value_t = 5)]
    recruits: u32,
    /// 0 buys as many as it can, 1 the highest total worth, more than 1 a few strong ones
    #[arg(long, default_value_t = 1.0)]
    quality: f64,
}

/// The name and the kind of recruit in `row`. The army has `held` of the `most` that it may have.
fn recruit(table: &Table, row: &Row) -> Result<(String, Kind)> {
    let text = |name| table.text(row, name)?.with_context(|| format!("it has no `{name}`"));
    let count = |name| -> Result<u32> {
        let cell = text(name)?;
        table::whole(cell).parse().with_context(|| format!("{name}: {cell:?} is not a count"))
    };
    let worth = table::decimal(text("worth")?).context("worth")?;
    ensure!(worth >= 0.0, "the worth must be 0 or more");
    let limit = count("most")?.saturating_sub(count("held")?);
    Ok((text("name")?.to_owned(), Kind { cost: count("cost")?, worth, limit }))
}

fn main() -> Result<()> {
    let Arguments { table: path, gold, recruits, quality } = Arguments::parse();
    ensure!(quality >= 0.0, "the quality must be 0 or more");
    let rows = Table::with_key(&table::read_text(&path)?, "cost")
        .context("it has no header with a `cost` column")
        .and_then(|table| table.read(|row| recruit(&table, row)))
        .with_context(|| format!("cannot read {}", path.display()))?;
    for (name, Kind { worth, .. }) in &rows {
        ensure!(worth.powf(quality).is_finite(), "the worth of {name} overflows at this quality");
    }
    let (names, kinds): (Vec<_>, Vec<_>) = rows.into_iter().unzip();

    let selection = Selector { budget: gold, most_picks: recruits, quality }.select(&kinds);
    let mut out = io::stdout();
    for (name, count) in names.iter().zip(&selection.counts).filter(|(_, count)| **count > 0) {
        writeln!(out, "{count} x {name}")?;
    }
    let total = selection.total;
    Ok(writeln!(out, "{} recruits for {} of {gold} gold", total.picks, total.cost)?)
}
