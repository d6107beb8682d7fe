//! The *shelf*: the folder `<out>.replays`, which holds replays of a result file's games.
//!
//! A replay is written as a *draft* before its row, and renamed after it. So a full disk leaves no
//! row without a replay, and the next run finishes what a kill has left.

use std::collections::BTreeSet;
use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::arena::new_file::NewFile;
use crate::arena::referee::GameId;
use crate::arena::replay::Replay;
use crate::arena::results::{Game, Results};

/// Which games keep their replays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    All,
    /// Those with the lowest scores.
    Worst(NonZero<usize>),
}

/// It only ever deletes or replaces replays of its file's games.
pub(super) struct Shelf {
    out: PathBuf,
    room: usize,
    /// The games that have a replay, worst first.
    kept: Mutex<BTreeSet<(Rank, GameId)>>,
}

/// A score in billionths of a point, which can be ordered.
type Rank = i64;

fn rank(score: f64) -> Rank {
    (score * 1e9) as Rank
}

fn folder(out: &Path) -> PathBuf {
    let mut folder = out.to_owned();
    folder.as_mut_os_string().push(".replays");
    folder
}

fn place(out: &Path, id: GameId) -> PathBuf {
    folder(out).join(format!("{}.replay", id.file_stem()))
}

fn draft(out: &Path, id: GameId) -> PathBuf {
    place(out, id).with_extension("draft")
}

/// The score as a result file has it.
pub(super) fn score(replay: &Replay) -> f64 {
    replay.score.unwrap_or(0.0)
}

fn load(path: &Path, game: &Game) -> Option<Replay> {
    Replay::load(path).ok().filter(|replay| score(replay) == game.score)
}

fn delete(path: &Path) -> Result<()> {
    fs::remove_file(path).with_context(|| format!("cannot delete {}", path.display()))
}

/// The replay of a game in `results` and its path, if that very game is on the shelf.
pub fn shelved(results: &Results, id: impl Into<GameId>) -> Option<(PathBuf, Replay)> {
    let id = id.into();
    let (game, path) = (results.games.get(&id)?, place(&results.path, id));
    load(&path, game).map(|replay| (path, replay))
}

impl Shelf {
    pub fn open(results: &Results, keep: Keep) -> Result<Self> {
        let (out, folder) = (results.path.clone(), folder(&results.path));
        let name = folder.display();
        let room = if let Keep::Worst(room) = keep { room.get() } else { usize::MAX };
        let mut kept = BTreeSet::new();
        for (&id, game) in results.games.iter() {
            if load(&draft(&out, id), game).is_some() {
                fs::rename(draft(&out, id), place(&out, id))?;
            }
            kept.extend(shelved(results, id).map(|_| (rank(game.score), id)));
            ensure!(kept.len() <= room, "{name} already holds more than --worst {room}");
        }
        fs::create_dir_all(&folder).with_context(|| format!("cannot create {name}"))?;
        Ok(Self { out, room, kept: Mutex::new(kept) })
    }

    /// Deletes the replay of a game in `results`, if there is one.
    pub fn remove(results: &Results, id: GameId) -> Result<()> {
        shelved(results, id).map_or(Ok(()), |(path, _)| delete(&path))
    }

    /// Fails if a replay that is not of this file stands where that of `id` belongs.
    pub fn check_place(&self, id: GameId) -> Result<()> {
        let is_kept =
            || self.kept.lock().expect("no writer panics").iter().any(|kept| kept.1 == id);
        ensure!(
            !place(&self.out, id).exists() || is_kept(),
            "{} holds replays of another run; move it away, or choose another --out",
            folder(&self.out).display()
        );
        Ok(())
    }

    /// The games of `results` that should have a replay and have none, worst first.
    pub fn lacking(&self, results: &Results) -> Vec<GameId> {
        let kept = self.kept.lock().expect("no writer panics");
        let ranked = results.games.iter().map(|(&id, game)| (rank(game.score), id)).sorted();
        ranked.take(self.room).filter(|game| !kept.contains(game)).map(|(_, id)| id).collect()
    }

    /// Keeps `replay` if there is room or a better game to drop, and if `add_row` succeeds.
    pub fn offer<T>(
        &self,
        id: GameId,
        replay: &Replay,
        add_row: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        self.check_place(id)?;
        let (bytes, draft) = (replay.to_bytes()?, draft(&self.out, id));
        let mut kept = self.kept.lock().expect("no writer panics");
        let entry = (rank(score(replay)), id);
        let retried = kept.iter().find(|kept| kept.1 == id).copied();
        let dropped = retried.or(kept.last().copied().filter(|_| kept.len() >= self.room));
        if retried.is_none() && dropped.is_some_and(|best| best < entry) {
            return add_row();
        }
        NewFile::plan(&draft, true)?.write(&bytes)?;
        let row = add_row()?;
        // Deleting first means that a killed run never leaves too many.
        if let Some(dropped) = dropped {
            delete(&place(&self.out, dropped.1))?;
            kept.remove(&dropped);
        }
        fs::rename(&draft, place(&self.out, id))?;
        kept.insert(entry);
        Ok(row)
    }
}
