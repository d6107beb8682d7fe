//! A duel as plain text.

use std::fmt::{self, Display, Formatter};
use std::time::Duration;

use indicatif::FormattedDuration;

use super::{Decision, Question, SequentialTest};
use crate::arena::compare::Verdict;

#[derive(Clone, Debug)]
pub struct Report {
    /// The result files of A and B, and their players.
    pub headings: [String; 2],
    pub test: SequentialTest,
    pub decision: Option<Decision>,
    pub is_shard: bool,
    /// The games that this run played.
    pub played: u64,
    pub elapsed: Duration,
}

/// The estimate so far, in one line.
pub(super) fn running(test: &SequentialTest) -> String {
    let Some(tally) = test.tally() else { return "playing the first seed".into() };
    let (gain, (low, high)) = (tally.net_gain.mean, test.interval());
    let estimate = format!("net gain {gain:+.3} ({low:+.3} to {high:+.3})");
    tally.with_forfeits(format!("seeds {}, {estimate}, flips {}", tally.seeds, tally.flips))
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let ([a, b], Question { margin, alpha, beta }) = (&self.headings, self.test.question());
        writeln!(f, "A: {a}\nB: {b}\n")?;
        let Some(tally) = self.test.tally() else { return writeln!(f, "This shard has no seeds.") };
        let verdict = match self.decision {
            Some(Decision::Stronger) => Verdict::Stronger.to_string(),
            Some(Decision::Weaker) => Verdict::Weaker.to_string(),
            Some(Decision::InsideMargin) => {
                format!("any difference is inside the margin of {margin}")
            }
            None if self.is_shard => "none from a shard; join the shards' files for one".into(),
            None => "no clear difference; the seeds ran out, so give more with --seeds".into(),
        };
        writeln!(f, "Verdict:      {}", tally.with_forfeits(verdict))?;
        writeln!(f, "Error rates:  {alpha} between equal players, {beta} beyond the margin")?;
        let (played, elapsed) = (self.played, FormattedDuration(self.elapsed));
        writeln!(f, "Seeds:        {} (games played now: {played}, in {elapsed})", tally.size())?;
        let (gain, (low, high)) = (tally.net_gain.mean, self.test.interval());
        writeln!(f, "Net gain:     {gain:+.3} ({low:+.3} to {high:+.3})")?;
        writeln!(f, "Typical gain: {:+.3}", tally.typical_gain.mean)?;
        writeln!(f, "Odds ratio:   {:.3}", tally.odds_ratio())?;
        tally.write_counts(f)
    }
}
