//! Replays each base from the last position to this one, and keeps the hidden values that fit.
//!
//! A *story* says where each arrival landed and which hidden shots were fired. Most steps have one
//! story. Where there are more, those that do not give the garrisons shown are dropped; if several
//! are left, the bases on which they differ are *unsure* and teach nothing on this step.

use itertools::Itertools;
use smallvec::SmallVec;

use super::atlas::Atlas;
use super::growth::Growth;
use super::knowledge::Knowledge;
use super::power::{Evidence, PowerBounds};
use super::shots::{self, Seen};
use super::traffic::Traffic;
use crate::rules::{BaseId, Garrison, ME, Player, Step, Units, grown};

/// With more stories than this on one step, none is tried.
const MOST_STORIES: usize = 256;

/// For each arrival, its target; `None` for a hidden shot that was not fired.
type Story = [Option<BaseId>];
/// What a story may say of one arrival.
type Options = SmallVec<Option<BaseId>, 4>;

#[derive(Clone, Copy, Debug)]
struct Landing {
    owner: Player,
    units: Units,
    sent: Step,
    /// The arrival that this is, in the stories that land it here; `None` for the bot's troops.
    arrival: Option<usize>,
}

/// What may have happened to one base.
#[derive(Clone, Debug, Default)]
struct Events {
    fired_shown_troop: bool,
    /// The arrival that is its hidden shot.
    hidden_shot: Option<usize>,
    /// In order of creation.
    landings: Vec<Landing>,
    unsure: bool,
}

#[derive(Clone, Debug)]
pub struct Audit {
    /// By base.
    events: Vec<Events>,
    /// By arrival.
    options: Vec<Options>,
    story: Vec<Option<BaseId>>,
}

impl Audit {
    pub fn new(bases: usize) -> Self {
        Self { events: vec![Events::default(); bases], options: Vec::new(), story: Vec::new() }
    }

    /// Learns from the garrisons `shown`, and tells whether they are explained. Battles count only
    /// if the troops were `explained`.
    pub fn run(
        &mut self,
        atlas: &Atlas,
        traffic: &mut Traffic,
        shown: &[Garrison],
        known: &mut Knowledge,
        troops_explained: bool,
    ) -> bool {
        let mut explained = self.list_shots(atlas, traffic, known);
        self.list_landings(traffic);
        self.story.clear();
        self.story.extend(self.options.iter().map(|options| options[0]));
        if self.options.iter().any(|options| options.len() > 1) {
            explained &= self.drop_stories(traffic, shown, known);
        }
        explained &= self.learn_from_arrivals(atlas, traffic, known);
        for (base, (&before, &shown)) in traffic.own.garrisons().iter().zip(shown).enumerate() {
            if !self.events[base].unsure {
                explained &= self.learn_from_base(base, before, shown, known, troops_explained);
            }
            let events = &mut self.events[base];
            events.landings.clear();
            (events.fired_shown_troop, events.hidden_shot, events.unsure) = (false, None, false);
        }
        explained
    }

    /// Notes what each armed base did, and adds the possible hidden shots to the arrivals.
    fn list_shots(&mut self, atlas: &Atlas, traffic: &mut Traffic, known: &mut Knowledge) -> bool {
        let (garrisons, arrivals) = (traffic.own.garrisons(), &mut traffic.arrivals);
        let mut explained = true;
        self.options.clear();
        self.options.extend(arrivals.iter().map(|track| track.targets().map(Some).collect()));
        for &(base, seen) in &traffic.shots.armed {
            let Garrison { owner, units } = garrisons[base];
            let threshold = &mut known.thresholds[usize::from(owner)];
            if seen == Seen::Yes {
                self.events[base].fired_shown_troop = true;
            } else if seen == Seen::Perhaps {
                for &unsure in atlas.neighbours(base).iter().chain([&base]) {
                    self.events[unsure].unsure = true;
                }
            } else if let Some(shot) =
                shots::hidden_shot(atlas, garrisons, base, traffic.own.step())
            {
                self.events[base].hidden_shot = Some(arrivals.len());
                self.options.push(shot.targets().map(Some).chain([None]).collect());
                arrivals.push(shot);
            } else if shots::targets(garrisons, owner).next().is_some() {
                explained &= threshold.held(units);
            }
        }
        explained
    }

    fn list_landings(&mut self, traffic: &Traffic) {
        for own in traffic.own.landed() {
            let landing = Landing { owner: ME, units: own.units, sent: own.sent, arrival: None };
            self.events[own.base()].landings.push(landing);
        }
        for (arrival, track) in traffic.arrivals.iter().enumerate() {
            let (owner, units, sent) = (track.owner, track.units, track.sent);
            for &target in self.options[arrival].iter().flatten() {
                let landings = &mut self.events[target].landings;
                let place = landings.partition_point(|earlier| earlier.sent <= sent);
                landings.insert(place, Landing { owner, units, sent, arrival: Some(arrival) });
            }
        }
    }

    /// Keeps the options of the stories that give the garrisons `shown`, and tells whether any does.
    fn drop_stories(&mut self, traffic: &Traffic, shown: &[Garrison], known: &Knowledge) -> bool {
        let stories = self.options.iter().map(Options::len).fold(1, usize::saturating_mul);
        let mut explained = true;
        if stories <= MOST_STORIES {
            let (before, bases) = (traffic.own.garrisons(), self.bases_in_doubt(traffic));
            let fits = |story: &Vec<Option<BaseId>>| {
                bases.iter().filter(|&&base| !self.events[base].unsure).all(|&base| {
                    let rate_fits = |rate| {
                        let evidence =
                            self.weigh(base, story, before[base], rate, shown[base], &known.powers);
                        !matches!(evidence, Evidence::Contradiction)
                    };
                    known.growth[base].filter(rate_fits).is_some()
                })
            };
            let stories = self.options.iter().map(|options| options.iter().copied());
            let fitting = stories.multi_cartesian_product().filter(fits).collect_vec();
            explained = !fitting.is_empty();
            if let Some(story) = fitting.first() {
                self.story.clone_from(story);
                for (arrival, options) in self.options.iter_mut().enumerate() {
                    options.retain(|option| fitting.iter().any(|story| story[arrival] == *option));
                }
            }
        }
        for base in self.bases_in_doubt(traffic) {
            self.events[base].unsure = true;
        }
        explained
    }

    /// The bases on which the stories differ.
    fn bases_in_doubt(&self, traffic: &Traffic) -> Vec<BaseId> {
        let open = self.options.iter().zip(&traffic.arrivals).filter(|(open, _)| open.len() > 1);
        open.flat_map(|(options, track)| {
            options.iter().map(|target| target.unwrap_or(track.routes()[0].from))
        })
        .collect()
    }

    /// Learns thresholds and localities from where the arrivals landed.
    fn learn_from_arrivals(
        &self,
        atlas: &Atlas,
        traffic: &mut Traffic,
        known: &mut Knowledge,
    ) -> bool {
        let garrisons = traffic.own.garrisons();
        let mut explained = true;
        for (arrival, track) in traffic.arrivals.iter_mut().enumerate() {
            let (options, player) = (&self.options[arrival], usize::from(track.owner));
            let from = track.routes()[0].from;
            if options[..] == [None] {
                explained &= known.thresholds[player].held(garrisons[from].units);
            } else if !options.contains(&None) {
                let locality = &mut known.localities[player];
                track.narrow(atlas, locality, |route| options.contains(&Some(route.to)));
                if self.events[from].hidden_shot == Some(arrival) {
                    shots::learn_from_shot(atlas, garrisons, track, known);
                }
            }
        }
        explained
    }

    /// Learns growth and powers from one base, and tells whether it is explained.
    fn learn_from_base(
        &self,
        base: BaseId,
        before: Garrison,
        shown: Garrison,
        known: &mut Knowledge,
        trust_battle: bool,
    ) -> bool {
        let weigh = |rate| self.weigh(base, &self.story, before, rate, shown, &known.powers);
        let fits = |rate| !matches!(weigh(rate), Evidence::Contradiction);
        let growth = known.growth[base];
        let growth = if growth.known().is_some() { Some(growth) } else { growth.filter(fits) };
        let evidence = match growth {
            Some(growth) => growth.known().map_or(Evidence::Nothing, weigh),
            None => Evidence::Contradiction,
        };
        if let Some(growth) = growth {
            known.growth[base] = growth;
        }
        match evidence {
            Evidence::Ratio(a, b, ratio) if trust_battle => known.powers.narrow(a, b, ratio),
            Evidence::Ratio(..) | Evidence::Nothing => {}
            Evidence::Contradiction => {
                if let Some(fitting) = Growth::ANY.filter(fits) {
                    known.growth[base].admit(fitting);
                }
                let landings = &self.events[base].landings;
                if trust_battle && landings.iter().any(|landing| landing.owner != before.owner) {
                    known.powers = PowerBounds::default();
                }
                return false;
            }
        }
        true
    }

    /// What it says about the powers if `base` went from `before` to `shown` by `story`.
    #[inline]
    fn weigh(
        &self,
        base: BaseId,
        story: &Story,
        mut before: Garrison,
        rate: Units,
        shown: Garrison,
        powers: &PowerBounds,
    ) -> Evidence {
        let events = &self.events[base];
        if events.fired_shown_troop || events.hidden_shot.is_some_and(|shot| story[shot].is_some())
        {
            before.halve();
        }
        before.units = grown(before.units, rate);
        if events.landings.is_empty() && before == shown {
            return Evidence::Nothing;
        }
        let landings = events.landings.iter();
        let landings =
            landings.filter(|l| l.arrival.is_none_or(|arrival| story[arrival] == Some(base)));
        powers.weigh(before, landings.map(|landing| (landing.owner, landing.units)), shown)
    }
}
