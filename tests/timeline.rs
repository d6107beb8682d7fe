//! Timelines against the fixtures and against the referee.

#![cfg(feature = "arena")]

#[path = "support/fixture.rs"]
mod fixture;
#[path = "support/players.rs"]
mod players;

use fixture::{check_all, number, player};
use players::SCRIPTS;
use wargame::Timeline;
use wargame::arena::referee::{Referee, Seed};
use wargame::random::Random;
use wargame::rules::{BaseId, Garrison, ME, State, Step, Troop, Units};

#[test]
fn fixtures_are_as_expected() {
    let optional = |word: &str| (!["never", "none"].contains(&word)).then(|| number::<i32>(word));
    check_all("timeline", |fixture, words| {
        let timeline = Timeline::new(&fixture.state, fixture.base(words[0]));
        match words[1..] {
            ["at", step, "owner", owner, "units", units] => assert_eq!(
                timeline.at(number(step)),
                Garrison { owner: player(owner), units: number(units) }
            ),
            ["falls", step] => assert_eq!(timeline.falls(), optional(step)),
            ["spare", units] => assert_eq!(timeline.spare(), optional(units)),
            ["take", "at", step, "needs", units] => {
                assert_eq!(timeline.needed_to_take(number(step)), number::<Units>(units));
            }
            ["keep", "at", step, "needs", units] => {
                assert_eq!(timeline.needed_to_keep(number(step)), optional(units));
            }
            _ => panic!("unknown expectation"),
        }
    });
}

/// Games of scripted players, each stopped at a random step.
fn games_in_progress() -> impl Iterator<Item = Referee> {
    (1..=30).map(|seed| {
        let mut referee = Referee::new(Seed::new(seed).unwrap());
        let mut random = Random::new(seed as u64);
        let (script, stop) = (SCRIPTS[seed as usize % SCRIPTS.len()], random.below(400) as Step);
        println!("seed {seed}, {}, until step {stop}", script.name);
        while !referee.is_over() && referee.state().step < stop {
            referee.play(&script.orders(referee.map(), referee.state(), &mut random));
        }
        referee
    })
}

#[test]
fn it_equals_the_referee_until_a_new_troop_lands() {
    let mut compared = 0;
    for mut referee in games_in_progress() {
        let start = referee.state().clone();
        let timelines: Vec<_> =
            (0..referee.map().bases()).map(|base| Timeline::new(&start, base)).collect();
        let mut forecasts: Vec<_> = timelines.iter().map(|line| Some(line.garrisons())).collect();
        while !referee.is_over() && referee.state().step < start.step + 200 {
            let before = referee.state().clone();
            if before.own_bases().next().is_none() {
                break;
            }
            for (forecast, &garrison) in forecasts.iter_mut().zip(&before.garrisons) {
                if let Some(forecast) = forecast {
                    assert_eq!(forecast.next(), Some((before.step, garrison)));
                    compared += 1;
                }
            }
            referee.play(&[]);
            for (base, forecast) in forecasts.iter_mut().enumerate() {
                if may_get_new_troop(&referee, &before, start.step, base) {
                    *forecast = None;
                }
            }
        }
    }
    assert!(compared > 100_000);
}

/// Whether a troop sent since `start` lands on `base` on the step after `before`. A shot with a
/// one-step flight is never listed, so each that can have been fired counts.
fn may_get_new_troop(referee: &Referee, before: &State, start: Step, base: BaseId) -> bool {
    let fires = |garrison: &Garrison| {
        before.opponent(garrison.owner).is_some_and(|script| garrison.units > script.threshold)
    };
    let mut sources = before.garrisons.iter().enumerate().filter(|(_, garrison)| fires(garrison));
    before.troops.iter().any(|t| t.to == base && t.sent >= start && t.lands == before.step + 1)
        || sources.any(|(from, _)| referee.map().flight(from, base) == 1)
}

#[test]
fn its_amounts_are_just_enough() {
    let mut random = Random::new(1);
    for referee in games_in_progress() {
        let state = referee.state();
        for base in 0..referee.map().bases() {
            let timeline = Timeline::new(state, base);
            let lands = state.step + 1 + random.below(40) as Step;
            let end = timeline.last_landing().max(lands);
            let holds = |leaving: Units, units: Units, first: Step, last: Step| {
                let mut state = state.clone();
                state.garrisons[base].units -= leaving;
                state.troops.push(Troop { owner: ME, units, from: 0, to: base, sent: 0, lands });
                let changed = Timeline::new(&state, base);
                let steps = changed.garrisons().take_while(|&(step, _)| step <= last);
                steps.filter(|&(step, _)| step >= first).all(|(_, g)| g.owner == ME && g.units > 0)
            };
            for (needed, last) in [
                (Some(timeline.needed_to_take(lands)), lands),
                (timeline.needed_to_keep(lands), end),
            ] {
                assert!(needed.is_none_or(|units| holds(0, units, lands, last)));
                assert!(needed == Some(0) || !holds(0, needed.unwrap_or(900) - 1, lands, last));
            }
            let spare = timeline.spare();
            assert!(spare.is_none_or(|units| holds(units, 0, state.step, end)));
            assert!(!holds(spare.map_or(0, |units| units + 1), 0, state.step, end));
        }
    }
}
