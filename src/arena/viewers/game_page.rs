//! The page of one game. `web/game/data.js` describes its data, which is laid out in columns
//! because those pack best.

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;

use super::overlays::{FULL_DANGER, Overlays};
use super::page::{Page, modules};
use crate::arena::replay::{Parameters, Playback, Replay, Thought};
use crate::rules::{BaseId, Player, SIDE, Step, Units};

/// The steps between two samples of the fields.
const FIELD_PERIOD: usize = 5;

const PAGE: Page = Page {
    body: include_str!("web/game/body.html"),
    style: include_str!("web/game/style.css"),
    modules: modules![
        "web/game/main.js",
        "web/game/canvas.js",
        "web/game/charts.js",
        "web/game/controls.js",
        "web/game/data.js",
        "web/game/map.js",
        "web/game/overlay.js",
        "web/game/panels.js",
        "web/game/players.js",
        "web/game/view.js",
    ],
};

#[derive(Serialize)]
struct Game<'a> {
    seed: &'a str,
    player: &'a str,
    score: Option<f64>,
    forfeit: Option<&'a str>,
    speed: i32,
    side: i32,
    bases: Vec<Base>,
    opponents: Vec<Parameters>,
    totals: Vec<Vec<Units>>,
    troops: Troops,
    fields: FieldSamples,
    minds: Vec<&'a Thought>,
}

#[derive(Serialize)]
struct Base {
    x: i32,
    y: i32,
    growth: Units,
    flights: Vec<Step>,
    owners: Vec<Player>,
    units: Vec<Units>,
}

#[derive(Serialize)]
struct Troops {
    sent_before: Vec<usize>,
    owner: Vec<Player>,
    units: Vec<Units>,
    from: Vec<BaseId>,
    to: Vec<BaseId>,
}

#[derive(Serialize)]
struct FieldSamples {
    period: usize,
    full_danger: f32,
    danger: Vec<Vec<i8>>,
    influence: Vec<Vec<i8>>,
}

/// The HTML that shows `replay`, whose playback is `playback`.
pub fn game_page(replay: &Replay, playback: &Playback) -> Result<String> {
    let (frames, opponents) = (playback.frames(), &playback.latest().opponents);
    PAGE.with_data(&Game {
        seed: &replay.seed,
        player: &replay.player,
        score: replay.score,
        forfeit: replay.forfeit.as_deref(),
        speed: playback.map().speed,
        side: SIDE,
        bases: (0..playback.map().bases()).map(|base| Base::of(playback, base)).collect(),
        opponents: opponents.iter().map(Parameters::from).collect(),
        totals: (0..=opponents.len())
            .map(|player| frames.iter().map(|frame| frame.totals[player]).collect())
            .collect(),
        troops: Troops::of(playback),
        fields: FieldSamples::of(playback),
        minds: frames.iter().map_while(|frame| frame.thought.as_ref()).collect(),
    })
}

impl Base {
    fn of(playback: &Playback, base: BaseId) -> Self {
        let map = playback.map();
        let garrisons = playback.frames().iter().map(|frame| frame.garrisons[base]);
        let (owners, units) = garrisons.map(|garrison| (garrison.owner, garrison.units)).unzip();
        Self {
            x: map.points[base].x,
            y: map.points[base].y,
            growth: playback.latest().growth[base],
            flights: (0..map.bases()).map(|to| map.flight(base, to)).collect(),
            owners,
            units,
        }
    }
}

impl Troops {
    fn of(playback: &Playback) -> Self {
        let troops = playback.troops().iter();
        let (owner, units, from, to) = troops.map(|t| (t.owner, t.units, t.from, t.to)).collect();
        let sent_before = (0..=playback.frames().len()).map(|step| playback.sent_before(step));
        Self { sent_before: sent_before.collect(), owner, units, from, to }
    }
}

impl FieldSamples {
    fn of(playback: &Playback) -> Self {
        let hundredths = |values: Vec<f32>| -> Vec<_> {
            values.iter().map(|value| (value * 100.0).round() as i8).collect()
        };
        let steps = (0..playback.frames().len()).into_par_iter().step_by(FIELD_PERIOD);
        let (danger, influence) = steps
            .map(|step| {
                let Overlays { danger, influence } =
                    Overlays::of(playback.map(), &playback.state(step));
                (hundredths(danger), hundredths(influence))
            })
            .unzip();
        Self { period: FIELD_PERIOD, full_danger: FULL_DANGER, danger, influence }
    }
}
