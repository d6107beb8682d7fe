//! How a file of version 2 differs from today's.

pub const HEADER: &str = "wargame weights 2";

/// The rows that it lacks. They are zero in its networks.
pub const LACKING: [&str; 17] = [
    "move.base.shot_soon",
    "move.base.feud",
    "move.base.next_fire",
    "move.base.shelter",
    "move.base.bargain",
    "move.source.held_lost",
    "move.pair.rescues_with_interest",
    "move.pair.halves_soon",
    "move.pair.stops_shot",
    "move.pair.stops_shot_at_us",
    "move.pair.spoils_feud",
    "move.pair.fire_after",
    "value.base.shot_soon",
    "value.base.feud",
    "value.base.next_fire",
    "value.base.shelter",
    "value.base.bargain",
];

/// Its constants that have no use today. They set the depths and times of two separate searches.
pub const RETIRED: [&str; 6] = [
    "constant.search_depth",
    "constant.survival_depth",
    "constant.losing_prospect",
    "constant.finishing_prospect",
    "constant.leaning_time",
    "constant.leaning_depth",
];
