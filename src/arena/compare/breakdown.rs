//! One result file on its own.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;
use statrs::statistics::Statistics;

use super::text::{self, WORST_SHOWN, heading};
use super::{Grouping, LOST_BELOW};
use crate::arena::results::{Game, Results};
use crate::rules::log_odds;

#[derive(Clone, Debug)]
pub struct Breakdown<'a> {
    pub results: &'a Results,
    pub groupings: Vec<Grouping>,
}

impl Display for Breakdown<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let games = self.results.games.values().collect_vec();
        writeln!(f, "{}", heading(self.results))?;
        write_table(f, "", [("All".to_owned(), games.clone())])?;
        for grouping in &self.groupings {
            let groups = grouping.split(games.iter().copied(), |game| game.id());
            write_table(f, &format!("By {}", grouping.name), groups)?;
        }
        writeln!(f, "\nWorst seeds          bases  speed  opponents      score")?;
        for game in games.iter().sorted_by(|a, b| a.score.total_cmp(&b.score)).take(WORST_SHOWN) {
            let (Game { bases, speed, opponents, .. }, id) = (game, game.id());
            let score = text::score(game.score);
            writeln!(f, "{id:<20}{bases:>6}{speed:>7}{opponents:>11}{score:>11}")?;
        }
        Ok(())
    }
}

fn write_table<'a>(
    f: &mut Formatter<'_>,
    title: &str,
    groups: impl IntoIterator<Item = (String, Vec<&'a Game>)>,
) -> fmt::Result {
    writeln!(f, "\n{title:<26}games     mean      odds  under {LOST_BELOW}  forfeits")?;
    for (label, games) in groups {
        let scores = || games.iter().map(|game| game.score);
        let (mean, odds) = (scores().mean(), scores().map(log_odds).mean().exp());
        let lost = scores().filter(|&score| score < LOST_BELOW).count();
        let forfeits = games.iter().filter(|game| game.is_forfeit()).count();
        writeln!(
            f,
            "{label:<24}{:>7}{mean:>9.1}{odds:>10.2}{lost:>12}{forfeits:>10}",
            games.len()
        )?;
    }
    Ok(())
}
