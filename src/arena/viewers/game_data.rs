//! A game as its page holds it. `web/game/data.js` describes the data, which is laid out in columns
//! because those pack best. Columns count from step 0: a game that starts later repeats its first
//! frame up to there.

use rayon::prelude::*;
use serde::Serialize;

use super::overlays::{FULL_DANGER, Overlays};
use crate::arena::replay::{Ending, Frame, Parameters, Playback, Replay, Thought};
use crate::arena::runner::name_of;
use crate::rules::{BaseId, Player, SIDE, STEPS, Step, Units};

/// The steps between two samples of the fields.
const FIELD_PERIOD: usize = 5;

#[derive(Serialize)]
pub(super) struct Game<'a> {
    title: String,
    name: Option<&'a str>,
    player: &'a str,
    score: Option<f64>,
    forfeit: Option<&'a str>,
    ending: String,
    first_step: Step,
    top_score: Step,
    speed: i32,
    side: i32,
    bases: Vec<Base>,
    opponents: Vec<Parameters>,
    totals: Vec<Vec<Units>>,
    troops: Troops,
    fields: FieldSamples,
    minds: Vec<Option<&'a Thought>>,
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

/// For each step from 0, the step whose frame stands for it.
fn shown_steps(playback: &Playback) -> impl Iterator<Item = Step> {
    let (first, last) = playback.steps().into_inner();
    (0..=last).map(move |step| step.max(first))
}

fn frames(playback: &Playback) -> impl Iterator<Item = &Frame> {
    shown_steps(playback).map(|step| playback.frame(step))
}

impl<'a> Game<'a> {
    pub fn of(replay: &'a Replay, playback: &'a Playback) -> Self {
        let opponents = &playback.latest().opponents;
        Self {
            title: replay.title(*playback.steps().start()),
            name: name_of(&replay.player),
            player: &replay.player,
            score: replay.score,
            forfeit: replay.forfeit.as_deref(),
            ending: Ending::of(playback, replay.forfeit.is_some()).to_string(),
            first_step: *playback.steps().start(),
            top_score: STEPS,
            speed: playback.map().speed,
            side: SIDE,
            bases: (0..playback.map().bases()).map(|base| Base::of(playback, base)).collect(),
            opponents: opponents.iter().map(Parameters::from).collect(),
            totals: (0..=opponents.len())
                .map(|player| frames(playback).map(|frame| frame.totals[player]).collect())
                .collect(),
            troops: Troops::of(playback),
            fields: FieldSamples::of(playback),
            minds: frames(playback).map(|frame| frame.thought.as_ref()).collect(),
        }
    }
}

impl Base {
    fn of(playback: &Playback, base: BaseId) -> Self {
        let map = playback.map();
        let garrisons = frames(playback).map(|frame| frame.garrisons[base]);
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
        let sent_before = (0..=playback.steps().end() + 1).map(|step| playback.sent_before(step));
        Self { sent_before: sent_before.collect(), owner, units, from, to }
    }
}

impl FieldSamples {
    fn of(playback: &Playback) -> Self {
        let hundredths = |values: Vec<f32>| -> Vec<_> {
            values.iter().map(|value| (value * 100.0).round() as i8).collect()
        };
        let steps: Vec<_> = shown_steps(playback).step_by(FIELD_PERIOD).collect();
        let (danger, influence) = steps
            .into_par_iter()
            .map(|step| {
                let Overlays { danger, influence } =
                    Overlays::of(playback.map(), &playback.state_on(step));
                (hundredths(danger), hundredths(influence))
            })
            .unzip();
        Self { period: FIELD_PERIOD, full_danger: FULL_DANGER, danger, influence }
    }
}
