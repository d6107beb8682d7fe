//! An output file that appears whole or not at all, and replaces another only when told to.

use std::fs::Permissions;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

pub struct NewFile {
    path: PathBuf,
    may_replace: bool,
}

impl NewFile {
    /// Fails now, before any work is done, if the file could not be written later.
    pub fn plan(path: &Path, may_replace: bool) -> Result<Self> {
        let (name, file) = (path.display(), Self { path: path.into(), may_replace });
        if let Ok(existing) = path.symlink_metadata() {
            ensure!(existing.is_file(), "{name} exists, and is not a regular file");
            ensure!(may_replace, "{name} exists; choose another name, or replace it with --force");
        }
        tempfile::tempfile_in(file.folder()).with_context(|| format!("cannot write {name}"))?;
        Ok(file)
    }

    pub fn write(self, bytes: &[u8]) -> Result<()> {
        let write = || -> Result<()> {
            let as_the_umask_allows = Permissions::from_mode(0o666);
            let mut draft = (tempfile::Builder::new().permissions(as_the_umask_allows))
                .tempfile_in(self.folder())?;
            draft.write_all(bytes)?;
            if self.may_replace {
                draft.persist(&self.path)?;
            } else {
                draft.persist_noclobber(&self.path)?;
            }
            Ok(())
        };
        write().with_context(|| format!("cannot write {}", self.path.display()))
    }

    fn folder(&self) -> PathBuf {
        Path::new(".").join(self.path.parent().unwrap_or(&self.path))
    }
}
