//! What tells one contestant from another in a result file: its settings and its *build*, a hash of
//! the executable, and of the weights or of every file that the command line names.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::SystemTime;
use std::{env, io};

use anyhow::{Context, Result, ensure};
use digest_io::IoWrapper;
use itertools::Itertools;
use sha1::{Digest, Sha1};

use crate::arena::runner::{Contestant, Engine, Program};

pub(super) struct Identity {
    /// One line, for the `player` column.
    pub name: String,
    /// The files that each game starts from afresh, as they were at first.
    sources: Vec<Source>,
}

struct Source {
    path: PathBuf,
    modified: SystemTime,
    hash: Vec<u8>,
}

impl Identity {
    pub fn of(contestant: &Contestant) -> Result<Self> {
        let read = |path: PathBuf| {
            Source::read(path.clone()).with_context(|| format!("cannot read {}", path.display()))
        };
        let (hashes, sources) = match contestant.engine() {
            // It is already in memory, whatever becomes of its files.
            Engine::Bot(_, weights) => {
                let weights = Sha1::digest(weights.to_string()).to_vec();
                ([read(env::current_exe()?)?.hash, weights].concat(), Vec::new())
            }
            Engine::Program(program) => {
                let sources: Vec<Source> = files(program)?.into_iter().map(read).try_collect()?;
                (sources.iter().flat_map(|source| source.hash.clone()).collect(), sources)
            }
        };
        let build = hex::encode(Sha1::digest(hashes));
        Ok(Self { name: format!("{contestant} (build {build:.12})"), sources })
    }

    /// Fails if the contestant has been rebuilt since.
    pub fn confirm(&self) -> Result<()> {
        for source in &self.sources {
            let path = source.path.display();
            ensure!(
                source.is_unchanged().unwrap_or(false),
                "{path} changed during the run, so later games would be another player's"
            );
        }
        Ok(())
    }
}

fn files(program: &Program) -> Result<Vec<PathBuf>> {
    let named = program.words()[1..].iter().map(PathBuf::from).filter(|path| path.is_file());
    Ok([program.executable()?].into_iter().chain(named).collect())
}

impl Source {
    fn read(path: PathBuf) -> io::Result<Self> {
        let (mut file, mut hasher) = (File::open(&path)?, IoWrapper(Sha1::new()));
        let modified = file.metadata()?.modified()?;
        io::copy(&mut file, &mut hasher)?;
        Ok(Self { path, modified, hash: hasher.0.finalize().to_vec() })
    }

    fn is_unchanged(&self) -> io::Result<bool> {
        Ok(fs::metadata(&self.path)?.modified()? == self.modified
            || Self::read(self.path.clone())?.hash == self.hash)
    }
}
