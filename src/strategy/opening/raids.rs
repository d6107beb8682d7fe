//! Orders for step 0, on which the growth rates are still hidden.
//!
//! A *guess* is a determinization, with a conquest that is annealed for the step after it.
//! A *raid* sends all that a base can give to one target. The raids that many guesses would begin a
//! step later are tried on every guess, and those that lower the loss on the whole are sent now.

use itertools::Itertools;

use super::proposal::Proposal;
use crate::clock::{Allowance, Clock};
use crate::random::Random;
use crate::rules::{ME, Order, State};
use crate::strategy::situation::Situation;
use crate::strategy::time::Spender;

const GUESSES: usize = 12;
/// The batches for a guess's first conquest, before and after its horizon is fitted.
const FIRST_BATCHES: [u32; 2] = [8, 16];
/// With fewer seconds than this for each base, the guesses would leave too little time for the raids.
const LEAST_TIME: f64 = 3e-3;
/// The guesses that must want a raid for it to be tried, and that see it before it can be dropped.
const QUORUM: usize = 4;

struct Guess {
    /// On step 0, after the raids that are settled.
    state: State,
    proposal: Proposal,
}

struct Scout<'a> {
    situation: Situation<'a>,
    allowance: Allowance<'a>,
    random: &'a mut Random,
}

/// The raids that pay, if the game is a sure conquest and the time is enough to tell.
pub fn raids<'a>(
    situation: Situation<'a>,
    clock: &'a mut Clock,
    random: &'a mut Random,
) -> Vec<Order> {
    let allowance = clock.allow(Spender::Raids.part(&situation.weights.constants));
    if situation.step > 0 || allowance.seconds() < LEAST_TIME * situation.geometry.bases as f64 {
        return Vec::new();
    }
    let mut scout = Scout { situation, allowance, random };
    let Some(mut guesses) = scout.guesses() else { return Vec::new() };
    let mut orders = Vec::new();
    for raid in scout.wanted(&guesses) {
        let halves = scout.send(&mut guesses[0].state.clone(), raid);
        if halves > 0
            && orders.len() + halves <= situation.geometry.bases
            && let Some(better) = scout.try_raid(&mut guesses, raid)
        {
            orders.extend(std::iter::repeat_n(raid, halves));
            guesses = better;
        }
    }
    orders
}

fn next_step(state: &State) -> State {
    let mut next = state.clone();
    next.advance();
    next
}

impl Scout<'_> {
    fn guesses(&mut self) -> Option<Vec<Guess>> {
        let Situation { belief, weights, step, .. } = self.situation;
        let (mut guesses, mut loss) = (Vec::new(), 0.0);
        while guesses.len() < GUESSES {
            let state = self.situation.pessimistic(belief.sample(self.random));
            let mut guess = Guess { state, proposal: Proposal::conquest(step) };
            for count in FIRST_BATCHES {
                self.anneal(&mut guess, weights.constants.hot, count)?;
                guess.proposal.fit_horizon(step);
            }
            loss += guess.proposal.cost;
            guesses.push(guess);
            if loss > weights.constants.sure_rush * guesses.len() as f32 {
                return None;
            }
        }
        Some(guesses)
    }

    /// The raids that a quorum of `guesses` would begin on the next step, the most wanted first.
    fn wanted(&self, guesses: &[Guess]) -> Vec<Order> {
        let begun = guesses.iter().flat_map(|guess| {
            let (next, mut orders) = (next_step(&guess.state), Vec::new());
            guess.proposal.plan.clone().dispatch(
                next.step,
                |base| next.garrisons[base],
                &mut orders,
            );
            orders.into_iter().map(|order| (order.from, order.to)).unique()
        });
        let votes = begun.counts().into_iter().filter(|&(_, votes)| votes >= QUORUM);
        let flights = &self.situation.geometry.flights;
        votes
            .sorted_by_key(|&((from, to), votes)| (GUESSES - votes, flights[from][to], from, to))
            .map(|((from, to), _)| Order { from, to })
            .collect()
    }

    /// Carries out `raid`, and returns the number of its orders.
    fn send(&self, state: &mut State, raid: Order) -> usize {
        let map = self.situation.belief.map();
        std::iter::repeat_with(|| state.send(map, ME, raid)).take_while(Result::is_ok).count()
    }

    /// The guesses after `raid`, if it pays. Each guess is repaired alike with and without it, so
    /// that what the repair itself gains does not count.
    fn try_raid(&mut self, guesses: &mut [Guess], raid: Order) -> Option<Vec<Guess>> {
        let warm = self.situation.weights.constants.warm;
        let (mut raided, mut sum, mut squares) = (Vec::new(), 0.0, 0.0);
        for guess in guesses {
            let mut trial = Guess { state: guess.state.clone(), proposal: guess.proposal.clone() };
            self.send(&mut trial.state, raid);
            let dice = self.random.clone();
            self.anneal(&mut trial, warm, 1)?;
            *self.random = dice;
            self.anneal(guess, warm, 1)?;
            let gain = guess.proposal.cost - trial.proposal.cost;
            (sum, squares) = (sum + gain, squares + gain * gain);
            raided.push(trial);
            let spread = (squares - sum * sum / raided.len() as f32).max(0.0).sqrt();
            if raided.len() >= QUORUM && sum < -spread {
                return None;
            }
        }
        (sum > 0.0).then_some(raided)
    }

    /// Anneals for `count` batches from the temperature `start`, unless the time is up.
    fn anneal(&mut self, guess: &mut Guess, start: f32, count: u32) -> Option<()> {
        (self.allowance.progress() < 1.0).then(|| {
            let (proposal, next) = (&mut guess.proposal, next_step(&guess.state));
            self.allowance.book(proposal.anneal_briefly(
                self.situation,
                &next,
                (start, count),
                self.random,
            ));
        })
    }
}
