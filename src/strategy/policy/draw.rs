//! One decision of the policy: the scores of a source's moves, and a draw among them.
//!
//! A source's first decision in a round scores every target. Its later ones score only the
//! *shortlist*: the chunks in which a move came close to the one that was drawn.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;

use super::network::features::{PAIR_FEATURES, Pair, SOURCE_FEATURES};
use super::network::{EMBEDDING, Scorer};
use crate::forecast::fields::Fields;
use crate::forecast::geometry::Geometry;
use crate::forecast::noise::gumbel_row;
use crate::forecast::world::World;
use crate::lanes::{Best, Block, Floats, INDICES, LANES, MAX_CHUNKS, Row};
use crate::rules::BaseId;

/// The score of a move that does not exist.
pub const IMPOSSIBLE: f32 = -1e9;
/// How far below the drawn move a chunk's best may be and stay on the shortlist.
const CLOSE: f32 = 1.0;

pub struct Draws<'a> {
    pub scorer: Scorer<'a>,
    /// What is added to the score of every move to a base, and of holding at it.
    pub appeal: Row,
    pub embeddings: [Block<EMBEDDING>; MAX_CHUNKS],
    /// The features of the last draw, and its scores with holding in the place of the source.
    pub pairs: [Block<PAIR_FEATURES>; MAX_CHUNKS],
    pub scores: Row,
    shortlist: ArrayVec<usize, MAX_CHUNKS>,
}

impl<'a> Draws<'a> {
    pub fn new(scorer: Scorer<'a>) -> Self {
        Self {
            scorer,
            appeal: Row::ZERO,
            embeddings: [Block::ZERO; MAX_CHUNKS],
            pairs: [Block::ZERO; MAX_CHUNKS],
            scores: Row::ZERO,
            shortlist: ArrayVec::new(),
        }
    }

    /// Starts on a new source.
    #[inline(always)]
    pub fn widen(&mut self, geometry: &Geometry) {
        self.shortlist.clear();
        self.shortlist.extend(0..geometry.chunks);
    }

    /// Shortens the shortlist after `source` has drawn the move to `action`.
    #[inline(always)]
    pub fn narrow<S: Simd>(&mut self, simd: S, source: BaseId, action: BaseId) {
        let bar = self.scores[action] - CLOSE;
        let mut kept = 0;
        for place in 0..self.shortlist.len() {
            let chunk = self.shortlist[place];
            let moves = INDICES.load(simd, chunk).simd_ne(source as f32);
            self.shortlist[kept] = chunk;
            kept += usize::from((moves & self.scores.load(simd, chunk).simd_ge(bar)).any_true());
        }
        self.shortlist.truncate(kept);
        self.scores = Row::splat(IMPOSSIBLE);
    }

    /// Scores the actions of `source`, and returns the margin of holding over the best move.
    #[inline(always)]
    pub fn score<S: Simd>(
        &mut self,
        simd: S,
        (geometry, world, fields): (&Geometry, &World, &Fields),
        (source, features): (BaseId, &[f32; SOURCE_FEATURES]),
        bias: Option<&Row>,
    ) -> f32 {
        let (scorer, appeal) = (&self.scorer, &self.appeal);
        let (chunk, lane) = (source / LANES, source % LANES);
        let sums = scorer.source_sums(simd, &self.embeddings[chunk], lane, features);
        let holding = scorer.score_holding(simd, &sums)
            + appeal[source]
            + bias.map_or(0.0, |bias| bias[source]);
        for &chunk in &self.shortlist {
            let features = Pair::of(simd, (geometry, world, fields), source, chunk);
            self.pairs[chunk].store_all(features.into_array());
        }
        let impossible = Floats::splat(simd, IMPOSSIBLE);
        let mut best_move = impossible;
        for &chunk in &self.shortlist {
            let mut scores = appeal.load(simd, chunk)
                + scorer.score_moves(simd, &sums, &self.embeddings[chunk], &self.pairs[chunk]);
            if let Some(bias) = bias {
                scores += bias.load(simd, chunk);
            }
            let present = geometry.present.load(simd, chunk).simd_gt(0.0);
            scores = (present & INDICES.load(simd, chunk).simd_ne(source as f32))
                .select(scores, impossible);
            self.scores.store(chunk, scores);
            best_move = best_move.max(scores);
        }
        self.scores[source] = holding;
        holding - best_move.reduce_max()
    }

    /// Draws an action from the scores: a target, or the `source` for holding. `key` keys the noise.
    #[inline(always)]
    pub fn draw<S: Simd>(&self, simd: S, source: BaseId, temperature: f32, key: u64) -> BaseId {
        let (noise, mut best) = (gumbel_row(key), Best::new(simd));
        for &chunk in &self.shortlist {
            let noise = Floats::load_array_ref(simd, &noise[chunk]);
            best.offer(chunk, noise.mul_add(temperature, self.scores.load(simd, chunk)));
        }
        let (action, drawn) = best.winner();
        let holding = self.scores[source] + temperature * noise.as_flattened()[source];
        if drawn > holding { action } else { source }
    }
}
