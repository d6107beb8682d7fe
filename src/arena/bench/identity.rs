//! What tells one contestant from another in a result file: its settings and its *build*, a hash of
//! the executable and of every file that its command line names.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::SystemTime;
use std::{env, io};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use sha1::{Digest, Sha1};

use crate::arena::runner::Contestant;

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
        let mut sources: Vec<Source> = files(contestant)?.into_iter().map(read).try_collect()?;
        let build = Sha1::digest(sources.iter().flat_map(|s| s.hash.clone()).collect_vec());
        if let Contestant::BuiltIn(_) = contestant {
            // It is already in memory, whatever becomes of its file.
            sources.clear();
        }
        Ok(Self { name: format!("{contestant} (build {build:.12x})"), sources })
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

fn files(contestant: &Contestant) -> Result<Vec<PathBuf>> {
    let Contestant::Exec { program, .. } = contestant else { return Ok(vec![env::current_exe()?]) };
    let (name, arguments) = program.words().split_first().expect("a program has a name");
    let executable = which::which(name)
        .ok()
        .with_context(|| format!("cannot start {name:?}: no such executable file"))?;
    let named = arguments.iter().map(PathBuf::from).filter(|path| path.is_file());
    Ok([executable].into_iter().chain(named).collect())
}

impl Source {
    fn read(path: PathBuf) -> io::Result<Self> {
        let (mut file, mut hasher) = (File::open(&path)?, Sha1::new());
        let modified = file.metadata()?.modified()?;
        io::copy(&mut file, &mut hasher)?;
        Ok(Self { path, modified, hash: hasher.finalize().to_vec() })
    }

    fn is_unchanged(&self) -> io::Result<bool> {
        Ok(fs::metadata(&self.path)?.modified()? == self.modified
            || Self::read(self.path.clone())?.hash == self.hash)
    }
}
