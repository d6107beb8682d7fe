//! The arguments that say which games are played.

use anyhow::Result;
use wargame::arena::referee::Seed;
use wargame::arena::seeds::{self, Bases, Filter, Opponents, Shard, Speeds};

#[derive(clap::Args)]
#[group(id = "games")]
pub struct Arguments {
    /// Ranges such as 1-200,305; fresh:N for N seeds of no published list, or fresh:N:BATCH for
    /// others; or a file with one seed or range a line, or with a seed column
    #[arg(long, value_name = "RANGES|fresh:N|FILE", allow_hyphen_values = true)]
    seeds: String,

    /// Keep only maps with so many bases, such as 20-40
    #[arg(long, value_name = "RANGES")]
    bases: Option<Bases>,

    /// Keep only maps with these speeds, such as 1-3,10
    #[arg(long, value_name = "RANGES")]
    speed: Option<Speeds>,

    /// Keep only maps with so many opponents, such as 3-4
    #[arg(long, value_name = "RANGES")]
    opponents: Option<Opponents>,

    /// Keep only maps with a real middle game, which are about 45% of all
    #[arg(long)]
    contested: bool,

    /// Take only every N-th of the seeds that are kept, starting at the I-th
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    pub shard: Shard,
}

impl Arguments {
    /// The seeds of this shard, in order.
    pub fn seeds(&self) -> Result<Vec<Seed>> {
        let filter = Filter {
            bases: self.bases.clone(),
            speed: self.speed.clone(),
            opponents: self.opponents.clone(),
            contested: self.contested,
        };
        Ok(self.shard.of(&seeds::filtered(&self.seeds, &filter)?))
    }
}
