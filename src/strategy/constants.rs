//! The tunable constants, each declared once with its default and its range.
//!
//! Their tuned values are stored with the weights, and one that a weights file lacks takes its default.
//! `was` gives the name that earlier files have for it. A *time* is a part of the spare time.
//! A range lies above zero, since SPSA moves over it on a logarithmic scale.

macro_rules! constants {
    ($(
        $(#[$doc:meta])*
        $name:ident = $default:literal in $low:literal..$high:literal $(was $former:ident)?,
    )*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct Constants { $($(#[$doc])* pub $name: f32,)* }

        impl Default for Constants {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl Constants {
            /// Each constant's name, range and value.
            pub fn each(&mut self) -> impl Iterator<Item = (&'static str, [f32; 2], &mut f32)> {
                [$((stringify!($name), [$low, $high], &mut self.$name)),*].into_iter()
            }

            /// Today's name for a constant, given that or its earlier one.
            pub fn current_name(name: &str) -> &str {
                match name {
                    $($(stringify!($former) => stringify!($name),)?)*
                    _ => name,
                }
            }
        }
    };
}

constants! {
    // The shares of the time, which `time.rs` hands out.

    /// The most time for the raids, and the time for the first look for a conquest.
    raids_time = 0.08 in 0.02..0.2,
    first_look_time = 0.03 in 0.01..0.1,
    /// The time for annealing a sure conquest on its first step, and the part of that for a chosen one.
    conquest_time = 0.57 in 0.3..0.8,
    chosen_conquest = 0.5 in 0.2..1.0,
    /// The time for renewing a sure conquest, and any other plan that takes every base.
    sure_renewal_time = 0.06 in 0.02..0.2,
    total_renewal_time = 0.004 in 0.001..0.016,
    /// The time for pooling over that for the renewal, the first time and later.
    first_pooling = 0.5 in 0.15..1.5,
    later_pooling = 0.08 in 0.02..0.3,
    /// The time for the first choice among openings, and for each later one.
    first_choice_time = 0.28 in 0.1..0.7 was first_race_time,
    later_choice_time = 0.08 in 0.02..0.25 was later_race_time,
    /// The rounds spread the time over this many steps for each point that is still to be lost,
    /// within these limits.
    search_patience = 1.0 in 0.4..2.5,
    fewest_steps_served = 60.0 in 25.0..150.0,
    most_steps_served = 500.0 in 200.0..1200.0,
    /// The time for the search at the switch.
    first_round_time = 0.11 in 0.04..0.4 was first_leaning_time,

    // The opening.

    /// A conquest that loses fewer points than this is sure, and stays so up to this many times as many.
    sure_rush = 140.0 in 60.0..250.0,
    sure_tolerance = 1.2 in 1.0..1.6,
    /// The steps between renewals while time is short.
    renewal_interval = 12.0 in 4.0..30.0,
    /// A conquest that is chosen for more steps than this is annealed at length.
    long_rush = 100.0 in 40.0..250.0,
    /// The annealer restarts after this many batches, since a longer run ends no better.
    restart_batches = 2000.0 in 500.0..8000.0,
    /// The annealer's temperature at its hottest, when it repairs a schedule, and at its coldest.
    hot = 0.11 in 0.02..0.3,
    warm = 0.006 in 0.003..0.03,
    cold = 0.002 in 0.0005..0.005,
    /// The steps between choices among openings.
    choice_interval = 23.0 in 12.0..60.0 was race_interval,
    /// A choice values its rollouts from this many steps ahead, and for this many beats.
    choice_start = 130.0 in 60.0..250.0,
    choice_depth = 1.6 in 0.5..12.0 was race_depth,
    /// The part of a choice that goes to random candidates; the rest varies the leaders.
    choice_exploration = 0.5 in 0.1..0.8 was race_exploration,
    /// No candidate is added after this part of a choice, which is left to settle the top.
    choice_entries = 0.85 in 0.6..0.98,
    /// A random candidate is annealed from this many times `warm`.
    candidate_warmth = 3.0 in 1.0..9.0,
    /// The batches of annealing that a candidate gets for each second of the choice.
    candidate_batches = 10.0 in 3.0..40.0,
    /// The part of the random candidates that are conquests, and of the investments that are played to
    /// their end.
    conquest_share = 0.15 in 0.05..0.5,
    whole_investments = 0.6 in 0.2..1.0,
    /// The steps between the switches that a new candidate picks from, and the noise in their values.
    switch_stride = 12.0 in 5.0..30.0,
    switch_noise = 0.05 in 0.015..0.15,
    /// The middle of the horizons of random conquests, and their tail, in steps.
    conquest_horizon = 150.0 in 80.0..280.0,
    conquest_tail = 300.0 in 100.0..900.0,
    /// The middles that investments are drawn around. First their horizon, in steps, and discount rate.
    investment_horizon = 155.0 in 80.0..300.0,
    investment_rate = 0.009 in 0.003..0.02,
    /// In units: a base's worth, its bonus at a growth rate of 2 and for each point beyond that, and
    /// the price of exposure.
    investment_worth = 28.0 in 5.0..600.0,
    capture_bonus = 38.0 in 10.0..150.0,
    growth_bonus = 14.0 in 3.0..60.0,
    investment_caution = 95.0 in 40.0..400.0,

    // The middle game.

    /// The policy's temperature in rollouts, and for the orders that are given.
    rollout_temperature = 0.64 in 0.2..1.0,
    play_temperature = 0.12 in 0.05..0.5,
    /// Its temperature in the rounds that the search explores, and their number.
    search_temperature = 1.3 in 0.7..2.0,
    search_window = 3.0 in 1.0..9.0,
    /// The change in a move's bias for a rollout that is one standard deviation better.
    search_rate = 0.38 in 0.04..0.8,
    /// The part of a bias that lasts into the next round.
    search_memory = 0.7 in 0.5..1.0,
    /// How far a rollout looks, in beats, and the power of the search's time that this grows with.
    rollout_depth = 2.1 in 0.8..6.0,
    depth_growth = 0.15 in 0.05..0.4,
    /// The beats over which the online evolution fades.
    evolution_memory = 3.5 in 1.3..12.0 was leaning_memory,
    /// The move of each offset, in sigmas, for a pair that differs by one standard deviation.
    evolution_rate = 0.064 in 0.02..0.12 was leaning_rate,
    /// The sigma of a base's appeal, of a trunk unit's bias and of a pair unit's bias.
    appeal_sigma = 1.7 in 0.9..4.0 was appeal_nudge,
    trunk_sigma = 0.16 in 0.04..0.25 was trunk_nudge,
    pair_sigma = 0.13 in 0.06..0.4 was pair_nudge,
    /// The weight of the latest result in the running variances of the biases and of the offsets.
    search_variance_update = 0.05 in 0.015..0.15,
    evolution_variance_update = 0.03 in 0.01..0.1,
    /// A garrison below this streams, and also plays between rounds.
    stream_garrison = 50.0 in 10.0..150.0,

    // Feeding: what changes the worth of a unit.

    /// At any base: great danger, and each step of flight from the nearest rival.
    feed_danger = 0.25 in 0.08..0.8,
    feed_front = 0.002 in 0.0005..0.008,
    /// At a hub: that it is empty at a growth rate of 1, that it is full, and each step of flight to it.
    feed_empty_hub = 0.6 in 0.2..1.5,
    feed_full_hub = 0.45 in 0.15..1.5,
    feed_flight = 0.017 in 0.007..0.04,
    /// At home: that it is empty at a growth rate of 1, that own troops are on their way to it, and our share.
    feed_idle = 1.05 in 0.4..2.5,
    feed_inbound = 0.6 in 0.2..1.8,
    feed_share = 0.3 in 0.1..0.9,
}
