//! The sequential test of a duel, on the net gain of one map after another.

use super::betting::{self, Bet};
use crate::arena::compare::{Scores, Tally, of_map};

/// What a duel is asked, and how often it may be wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Question {
    /// A net gain too small to matter.
    pub margin: f64,
    /// The most chance of calling one of two equal players stronger.
    pub alpha: f64,
    /// The most chance of calling a difference of `margin` or more inside it.
    pub beta: f64,
}

impl Default for Question {
    fn default() -> Self {
        Self { margin: 0.03, alpha: 0.05, beta: 0.05 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Decision {
    Stronger,
    Weaker,
    InsideMargin,
}

/// The bets on the net gain of A, or of B.
#[derive(Clone, Debug)]
struct Bets {
    /// 1 for A, and -1 for B.
    sign: f64,
    is_ahead: Bet,
    is_not_far_behind: Bet,
}

#[derive(Clone, Debug)]
pub struct SequentialTest {
    question: Question,
    sides: [Bets; 2],
    maps: Vec<Vec<Scores>>,
    /// The sum of the gains, with no limit on any.
    plain_gain: f64,
}

impl SequentialTest {
    pub fn new(question: Question) -> Self {
        let side = |sign| Bets {
            sign,
            is_ahead: Bet::against(0.0),
            is_not_far_behind: Bet::against(-question.margin),
        };
        Self { question, sides: [1.0, -1.0].map(side), maps: Vec::new(), plain_gain: 0.0 }
    }

    /// Adds the games of the next map. The order of the maps must not depend on their results.
    pub fn add(&mut self, games: Vec<Scores>) {
        let net_gain = of_map(&games, Scores::net_gain);
        for side in &mut self.sides {
            side.is_ahead.add(side.sign * net_gain);
            side.is_not_far_behind.add(side.sign * net_gain);
        }
        self.plain_gain += of_map(&games, Scores::gain);
        self.maps.push(games);
    }

    /// The decision, once the maps so far allow one. A side is stronger only if the plain odds
    /// ratio favours it too, so that no run of small gains pays for games lost by much.
    pub fn decision(&self) -> Option<Decision> {
        let Question { alpha, beta, .. } = self.question;
        let is_stronger =
            |side: &Bets| side.is_ahead.is_won(alpha / 2.0) && side.sign * self.plain_gain > 0.0;
        match &self.sides {
            [a, _] if is_stronger(a) => Some(Decision::Stronger),
            [_, b] if is_stronger(b) => Some(Decision::Weaker),
            sides => (sides.iter().all(|side| side.is_not_far_behind.is_won(beta)))
                .then_some(Decision::InsideMargin),
        }
    }

    pub fn question(&self) -> Question {
        self.question
    }

    /// The figures of the maps so far, if there are any.
    pub fn tally(&self) -> Option<Tally> {
        (!self.maps.is_empty()).then(|| Tally::of(&self.maps))
    }

    /// An interval of the net gain that holds at every look at once, but for a chance of `alpha`.
    pub fn interval(&self) -> (f64, f64) {
        let gains: Vec<_> = self.maps.iter().map(|map| of_map(map, Scores::net_gain)).collect();
        let bound = |sign: f64| {
            sign * betting::lower_bound(gains.iter().map(|g| sign * g), self.question.alpha / 2.0)
        };
        (bound(1.0), bound(-1.0))
    }
}
