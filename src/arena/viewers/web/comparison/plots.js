// The plots. Ratios lie on logarithmic axes that always include 1.

import { intervalText, ratioText, standing } from "web/comparison/data.js";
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
  const stride = 2 ** Math.ceil(Math.log2((high - low) / 6));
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
 * A row for each group: its ratio as a dot, its interval as a bar.
 * @param {Group[]} groups
 */
export function intervalPlot(groups) {
  const [width, row] = [520, groups.length > 5 ? 28 : 24];
  const bottom = row * groups.length;
  // Two or three seeds give an interval that would squeeze all the others, so it is cut short.
  const reach = groups.flatMap(({ tally: { ratio, interval } }) =>
    (interval ?? [ratio]).map((bound) => Math.max(ratio / 3, Math.min(bound, ratio * 3))),
  );
  const { place, ticks } = ratioAxis(reach, 88, width - 140);
  const grid = ticks.flatMap(({ at, label, class: kind }) => [
    svg("line", { x1: at, x2: at, y1: 0, y2: bottom, class: kind }),
    text(at, bottom + 10, "middle", label),
  ]);
  const rows = groups.flatMap(({ label, tally }, index) => {
    const y = row * (index + 0.5);
    const [x1, x2] = (tally.interval ?? [tally.ratio, tally.ratio]).map(place);
    const means = `mean ${tally.meanA.toFixed(1)} against ${tally.meanB.toFixed(1)}`;
    return [
      text(0, y, "start", label),
      text(width, y, "end", `${tally.wins} of ${tally.seeds}`),
      svg(
        "g",
        { class: standing(tally.interval) },
        svg("title", {}, `interval ${intervalText(tally)}, ${means}`),
        svg("line", { x1, x2, y1: y, y2: y }),
        svg("circle", { cx: place(tally.ratio), cy: y, r: 4.5 }),
        text(width - 82, y, "end", ratioText(tally.ratio)),
      ),
    ];
  });
  const key = [
    text(width - 82, bottom + 10, "end", "ratio"),
    text(width, bottom + 10, "end", "A wins"),
  ];
  return svg("svg", { viewBox: `0 0 ${width} ${bottom + 20}` }, ...grid, ...rows, ...key);
}

/**
 * A dot for each seed: its ratio over B's score, which is spaced by its odds.
 * @param {Pair[]} pairs
 * @param {Pair[]} named those that get a label
 */
export function scatterPlot(pairs, named) {
  const [width, left, right, bottom] = [1100, 52, 1080, 270];
  const logOdds = (/** @type {number} */ score) =>
    Math.log(Math.max(score, 1) / Math.max(2000 - score, 1));
  const hardest = logOdds(pairs.reduce((lowest, { b }) => Math.min(lowest, b), 1000)) - 0.2;
  const easiest = logOdds(pairs.reduce((highest, { b }) => Math.max(highest, b), 1800)) + 0.2;
  const across = (/** @type {number} */ score) =>
    left + ((right - left) * (logOdds(score) - hardest)) / (easiest - hardest);
  const { place, ticks } = ratioAxis(
    pairs.map(({ ratio }) => ratio),
    bottom,
    10,
  );

  const plot = svg("svg", { viewBox: `0 0 ${width} ${bottom + 40}` });
  for (const score of [1, 10, 50, 200, 500, 1000, 1500, 1800, 1950, 1990, 1999]) {
    const x = across(score);
    if (x < left || x > right) continue;
    plot.append(svg("line", { x1: x, x2: x, y1: 10, y2: bottom }));
    plot.append(text(x, bottom + 12, "middle", String(score)));
  }
  plot.append(
    text((left + right) / 2, bottom + 30, "middle", "B's score, from hard seeds to easy ones"),
  );
  for (const { at, label, class: kind } of ticks) {
    plot.append(svg("line", { x1: left, x2: right, y1: at, y2: at, class: kind }));
    plot.append(text(left - 8, at, "end", label));
  }
  for (const { seed, bases, speed, opponents, a, b, ratio } of pairs) {
    const about = `Seed ${seed}: ${bases} bases, speed ${speed}, ${count(opponents, "opponent")}`;
    const scores = `A ${a.toFixed(2)}, B ${b.toFixed(2)}, odds ratio ${ratioText(ratio)}`;
    const dot = { cx: across(b), cy: place(ratio), r: pairs.length > 1000 ? 2 : 3.5 };
    const title = svg("title", {}, `${about}\n${scores}`);
    plot.append(svg("g", { class: standing([ratio]) }, title, svg("circle", dot)));
  }
  for (const { seed, b, ratio } of named)
    plot.append(text(across(b) + 7, place(ratio), "start", seed));
  return plot;
}
