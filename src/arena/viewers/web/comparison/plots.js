// The plots. Ratios lie on logarithmic axes that always include 1.

import { intervalText, ratioText, scoreText, standing } from "web/comparison/data.js";
import { count, svg } from "web/dom.js";

/** @import { Group, Pair } from "web/comparison/data.js" */

/**
 * An axis from pixel `start` to pixel `end` that holds all `ratios`. Its ticks are powers of two.
 * @param {number[]} ratios
 * @param {number} start
 * @param {number} end
 */
function ratioAxis(ratios, start, end) {
  const low = Math.log2(ratios.reduce((a, b) => Math.min(a, b), 1 / 1.02));
  const high = Math.log2(ratios.reduce((a, b) => Math.max(a, b), 1.02));
  const spaces = Math.max(2, Math.min(Math.abs(end - start) / 65, 6));
  const stride = 2 ** Math.ceil(Math.log2((high - low) / spaces));
  const [first, last] = [Math.floor(low / stride), Math.ceil(high / stride)];
  const place = (/** @type {number} */ ratio) => {
    const part = (Math.log2(ratio) / stride - first) / (last - first);
    return start + (end - start) * Math.max(0, Math.min(part, 1));
  };
  const ticks = Array.from({ length: last - first + 1 }, (_, index) => {
    const ratio = 2 ** ((first + index) * stride);
    const label = ratio <= 0.25 ? `1/${Math.round(1 / ratio)}` : String(Number(ratio.toFixed(2)));
    return { at: place(ratio), label, class: ratio === 1 ? "even" : "" };
  });
  return { place, ticks };
}

/**
 * @param {number} x
 * @param {number} y
 * @param {"start" | "middle" | "end"} anchor
 * @param {string} words
 */
const text = (x, y, anchor, words) => svg("text", { x, y: y + 4, "text-anchor": anchor }, words);

/**
 * A row for each group: its ratio as a dot, its interval as a bar. Where the words leave too little
 * room for that, they stand above it.
 * @param {Group[]} groups
 * @param {number} width
 */
export function intervalPlot(groups, width) {
  const labels = 24 + 7 * groups.reduce((most, { label }) => Math.max(most, label.length), 9);
  const stacked = width - labels < 360;
  const [top, row, lift] = [18, stacked ? 38 : 26, stacked ? 8 : 0];
  const bottom = top + row * groups.length;
  // Two or three seeds give an interval that would squeeze all the others, so it is cut short.
  const reach = groups.flatMap(({ tally: { ratio, interval } }) =>
    (interval ?? [ratio]).map((bound) => Math.max(ratio / 3, Math.min(bound, ratio * 3))),
  );
  const { place, ticks } = ratioAxis(reach, stacked ? 20 : labels, width - (stacked ? 20 : 140));
  const grid = ticks.flatMap(({ at, label, class: kind }) => [
    svg("line", { x1: at, x2: at, y1: top, y2: bottom, class: kind }),
    text(at, bottom + 10, "middle", label),
  ]);
  const rows = groups.flatMap(({ label, tally }, index) => {
    const [words, y] = [-lift, lift].map((shift) => top + row * (index + 0.5) + shift);
    const [x1, x2] = (tally.interval ?? [tally.ratio, tally.ratio]).map(place);
    const means = `mean ${tally.meanA.toFixed(1)} against ${tally.meanB.toFixed(1)}`;
    return [
      text(0, words, "start", label),
      text(width, words, "end", `${tally.wins.a} of ${tally.pairs}`),
      svg(
        "g",
        { class: standing(tally.interval) },
        svg("title", {}, `interval ${intervalText(tally)}, ${means}`),
        svg("line", { x1, x2, y1: y, y2: y }),
        svg("circle", { cx: place(tally.ratio), cy: y, r: 4.5 }),
        text(width - 82, words, "end", ratioText(tally.ratio)),
      ),
    ];
  });
  const key = [text(width - 82, 7, "end", "ratio"), text(width, 7, "end", "A wins")];
  return svg("svg", { viewBox: `0 0 ${width} ${bottom + 20}` }, ...grid, ...rows, ...key);
}

/**
 * A dot for each seed: its ratio over B's score, which is spaced by its odds. A forfeit is a cross.
 * @param {Pair[]} pairs
 * @param {Pair[]} named those that get a label
 * @param {number} width
 */
export function scatterPlot(pairs, named, width) {
  const [left, right, bottom] = [56, width - 16, 270];
  const logOdds = (/** @type {number} */ score) =>
    Math.log(Math.max(score, 1) / Math.max(2000 - score, 1));
  const hardest = logOdds(pairs.reduce((lowest, { b }) => Math.min(lowest, b ?? 0), 1000)) - 0.2;
  const easiest = logOdds(pairs.reduce((highest, { b }) => Math.max(highest, b ?? 0), 1800)) + 0.2;
  const across = (/** @type {number} */ score) =>
    left + ((right - left) * (logOdds(score) - hardest)) / (easiest - hardest);
  const { place, ticks } = ratioAxis(
    pairs.map(({ ratio }) => ratio),
    bottom,
    10,
  );

  const plot = svg("svg", { viewBox: `0 0 ${width} ${bottom + 40}` });
  let free = left;
  for (const score of [1, 10, 50, 200, 500, 1000, 1500, 1800, 1950, 1990, 1999]) {
    const x = across(score);
    if (x < free || x > right) continue;
    free = x + 36;
    plot.append(svg("line", { x1: x, x2: x, y1: 10, y2: bottom }));
    plot.append(text(x, bottom + 12, "middle", String(score)));
  }
  plot.append(text(width / 2, bottom + 30, "middle", "B's score, from hard seeds to easy ones"));
  for (const { at, label, class: kind } of ticks) {
    plot.append(svg("line", { x1: left, x2: right, y1: at, y2: at, class: kind }));
    plot.append(text(left - 8, at, "end", label));
  }
  for (const { seed, bases, speed, opponents, a, b, ratio } of pairs) {
    const about = `Seed ${seed}: ${bases} bases, speed ${speed}, ${count(opponents, "opponent")}`;
    const scores = `A ${scoreText(a)}, B ${scoreText(b)}, odds ratio ${ratioText(ratio)}`;
    const [cx, cy, r] = [across(b ?? 0), place(ratio), pairs.length > width ? 2 : 3.5];
    const mark =
      a === null || b === null
        ? svg("path", { d: `M${cx - 5} ${cy - 5}l10 10m0 -10l-10 10` })
        : svg("circle", { cx, cy, r });
    plot.append(
      svg("g", { class: standing([ratio]) }, svg("title", {}, `${about}\n${scores}`), mark),
    );
  }
  let taken = Infinity;
  for (const { seed, b, ratio } of named) {
    const [x, y] = [across(b ?? 0), place(ratio)];
    if (taken - y < 14) continue;
    taken = y;
    plot.append(x < width / 2 ? text(x + 8, y, "start", seed) : text(x - 8, y, "end", seed));
  }
  return plot;
}
