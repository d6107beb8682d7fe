//! The built-in bot as a contestant, on the caller's thread.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Answer, Failure, Outcome, Seat, data};
use crate::bot::{Bot, Effort, Entrance};
use crate::protocol::Position;
use crate::protocol::player::write_orders;
use crate::rules::{Map, Order};
use crate::strategy::weights::Weights;

pub(super) struct BuiltIn {
    effort: Effort,
    weights: Arc<Weights>,
    entrance: Entrance,
    bot: Option<Bot>,
    answers: Vec<u8>,
}

impl BuiltIn {
    pub fn new(effort: Effort, weights: Arc<Weights>, entrance: Entrance) -> Self {
        Self { effort, weights, entrance, bot: None, answers: Vec::new() }
    }

    fn note(&mut self, orders: &[Order]) {
        write_orders(&mut self.answers, orders).expect("memory can be written");
    }
}

impl Seat for BuiltIn {
    fn greet(&mut self, map: &Map, _: Duration) -> Answer<()> {
        self.note(&[]);
        timed(|_| {
            self.bot =
                Some(Bot::entering(map.clone(), self.effort, self.weights.clone(), self.entrance))
        })
    }

    fn show(&mut self, position: &Position, orders: &[Order], _: Duration) -> Answer<()> {
        let bot = self.bot.as_mut().expect("greeted before it is shown a step");
        timed(|_| bot.follow(position, orders)).map(|_| ((), Duration::ZERO))
    }

    fn ask(&mut self, position: &Position, _: Duration) -> Answer<Vec<Order>> {
        let bot = self.bot.as_mut().expect("greeted before it is asked");
        timed(|arrived| {
            let orders = bot.play(position, arrived);
            bot.answered();
            orders
        })
        .inspect(|(orders, _)| self.note(orders))
    }

    fn bot(&self) -> Option<&Bot> {
        self.bot.as_ref()
    }

    fn leave(self, outcome: &mut Outcome) -> Result<()> {
        outcome.data = data::of_faults(self.bot.map(|bot| bot.faults()).unwrap_or_default());
        outcome.answers = self.answers;
        Ok(())
    }
}

/// Times `answer`. A panic forfeits the game and spares the rest of a batch.
fn timed<T>(answer: impl FnOnce(Instant) -> T) -> Answer<T> {
    let start = Instant::now();
    let value = catch_unwind(AssertUnwindSafe(|| answer(start)));
    Ok((value.map_err(|_| Failure::Other("panicked".into()))?, start.elapsed()))
}
