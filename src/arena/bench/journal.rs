//! The *journal*: a result file that grows by one whole row at a time, and holds one player's games.
//!
//! To gain a column, to replace a row or to undo what a spreadsheet did to it, it is written anew
//! beside itself and renamed.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::columns::{self, Cells};
use crate::arena::lock::open_locked;
use crate::arena::results::{self, Game, Results};
use crate::arena::runner::Outcome;
use crate::arena::table;

pub(super) struct Journal {
    file: File,
    header: Vec<String>,
    /// Whether it is still as `bench` wrote it, so that a row can be appended.
    is_plain: bool,
    player: String,
    pub results: Results,
}

impl Journal {
    /// Opens or creates a journal for `player`. The caller decides about rows of another player. A
    /// file that is no journal is left as it is.
    pub fn open(path: &Path, player: &str) -> Result<Self> {
        let name = path.display();
        let mut file = open_locked(path, &format!("another bench is writing {name}"))?;
        if file.metadata()?.len() == 0 {
            let header = line(columns::header([]));
            file.write_all(header.as_bytes()).with_context(|| format!("cannot write {name}"))?;
        }

        let (bytes, text) = (fs::read(path)?, table::read_text(path)?);
        // A row may be torn within a character.
        let text = text.trim_end_matches(char::REPLACEMENT_CHARACTER);
        let (header, _) = split(text).with_context(|| {
            format!("{name} exists, but does not start with bench's header; choose another --out")
        })?;
        let is_plain = bytes.starts_with(text.as_bytes())
            && text.starts_with(&line(&header))
            && header.last().is_some_and(|name| name == columns::PLAYER);
        ensure!(
            is_plain || !text.contains(char::REPLACEMENT_CHARACTER),
            "{name} is not UTF-8; save it as that, or choose another --out"
        );
        let whole = if is_plain { without_torn_row(text, header.len(), player) } else { text };
        let results = Results::parse(path, whole)?;
        if is_plain {
            file.set_len(whole.len() as u64)?;
            if !whole.ends_with('\n') {
                file.write_all(b"\n")?;
            }
        }
        Ok(Self { file, header, is_plain, player: player.to_owned(), results })
    }

    /// Drops every row.
    pub fn clear(&mut self) -> Result<()> {
        self.rewrite(columns::header([]), &[])?;
        self.results.player = None;
        self.results.games.clear();
        Ok(())
    }

    /// Stores a game in a single write, in place of an earlier row of the same game.
    pub fn add(&mut self, outcome: &Outcome) -> Result<Game> {
        let cells = columns::cells(outcome, &self.player);
        let has_columns = cells.keys().all(|name| self.header.contains(name));
        if self.is_plain && has_columns && !self.results.games.contains_key(&outcome.id()) {
            let length = self.file.metadata()?.len();
            let written = self.file.write_all(row(&self.header, &cells).as_bytes());
            // Another thread's row must not follow half a row.
            written.inspect_err(|_| drop(self.file.set_len(length)))?;
        } else {
            let text = table::read_text(&self.results.path)?;
            let (_, mut rows) = split(&text).context("its header has changed")?;
            rows.retain(|row| {
                let cell = |name| row.get(name).map(String::as_str);
                results::game_id(cell("seed").unwrap_or_default(), cell("dice")).ok()
                    != Some(outcome.id())
            });
            let header = columns::header(self.header.iter().chain(cells.keys()));
            rows.push(cells.clone());
            self.rewrite(header, &rows)?;
        }
        let text = line(&self.header) + &row(&self.header, &cells);
        let Results { player, mut games, .. } = Results::parse(&self.results.path, &text)?;
        self.results.player = player;
        let (id, game) = games.pop_first().expect("the row was read");
        self.results.games.insert(id, game.clone());
        Ok(game)
    }

    fn rewrite(&mut self, header: Vec<String>, rows: &[Cells]) -> Result<()> {
        let path = self.results.path.canonicalize()?;
        let folder = path.parent().expect("a file is in a folder");
        let mut draft = tempfile::Builder::new().append(true).tempfile_in(folder)?;
        draft.as_file().set_permissions(self.file.metadata()?.permissions())?;
        // Nobody else knows the draft, so this fails only where there are no locks.
        let _ = draft.as_file().try_lock();
        let text = line(&header) + &rows.iter().map(|cells| row(&header, cells)).join("");
        draft.write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        (self.file, self.header, self.is_plain) = (draft.persist(path)?, header, true);
        Ok(())
    }
}

/// The header and the other rows of `text`, if it starts with a header of `bench`.
fn split(text: &str) -> Option<(Vec<String>, Vec<Cells>)> {
    table::SEPARATORS.into_iter().find_map(|separator| {
        let mut rows = table::rows(text, separator).into_iter().map(|row| row.cells);
        let first = rows.next()?;
        let header = first.iter().map(|name| name.to_lowercase()).collect_vec();
        let cells = |row| header.iter().cloned().zip(row).collect();
        let rows = rows.filter(|row| *row != first).map(cells).collect();
        columns::is_header(&header).then_some((header, rows))
    })
}

fn row(header: &[String], cells: &Cells) -> String {
    line(header.iter().map(|name| cells.get(name).map_or("", String::as_str)))
}

fn line(cells: impl IntoIterator<Item: AsRef<[u8]>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells).expect("memory can be written");
    String::from_utf8(writer.into_inner().expect("memory can be written")).expect("cells are text")
}

/// Drops a last row that a full disk or a power cut has cut short.
fn without_torn_row<'a>(text: &'a str, columns: usize, player: &str) -> &'a str {
    let Some((earlier, last)) = text.rsplit_once('\n') else { return text };
    let is_torn = table::rows(last, b',').first().is_some_and(|row| {
        let named = row.cell(columns - 1);
        let quote_is_open = last.matches('"').count() % 2 == 1;
        player.starts_with(named) && (named != player || quote_is_open)
    });
    if is_torn { &text[..=earlier.len()] } else { text }
}
