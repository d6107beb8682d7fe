//! Tables as editors and spreadsheets save them.
//!
//! A table's *header* is its first row with a cell `seed`. What stands above it is a title. Blank
//! rows and repeats of the header, as `cat` leaves them, are not data.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];

/// Reads a text file: UTF-8, or whatever its byte-order mark says.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// A row's trimmed cells, without the empty ones at its end.
pub struct Row {
    /// Counted from 1.
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn is_header(&self) -> bool {
        self.cells.iter().any(|cell| cell.eq_ignore_ascii_case("seed"))
    }
}

/// The rows of `text` that hold something.
pub fn rows(text: &str, separator: u8) -> Vec<Row> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let line_ends = text.match_indices('\n').map(|(at, _)| at as u64).collect_vec();
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let (mut record, mut rows) = (csv::StringRecord::new(), Vec::new());
    while reader.read_record(&mut record).expect("any text in memory splits into cells") {
        let is_padding = |c: char| c.is_whitespace() || c == '\u{feff}';
        let mut cells = record.iter().map(|c| c.trim_matches(is_padding).to_owned()).collect_vec();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        if !cells.is_empty() {
            let line = 1 + line_ends.partition_point(|&at| at + 1 < reader.position().byte());
            rows.push(Row { line, cells });
        }
    }
    rows
}

pub struct Table {
    title: Vec<Row>,
    header: Row,
    rows: Vec<Row>,
}

impl Table {
    /// The table in `text`, or `None` if it has no header.
    pub fn find(text: &str) -> Option<Self> {
        SEPARATORS.into_iter().find_map(|separator| {
            let mut rows = rows(text, separator).into_iter().peekable();
            let title = rows.peeking_take_while(|row| !row.is_header()).collect();
            Some(Self { title, header: rows.next()?, rows: rows.collect() })
        })
    }

    /// The index of the column called `name`, if there is one.
    pub fn column(&self, name: &str) -> Result<Option<usize>> {
        let columns = self.header.cells.iter().positions(|cell| cell.eq_ignore_ascii_case(name));
        columns.at_most_one().ok().with_context(|| format!("two columns are called {name}"))
    }

    /// Reads each row of data, and names the line of the first that fails.
    pub fn read<T>(&self, mut read: impl FnMut(&Row) -> Result<T>) -> Result<Vec<T>> {
        let seeds = self.column("seed")?.expect("it makes the header");
        if let Some(row) = self.title.iter().find(|row| row.cell(seeds).parse::<i64>().is_ok()) {
            bail!("line {} is data above the header on line {}", row.line, self.header.line);
        }
        let mut checked = |row: &Row| {
            let (cells, columns) = (row.cells.len(), self.header.cells.len());
            ensure!(
                !row.is_header(),
                "this header differs from the one on line {}",
                self.header.line
            );
            ensure!(cells <= columns, "{cells} cells stand under a header of {columns}");
            read(row)
        };
        let data = self.rows.iter().filter(|row| row.cells != self.header.cells);
        data.map(|row| checked(row).with_context(|| format!("line {}", row.line))).collect()
    }
}

/// A whole number without the `.0` that a column of floats gives it, if a float holds it exactly.
pub fn whole(cell: &str) -> &str {
    cell.strip_suffix(".0").filter(|digits| digits.len() <= f64::DIGITS as usize).unwrap_or(cell)
}

/// Reads a number whose decimal mark is a point or a comma.
pub fn decimal(cell: &str) -> Result<f64> {
    if let Some((whole, rest)) = cell.split_once(',') {
        ensure!(
            rest.len() != 3 || whole.len() != 1 || whole == "0",
            "{cell:?} is ambiguous: write {whole}{rest} or {whole}.{rest}"
        );
    }
    cell.replace(',', ".").parse().ok().with_context(|| {
        format!("{cell:?} is not a plain number: write it like 1234.5, with no thousands separator")
    })
}
