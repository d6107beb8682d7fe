//! The built-in bot's orders at a moment, beside the best alternatives.

use std::fmt;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use itertools::Itertools;

use super::compare::{CONFIDENCE, Estimate};
use super::fixture::Fixture;
use super::replay::{Moment, Start};
use crate::bot::{Bot, Effort};
use crate::random::Random;
use crate::rules::{Order, Step};
use crate::strategy::analysis::{Analysis, Change};
use crate::strategy::weights::Weights;

/// What is asked about a moment.
pub struct Question {
    pub effort: Effort,
    pub weights: Arc<Weights>,
    /// The most changes to show.
    pub changes: usize,
    /// For each choice; at least 2.
    pub rollouts: usize,
    pub depth: Step,
}

pub struct Explanation {
    heading: String,
    /// The best first.
    choices: Vec<Choice>,
}

struct Choice {
    name: String,
    score: f64,
    /// Its gain over the bot's orders, unless it is those.
    gain: Option<Estimate>,
}

impl Question {
    pub fn ask(self, moment: &Moment) -> Result<Explanation> {
        let Self { effort, weights, changes, rollouts, depth } = self;
        let (referee, position) = (moment.referee(), moment.referee().position());
        let mut bot = Bot::entering(referee.map().clone(), effort, weights, moment.entrance());
        moment.past().for_each(|(position, orders)| bot.follow(&position, &orders));
        let orders = bot.play(&position, Instant::now());

        let (Fixture { names, .. }, truth) = match moment.start() {
            Start::Seed(_) => (Fixture::of(referee), None),
            Start::Position(text) => {
                (text.parse()?, moment.past().next().is_none().then(|| referee.state()))
            }
        };
        let step = referee.state().step;
        let mut heading = format!("{}, step {step}\n", moment.start());
        heading += &format!("The bot's objective: {}\n", bot.mind().objective);
        heading += &format!("The bot's orders: {}\n", listed(&orders, &names));
        let mut choices = vec![("the bot's orders".to_owned(), orders.clone())];
        if let Some(stored) = &moment.stored {
            heading += &format!("The replay's orders: {}\n", listed(stored, &names));
            choices.push(("the replay's orders".into(), stored.clone()));
        }
        choices.push(("every base holds".into(), vec![]));
        let source = if truth.is_some() { "the true state" } else { "the bot's belief" };
        heading += &format!("{rollouts} paired rollouts of {depth} steps, from {source}\n");

        // Other rollouts pick the changes than value them, or the lucky ones would look best.
        let analysis = Analysis { situation: bot.situation(&position), truth, depth };
        let mut random = Random::new(0);
        let best = analysis.changes(&orders, rollouts.div_ceil(4), &mut random);
        let changed =
            best.into_iter().map(|change| (named(change, &names), change.applied_to(&orders)));
        choices.extend(changed.filter(|(_, orders)| !orders.is_empty()).take(changes));
        let (names, orders): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
        let scores = analysis.scores(&orders, rollouts, &mut random);
        let choices = names.into_iter().zip(&scores).enumerate().map(|(index, (name, own))| {
            let gains = own.iter().zip(&scores[0]).map(|(own, bots)| own - bots).collect_vec();
            let gain = (index > 0).then(|| Estimate::of(&gains));
            Choice { name, score: Estimate::of(own).mean, gain }
        });
        let choices = choices.sorted_by(|a, b| b.score.total_cmp(&a.score)).collect();
        Ok(Explanation { heading, choices })
    }
}

/// By source, such as `3 to 7 (2 times), 4 to 7`.
fn listed(orders: &[Order], names: &[String]) -> String {
    let by_source = orders.iter().sorted_by_key(|order| order.from);
    let mut runs = by_source.dedup_with_count().map(|(count, &Order { from, to })| {
        let times = if count > 1 { format!(" ({count} times)") } else { String::new() };
        format!("{} to {}{times}", names[from], names[to])
    });
    if orders.is_empty() { "none".into() } else { runs.join(", ") }
}

fn named(Change { base, target }: Change, names: &[String]) -> String {
    match target {
        Some(target) => format!("{} sends to {}", names[base], names[target]),
        None => format!("{} holds", names[base]),
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let interval = format!("{:.0}% interval", 100.0 * CONFIDENCE);
        writeln!(f, "{}\nExpected     Gain  {interval:>18}  Choice", self.heading)?;
        for Choice { name, score, gain } in &self.choices {
            let mean = gain.map(|gain| format!("{:+.1}", gain.mean)).unwrap_or_default();
            let ends = gain.and_then(|gain| gain.interval);
            let ends = ends.map(|(low, high)| format!("{low:+.1} to {high:+.1}"));
            writeln!(f, "{score:8.1} {mean:>8}  {:>18}  {name}", ends.unwrap_or_default())?;
        }
        Ok(())
    }
}
