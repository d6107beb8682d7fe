//! What each part of the bot is worth: the same fresh games with one part switched off.
//!
//! `cargo run --release --example ablation -- --games 100 --work 500`

use std::sync::Arc;

use clap::Parser;
use rayon::prelude::*;
use wargame::arena::tune::log_odds_of;
use wargame::arena::tune::starts::hard_game;
use wargame::random::Random;
use wargame::strategy::network::Tensor;
use wargame::strategy::weights::Weights;

#[derive(Parser)]
struct Arguments {
    #[arg(long, default_value_t = 100)]
    games: u64,
    #[arg(long, default_value_t = 500)]
    work: u64,
}

/// Hides from the policy every feature whose name contains one of `words`.
fn blind(weights: &mut Weights, words: &[&str]) {
    for Tensor { inputs, width, values, .. } in weights.moves.tensors() {
        for (input, row) in inputs.iter().zip(values.chunks_mut(width)) {
            if words.iter().any(|word| input.contains(word)) {
                row.fill(0.0);
            }
        }
    }
}

fn main() {
    let Arguments { games, work } = Arguments::parse();
    let play = |switch_off: fn(&mut Weights)| -> Vec<f32> {
        let mut weights = Weights::embedded();
        switch_off(Arc::make_mut(&mut weights));
        let game = |key| log_odds_of(hard_game(&mut Random::new(key)), Arc::clone(&weights), work);
        (0..games).into_par_iter().map(game).collect()
    };
    let whole = play(|_| {});
    let report = |part: &str, switch_off| {
        let losses: Vec<f32> =
            play(switch_off).iter().zip(&whole).map(|(without, with)| without - with).collect();
        let mean = losses.iter().sum::<f32>() / games as f32;
        let margin = 1.96 * losses.iter().map(|loss| (loss - mean).powi(2)).sum::<f32>().sqrt()
            / games as f32;
        let [ratio, low, high] = [mean, mean - margin, mean + margin].map(f32::exp);
        let worse = losses.iter().filter(|&&loss| loss < 0.0).count();
        let better = losses.iter().filter(|&&loss| loss > 0.0).count();
        println!(
            "without {part}: odds ratio {ratio:.2} ({low:.2} to {high:.2}), worse on {worse}, better on {better}"
        );
    };
    report("the opening", |weights| {
        (weights.constants.sure_rush, weights.constants.first_race_time) = (0.0, 0.0)
    });
    report("the leaning", |weights| {
        (weights.constants.first_leaning_time, weights.constants.leaning_time) = (0.0, 0.0)
    });
    report("the move search", |weights| weights.constants.leaning_time = 1.0);
    report("both searches", |weights| {
        (weights.constants.leaning_rate, weights.constants.search_rate) = (0.0, 0.0)
    });
    report("streaming between rounds", |weights| weights.constants.stream_garrison = 0.0);
    report("the danger field", |weights| {
        weights.constants.investment_caution = 0.0;
        blind(weights, &["danger", "fire", "aimed_at_us"]);
    });
    report("the influence field", |weights| {
        blind(weights, &["influence", "near_own", "near_rival", "wide_own", "wide_rival"])
    });
}
