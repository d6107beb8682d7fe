//! Reports how fast the belief closes in on the referee's hidden truth, and what it costs.
//!
//! `cargo run --example convergence`

#[path = "../tests/support/players.rs"]
mod players;

use std::time::{Duration, Instant};

use itertools::Itertools;
use players::{SCRIPTS, Script};
use wargame::arena::referee::{Referee, Seed};
use wargame::belief::Belief;
use wargame::random::Random;
use wargame::rules::{ME, State, Step};

const SEEDS: i64 = 100;
const STEPS_REPORTED: [Step; 8] = [0, 1, 50, 150, 200, 300, 500, 1000];
const AGES_REPORTED: [Step; 6] = [1, 2, 3, 5, 10, 20];

#[derive(Clone, Copy, Default)]
struct Mean {
    sum: f64,
    count: f64,
}

impl Mean {
    fn add(&mut self, value: impl Into<f64>) {
        self.sum += value.into();
        self.count += 1.0;
    }

    fn value(self) -> f64 {
        self.sum / self.count
    }
}

/// Errors by step of the game, and routes by steps flown.
#[derive(Default)]
struct Report {
    wrong_growth: [Mean; STEPS_REPORTED.len()],
    power: [Mean; STEPS_REPORTED.len()],
    threshold: [Mean; STEPS_REPORTED.len()],
    locality: [Mean; STEPS_REPORTED.len()],
    right_route: [Mean; AGES_REPORTED.len()],
    certain_route: [Mean; AGES_REPORTED.len()],
    surprises: u32,
    times: Vec<Duration>,
}

impl Report {
    fn play(&mut self, seed: Seed, script: Script) {
        let mut referee = Referee::new(seed);
        let mut random = Random::new(1);
        let started = Instant::now();
        let mut belief = Belief::new(referee.map());
        let mut time = started.elapsed();
        while !referee.is_over() {
            let position = referee.position();
            let orders = script.orders(referee.map(), referee.state(), &mut random);
            let started = Instant::now();
            belief.observe(&position);
            belief.record(&orders);
            time += started.elapsed();
            self.compare(&belief, referee.state());
            referee.play(&orders);
        }
        self.surprises += belief.surprises();
        self.times.push(time);
    }

    fn compare(&mut self, belief: &Belief, truth: &State) {
        let (estimate, open) = (belief.estimate(), belief.open_routes());
        if let Ok(column) = STEPS_REPORTED.binary_search(&truth.step) {
            for (guess, rate) in estimate.growth.iter().zip(&truth.growth) {
                self.wrong_growth[column].add(guess != rate);
            }
            for (guess, opponent) in estimate.opponents.iter().zip(&truth.opponents) {
                self.power[column].add((guess.power - opponent.power).abs());
                self.threshold[column].add((guess.threshold - opponent.threshold).abs());
                self.locality[column].add((guess.locality - opponent.locality).abs());
            }
        }
        for (index, troop) in truth.troops.iter().enumerate().filter(|(_, t)| t.owner != ME) {
            if let Ok(column) = AGES_REPORTED.binary_search(&(truth.step - troop.sent)) {
                self.right_route[column].add(estimate.troops[index] == *troop);
                self.certain_route[column].add(open.iter().all(|(open, _)| *open != index));
            }
        }
    }

    fn print(&self) {
        let row = |name: &str, means: &[Mean], digits: usize| {
            let cells = means.iter().map(|mean| format!("{:.digits$}", mean.value())).join(" | ");
            println!("| {name} | {cells} |");
        };
        println!("| step | {} |", STEPS_REPORTED.iter().join(" | "));
        row("growth rates wrong", &self.wrong_growth, 2);
        row("power error", &self.power, 4);
        row("threshold error", &self.threshold, 1);
        row("locality error", &self.locality, 2);
        println!("| steps flown | {} |", AGES_REPORTED.iter().join(" | "));
        row("likeliest route is right", &self.right_route, 3);
        row("route is certain", &self.certain_route, 3);
        let mean = self.times.iter().sum::<Duration>() / self.times.len() as u32;
        let most = self.times.iter().max().copied().unwrap_or_default();
        println!("{} surprises; {mean:.1?} a game, {most:.1?} at most\n", self.surprises);
    }
}

fn main() -> anyhow::Result<()> {
    for script in SCRIPTS {
        let mut report = Report::default();
        for seed in 1..=SEEDS {
            report.play(Seed::new(seed)?, script);
        }
        println!("{}, seeds 1-{SEEDS}", script.name);
        report.print();
    }
    Ok(())
}
