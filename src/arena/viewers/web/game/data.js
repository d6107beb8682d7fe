// The game as game_data.rs writes it, and look-ups in it. The page knows none of the rules.

/**
 * @typedef {object} Data
 * @property {Game[]} games one, or two of one map
 * @property {Parting | null} parting
 *
 * @typedef {object} Parting the first step that does not go the same way in two games
 * @property {number} step
 * @property {[owner: number, units: number, from: number, to: number][][]} only by game, the troops
 *   that it alone sends then
 *
 * @typedef {object} Game
 * @property {string} title
 * @property {string | null} name the short name in `player`
 * @property {string} player
 * @property {number | null} score
 * @property {string | null} forfeit
 * @property {string} ending
 * @property {number} first_step columns by step repeat this step's value before it
 * @property {number} top_score
 * @property {number} speed
 * @property {number} side coordinates lie below this
 * @property {Base[]} bases
 * @property {Opponent[]} opponents player p is at p - 1
 * @property {number[][]} totals each player's units, by step
 * @property {Troops} troops
 * @property {Fields} fields
 * @property {(Mind | null)[]} minds by step, where the built-in bot played
 *
 * @typedef {object} Base
 * @property {number} x
 * @property {number} y
 * @property {number} growth
 * @property {number[]} flights the steps to each base
 * @property {number[]} owners by step
 * @property {number[]} units by step
 *
 * @typedef {object} Troops columns, in order of creation
 * @property {number[]} sent_before by step, the number of troops sent on earlier steps
 * @property {number[]} owner
 * @property {number[]} units
 * @property {number[]} from
 * @property {number[]} to
 *
 * @typedef {object} Fields by sample, then by base, in hundredths of the colour scale
 * @property {number} period the steps between samples
 * @property {number} full_danger the danger at the top of its scale
 * @property {number[][]} danger
 * @property {number[][]} influence
 *
 * @typedef {object} Mind
 * @property {string} objective
 * @property {number} milliseconds
 * @property {number | null} expected_score
 * @property {[base: number, step: number][]} schedule
 * @property {Opponent[]} opponents
 * @property {{troop: number, targets: number[]}[]} doubts
 *
 * @typedef {{power: number, threshold: number, locality: number}} Opponent
 * @typedef {{owner: number, units: number, from: number, to: number, sent: number, lands: number}} Troop
 * @typedef {"danger" | "influence"} Field
 */

/** @param {Game} game */
export const lastStep = (game) => game.totals[0].length - 1;

/** @param {Game} game */
export const hasMind = (game) => game.minds.some((mind) => mind);

/**
 * The troops in flight at `time`, in order of creation. Between steps, that includes those just sent.
 * @param {Game} game
 * @param {number} time
 */
export function troopsAt({ troops, bases, side, speed }, time) {
  /** @type {Troop[]} */
  const flying = [];
  const earliest = Math.max(0, Math.floor(time - (side * Math.SQRT2) / speed - 1));
  for (let sent = earliest; sent < time; sent++) {
    for (let index = troops.sent_before[sent]; index < troops.sent_before[sent + 1]; index++) {
      const from = troops.from[index];
      const to = troops.to[index];
      const lands = sent + bases[from].flights[to];
      if (lands > time) {
        flying.push({
          owner: troops.owner[index],
          units: troops.units[index],
          from,
          to,
          sent,
          lands,
        });
      }
    }
  }
  return flying;
}

/**
 * A player's share of all units, from 0 to 1.
 * @param {Game} game
 * @param {number} player
 * @param {number} step
 */
export function share({ totals }, player, step) {
  return totals[player][step] / (totals.reduce((all, units) => all + units[step], 0) || 1);
}

/**
 * The stretches over which `values` stays the same, from the index `first` on.
 * @template Value
 * @param {Value[]} values
 * @param {number} first
 */
export function stretches(values, first) {
  const starts = [...values.keys()]
    .slice(first)
    .filter((at) => at === first || values[at] !== values[at - 1]);
  return starts.map((start, index) => ({
    value: values[start],
    start,
    end: starts[index + 1] ?? values.length,
  }));
}
