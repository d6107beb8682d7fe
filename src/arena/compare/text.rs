//! Comparisons and rankings as plain text.

use std::fmt::{self, Display, Formatter};

use super::{CONFIDENCE, Comparison, Group, LOST_BELOW, Pair, Ranking, Tally, Verdict};
use crate::arena::runner::FORFEIT;

const WORST_SHOWN: usize = 10;

impl Display for Verdict {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Stronger => "A is stronger than B",
            Self::Weaker => "A is weaker than B",
            Self::Unclear => "no clear difference; more seeds would narrow the interval",
            Self::Same => "A and B score the same on every seed",
        })
    }
}

impl Display for Comparison<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let all = self.overall();
        for (letter, file) in [('A', self.a), ('B', self.b)] {
            write!(f, "{letter}: {}", file.path.display())?;
            if let Some(player) = &file.player {
                write!(f, ", {player}")?;
            }
            match file.games.len() - all.seeds {
                0 => writeln!(f)?,
                unpaired => writeln!(f, "; unpaired seeds left out: {unpaired}")?,
            }
        }
        let count = |test: fn(f64) -> bool| {
            let of = |score: fn(&Pair) -> f64| self.pairs.iter().filter(|p| test(score(p))).count();
            format!("A {}, B {}", of(|pair| pair.a), of(|pair| pair.b))
        };
        let (ratio, percent) = (all.odds_ratio, 100.0 * CONFIDENCE);
        writeln!(f, "\nSeeds:       {}", all.seeds)?;
        writeln!(f, "Odds ratio:  {ratio:.3} ({percent}% interval: {})", interval(&all))?;
        writeln!(f, "Verdict:     {}", all.verdict())?;
        writeln!(f, "Wins:        A {}, B {}, ties {}", all.wins, all.losses, all.ties)?;
        writeln!(f, "Mean score:  A {:.2}, B {:.2}", all.mean_a, all.mean_b)?;
        writeln!(f, "Under {LOST_BELOW}:  {}", count(|score| score < LOST_BELOW))?;
        writeln!(f, "Forfeits:    {}", count(|score| score == FORFEIT))?;

        write_groups(f, "By difficulty (B's score)", &self.by_difficulty())?;
        write_groups(f, "By speed", &self.by_speed())?;
        write_groups(f, "By opponents", &self.by_opponents())?;

        writeln!(
            f,
            "\nWorst seeds for A    bases  speed  opponents          A          B  odds ratio"
        )?;
        for pair @ Pair { seed, bases, speed, opponents, a, b } in self.worst(WORST_SHOWN) {
            let ratio = pair.log_odds_ratio().exp();
            write!(f, "{seed:<20}{bases:>6}{speed:>7}{opponents:>11}")?;
            writeln!(f, "{a:>11.2}{b:>11.2}{ratio:>12.3}")?;
        }
        Ok(())
    }
}

fn write_groups(f: &mut Formatter<'_>, title: &str, groups: &[Group]) -> fmt::Result {
    writeln!(
        f,
        "\n{title:<26}seeds  odds ratio           interval  A wins  B wins   mean A   mean B"
    )?;
    for Group { label, tally } in groups {
        let Tally { seeds, odds_ratio, wins, losses, mean_a, mean_b, .. } = tally;
        write!(f, "{label:<24}{seeds:>7}{odds_ratio:>12.3} {:>18}", interval(tally))?;
        writeln!(f, "{wins:>8}{losses:>8}{mean_a:>9.1}{mean_b:>9.1}")?;
    }
    Ok(())
}

fn interval(tally: &Tally) -> String {
    // Two or three wild seeds give a bound of twenty digits.
    let bound =
        |ratio: f64| if ratio < 1e4 { format!("{ratio:.3}") } else { format!("{ratio:.0e}") };
    tally.interval.map_or("none".into(), |(low, high)| format!("{} to {}", bound(low), bound(high)))
}

impl Display for Ranking {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "Contest ranking, on the {} seeds that all files have", self.seeds)?;
        writeln!(f, "place      points     mean  file")?;
        for place in &self.places {
            let rank = 1 + self.places.iter().filter(|other| other.points > place.points).count();
            writeln!(f, "{rank:>5}{:>12.2}{:>9.1}  {}", place.points, place.mean, place.name)?;
        }
        Ok(())
    }
}
