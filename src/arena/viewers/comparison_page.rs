//! The page of a comparison. `web/comparison/data.js` describes its data.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

use super::page::{Page, modules};
use crate::arena::bench::shelved;
use crate::arena::compare::{CONFIDENCE, Comparison, Group, Pair, Ranking, Tally};
use crate::arena::referee::Seed;
use crate::arena::results::Results;
use crate::arena::runner::arguments_of;

const WORST_SHOWN: usize = 12;

const PAGE: Page = Page {
    body: include_str!("web/comparison/body.html"),
    style: include_str!("web/comparison/style.css"),
    modules: modules![
        "web/comparison/main.js",
        "web/comparison/data.js",
        "web/comparison/plots.js",
    ],
};

/// The HTML that shows `comparison`, and `ranking` if there is one.
pub fn comparison_page(comparison: &Comparison<'_>, ranking: Option<&Ranking>) -> Result<String> {
    let overall = comparison.overall();
    let file = |results: &Results| {
        json!({
            "path": results.path.display().to_string(),
            "player": results.player,
            "unpaired": results.games.len() - overall.seeds,
        })
    };
    let groups = |groups: Vec<Group>| -> Value {
        groups.iter().map(|g| json!({ "label": g.label, "tally": tally(&g.tally) })).collect()
    };
    let worst = comparison.worst(WORST_SHOWN).into_iter().map(|worst| {
        Ok(json!({ "pair": pair(&worst), "commands": commands(comparison.a, worst.seed)? }))
    });
    let ranking = ranking.map(|Ranking { seeds, places }| {
        let places =
            places.iter().map(|p| json!({ "name": p.name, "points": p.points, "mean": p.mean }));
        json!({ "seeds": seeds, "places": places.collect::<Value>() })
    });
    PAGE.with_data(&json!({
        "a": file(comparison.a),
        "b": file(comparison.b),
        "confidence": CONFIDENCE,
        "verdict": overall.verdict().to_string(),
        "overall": tally(&overall),
        "difficulty": groups(comparison.by_difficulty()),
        "speed": groups(comparison.by_speed()),
        "opponents": groups(comparison.by_opponents()),
        "pairs": comparison.pairs.iter().map(pair).collect::<Value>(),
        "worst": worst.collect::<Result<Value>>()?,
        "ranking": ranking,
    }))
}

fn tally(tally: &Tally) -> Value {
    let Tally { seeds, odds_ratio, interval, wins, ties, losses, mean_a, mean_b } = tally;
    json!({
        "seeds": seeds, "ratio": odds_ratio, "interval": interval,
        "wins": wins, "ties": ties, "losses": losses, "meanA": mean_a, "meanB": mean_b,
    })
}

fn pair(pair: &Pair) -> Value {
    let Pair { seed, bases, speed, opponents, a, b } = pair;
    json!({
        "seed": seed.to_string(), "bases": bases, "speed": speed, "opponents": opponents,
        "a": a, "b": b, "ratio": pair.log_odds_ratio().exp(),
    })
}

/// The shell commands that show a game of `results` in the terminal and as a page: from its replay
/// if that was kept, and else by playing it again.
fn commands(results: &Results, seed: Seed) -> Result<Value> {
    let arena =
        |words: &[&[&str]]| shlex::try_join(["wargame-arena"].into_iter().chain(words.concat()));
    let view = |replay: &str| arena(&[&["view", replay, "--html", &format!("seed-{seed}.html")]]);
    if let Some((path, _)) = shelved(results, seed) {
        // The dot keeps a name that starts with a hyphen from being read as an option.
        let replay = Path::new(".").join(path).display().to_string();
        let watch = arena(&[&["watch", &replay]])?;
        return Ok(json!({ "kept": true, "terminal": watch, "page": view(&replay)? }));
    }
    let (number, replay) = (seed.to_string(), format!("seed-{seed}.replay"));
    let player = results.player.as_deref().and_then(arguments_of).unwrap_or_default();
    let watch = arena(&[&["watch", "--seed", &number], &player])?;
    let play = arena(&[&["play", "--seed", &number], &player, &["--replay", &replay]])?;
    Ok(json!({ "kept": false, "terminal": watch, "page": format!("{play} && {}", view(&replay)?) }))
}
