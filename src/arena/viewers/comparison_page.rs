//! The page of a comparison. `web/comparison/data.js` describes its data.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

use super::page::{Page, modules};
use crate::arena::bench::shelved;
use crate::arena::compare::{
    CONFIDENCE, Comparison, Counts, Grouping, Pair, Place, Ranking, Tally,
};
use crate::arena::referee::{Dice, GameId};
use crate::arena::results::Results;
use crate::arena::runner::{FORFEIT, arguments_of};

const WORST_SHOWN: usize = 12;
/// The arguments that stand for a player whom the file does not name.
const UNKNOWN_PLAYER: [&str; 2] = ["--exec", "COMMAND"];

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
            "name": results.name(),
            "player": results.player,
            "unpaired": results.games.len() - overall.pairs,
        })
    };
    let grouping = |grouping: &Grouping| {
        let groups = comparison.groups(grouping).into_iter();
        let groups = groups.map(|g| json!({ "label": g.label, "tally": tally(&g.tally) }));
        json!({ "name": grouping.name, "groups": groups.collect::<Value>() })
    };
    let worst = comparison.worst(WORST_SHOWN).into_iter().map(|worst| {
        Ok(json!({ "pair": pair(&worst), "commands": commands(comparison.a, worst.id)? }))
    });
    let ranking = ranking.map(|Ranking { games, places }| {
        let place =
            |p: &Place| json!({ "name": p.name, "points": p.points, "tally": tally(&p.tally) });
        json!({ "games": games, "places": places.iter().map(place).collect::<Value>() })
    });
    PAGE.with_data(&json!({
        "a": file(comparison.a),
        "b": file(comparison.b),
        "confidence": CONFIDENCE,
        "verdict": overall.with_forfeits(overall.verdict()),
        "overall": tally(&overall),
        "groupings": comparison.groupings.iter().map(grouping).collect::<Value>(),
        "pairs": comparison.pairs.iter().map(pair).collect::<Value>(),
        "worst": worst.collect::<Result<Value>>()?,
        "ranking": ranking,
    }))
}

fn tally(tally: &Tally) -> Value {
    let counts = |Counts { a, b }| json!({ "a": a, "b": b });
    json!({
        "pairs": tally.pairs, "ratio": tally.odds_ratio(), "interval": tally.interval(),
        "typicalGain": tally.typical_gain.mean, "wins": counts(tally.wins), "ties": tally.ties(),
        "flips": counts(tally.flips), "forfeits": counts(tally.forfeits),
        "meanA": tally.mean_a, "meanB": tally.mean_b,
    })
}

fn pair(pair: &Pair) -> Value {
    let Pair { id, bases, speed, opponents, scores } = pair;
    let score = |score: f64| (score != FORFEIT).then_some(score);
    json!({
        "seed": id.to_string(), "bases": bases, "speed": speed, "opponents": opponents,
        "a": score(scores.a), "b": score(scores.b), "ratio": scores.gain().exp(),
    })
}

/// The shell commands that show a game of `results` in the terminal and as a page: from its replay
/// if that was kept, and else by playing it again. They replace only what they wrote before: their
/// files are named after the result file and the game.
fn commands(results: &Results, id: GameId) -> Result<Value> {
    let arena =
        |words: &[&[&str]]| shlex::try_join(["wargame-arena"].into_iter().chain(words.concat()));
    // The dot keeps a name that starts with a hyphen from being read as an option.
    let argument = |path: &Path| Path::new(".").join(path).display().to_string();
    let file_name = argument(results.path.file_name().unwrap_or_default().as_ref());
    let stem = format!("{file_name}.{}", id.file_stem());
    let view =
        |replay: &str| arena(&[&["view", replay, "--html", &format!("{stem}.html"), "--force"]]);
    if let Some((path, _)) = shelved(results, id) {
        let replay = argument(&path);
        let watch = arena(&[&["watch", &replay]])?;
        return Ok(json!({ "source": "replay", "terminal": watch, "page": view(&replay)? }));
    }
    let (seed, dice, replay) = (id.seed.to_string(), id.dice.to_string(), format!("{stem}.replay"));
    let mut game = vec!["--seed", &seed];
    if id.dice != Dice::OFFICIAL {
        game.extend(["--dice", &dice]);
    }
    let player = results.player.as_deref().and_then(arguments_of);
    let source = if player.is_some() { "player" } else { "unknown" };
    game.extend(player.unwrap_or(UNKNOWN_PLAYER.into()));
    let watch = arena(&[&["watch"], &game])?;
    let play = arena(&[&["play"], &game, &["--replay", &replay, "--force"]])?;
    Ok(
        json!({ "source": source, "terminal": watch, "page": format!("{play} && {}", view(&replay)?) }),
    )
}
