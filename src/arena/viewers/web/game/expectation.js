// The final score that the bot expects on each step, and where it fell most.

import { element, faint, whole } from "web/dom.js";
import { stroke } from "web/game/legend.js";

/** @import { Pane } from "web/game/pane.js" */
/** @typedef {{start: number, end: number, points: number}} Fall */

/** A fall is measured over at most this many steps, since one blow lands over several. */
const SPAN = 25;

/**
 * The largest fall of at least a point.
 * @param {(number | null)[]} scores by step
 */
function largestFall(scores) {
  /** @type {Fall | null} */
  let largest = null;
  for (const [end, low] of scores.entries()) {
    for (let start = end - 1; start >= Math.max(0, end - SPAN); start--) {
      const high = scores[start];
      if (high === null || low === null) continue;
      if (high - low > (largest?.points ?? 1)) largest = { start, end, points: high - low };
    }
  }
  return largest;
}

/**
 * The scores, their largest fall and the function that shows them in words, if the replay has any.
 * @param {Pane} pane
 */
export function expectation(pane) {
  const { minds, first_step, top_score } = pane.game;
  const scores = minds.map((mind, step) =>
    step < first_step ? null : (mind?.expected_score ?? null),
  );
  pane.part("expectation").hidden = scores.every((score) => score === null);
  if (pane.part("expectation").hidden) return undefined;

  const fall = largestFall(scores);
  const now = element("span", {});
  pane
    .part("expectation")
    .append(element("span", {}, stroke("5 3"), faint("expected score "), now));
  if (fall) {
    const { start, end, points } = fall;
    const label = `fell most, by ${whole(points)}, from step ${start} to ${end}`;
    const onclick = () => pane.view.seek(start);
    pane.part("expectation").append(element("button", { className: "fall", onclick }, label));
  }
  function show() {
    const score = scores[pane.step];
    now.textContent = score === null ? "none" : whole(score);
  }
  return { scores, top: top_score, fall, show };
}
