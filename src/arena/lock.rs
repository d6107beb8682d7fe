//! A file that one run at a time appends to.

use std::fs::{File, TryLockError};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

/// Opens or creates `path` for appending, and holds its lock until the file is dropped. `busy` is the
/// error if another run holds it.
pub(crate) fn open_locked(path: &Path, busy: &str) -> Result<File> {
    let name = path.display();
    let file = File::options().append(true).create(true).open(path);
    let file = file.with_context(|| format!("cannot write {name}"))?;
    ensure!(file.metadata()?.is_file(), "{name} is not a regular file");
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => bail!("{busy}"),
        other => other.with_context(|| format!("cannot lock {name}"))?,
    }
    Ok(file)
}
