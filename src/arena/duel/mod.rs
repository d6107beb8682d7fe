//! Plays two contestants on the same games, until a sequential test decides between them.

mod betting;
mod report;
mod sequential;
mod standing;

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;
use rayon::prelude::*;
pub use report::Report;
pub use sequential::{Decision, Question, SequentialTest};
pub use standing::Standing;

use super::bench::{ResultFile, Reuse};
use super::compare::text::heading;
use super::referee::GameId;
use super::runner::Contestant;

/// Without a terminal, the running estimate is printed after so many games.
const GAMES_PER_LINE: u64 = 50;

/// A or B.
#[derive(Clone, Debug)]
pub struct Side {
    pub contestant: Contestant,
    /// Its result file.
    pub out: PathBuf,
    pub reuse: Reuse,
}

#[derive(Clone, Debug)]
pub struct Duel {
    pub sides: [Side; 2],
    /// In the order in which the test takes them. Those of one map stand together.
    pub games: Vec<GameId>,
    pub question: Question,
    /// A shard plays all its games and decides nothing: several tests would make more errors.
    pub is_shard: bool,
    /// Games at a time.
    pub jobs: NonZero<usize>,
}

impl Duel {
    /// Plays what the result files lack for a decision. Progress goes to standard error.
    pub fn run(&self) -> Result<Report> {
        let open = |side: &Side| ResultFile::open(&side.out, &side.contestant, side.reuse, None);
        let files = [open(&self.sides[0])?, open(&self.sides[1])?];
        let mut standing = Standing::new(&self.games, self.question, !self.is_shard);
        let mut missing = Vec::new();
        for (&id, (side, file)) in self.games.iter().cartesian_product(files.iter().enumerate()) {
            match file.earlier().games.get(&id) {
                Some(game) => standing.add(side, id, game.score),
                None => missing.push((side, id)),
            }
        }

        let style = ProgressStyle::with_template("{elapsed_precise} {wide_msg}")?;
        let progress = ProgressBar::no_length().with_style(style);
        progress.set_message(report::running(standing.test()));
        let standing = Mutex::new(standing);
        let lock = || standing.lock().expect("no game panics");
        let play = |&(side, id): &(usize, GameId)| -> Result<()> {
            let score = files[side].game(id, &progress)?.score;
            let mut standing = lock();
            standing.add(side, id, score);
            progress.inc(1);
            if !progress.is_hidden() {
                progress.set_message(report::running(standing.test()));
            } else if progress.position().is_multiple_of(GAMES_PER_LINE) {
                let _ = writeln!(io::stderr(), "{}", report::running(standing.test()));
            }
            Ok(())
        };
        let threads = self.jobs.get().min(missing.len()).max(1);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        let wanted = missing.iter().take_while(|_| lock().decision().is_none());
        let played = pool.install(|| wanted.par_bridge().try_for_each(play));
        progress.finish_and_clear();
        played?;

        let standing = lock();
        Ok(Report {
            headings: files.each_ref().map(|file| heading(&file.results())),
            test: standing.test().clone(),
            decision: standing.decision(),
            is_shard: self.is_shard,
            played: progress.position(),
            elapsed: progress.elapsed(),
        })
    }
}
