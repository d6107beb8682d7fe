//! The tunable constants, each declared once with its range. Their values are stored with the weights.

macro_rules! constants {
    ($($(#[$doc:meta])* $name:ident: $low:literal..$high:literal,)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct Constants { $($(#[$doc])* pub $name: f32,)* }

        impl Default for Constants {
            /// The geometric middle of every range.
            fn default() -> Self {
                Self { $($name: f32::sqrt($low * $high),)* }
            }
        }

        impl Constants {
            /// Each constant's name, range and value.
            pub fn each(&mut self) -> impl Iterator<Item = (&'static str, [f32; 2], &mut f32)> {
                [$((stringify!($name), [$low, $high], &mut self.$name)),*].into_iter()
            }
        }
    };
}

constants! {
    /// A conquest that loses fewer points than this is played without a race.
    sure_rush: 60.0..250.0,
    /// The part of the spare time for the first race of openings, and for each later one.
    first_race_time: 0.1..0.7,
    later_race_time: 0.02..0.25,
    /// The steps between races.
    race_interval: 12.0..60.0,
    /// How far a race looks beyond the switch, in beats (see `Geometry::beat`).
    race_depth: 2.0..12.0,
    /// The part of a race that goes to random openings; the rest varies the leaders.
    race_exploration: 0.1..0.8,
    /// The part of the spare time for annealing a conquest on its first step.
    conquest_time: 0.3..0.8,
    /// The annealer's temperature at its hottest, when it repairs a schedule, and at its coldest.
    hot: 0.02..0.3,
    warm: 0.003..0.03,
    cold: 0.0005..0.005,
    /// The middle of the discount rates and of the base worths that investments are drawn from.
    investment_rate: 0.003..0.01,
    investment_worth: 80.0..600.0,
    /// The worth of a base that draws no fire over one that draws the usual.
    investment_caution: 40.0..400.0,
    /// The policy's temperature in rollouts, and for the orders that are given.
    rollout_temperature: 0.2..1.0,
    play_temperature: 0.05..0.5,
    /// Its temperature in the rounds that the search explores, and their number.
    search_temperature: 0.7..2.0,
    search_window: 1.0..9.0,
    /// The change in a move's bias for a rollout that is one standard deviation better.
    search_rate: 0.04..0.8,
    /// The part of a bias that lasts into the next round.
    search_memory: 0.5..1.0,
    /// How far the search looks, in beats, and how far when the game is being lost.
    search_depth: 0.8..6.0,
    survival_depth: 1.5..8.0,
    /// The prospect below which the game is being lost, and above which it is being finished.
    losing_prospect: 0.5..2.0,
    finishing_prospect: 3.0..6.0,
    /// The search spreads its time over this many times the points that are still to be lost.
    search_patience: 0.4..2.5,
    /// The part of the spare time for the leaning at the switch, and its part of each later round.
    first_leaning_time: 0.04..0.4,
    leaning_time: 0.2..0.8,
    /// How many times as far as the search the leaning looks, and the beats over which it fades.
    leaning_depth: 0.9..2.8,
    leaning_memory: 1.3..12.0,
    /// The move of each offset, in nudges, for a pair that differs by one standard deviation.
    leaning_rate: 0.02..0.12,
    /// A nudge of a base's appeal, of a trunk unit's bias and of a pair unit's bias.
    appeal_nudge: 0.9..4.0,
    trunk_nudge: 0.04..0.25,
    pair_nudge: 0.06..0.4,
    /// A garrison below this also plays between rounds.
    stream_garrison: 10.0..150.0,
}
