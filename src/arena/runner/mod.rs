//! Plays one game between the referee and a contestant.
//!
//! A *contestant* is the built-in bot or another program. It *forfeits* a game, and scores -1, if
//! it crashes, overruns its time or answers nonsense. One that cannot start is an error instead.

mod built_in;
mod external;
mod family;
mod label;
mod outcome;
mod program;

use std::time::Duration;

use anyhow::Result;
use built_in::BuiltIn;
use external::External;
pub use label::arguments_of;
pub use outcome::{FORFEIT, Outcome};
pub use program::Program;

use super::referee::{Referee, Seed};
use crate::bot::{Bot, Effort};
use crate::protocol::Position;
use crate::rules::{Map, Order};

/// Who plays.
#[derive(Clone, Debug)]
pub enum Contestant {
    BuiltIn(Effort),
    Exec { program: Program, time_limit: Duration },
}

impl Contestant {
    /// The time that it may use in one game.
    pub fn time_limit(&self) -> Duration {
        match *self {
            Self::BuiltIn(Effort::Work(_)) => Duration::MAX,
            Self::BuiltIn(Effort::Budget(time_limit)) | Self::Exec { time_limit, .. } => time_limit,
        }
    }
}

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

    fn ask(&mut self, position: &Position, time_left: Duration) -> Answer<Vec<Order>>;

    fn bot(&self) -> Option<&Bot> {
        None
    }
}

/// Plays the game of `seed`.
pub fn play(seed: Seed, contestant: &Contestant) -> Result<Outcome> {
    play_observed(seed, contestant, |_| {})
}

/// Plays the game of `seed` and shows each step to `observe`, whose time is not counted.
pub fn play_observed(
    seed: Seed,
    contestant: &Contestant,
    observe: impl FnMut(Turn<'_>),
) -> Result<Outcome> {
    let game = Game::new(seed, contestant.time_limit());
    Ok(match contestant {
        Contestant::BuiltIn(effort) => game.play(&mut BuiltIn::new(*effort), observe),
        Contestant::Exec { program, .. } => {
            let mut seat = External::start(program, game.outcome.bases)?;
            let mut outcome = game.play(&mut seat, observe);
            seat.leave(&mut outcome);
            outcome
        }
    })
}

struct Game {
    referee: Referee,
    time_limit: Duration,
    outcome: Outcome,
}

impl Game {
    fn new(seed: Seed, time_limit: Duration) -> Self {
        let referee = Referee::new(seed);
        let outcome = Outcome {
            seed,
            bases: referee.map().bases(),
            speed: referee.map().speed,
            opponents: referee.state().opponents.len(),
            score: FORFEIT,
            last_step: 0,
            time_used: Duration::ZERO,
            ignored: Vec::new(),
            failure: None,
            peak_memory: None,
            stderr: Vec::new(),
        };
        Self { referee, time_limit, outcome }
    }

    fn play(mut self, seat: &mut impl Seat, observe: impl FnMut(Turn<'_>)) -> Outcome {
        match self.play_steps(seat, observe) {
            Ok(()) => self.outcome.score = self.referee.score(),
            Err(reason) => self.outcome.failure = Some(reason),
        }
        Outcome { last_step: self.referee.state().step, ..self.outcome }
    }

    fn play_steps(
        &mut self,
        seat: &mut impl Seat,
        mut observe: impl FnMut(Turn<'_>),
    ) -> Result<(), String> {
        self.charge(seat.greet(self.referee.map(), self.time_left()))?;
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
