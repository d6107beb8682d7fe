//! One contestant's result file, open for more games. `bench` and `duel` store every game through it.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use anyhow::{Context, Result, bail, ensure};
use indicatif::ProgressBar;

use super::identity::Identity;
use super::journal::Journal;
use super::shelf::{Keep, Shelf};
use crate::arena::referee::GameId;
use crate::arena::replay::Replay;
use crate::arena::results::{Game, Results};
use crate::arena::runner::{Contestant, Engine, Outcome, pauses};

/// How often one game is started before its pauses are an error.
const ATTEMPTS: usize = 10;

/// What to do with the rows that a result file already has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reuse {
    /// The user's word that a program is still the one that played them. No hash can see all that
    /// a program depends on.
    pub resume: bool,
    /// Drop them, and their replays.
    pub force: bool,
    /// Play the forfeited ones again.
    pub retry_forfeits: bool,
}

/// Threads may share it.
pub struct ResultFile {
    path: PathBuf,
    contestant: Contestant,
    identity: Identity,
    journal: Mutex<Journal>,
    /// The games of earlier runs that stand.
    earlier: Results,
    shelf: Option<Shelf>,
}

impl ResultFile {
    /// Opens or creates the file at `path`, and keeps other runs out until it is dropped.
    pub fn open(
        path: &Path,
        contestant: &Contestant,
        reuse: Reuse,
        replays: Option<Keep>,
    ) -> Result<Self> {
        let identity = Identity::of(contestant)?;
        let (name, player) = (path.display(), &identity.name);
        let mut journal = Journal::open(path, player)?;
        if reuse.force {
            journal.results.games.keys().try_for_each(|&id| Shelf::remove(&journal.results, id))?;
            journal.clear().with_context(|| format!("cannot write {name}"))?;
        }
        if let Some(other) = &journal.results.player {
            ensure!(
                other == player,
                "{name} holds games of [{other}], not of [{player}]; choose another --out, or \
                 start it afresh with --force"
            );
            ensure!(
                reuse.resume || matches!(contestant.engine(), Engine::Bot(..)),
                "{name} already holds games, and the program may have changed since in a way that \
                 no hash sees. Add --resume if it has not, or --force to start the file afresh"
            );
        }
        let mut earlier = journal.results.clone();
        earlier.games.retain(|_, game| !(reuse.retry_forfeits && game.is_forfeit()));
        let shelf = replays.map(|keep| Shelf::open(&journal.results, keep)).transpose()?;
        let (path, contestant, journal) = (path.into(), contestant.clone(), Mutex::new(journal));
        Ok(Self { path, contestant, identity, journal, earlier, shelf })
    }

    /// The games that it held when it was opened, less the forfeits that are to be played again.
    pub fn earlier(&self) -> &Results {
        &self.earlier
    }

    /// The games that it holds now.
    pub fn results(&self) -> Results {
        self.journal().results.clone()
    }

    /// The row of a game: one of [`Self::earlier`], or else it is played and stored now. Forfeits
    /// and pauses are reported above `progress`, which is not advanced.
    pub fn game(&self, id: GameId, progress: &ProgressBar) -> Result<Game> {
        if let Some(game) = self.earlier.games.get(&id) {
            return Ok(game.clone());
        }
        let (outcome, replay) = self.play(id, progress)?;
        if let Some(reason) = &outcome.failure {
            let (step, log) = (outcome.last_step, self.keep_stderr(&outcome)?);
            let log = log.map(|path| format!("; stderr is in {}", path.display()));
            let log = log.unwrap_or_default();
            report(progress, &format!("seed {id} forfeited at step {step}: {reason}{log}"));
        }
        let add_row = || {
            let game = self.journal().add(&outcome);
            game.with_context(|| format!("cannot write {}", self.path.display()))
        };
        match self.shelf.as_ref().zip(replay) {
            Some((shelf, replay)) => shelf.offer(id, &replay, add_row),
            None => {
                Shelf::remove(&self.journal().results, id)?;
                add_row()
            }
        }
    }

    pub(super) fn shelf(&self) -> Option<&Shelf> {
        self.shelf.as_ref()
    }

    /// Plays a game until no pause falls into it.
    pub(super) fn play(
        &self,
        id: GameId,
        progress: &ProgressBar,
    ) -> Result<(Outcome, Option<Replay>)> {
        for _ in 0..ATTEMPTS {
            let before = pauses();
            let played = Replay::record_if(self.shelf.is_some(), id, &self.contestant);
            self.identity.confirm()?;
            if pauses() == before {
                return played;
            }
            report(progress, &format!("seed {id} is played again: the run was paused"));
        }
        bail!("the run was paused in each of {ATTEMPTS} attempts at seed {id}")
    }

    fn journal(&self) -> MutexGuard<'_, Journal> {
        self.journal.lock().expect("no writer panics")
    }

    /// Saves what a program wrote to standard error, in a new file under `<out>.logs`.
    fn keep_stderr(&self, outcome: &Outcome) -> Result<Option<PathBuf>> {
        if outcome.stderr.is_empty() {
            return Ok(None);
        }
        let mut folder = self.path.clone();
        folder.as_mut_os_string().push(".logs");
        let save = || -> io::Result<PathBuf> {
            fs::create_dir_all(&folder)?;
            let prefix = format!("{}-", outcome.id().file_stem());
            let log =
                tempfile::Builder::new().prefix(&prefix).suffix(".txt").tempfile_in(&folder)?;
            let (mut file, path) = log.keep()?;
            file.write_all(&outcome.stderr)?;
            Ok(path)
        };
        save().map(Some).with_context(|| format!("cannot write in {}", folder.display()))
    }
}

/// Writes a line to standard error. The run goes on if nobody reads it.
pub(super) fn report(progress: &ProgressBar, line: &str) {
    let _ = progress.suspend(|| writeln!(io::stderr(), "{line}"));
}
