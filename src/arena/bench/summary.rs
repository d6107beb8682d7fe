//! A batch of games in a few lines.

use std::fmt;

use itertools::Itertools;

use crate::arena::compare::LOST_BELOW;
use crate::arena::results::Game;

/// The games of a bench's seeds, those of earlier runs included.
#[derive(Clone, Debug)]
pub struct Summary {
    pub games: Vec<Game>,
    /// How many of them were already in the file.
    pub resumed: usize,
}

impl Summary {
    /// The highest value of `measure`, and its game.
    fn highest(&self, measure: impl Fn(&Game) -> Option<f64>) -> Option<(f64, &Game)> {
        let measured = self.games.iter().filter_map(|game| Some((measure(game)?, game)));
        measured.max_by(|a, b| a.0.total_cmp(&b.0))
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = || self.games.iter();
        write!(f, "Games:          {}", games().len())?;
        if self.resumed > 0 {
            write!(f, " ({} from an earlier run)", self.resumed)?;
        }
        writeln!(f)?;
        if !self.games.is_empty() {
            let mean = games().map(|game| game.score).sum::<f64>() / games().len() as f64;
            writeln!(f, "Mean score:     {mean:.2}")?;
        }
        let lost = games().filter(|game| game.score < LOST_BELOW).count();
        writeln!(f, "Under {LOST_BELOW}:     {lost}")?;
        writeln!(f, "Forfeits:       {}", games().filter(|game| game.is_forfeit()).count())?;
        writeln!(f, "Ignored orders: {}", games().filter_map(|game| game.ignored).sum::<usize>())?;
        let total = |count: fn(&Game) -> Option<usize>| games().filter_map(count).sum1::<usize>();
        if let Some(panics) = total(|game| game.panics) {
            writeln!(f, "Panics:         {panics}")?;
        }
        if let Some(orders) = total(|game| game.illegal_orders) {
            writeln!(f, "Illegal orders: {orders}")?;
        }
        if let Some((seconds, game)) = self.highest(|game| game.seconds) {
            writeln!(f, "Slowest game:   {seconds:.3} s (seed {})", game.id())?;
        }
        if let Some((megabytes, game)) = self.highest(|game| game.peak_mb) {
            writeln!(f, "Peak memory:    {megabytes:.1} MB (seed {})", game.id())?;
        }
        Ok(())
    }
}
