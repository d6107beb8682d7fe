//! Plays one game between the referee and a contestant.
//!
//! A *contestant* is the built-in bot or another program. It *forfeits* a game, and scores -1, if
//! it crashes, overruns its time or answers nonsense. One that cannot start is an error instead.

mod built_in;
mod contestant;
mod data;
mod external;
mod family;
mod label;
mod outcome;
mod pause;
mod pipes;
mod program;
mod transcript;
mod variation;

use std::iter;
use std::time::Duration;

use anyhow::Result;
use built_in::BuiltIn;
pub use contestant::{Contestant, Engine};
pub use data::{Data, ILLEGAL_ORDERS, PANICS};
use external::External;
pub use label::{Name, arguments_of, name_of};
pub use outcome::{FORFEIT, Outcome};
pub use pause::pauses;
pub use program::Program;
pub use transcript::Transcript;
pub use variation::{Setting, Variation, WeightsFile};

use super::referee::{GameId, Referee};
use crate::bot::{Bot, Entrance};
use crate::protocol::Position;
use crate::rules::{Map, Order};

/// One step, as an observer sees it: answered, but not yet played out.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    pub referee: &'a Referee,
    pub orders: &'a [Order],
    /// The contestant, if it is the built-in bot.
    pub bot: Option<&'a Bot>,
    /// The contestant's time so far.
    pub time_used: Duration,
}

/// An answer and the time that it took, or the reason for a forfeit.
type Answer<T> = Result<(T, Duration), Failure>;

enum Failure {
    OutOfTime(Duration),
    Other(String),
}

/// A contestant during one game. It need not answer later than `time_left`.
trait Seat {
    fn greet(&mut self, map: &Map, time_left: Duration) -> Answer<()>;

    /// Shows a step from before its takeover, on which these `orders` were given.
    fn show(&mut self, position: &Position, orders: &[Order], time_left: Duration) -> Answer<()>;

    fn ask(&mut self, position: &Position, time_left: Duration) -> Answer<Vec<Order>>;

    fn bot(&self) -> Option<&Bot> {
        None
    }

    /// Ends the contestant, and adds what is known of it to `outcome`.
    fn leave(self, outcome: &mut Outcome) -> Result<()>;
}

/// Plays a game. A seed stands for its official game.
pub fn play(id: impl Into<GameId>, contestant: &Contestant) -> Result<Outcome> {
    play_observed(id, contestant, |_| {})
}

/// Plays a game and shows each step to `observe`, whose time is not counted.
pub fn play_observed(
    id: impl Into<GameId>,
    contestant: &Contestant,
    observe: impl FnMut(Turn<'_>),
) -> Result<Outcome> {
    play_on(Referee::of(id.into()), Entrance::default(), iter::empty(), contestant, observe)
}

/// Plays the rest of `referee`'s game, like [`play_observed`]. The contestant first sees the `past`:
/// each position from the `entrance` on, with the orders that were given on it.
pub fn play_on(
    referee: Referee,
    entrance: Entrance,
    past: impl Iterator<Item = (Position, Vec<Order>)>,
    contestant: &Contestant,
    observe: impl FnMut(Turn<'_>),
) -> Result<Outcome> {
    let (outcome, time_limit) = (Outcome::before(&referee), contestant.time_limit());
    let game = Game { referee, entrance, past, time_limit, outcome };
    match contestant.engine() {
        Engine::Bot(effort, weights) => game.play(BuiltIn::new(effort, weights, entrance), observe),
        Engine::Program(program) => {
            let seat = External::start(program, game.outcome.bases)?;
            game.play(seat, observe)
        }
    }
}

struct Game<Past> {
    referee: Referee,
    entrance: Entrance,
    past: Past,
    time_limit: Duration,
    outcome: Outcome,
}

impl<Past: Iterator<Item = (Position, Vec<Order>)>> Game<Past> {
    fn play(mut self, mut seat: impl Seat, observe: impl FnMut(Turn<'_>)) -> Result<Outcome> {
        match self.play_steps(&mut seat, observe) {
            Ok(()) => self.outcome.score = self.referee.score(),
            Err(reason) => self.outcome.failure = Some(reason),
        }
        self.outcome.last_step = self.referee.state().step;
        seat.leave(&mut self.outcome)?;
        Ok(self.outcome)
    }

    fn play_steps(
        &mut self,
        seat: &mut impl Seat,
        mut observe: impl FnMut(Turn<'_>),
    ) -> Result<(), String> {
        self.charge(seat.greet(self.referee.map(), self.time_left()))?;
        for step in self.entrance.first_step..self.entrance.takeover {
            let (position, orders) = self.past.next().expect("the past lasts until the takeover");
            self.charge(seat.show(&position, &orders, self.time_left()))
                .map_err(|reason| format!("when shown the earlier step {step}, {reason}"))?;
        }
        while !self.referee.is_over() {
            let orders = self.charge(seat.ask(&self.referee.position(), self.time_left()))?;
            if orders.len() > self.outcome.bases {
                return Err(format!("gave {} orders, more than there are bases", orders.len()));
            }
            let (referee, time_used) = (&self.referee, self.outcome.time_used);
            observe(Turn { referee, orders: &orders, bot: seat.bot(), time_used });
            let step = referee.state().step;
            let ignored = self.referee.play(&orders);
            self.outcome.ignored.extend(ignored.into_iter().map(|(_, reason)| (step, reason)));
        }
        Ok(())
    }

    fn time_left(&self) -> Duration {
        self.time_limit - self.outcome.time_used
    }

    /// Adds an answer's time to the contestant's, and accepts it if that is within the limit.
    fn charge<T>(&mut self, answer: Answer<T>) -> Result<T, String> {
        let (value, time) = match answer {
            Ok((value, time)) => (Some(value), time),
            Err(Failure::OutOfTime(time)) => (None, time),
            Err(Failure::Other(reason)) => return Err(reason),
        };
        self.outcome.time_used += time;
        value.filter(|_| self.outcome.time_used <= self.time_limit).ok_or_else(|| {
            format!("ran out of time: the limit is {} s", self.time_limit.as_secs_f64())
        })
    }
}
