//! The ways to sort games into groups. A game's *difficulty* is the band of its score.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use itertools::Itertools;

use super::{LOST_BELOW, Sheet};
use crate::arena::referee::GameId;
use crate::arena::results::{Game, Results};
use crate::arena::table;

/// Each band's name and the score that it lies above, easiest first.
const DIFFICULTIES: [(&str, f64); 4] = [
    ("over 1950", 1950.0),
    ("1800-1950", 1800.0),
    ("1000-1800", LOST_BELOW.next_down()),
    ("under 1000", f64::NEG_INFINITY),
];
/// A column with more different numbers is cut into bands of about equal size.
const MOST_VALUES: usize = 10;
const BANDS: usize = 5;

/// A group's place among the groups, and its name.
type Label = (usize, String);

#[derive(Clone, Debug)]
pub struct Grouping {
    /// What follows the word "by".
    pub name: String,
    labels: BTreeMap<GameId, Label>,
}

impl Grouping {
    /// By difficulty, speed and opponents. `whose` says whose scores `results` holds.
    pub fn usual(results: &Results, whose: &str) -> Vec<Self> {
        let by = |name: &str, label: &dyn Fn(&Game) -> Label| Self {
            name: name.to_owned(),
            labels: results.games.iter().map(|(&id, game)| (id, label(game))).collect(),
        };
        let difficulty = |game: &Game| {
            let band = DIFFICULTIES.partition_point(|&(_, above)| game.score <= above);
            (band, DIFFICULTIES[band].0.to_owned())
        };
        vec![
            by(&format!("difficulty ({whose} score)"), &difficulty),
            by("speed", &|game| (game.speed, game.speed.to_string())),
            by("opponents", &|game| (game.opponents, game.opponents.to_string())),
        ]
    }

    /// By the column called `name` in the first of `sheets` that has one. `bases` always serves.
    pub fn by_column(name: &str, sheets: &[Sheet]) -> Result<Self> {
        let column = sheets.iter().find_map(|sheet| sheet.column(name).transpose()).transpose()?;
        let cells = match column {
            Some(cells) => cells,
            None if name == "bases" => {
                sheets[0].results.games.iter().map(|(&id, g)| (id, g.bases.to_string())).collect()
            }
            None => {
                let known = sheets.iter().flat_map(Sheet::column_names).unique().join(", ");
                bail!("no column is called {name:?}; there are {known}")
            }
        };
        let filled = cells.iter().filter(|(_, cell)| !cell.is_empty());
        let number = |cell: &str| table::decimal(cell).ok().filter(|number| number.is_finite());
        let numbers: Option<Vec<_>> =
            filled.clone().map(|(&id, cell)| Some((id, number(cell)?))).collect();
        let labels = numbers
            .map_or_else(|| filled.map(|(&id, cell)| (id, (0, cell.clone()))).collect(), bands);
        Ok(Self { name: table::printable(name), labels })
    }

    /// The name and the `items` of each group, in order.
    pub fn split<T>(
        &self,
        items: impl IntoIterator<Item = T>,
        id: impl Fn(&T) -> GameId,
    ) -> impl Iterator<Item = (String, Vec<T>)> {
        let label = |item: &T| {
            self.labels.get(&id(item)).cloned().unwrap_or_else(|| (usize::MAX, "none".into()))
        };
        let groups = items.into_iter().into_group_map_by(label).into_iter();
        groups.sorted_by(|a, b| a.0.cmp(&b.0)).map(|((_, name), items)| (name, items))
    }
}

fn bands(mut numbers: Vec<(GameId, f64)>) -> BTreeMap<GameId, Label> {
    numbers.sort_by(|a, b| a.1.total_cmp(&b.1));
    let has_few = numbers.chunk_by(|a, b| a.1 == b.1).count() <= MOST_VALUES;
    let band = |number: f64| {
        let below = numbers.partition_point(|other| other.1 < number);
        if has_few { below } else { below * BANDS / numbers.len() }
    };
    let mut labels = BTreeMap::new();
    for (place, games) in numbers.chunk_by(|a, b| band(a.1) == band(b.1)).enumerate() {
        let name = [games[0].1, games[games.len() - 1].1].into_iter().dedup().join(" to ");
        labels.extend(games.iter().map(|&(id, _)| (id, (place, name.clone()))));
    }
    labels
}
