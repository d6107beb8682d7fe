//! psytester's `.res` files: one JSON object a line, whose `id` is the seed.

use itertools::Itertools;
use serde_json::{Map, Value};

use super::rows::with_line_feeds;
use super::{Row, Table, printable};

fn object(line: &str) -> Option<Map<String, Value>> {
    // Python writes NaN bare, which JSON does not allow.
    let mut object: Map<_, _> = serde_json::from_str(&line.replace(": NaN", ": \"NaN\"")).ok()?;
    let id = object.remove("id")?;
    object.entry("seed").or_insert(id);
    Some(object)
}

/// The table in `text`, if its first line is such an object.
pub(super) fn table(text: &str) -> Option<Table> {
    let text = with_line_feeds(text);
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    object(lines.clone().next()?.1)?;
    let lines = lines.map(|(number, line)| (number, line, object(line))).collect_vec();
    let names = lines.iter().flat_map(|(.., object)| object).flat_map(Map::keys);
    let names = ["seed"].into_iter().chain(names.map(String::as_str)).unique().collect_vec();
    let cell = |value: Option<&Value>| match value {
        None | Some(Value::Null) => String::new(),
        Some(Value::String(text)) => printable(text),
        Some(other) => printable(&other.to_string()),
    };
    let rows = lines.iter().map(|(line, text, object)| {
        let cells = match object {
            Some(object) => names.iter().map(|&name| cell(object.get(name))).collect(),
            // The reader refuses it as a seed, and names the line.
            None => vec![printable(text)],
        };
        Row { line: *line, cells }
    });
    let header = Row { line: 1, cells: names.iter().copied().map(printable).collect() };
    Some(Table { key: "seed", title: Vec::new(), header, rows: rows.collect(), is_spaced: false })
}
