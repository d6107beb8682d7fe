//! Comparisons and rankings as plain text.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;

use super::{
    CONFIDENCE, Comparison, Counts, Estimate, Group, LOST_BELOW, Pair, Place, Ranking, Tally,
    Verdict,
};
use crate::arena::results::Results;
use crate::arena::runner::FORFEIT;
use crate::arena::table::printable;

pub(super) const WORST_SHOWN: usize = 10;
/// More seeds than this are not worth counting.
const MANY_SEEDS: usize = 100_000;

impl Display for Verdict {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let more = match *self {
            Self::Stronger => return f.write_str("A is stronger than B"),
            Self::Weaker => return f.write_str("A is weaker than B"),
            Self::Same => return f.write_str("A and B score the same on every seed"),
            Self::Unclear(None) => return f.write_str("no clear difference"),
            Self::Unclear(Some(1)) => "another seed".to_owned(),
            Self::Unclear(Some(seeds @ ..MANY_SEEDS)) => format!("about {seeds} more seeds"),
            Self::Unclear(Some(_)) => format!("over {MANY_SEEDS} more seeds"),
        };
        write!(f, "no clear difference; one of this size would need {more}")
    }
}

impl Display for Counts {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "A {}, B {}", self.a, self.b)
    }
}

impl Display for Estimate {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{:+.3}", self.mean)?;
        self.interval.map_or(Ok(()), |(low, high)| write!(f, " ({low:+.3} to {high:+.3})"))
    }
}

impl Tally {
    /// `verdict`, and beside it the forfeits that may have made it.
    pub fn with_forfeits(&self, verdict: impl Display) -> String {
        match self.forfeits {
            Counts { a: 0, b: 0 } => verdict.to_string(),
            forfeits => format!("{verdict} (forfeits: {forfeits})"),
        }
    }

    /// The seeds, and the pairs if they are more.
    pub(in crate::arena) fn size(&self) -> String {
        [self.seeds, self.pairs].iter().dedup().join(", with repeats ")
    }

    /// The lines that count games.
    pub(in crate::arena) fn write_counts(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "Flips:        {} (games that only this side won)", self.flips)?;
        writeln!(f, "Wins:         {}, ties {}", self.wins, self.ties())?;
        writeln!(f, "Mean score:   A {:.2}, B {:.2}", self.mean_a, self.mean_b)?;
        writeln!(f, "Under {LOST_BELOW}:   {}", self.lost)?;
        writeln!(f, "Forfeits:     {}", self.forfeits)
    }
}

/// A result file's path and its player.
pub(in crate::arena) fn heading(results: &Results) -> String {
    printable(&[&results.path.display().to_string()].into_iter().chain(&results.player).join(", "))
}

pub(super) fn score(score: f64) -> String {
    if score == FORFEIT { "forfeit".into() } else { format!("{score:.2}") }
}

impl Display for Comparison<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let all = self.overall();
        for (letter, file) in [('A', self.a), ('B', self.b)] {
            write!(f, "{letter}: {}", heading(file))?;
            match file.games.len() - all.pairs {
                0 => writeln!(f)?,
                unpaired => writeln!(f, "; unpaired seeds left out: {unpaired}")?,
            }
        }
        let (ratio, percent) = (all.odds_ratio(), 100.0 * CONFIDENCE);
        writeln!(f, "\nSeeds:        {}", all.size())?;
        writeln!(f, "Odds ratio:   {ratio:.3} ({percent}% interval: {})", interval(&all))?;
        writeln!(f, "Verdict:      {}", all.with_forfeits(all.verdict()))?;
        writeln!(f, "Typical gain: {}", all.typical_gain)?;
        writeln!(f, "Net gain:     {}", all.net_gain)?;
        all.write_counts(f)?;
        for grouping in &self.groupings {
            write_groups(f, &format!("By {}", grouping.name), &self.groups(grouping))?;
        }
        writeln!(
            f,
            "\nWorst seeds for A    bases  speed  opponents          A          B  odds ratio"
        )?;
        for Pair { id, bases, speed, opponents, scores } in self.worst(WORST_SHOWN) {
            let (a, b, ratio) = (score(scores.a), score(scores.b), scores.gain().exp());
            write!(f, "{id:<20}{bases:>6}{speed:>7}{opponents:>11}")?;
            writeln!(f, "{a:>11}{b:>11}{ratio:>12.3}")?;
        }
        Ok(())
    }
}

fn write_groups(f: &mut Formatter<'_>, title: &str, groups: &[Group]) -> fmt::Result {
    write!(f, "\n{title:<26}seeds  odds ratio           interval")?;
    writeln!(f, "  A wins  B wins   mean A   mean B  typical")?;
    for Group { label, tally } in groups {
        let Tally { seeds, wins, mean_a, mean_b, typical_gain, .. } = tally;
        write!(f, "{label:<24}{seeds:>7}{:>12.3} {:>18}", tally.odds_ratio(), interval(tally))?;
        let (Counts { a, b }, typical) = (wins, typical_gain.mean);
        writeln!(f, "{a:>8}{b:>8}{mean_a:>9.1}{mean_b:>9.1}{typical:>+9.3}")?;
    }
    Ok(())
}

fn interval(tally: &Tally) -> String {
    // Two or three wild seeds give a bound of twenty digits.
    let bound =
        |ratio: f64| if ratio < 1e4 { format!("{ratio:.3}") } else { format!("{ratio:.0e}") };
    let ends = |(low, high)| format!("{} to {}", bound(low), bound(high));
    tally.interval().map_or("none".into(), ends)
}

impl Display for Ranking {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "Contest ranking, on the {} games that all files have", self.games)?;
        write!(f, "place      points     mean  odds ratio           interval")?;
        writeln!(f, "  typical    flips  forfeits  file")?;
        for Place { name, points, is_baseline, tally } in &self.places {
            let rank = 1 + self.places.iter().filter(|other| other.points > *points).count();
            write!(f, "{rank:>5}{points:>12.2}{:>9.1}", tally.mean_a)?;
            if *is_baseline {
                write!(f, "{:>12}{:37}", "baseline", "")?;
            } else {
                write!(f, "{:>12.3} {:>18}", tally.odds_ratio(), interval(tally))?;
                let flips = format!("+{} -{}", tally.flips.a, tally.flips.b);
                write!(f, "{:>+9.3} {flips:>8}", tally.typical_gain.mean)?;
            }
            writeln!(f, "{:>10}  {name}", tally.forfeits.a)?;
        }
        Ok(())
    }
}
