//! From a file to rows of cells.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use itertools::Itertools;

/// Reads a text file: UTF-8, or whatever its byte-order mark says.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// `text` with a space for each control code, which a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A row's trimmed, printable cells, without the empty ones at its end.
#[derive(Clone, Debug)]
pub struct Row {
    /// Counted from 1.
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub(super) fn names(&self, key: &str) -> bool {
        self.cells.iter().any(|cell| cell.eq_ignore_ascii_case(key))
    }
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

pub(super) fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The rows of `text` that hold something.
pub fn rows(text: &str, separator: u8) -> Vec<Row> {
    let text = with_line_feeds(text);
    let line_ends = text.match_indices('\n').map(|(at, _)| at as u64).collect_vec();
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let (mut record, mut rows) = (csv::StringRecord::new(), Vec::new());
    while reader.read_record(&mut record).expect("any text in memory splits into cells") {
        let mut cells = record.iter().map(|c| printable(c.trim_matches(is_padding))).collect_vec();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        if !cells.is_empty() {
            let line = 1 + line_ends.partition_point(|&at| at + 1 < reader.position().byte());
            rows.push(Row { line, cells });
        }
    }
    rows
}

/// `text` without the comments that stand alone, or after a lone number, range or `key`. Further
/// right, a `#` may be part of a name.
pub fn without_comments(text: &str, key: &str) -> String {
    with_line_feeds(text).lines().map(|line| without_comment(line, key)).join("\n")
}

fn without_comment<'a>(line: &'a str, key: &str) -> &'a str {
    let Some((before, after)) = line.split_once('#') else { return line };
    let before = before.trim_matches(|c| is_padding(c) || c == '"');
    let stands_first = before.eq_ignore_ascii_case(key)
        || before.split('-').all(|end| end.trim().chars().all(|c| c.is_ascii_digit()));
    let word = after.split([',', ';', '\t', ' ', '"']).next().unwrap_or_default();
    let is_spreadsheet_error =
        word == "N/A" || word.ends_with(['!', '?']) && !word.contains(char::is_lowercase);
    let is_column_name =
        after.starts_with([',', ';', '\t', '"']) && after.to_lowercase().contains(key);
    if stands_first && !is_spreadsheet_error && !is_column_name { before } else { line }
}
