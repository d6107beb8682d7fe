//! `view`: one replay or two as a page.

use std::path::PathBuf;

use anyhow::{Context, Result};
use wargame::arena::new_file::NewFile;
use wargame::arena::replay::Playback;
use wargame::arena::viewers::{game_page, pair_page};

/// Write a replay, or two of one map side by side, as one page that any browser opens offline
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wargame-arena play --seed 27 --budget 1 --replay 27.replay
  wargame-arena view 27.replay --html 27.html
  wargame-arena view 27.replay other.replay --html both.html")]
pub struct Arguments {
    /// A file from `play --replay` or `bench --replays`
    replay: PathBuf,

    /// Another game of the same map, to show beside it with the step on which they part
    other: Option<PathBuf>,

    /// The page to write
    #[arg(long, value_name = "FILE")]
    html: PathBuf,

    /// Replace the page if it exists
    #[arg(long)]
    force: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let page = NewFile::plan(&self.html, self.force)?;
        let (replay, playback) = Playback::load(&self.replay)?;
        let html = match &self.other {
            None => game_page(&replay, &playback)?,
            Some(path) => {
                let other = Playback::load(path)?;
                pair_page([(&replay, &playback), (&other.0, &other.1)]).with_context(|| {
                    format!("cannot show {} beside {}", self.replay.display(), path.display())
                })?
            }
        };
        page.write(html.as_bytes())
    }
}
