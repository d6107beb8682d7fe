//! The *shelf*: the folder `<out>.replays`, which holds replays of a result file's games.

use std::collections::BinaryHeap;
use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};

use crate::arena::new_file::NewFile;
use crate::arena::referee::Seed;
use crate::arena::replay::Replay;
use crate::arena::results::Results;

/// Which games keep their replays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    All,
    /// Those with the lowest scores.
    Worst(NonZero<usize>),
}

pub(super) struct Shelf {
    out: PathBuf,
    keep: Keep,
    /// Under [`Keep::Worst`], the games that have a replay. The best is on top.
    kept: Mutex<BinaryHeap<(Rank, Seed)>>,
}

/// A score in billionths of a point, which can be ordered.
type Rank = i64;

fn rank(replay: &Replay) -> Rank {
    (replay.score.unwrap_or(0.0) * 1e9) as Rank
}

fn folder(out: &Path) -> PathBuf {
    let mut folder = out.to_owned();
    folder.as_mut_os_string().push(".replays");
    folder
}

fn place(out: &Path, seed: Seed) -> PathBuf {
    folder(out).join(format!("seed-{seed}.replay"))
}

/// The replay of a game in `results` and its path, if that very game is on the shelf.
pub fn shelved(results: &Results, seed: Seed) -> Option<(PathBuf, Replay)> {
    let (path, game) = (place(&results.path, seed), results.games.get(&seed)?);
    let replay = Replay::load(&path).ok()?;
    (replay.score.unwrap_or(0.0) == game.score).then_some((path, replay))
}

impl Shelf {
    /// Opens the shelf of `earlier` for the games of `missing`. It will only ever delete a replay
    /// of that file's games, to make room for a worse one.
    pub fn open(earlier: &Results, missing: &[&Seed], keep: Keep) -> Result<Self> {
        let (out, folder) = (earlier.path.clone(), folder(&earlier.path));
        let name = folder.display();
        ensure!(
            !missing.iter().any(|&&seed| place(&out, seed).exists()),
            "{name} holds replays of another run; move it away, or choose another --out"
        );
        let mut kept = BinaryHeap::new();
        if let Keep::Worst(room) = keep {
            for &seed in earlier.games.keys() {
                kept.extend(shelved(earlier, seed).map(|(_, replay)| (rank(&replay), seed)));
                ensure!(kept.len() <= room.get(), "{name} already holds more than --worst {room}");
            }
        }
        fs::create_dir_all(&folder).with_context(|| format!("cannot create {name}"))?;
        Ok(Self { out, keep, kept: Mutex::new(kept) })
    }

    pub fn offer(&self, seed: Seed, replay: &Replay) -> Result<()> {
        let write = || NewFile::plan(&place(&self.out, seed), false)?.write(&replay.to_bytes()?);
        let Keep::Worst(room) = self.keep else { return write() };
        let mut kept = self.kept.lock().expect("no writer panics");
        kept.push((rank(replay), seed));
        match (kept.len() > room.get()).then(|| kept.pop()).flatten() {
            Some((_, best)) if best == seed => Ok(()),
            // Deleting first means that a killed run never leaves too many.
            Some((_, best)) => {
                let path = place(&self.out, best);
                fs::remove_file(&path)
                    .with_context(|| format!("cannot delete {}", path.display()))?;
                write()
            }
            None => write(),
        }
    }
}
