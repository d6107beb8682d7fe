//! The selector on the classic recruitment problem.
//!
//! `cargo run --example recruit -- examples/recruits.csv --quality 0`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use wargame::strategy::selector::{Kind, Selector};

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

#[derive(serde::Deserialize)]
struct Row {
    name: String,
    cost: u32,
    worth: f64,
    /// How many the army has, of the `most` that it may have.
    held: u32,
    most: u32,
}

fn main() -> Result<()> {
    let Arguments { table, gold, recruits, quality } = Arguments::parse();
    ensure!(quality >= 0.0, "the quality must be 0 or more");
    let rows: Vec<Row> = csv::ReaderBuilder::new()
        .trim(csv::Trim::All)
        .from_path(&table)
        .and_then(|mut reader| reader.deserialize().collect())
        .with_context(|| format!("cannot read {}", table.display()))?;
    let mut kinds = Vec::new();
    for &Row { ref name, cost, worth, held, most } in &rows {
        ensure!(worth >= 0.0, "the worth of {name} must be 0 or more");
        ensure!(worth.powf(quality).is_finite(), "the worth of {name} overflows at this quality");
        kinds.push(Kind { cost, worth, limit: most.saturating_sub(held) });
    }

    let selection = Selector { budget: gold, most_picks: recruits, quality }.select(&kinds);
    for (row, count) in rows.iter().zip(&selection.counts).filter(|(_, count)| **count > 0) {
        println!("{count} x {}", row.name);
    }
    println!("{} recruits for {} of {gold} gold", selection.total.picks, selection.total.cost);
    Ok(())
}
