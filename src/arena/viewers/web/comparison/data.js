// The comparison as comparison_page.rs writes it. A *ratio* is an odds ratio of A over B.

/**
 * @typedef {object} Comparison
 * @property {File} a
 * @property {File} b
 * @property {number} confidence
 * @property {string} verdict
 * @property {Tally} overall
 * @property {{name: string, groups: Group[]}[]} groupings
 * @property {Pair[]} pairs
 * @property {{pair: Pair, commands: Commands}[]} worst
 * @property {{games: number, places: {name: string, points: number, tally: Tally}[]} | null} ranking
 *
 * @typedef {object} Tally
 * @property {number} pairs
 * @property {number} ratio
 * @property {[number, number] | null} interval
 * @property {number} typicalGain
 * @property {Counts} wins
 * @property {number} ties
 * @property {Counts} flips
 * @property {Counts} forfeits
 * @property {number} meanA
 * @property {number} meanB
 *
 * @typedef {object} Pair
 * @property {string} seed
 * @property {number} bases
 * @property {number} speed
 * @property {number} opponents
 * @property {number | null} a null for a forfeit
 * @property {number | null} b
 * @property {number} ratio
 *
 * @typedef {{path: string, name: string | null, player: string | null, unpaired: number}} File
 * @typedef {{label: string, tally: Tally}} Group
 * @typedef {{a: number, b: number}} Counts
 * @typedef {{source: "replay" | "player" | "unknown", terminal: string, page: string}} Commands
 */

/** @param {number | null} score */
export const scoreText = (score) => score?.toFixed(2) ?? "forfeit";

/** @param {number} ratio */
export const ratioText = (ratio) => (ratio < 1000 ? ratio.toFixed(3) : ratio.toExponential(0));

/** @param {Tally} tally */
export const intervalText = ({ interval }) => interval?.map(ratioText).join(" to ") ?? "none";

/**
 * The CSS class of a range of ratios: level unless all of it lies on one side of 1.
 * @param {number[] | null} range
 */
export function standing(range) {
  if (range?.every((ratio) => ratio > 1)) return "ahead";
  return range?.every((ratio) => ratio < 1) ? "behind" : "level";
}
