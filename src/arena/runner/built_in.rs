//! The built-in bot as a contestant, on the caller's thread.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use super::{Answer, Failure, Seat};
use crate::bot::{Bot, Effort};
use crate::protocol::Position;
use crate::rules::{Map, Order};

pub(super) struct BuiltIn {
    effort: Effort,
    bot: Option<Bot>,
}

impl BuiltIn {
    pub fn new(effort: Effort) -> Self {
        Self { effort, bot: None }
    }
}

impl Seat for BuiltIn {
    fn greet(&mut self, map: &Map, _: Duration) -> Answer<()> {
        timed(|_| self.bot = Some(Bot::new(map.clone(), self.effort)))
    }

    fn ask(&mut self, position: &Position, _: Duration) -> Answer<Vec<Order>> {
        let bot = self.bot.as_mut().expect("greeted before it is asked");
        timed(|arrived| {
            let orders = bot.play(position, arrived);
            bot.answered();
            orders
        })
    }

    fn bot(&self) -> Option<&Bot> {
        self.bot.as_ref()
    }
}

/// Times `answer`. A panic forfeits the game and spares the rest of a batch.
fn timed<T>(answer: impl FnOnce(Instant) -> T) -> Answer<T> {
    let start = Instant::now();
    let value = catch_unwind(AssertUnwindSafe(|| answer(start)));
    Ok((value.map_err(|_| Failure::Other("panicked".into()))?, start.elapsed()))
}
