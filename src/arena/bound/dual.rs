//! The Lagrangian dual of the relaxed game for one horizon.
//!
//! The *surplus* is the player's units on the horizon less the opponents' units over the ratio.
//! Each unit that a source puts out earns a *price*, at least what it would be worth if kept. Each
//! target then chooses its own fate, and buys the units for it from the sources in reach. The sum
//! of earnings and choices is at least the surplus of any play, so where it is not positive, no
//! play gets below the ratio.

use super::market::{LEVELS_PER_INTEREST, Market, Purchase, rung};
use super::relaxation::{Relaxation, SLACK};

/// The highest level of a source's price.
pub const TOP_LEVEL: usize = 2000;

pub struct Dual<'a> {
    game: &'a Relaxation,
    horizon: usize,
    /// By source and step: the price of money put out there.
    pub levels: Vec<Vec<usize>>,
    /// By source and step: money put out less money bought, the slope of the sum by the price.
    pub excess: Vec<Vec<f64>>,
    /// By step: the money that one unit is.
    money: Vec<f64>,
    market: Market,
    /// By step, for the target at hand.
    quotes: Vec<Quote>,
}

/// The output of `source` on step `sent`, as it is offered to a target.
#[derive(Clone, Copy, Default)]
struct Offer {
    source: usize,
    sent: usize,
    level: usize,
    /// What is left of it after the interest lost in flight.
    amount: f64,
}

/// What a target can buy on one step.
#[derive(Clone, Copy, Default)]
struct Quote {
    emptying: Option<Purchase>,
    /// No resident costs less than this offer asks.
    cheapest: Option<Offer>,
}

/// A fate of a target: a hit with `purchase` on `step`, and perhaps a resident on step `settled`.
#[derive(Clone, Copy, Default)]
struct Choice {
    gain: f64,
    step: usize,
    purchase: Purchase,
    settled: Option<usize>,
}

impl<'a> Dual<'a> {
    pub fn new(game: &'a Relaxation, horizon: usize) -> Self {
        let (sources, steps) = (game.sources.len(), horizon + 1);
        Self {
            game,
            horizon,
            levels: vec![vec![0; steps]; sources],
            excess: vec![vec![0.0; steps]; sources],
            money: (0..steps).map(|step| game.compound(step, horizon)).collect(),
            market: Market::new(TOP_LEVEL + LEVELS_PER_INTEREST * steps),
            quotes: Vec::new(),
        }
    }

    /// An upper bound on the surplus at `ratio`. Also sets the slopes.
    pub fn surplus(&mut self, ratio: f64) -> f64 {
        let game = self.game;
        self.excess.iter_mut().for_each(|row| row.fill(0.0));
        let mut surplus = 0.0;
        for source in game.targets.len()..game.sources.len() {
            surplus += 1.0 + (0..=self.horizon).map(|s| self.earnings(source, s)).sum::<f64>();
            self.book_output(source, 0);
        }
        for (target, sizes) in game.targets.iter().enumerate() {
            self.quote(target);
            let choice = self.choose(target, ratio);
            surplus += choice.gain - sizes[self.horizon] / ratio;
            self.book(target, choice);
        }
        surplus
    }

    fn earnings(&self, source: usize, step: usize) -> f64 {
        let money = self.game.sources[source].output(step) * self.money[step];
        money * self.market.prices[self.levels[source][step]]
    }

    /// The offers that can reach `target` on `step` and no sooner.
    fn offers(
        game: &'a Relaxation,
        levels: &[Vec<usize>],
        money: &[f64],
        target: usize,
        step: usize,
    ) -> impl Iterator<Item = Offer> {
        let in_reach = game.feeders[target].iter().take_while(move |feeder| feeder.first <= step);
        in_reach.map(move |feeder| {
            let (source, sent) = (feeder.source, step - feeder.flight);
            let level = levels[source][sent] + LEVELS_PER_INTEREST * game.interest(sent, step);
            Offer { source, sent, level, amount: game.sources[source].output(sent) * money[step] }
        })
    }

    fn quote(&mut self, target: usize) {
        self.market.clear();
        self.quotes.clear();
        let mut cheapest: Option<Offer> = None;
        for step in 0..=self.horizon {
            for offer in Self::offers(self.game, &self.levels, &self.money, target, step) {
                self.market.offer(offer.level, offer.amount);
                if cheapest.is_none_or(|cheapest| offer.level < cheapest.level) {
                    cheapest = Some(offer);
                }
            }
            let wanted = self.game.targets[target][step] * self.money[step];
            let purchase = self.market.buy(wanted, usize::MAX);
            let emptying = (purchase.amount + SLACK >= wanted).then_some(purchase);
            self.quotes.push(Quote { emptying, cheapest });
        }
    }

    /// The best of hitting the target on the horizon, and emptying it and perhaps settling it.
    fn choose(&mut self, target: usize, ratio: f64) -> Choice {
        let size = self.game.targets[target][self.horizon];
        let purchase = self.market.buy(size, (-ratio.ln() / rung()).ceil() as usize);
        let gain = purchase.amount / ratio - purchase.cost;
        let mut best = Choice { gain, step: self.horizon, purchase, settled: None };
        let (mut settling, mut settled, mut later_earnings) = (0.0, None, 0.0);
        for (step, quote) in self.quotes.iter().enumerate().rev() {
            if let Some(cheapest) = quote.cheapest
                && step >= self.game.sources[target].settled
            {
                let resident = self.money[step] * self.market.prices[cheapest.level];
                if 1.0 + later_earnings - resident > settling {
                    (settling, settled) = (1.0 + later_earnings - resident, Some(step));
                }
            }
            if let Some(purchase) = quote.emptying {
                let gain = size / ratio + settling - purchase.cost;
                if gain > best.gain {
                    best = Choice { gain, step, purchase, settled };
                }
            }
            later_earnings += self.earnings(target, step);
        }
        best
    }

    fn book(&mut self, target: usize, choice: Choice) {
        for step in 0..=choice.step {
            for offer in Self::offers(self.game, &self.levels, &self.money, target, step) {
                let money =
                    self.game.sources[offer.source].output(offer.sent) * self.money[offer.sent];
                self.excess[offer.source][offer.sent] -=
                    money * choice.purchase.part_at(offer.level);
            }
        }
        if let Some(step) = choice.settled
            && let Some(Offer { source, sent, level, .. }) = self.quotes[step].cheapest
        {
            let lost_in_flight = self.market.prices[level - self.levels[source][sent]];
            self.excess[source][sent] -= self.money[step] * lost_in_flight;
            self.book_output(target, step + 1);
        }
    }

    fn book_output(&mut self, source: usize, first: usize) {
        for step in first..=self.horizon {
            self.excess[source][step] += self.game.sources[source].output(step) * self.money[step];
        }
    }
}
