//! The cost of a schedule, and its linear approximation.
//!
//! The *loss* is the sum over the steps of the rivals' share of all units. Near one schedule it is
//! linear in the units on each side, and its slopes are the *prices*. With prices the cost is a sum
//! over the targets, so a changed schedule is decoded only from its first changed target.

use fearless_simd::prelude::*;

use super::board::{Board, Span};
use super::investment::Investment;
use crate::lanes::{Floats, LANES};
use crate::rules::BaseId;
use crate::strategy::objective::Objective;

/// What the opening strives for.
#[derive(Clone, Debug, PartialEq)]
pub enum Aim {
    /// The least loss, with the share at the horizon taken to last for `tail` more steps.
    Conquest { tail: f32 },
    /// The most wealth: only the bases that repay what hoarding would have earned.
    Investment(Box<Investment>),
}

impl Aim {
    pub fn objective(&self) -> Objective {
        match self {
            Self::Conquest { .. } => Objective::Rush,
            Self::Investment(_) => Objective::Consolidate,
        }
    }
}

/// The units on each side, by step.
pub struct Curves {
    pub own: Vec<f32>,
    pub rival: Vec<f32>,
}

impl Curves {
    /// The curves without the targets.
    pub fn new(board: &Board) -> Self {
        Self { own: board.own_units.clone(), rival: board.rival_units.clone() }
    }

    /// Each step's weight in the loss, our units and the rivals'.
    fn steps(&self, tail: f32) -> impl Iterator<Item = (f32, f32, f32)> {
        let last = self.own.len() - 1;
        self.own.iter().zip(&self.rival).enumerate().map(move |(step, (&own, &rival))| {
            (if step == last { 1.0 + tail } else { 1.0 }, own.max(1.0), rival.max(0.0))
        })
    }

    pub fn loss(&self, tail: f32) -> f32 {
        self.steps(tail).map(|(weight, own, rival)| weight * rival / (own + rival)).sum()
    }
}

pub struct Prices {
    /// By span: the cost of one rival unit on one step, and the worth of one of ours.
    pub rival: Vec<Span>,
    pub own: Vec<Span>,
    /// By step: the worth of one unit from then on, and of one more on each later step.
    pub unit: Vec<f32>,
    pub stream: Vec<f32>,
    /// For an investment: what a unit of step 0 has become.
    pub compounding: f32,
    /// By base and span: the cost of leaving a target alone before that span.
    neglect: Vec<f32>,
}

impl Prices {
    pub fn free(board: &Board, bases: usize) -> Self {
        let (spans, steps) = (vec![[0.0; LANES]; board.spans], vec![0.0; board.spans * LANES + 2]);
        let neglect = vec![0.0; bases * (board.spans + 1)];
        Self {
            rival: spans.clone(),
            own: spans,
            unit: steps.clone(),
            stream: steps,
            compounding: 1.0,
            neglect,
        }
    }

    #[inline(always)]
    pub fn update<S: Simd>(&mut self, simd: S, board: &Board, curves: &Curves, tail: f32) {
        let prices = self.rival.as_flattened_mut().iter_mut().zip(self.own.as_flattened_mut());
        for ((rival_price, own_price), (weight, own, rival)) in prices.zip(curves.steps(tail)) {
            let scale = weight / (own + rival).powi(2);
            (*rival_price, *own_price) = (own * scale, rival * scale);
        }
        for (step, price) in self.own.as_flattened().iter().enumerate().rev() {
            self.unit[step] = self.unit[step + 1] + price;
            self.stream[step] = self.stream[step + 1] + self.unit[step + 1];
        }
        for &target in &board.targets {
            let neglect = &mut self.neglect[target * (board.spans + 1)..];
            for (span, (size, price)) in board.sizes(target).iter().zip(&self.rival).enumerate() {
                let cost = Floats::load_array_ref(simd, size) * Floats::load_array_ref(simd, price);
                neglect[span + 1] = neglect[span] + cost.reduce_sum();
            }
        }
    }

    /// On `step` the rivals have more units, so that an even trade lowers our share.
    pub fn is_behind(&self, step: usize) -> bool {
        self.own.as_flattened()[step] > self.rival.as_flattened()[step]
    }

    #[inline(always)]
    pub fn neglect(&self, target: BaseId, span: usize) -> f32 {
        self.neglect[target * (self.own.len() + 1) + span]
    }
}
