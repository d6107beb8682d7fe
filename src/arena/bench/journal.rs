//! The *journal*: a result file that grows by one whole row at a time, and holds one player's games.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::arena::lock::open_locked;
use crate::arena::results::{self, COLUMNS, Results};
use crate::arena::runner::Outcome;
use crate::arena::table;

pub(super) struct Journal {
    file: File,
    player: String,
}

impl Journal {
    /// Opens or creates the journal of `player`, and returns it with the games that it holds. Any
    /// other file is left as it is.
    pub fn open(path: &Path, player: &str) -> Result<(Self, Results)> {
        let name = path.display();
        let mut file = open_locked(path, &format!("another bench is writing {name}"))?;
        let header = line(COLUMNS);
        if file.metadata()?.len() == 0 {
            file.write_all(header.as_bytes()).with_context(|| format!("cannot write {name}"))?;
        }

        // Rows are appended as UTF-8, so the file must still be that.
        let text = String::from_utf8(std::fs::read(path)?).unwrap_or_default();
        ensure!(
            text.trim_start_matches('\u{feff}').lines().next() == header.lines().next(),
            "{name} exists, but does not start with bench's header; choose another --out"
        );
        let whole = without_torn_row(&text, player);
        let results = Results::parse(path, whole)?;
        if let Some(other) = results.player.as_ref().filter(|other| *other != player) {
            bail!("{name} holds games of [{other}], not of [{player}]; choose another --out");
        }
        file.set_len(whole.len() as u64)?;
        if !whole.ends_with('\n') {
            file.write_all(b"\n")?;
        }
        Ok((Self { file, player: player.to_owned() }, results))
    }

    /// Appends a game in a single write.
    pub fn add(&mut self, outcome: &Outcome) -> std::io::Result<()> {
        self.file.write_all(line(results::cells(outcome, &self.player)).as_bytes())
    }
}

fn line<T: AsRef<[u8]>>(cells: [T; COLUMNS.len()]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells).expect("memory can be written");
    String::from_utf8(writer.into_inner().expect("memory can be written")).expect("cells are text")
}

/// Drops a last row that a full disk or a power cut has cut short.
fn without_torn_row<'a>(text: &'a str, player: &str) -> &'a str {
    let Some((earlier, last)) = text.rsplit_once('\n') else { return text };
    let is_torn = table::rows(last, b',').first().is_some_and(|row| {
        let named = row.cell(COLUMNS.len() - 1);
        let quote_is_open = last.matches('"').count() % 2 == 1;
        player.starts_with(named) && (named != player || quote_is_open)
    });
    if is_torn { &text[..=earlier.len()] } else { text }
}
