//! `fixture`: a step of a replay as a fixture file.

use std::path::PathBuf;

use anyhow::Result;
use wargame::arena::fixture::Fixture;
use wargame::arena::new_file::NewFile;
use wargame::arena::replay::Moment;
use wargame::rules::Step;

/// Save a step of a replay as text, for `--position` and for tests
#[derive(clap::Args)]
#[command(after_help = "Example:
  wargame-arena fixture --from 27.replay --step 400 --out 27-400.txt")]
pub struct Arguments {
    /// A stored game, from `play --replay` or `bench --replays`
    #[arg(long, value_name = "REPLAY")]
    from: PathBuf,

    /// The step to save
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    step: Step,

    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let file = NewFile::plan(&self.out, self.force)?;
        let moment = Moment::load(&self.from, self.step, None)?;
        file.write(format!("# {}\n{}", moment.start(), Fixture::of(moment.referee())).as_bytes())
    }
}
