// The comparison as comparison_page.rs writes it. A *ratio* is an odds ratio of A over B.

/**
 * @typedef {object} Comparison
 * @property {File} a
 * @property {File} b
 * @property {number} confidence
 * @property {string} verdict
 * @property {Tally} overall
 * @property {Group[]} difficulty
 * @property {Group[]} speed
 * @property {Group[]} opponents
 * @property {Pair[]} pairs
 * @property {{pair: Pair, commands: {kept: boolean, terminal: string, page: string}}[]} worst
 * @property {{seeds: number, places: {name: string, points: number, mean: number}[]} | null} ranking
 *
 * @typedef {object} Tally
 * @property {number} seeds
 * @property {number} ratio
 * @property {[number, number] | null} interval
 * @property {number} wins
 * @property {number} ties
 * @property {number} losses
 * @property {number} meanA
 * @property {number} meanB
 *
 * @typedef {object} Pair
 * @property {string} seed
 * @property {number} bases
 * @property {number} speed
 * @property {number} opponents
 * @property {number} a
 * @property {number} b
 * @property {number} ratio
 *
 * @typedef {{path: string, player: string | null, unpaired: number}} File
 * @typedef {{label: string, tally: Tally}} Group
 */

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
