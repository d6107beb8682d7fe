//! A file that one run at a time appends to.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::os::unix::fs::MetadataExt;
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
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => bail!("{busy}"),
        // Some network file systems have no locks.
        Err(TryLockError::Error(error)) => {
            writeln!(io::stderr(), "{name} cannot be locked ({error}): start no second run on it")?;
        }
    }
    // The holder may have put a new file in its place, and let go of this one.
    ensure!(fs::metadata(path)?.ino() == file.metadata()?.ino(), "{busy}");
    Ok(file)
}
