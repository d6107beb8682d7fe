//! Tables as editors, spreadsheets and other runners save them.
//!
//! A table's *key* is a column that it must have, such as `seed`. Its *header* is the first row
//! that names the key, and what stands above that is a *title*. Blank rows, `#` comments, rows of
//! totals and repeats of the header, as `cat` leaves them, are not data.

mod numbers;
mod psytester;
mod rows;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
pub use numbers::{decimal, whole};
pub use rows::{Row, printable, read_text, rows, without_comments};

pub(crate) const SEPARATORS: [u8; 3] = *b",;\t";

#[derive(Clone, Debug)]
pub struct Table {
    key: &'static str,
    title: Vec<Row>,
    header: Row,
    rows: Vec<Row>,
    /// Between spaces an empty cell cannot be seen, so no row may be short.
    is_spaced: bool,
}

impl Table {
    /// The table in `text` whose key is `seed`. It may be a result file of psytester.
    pub fn find(text: &str) -> Option<Self> {
        psytester::table(text).or_else(|| Self::with_key(text, "seed"))
    }

    /// The table in `text`, or `None` if no header names `key`, which is in lower case.
    pub fn with_key(text: &str, key: &'static str) -> Option<Self> {
        let text = without_comments(text, key);
        let split = |mut title: Vec<Row>, header: usize, is_spaced| {
            let rows = title.split_off(header + 1);
            Some(Self { key, header: title.pop()?, title, rows, is_spaced })
        };
        let table = SEPARATORS.into_iter().find_map(|separator| {
            let rows = rows(&text, separator);
            let header = rows.iter().position(|row| row.names(key))?;
            split(rows, header, false)
        });
        table.or_else(|| {
            let spaced = text.lines().map(|line| line.split_whitespace().join(" ")).join("\n");
            let rows = rows(&spaced, b' ');
            // Any sentence splits at spaces, so a header needs a row of its own width below it.
            let header = rows.iter().tuple_windows().position(|(row, next)| {
                row.names(key) && !next.names(key) && row.cells.len() == next.cells.len()
            })?;
            split(rows, header, true)
        })
    }

    /// The names of the columns.
    pub fn names(&self) -> &[String] {
        &self.header.cells
    }

    /// The index of the column called `name`, if there is one.
    pub fn column(&self, name: &str) -> Result<Option<usize>> {
        let columns = self.names().iter().positions(|cell| cell.eq_ignore_ascii_case(name));
        columns.at_most_one().ok().with_context(|| format!("two columns are called {name}"))
    }

    /// The cell of `row` in the column called `name`, unless it is empty or missing.
    pub fn text<'a>(&self, row: &'a Row, name: &str) -> Result<Option<&'a str>> {
        Ok(self.column(name)?.map(|column| row.cell(column)).filter(|cell| !cell.is_empty()))
    }

    /// Reads each row of data, and names the line of the first that fails.
    pub fn read<T>(&self, mut read: impl FnMut(&Row) -> Result<T>) -> Result<Vec<T>> {
        let keys = self.column(self.key)?.expect("it makes the header");
        if let Some(row) = self.title.iter().find(|row| row.cell(keys).parse::<i64>().is_ok()) {
            bail!("line {} is data above the header on line {}", row.line, self.header.line);
        }
        let mut checked = |row: &Row| {
            let (cells, columns) = (row.cells.len(), self.names().len());
            ensure!(
                !row.names(self.key),
                "this header differs from the one on line {}",
                self.header.line
            );
            ensure!(
                cells == columns || cells < columns && !self.is_spaced,
                "{cells} cells stand under a header of {columns}"
            );
            read(row)
        };
        let is_total = |row: &Row| {
            let label = row.cell(0).trim_end_matches(':');
            ["total", "sum", "mean", "average"].iter().any(|word| label.eq_ignore_ascii_case(word))
        };
        let data = self.rows.iter().filter(|row| row.cells != self.names() && !is_total(row));
        data.map(|row| checked(row).with_context(|| format!("line {}", row.line))).collect()
    }
}
