//! In real games the belief never rules out the truth, and it closes in on it.

use wargame::arena::referee::{Referee, Seed};
use wargame::belief::Belief;
use wargame::protocol::Position;
use wargame::random::Random;
use wargame::rules::{Player, Step};

use crate::players::{SCRIPTS, Script};

/// Plays at most `steps` steps, and calls `check` on each.
fn play(
    seed: i64,
    script: Script,
    steps: Step,
    mut check: impl FnMut(&Referee, &Belief),
) -> (Referee, Belief) {
    let mut referee = Referee::new(Seed::new(seed).unwrap());
    let mut belief = Belief::new(referee.map());
    let mut random = Random::new(seed as u64);
    while !referee.is_over() && referee.state().step < steps {
        belief.observe(&referee.position());
        let step = referee.state().step;
        assert_eq!(belief.surprises(), 0, "seed {seed}, {}, step {step}", script.name);
        check(&referee, &belief);
        let orders = script.orders(referee.map(), referee.state(), &mut random);
        belief.record(&orders);
        referee.play(&orders);
    }
    (referee, belief)
}

#[test]
fn the_truth_is_never_ruled_out() {
    let mut random = Random::new(1);
    for seed in 1..=24 {
        play(seed, SCRIPTS[seed as usize % SCRIPTS.len()], 800, |referee, belief| {
            let truth = referee.state();
            if truth.step % 7 != 2 {
                return;
            }
            let (estimate, open) = (belief.estimate(), belief.open_routes());
            assert_eq!(estimate.growth, truth.growth, "seed {seed}");
            for state in [&estimate, &belief.sample(&mut random)] {
                assert_eq!(Position::of(referee.map(), state), referee.position(), "seed {seed}");
            }
            for (index, troop) in truth.troops.iter().enumerate() {
                match open.iter().find(|(open, _)| *open == index) {
                    Some((_, targets)) => assert!(targets.contains(&troop.to), "seed {seed}"),
                    None => assert_eq!(estimate.troops[index], *troop, "seed {seed}"),
                }
            }
            for (player, opponent) in (1..).zip(&truth.opponents) {
                assert!(belief.power_range(player).contains(&opponent.power), "seed {seed}");
                assert!(belief.threshold_range(player).contains(&opponent.threshold));
            }
        });
    }
}

#[test]
fn growth_is_known_on_step_1_whatever_was_sent() {
    for seed in 1..=150 {
        play(seed, SCRIPTS[2], 2, |referee, belief| {
            if referee.state().step == 1 {
                assert_eq!(belief.estimate().growth, referee.state().growth, "seed {seed}");
            }
        });
    }
}

#[test]
fn growth_drawn_on_step_0_fits_the_units_shown() {
    let (_, belief) = play(2, SCRIPTS[0], 1, |_, _| {});
    let mut random = Random::new(1);
    let samples: Vec<_> = (0..60).map(|_| belief.sample(&mut random)).collect();
    for (base, garrison) in samples[0].garrisons.iter().enumerate() {
        for rate in 1..=3 {
            let drawn = samples.iter().any(|sample| sample.growth[base] == rate);
            assert_eq!(drawn, (1..=10).contains(&(garrison.units - rate)));
        }
    }
}

/// Seed 2 has 100 bases at speed 10, so that some shots are hidden.
#[test]
fn the_opponents_become_known() {
    let (referee, belief) = play(2, SCRIPTS[0], 700, |_, _| {});
    let estimate = belief.estimate();
    for (index, (guess, truth)) in
        estimate.opponents.iter().zip(&referee.state().opponents).enumerate()
    {
        assert!(belief.power_range(index as Player + 1).end() - truth.power < 0.001);
        assert!((guess.power - truth.power).abs() < 0.001, "{guess:?}, {truth:?}");
        assert!((guess.threshold - truth.threshold).abs() <= 1, "{guess:?}, {truth:?}");
        assert!((guess.locality - truth.locality).abs() < 0.4, "{guess:?}, {truth:?}");
    }
}

#[test]
fn open_routes_are_drawn_by_their_true_odds() {
    let mut random = Random::new(1);
    let (mut open_routes, mut drawn_likeliest, mut truly_likeliest) = (0, 0, 0);
    for seed in 1..=30 {
        play(seed, SCRIPTS[0], 400, |referee, belief| {
            let (estimate, sample) = (belief.estimate(), belief.sample(&mut random));
            for (index, _) in belief.open_routes() {
                let likeliest = estimate.troops[index];
                if likeliest.sent == estimate.step - 1 {
                    open_routes += 1;
                    drawn_likeliest += i32::from(sample.troops[index].to == likeliest.to);
                    truly_likeliest += i32::from(referee.state().troops[index].to == likeliest.to);
                }
            }
        });
    }
    assert!(open_routes > 2000);
    assert!((drawn_likeliest - truly_likeliest).abs() < open_routes / 30);
}
