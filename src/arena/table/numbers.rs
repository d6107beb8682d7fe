//! Numbers as spreadsheets write them.

use anyhow::{Context, Result, ensure};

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
