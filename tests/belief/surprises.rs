//! Positions that the rules or the script cannot explain never stop the belief.

use wargame::arena::referee::{Referee, Seed};
use wargame::belief::Belief;
use wargame::protocol::{Position, ShownTroop};
use wargame::random::Random;
use wargame::rules::{MAX_PLAYERS, ME, Order, Player, Point, SIDE, Units};

use crate::players::SCRIPTS;

/// Both kinds of state must show what `position` shows, and be fit to play on from.
fn assert_in_step(belief: &Belief, position: &Position, random: &mut Random) {
    for mut state in [belief.estimate(), belief.sample(random)] {
        assert_eq!(state.garrisons, position.garrisons);
        assert_eq!(state.troops.len(), position.troops.len());
        for (troop, shown) in state.troops.iter().zip(&position.troops) {
            assert_eq!(troop.owner, shown.owner);
            assert!(troop.from != troop.to && troop.sent < state.step && troop.lands > state.step);
            assert!(usize::from(troop.owner) <= state.opponents.len());
        }
        assert!(state.garrisons.iter().all(|g| usize::from(g.owner) <= state.opponents.len()));
        for opponent in &state.opponents {
            assert!((0.999..1.201).contains(&opponent.power), "{opponent:?}");
            assert!((500..1000).contains(&opponent.threshold), "{opponent:?}");
            assert!((1.0..=3.0).contains(&opponent.locality), "{opponent:?}");
        }
        state.advance();
    }
}

/// Makes one change to `position` that the game did not.
fn disturb(position: &mut Position, random: &mut Random) {
    let base = random.below(position.garrisons.len());
    let place = random.below(position.troops.len());
    let owner = random.below(MAX_PLAYERS) as Player;
    let units = random.below(1500) as Units;
    let [x, y] = [(); 2].map(|()| random.below(SIDE as usize) as i32);
    match random.below(7) {
        0 => position.garrisons[base].units = units,
        1 => position.garrisons[base].owner = owner,
        2 => position.troops.insert(place, ShownTroop { owner, units, at: Point { x, y } }),
        3 => position.troops.truncate(place),
        4 if place < position.troops.len() => drop(position.troops.remove(place)),
        5 if place < position.troops.len() => position.troops[place].at = Point { x, y },
        _ => position.garrisons.iter_mut().filter(|g| g.owner == ME).for_each(|g| g.owner = 1),
    }
}

#[test]
fn it_follows_disturbed_games_and_recovers() {
    for seed in 1..=12 {
        let mut referee = Referee::new(Seed::new(seed).unwrap());
        let mut belief = Belief::new(referee.map());
        let mut random = Random::new(seed as u64);
        let script = SCRIPTS[seed as usize % SCRIPTS.len()];
        while !referee.is_over() && referee.state().step < 420 {
            let mut position = referee.position();
            if referee.state().step < 400 && random.below(4) == 0 {
                disturb(&mut position, &mut random);
            }
            belief.observe(&position);
            assert_in_step(&belief, &position, &mut random);
            let orders = script.orders(referee.map(), referee.state(), &mut random);
            belief.record(&orders);
            referee.play(&orders);
        }
        assert!(belief.surprises() > 0);
        // Troops of the bot that went missing still land unannounced, so a few rates may be off.
        let (growth, truth) = (belief.estimate().growth, &referee.state().growth);
        let wrong = growth.iter().zip(truth).filter(|(guess, rate)| guess != rate).count();
        assert!(referee.is_over() || wrong * 10 <= growth.len(), "seed {seed}: {wrong} wrong");
    }
}

#[test]
fn it_follows_opponents_that_leave_the_script() {
    let referee = Referee::new(Seed::new(2).unwrap());
    let (map, mut state) = (referee.map(), referee.state().clone());
    let mut belief = Belief::new(map);
    let mut random = Random::new(1);
    let (mut followed, mut shown) = (0, 0);
    for _ in 0..300 {
        let position = Position::of(map, &state);
        belief.observe(&position);
        assert_in_step(&belief, &position, &mut random);
        let estimate = belief.estimate();
        followed += estimate.troops.iter().zip(&state.troops).filter(|(a, b)| a == b).count();
        shown += state.troops.len();
        let [from, to] = [(); 2].map(|()| random.below(map.bases()));
        if state.garrisons[from].owner != ME {
            state.send(map, state.garrisons[from].owner, Order { from, to }).ok();
        }
        state.advance();
    }
    assert!(belief.surprises() > 0);
    assert!(followed * 10 > shown * 9, "followed {followed} of {shown}");
}

#[test]
fn a_base_above_the_cap_is_halved_as_shown() {
    let referee = Referee::new(Seed::new(2).unwrap());
    let (map, mut state) = (referee.map(), referee.state().clone());
    let from = state.own_bases().next().unwrap();
    state.garrisons[from].units = 1400;
    let order =
        Order { from, to: (0..map.bases()).max_by_key(|&to| map.flight(from, to)).unwrap() };
    let mut belief = Belief::new(map);
    belief.observe(&Position::of(map, &state));
    belief.record(&[order]);
    state.send(map, ME, order).unwrap();
    state.advance();
    belief.observe(&Position::of(map, &state));
    assert_eq!(belief.estimate().troops, state.troops);
    assert_eq!(belief.surprises(), 0);
}
