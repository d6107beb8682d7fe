//! Hands scores to the test in the order of the games, whatever the order in which they finish.
//! Quick games are often lost or won ones, so taking them first would bias it.

use std::collections::HashMap;

use super::{Decision, Question, SequentialTest};
use crate::arena::compare::Scores;
use crate::arena::referee::GameId;

pub struct Standing<'a> {
    /// The games that the test has not yet taken.
    waiting: &'a [GameId],
    /// A's and B's.
    scores: [HashMap<GameId, f64>; 2],
    test: SequentialTest,
    may_decide: bool,
}

impl<'a> Standing<'a> {
    /// The games of one map stand together in `games`.
    pub fn new(games: &'a [GameId], question: Question, may_decide: bool) -> Self {
        let test = SequentialTest::new(question);
        Self { waiting: games, scores: Default::default(), test, may_decide }
    }

    /// Notes a score of A, which is side 0, or of B. Those after the decision change nothing.
    pub fn add(&mut self, side: usize, id: GameId, score: f64) {
        self.scores[side].insert(id, score);
        while self.decision().is_none()
            && let Some(games) = self.next_map()
        {
            self.waiting = &self.waiting[games.len()..];
            self.test.add(games);
        }
    }

    pub fn decision(&self) -> Option<Decision> {
        self.test.decision().filter(|_| self.may_decide)
    }

    pub fn test(&self) -> &SequentialTest {
        &self.test
    }

    /// The scores of the next map, once both sides have played all its games.
    fn next_map(&self) -> Option<Vec<Scores>> {
        let [a, b] = &self.scores;
        let games = self.waiting.chunk_by(|x, y| x.seed == y.seed).next()?;
        games.iter().map(|id| Some(Scores { a: *a.get(id)?, b: *b.get(id)? })).collect()
    }
}
