//! The *validation*: the same contested games every time, played by the policy alone or by the bot.

use std::sync::OnceLock;
use std::time::Duration;

use rayon::prelude::*;

use super::Part;
use super::progress::Progress;
use super::spsa::score_of_bot;
use super::starts::Start;
use crate::arena::referee::{Referee, Seed};
use crate::arena::seeds::is_contested;
use crate::random::Random;
use crate::rules::score_of;
use crate::strategy::policy::Policy;
use crate::strategy::weights::Weights;

/// The part of a run that one validation may take, unless its games are given.
const PART_OF_RUN: f64 = 0.1;
/// The longest that the first games are timed for.
const TIMING: Duration = Duration::from_secs(2);

struct Game {
    referee: Referee,
    /// Where the policy takes over. It is made when it is first needed.
    start: OnceLock<Start>,
}

pub struct Validation {
    part: Part,
    games: Vec<Game>,
}

impl Validation {
    /// A validation of this many `games`, or else of as many as suit a run of this `duration`, and the
    /// scores of `weights` in it. It announces the length of the run once that is known.
    pub fn start(
        part: Part,
        (games, duration): (Option<usize>, Duration),
        weights: &Weights,
        progress: &mut Progress,
    ) -> (Self, Vec<f64>) {
        let most = games.unwrap_or(if matches!(part, Part::Constants { .. }) { 100 } else { 3000 });
        let (mut validation, mut scores) = (Self { part, games: Vec::new() }, Vec::new());
        let allowed = duration.mul_f64(PART_OF_RUN);
        while scores.is_empty() || scores.len() < most && progress.elapsed < allowed.min(TIMING) {
            validation.play_more(most, weights, &mut scores, progress);
        }
        let each = progress.elapsed.div_f64(scores.len() as f64);
        let fitting = (allowed.div_duration_f64(each) as usize).clamp(scores.len(), most);
        let count = games.unwrap_or(fitting);
        progress.announce(duration.max(2 * each * count as u32), count);
        while scores.len() < count {
            validation.play_more(count, weights, &mut scores, progress);
        }
        (validation, scores)
    }

    pub fn play(&mut self, weights: &Weights, progress: &mut Progress) -> Vec<f64> {
        let mut scores = Vec::new();
        while scores.len() < self.games.len() {
            self.play_more(self.games.len(), weights, &mut scores, progress);
        }
        scores
    }

    /// Adds the next few of `count` games to `scores`.
    fn play_more(
        &mut self,
        count: usize,
        weights: &Weights,
        scores: &mut Vec<f64>,
        progress: &mut Progress,
    ) {
        let each_thread = if matches!(self.part, Part::Constants { .. }) { 2 } else { 8 };
        let next =
            scores.len()..count.min(scores.len() + each_thread * rayon::current_num_threads());
        progress.work(format!("validating, game {} of {count}", next.start + 1), || {
            self.games.par_extend((self.games.len()..next.end).into_par_iter().map(Game::new));
            let score = |index: usize| self.games[index].score(index, self.part, weights);
            scores.par_extend(next.into_par_iter().with_max_len(1).map(score));
        });
    }
}

impl Game {
    fn new(index: usize) -> Self {
        let mut random = Random::new(1 << 32 | index as u64);
        let mut fresh = std::iter::repeat_with(|| Referee::new(Seed::fresh(random.bits())));
        Self { referee: fresh.find(is_contested).expect("it has no end"), start: OnceLock::new() }
    }

    fn score(&self, index: usize, part: Part, weights: &Weights) -> f64 {
        if let Part::Constants { work } = part {
            return score_of_bot(self.referee.clone(), weights.clone(), work);
        }
        // Default weights pick the start, so that it is the same in every run.
        let start = self.start.get_or_init(|| {
            let mut random = Random::new(index as u64);
            Start::after_openings(self.referee.clone(), &Weights::default(), &mut random)
                .swap_remove(0)
        });
        let mut random = Random::new(!(index as u64));
        let mut policy =
            Policy::new(&weights.moves, &weights.constants, weights.constants.play_temperature);
        policy.reranker = Some(&weights.reranker);
        let log_odds =
            start.play(&mut policy, weights, (random.bits(), random.bits()), false, &mut ());
        score_of(log_odds.into())
    }
}
