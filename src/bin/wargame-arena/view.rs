//! `view`: a replay as a page.

use std::path::PathBuf;

use anyhow::Result;
use wargame::arena::new_file::NewFile;
use wargame::arena::replay::Playback;
use wargame::arena::viewers::game_page;

/// Write a replay as one page that any browser opens offline
#[derive(clap::Args)]
#[command(after_help = "Example:
  wargame-arena play --seed 27 --budget 1 --replay 27.replay
  wargame-arena view 27.replay --html 27.html")]
pub struct Arguments {
    /// A file from `play --replay` or `bench --replays`
    replay: PathBuf,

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
        page.write(game_page(&replay, &playback)?.as_bytes())
    }
}
