//! A contestant's *data*: what it reports in lines `[DATA] name = value` on its standard error.

use std::collections::BTreeMap;

use crate::arena::table::printable;
use crate::bot::Faults;

/// The names under which a contestant reports its [`Faults`].
pub const PANICS: &str = "panics";
pub const ILLEGAL_ORDERS: &str = "illegal_orders";

/// The last value of each name. A name is letters, digits and `_`, and is kept in lower case.
pub type Data = BTreeMap<String, String>;

pub(super) fn of_stderr(stderr: &[u8]) -> Data {
    let entry = |line: &str| {
        let (name, value) = line.trim_start().strip_prefix("[DATA]")?.split_once('=')?;
        let name = name.trim().to_lowercase();
        let is_word = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        is_word.then(|| (name, printable(value).trim().to_owned()))
    };
    let mut data = Data::new();
    data.extend(String::from_utf8_lossy(stderr).lines().filter_map(entry));
    data
}

pub(super) fn of_faults(Faults { panics, illegal_orders }: Faults) -> Data {
    [(PANICS, panics), (ILLEGAL_ORDERS, illegal_orders)]
        .map(|(name, count)| (name.to_owned(), count.to_string()))
        .into()
}
