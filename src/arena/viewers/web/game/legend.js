// What the map's colours and lines mean, for the layers that are shown.

import { byId, element, svg } from "web/dom.js";
import { hasMind } from "web/game/data.js";
import { TINTS } from "web/game/overlay.js";

/** @import { Child } from "web/dom.js" */
/** @import { Game } from "web/game/data.js" */
/** @import { View } from "web/game/view.js" */

/** @param {Record<string, string>} path the attributes of an SVG path */
const sample = (path) => svg("svg", { class: "sample", viewBox: "0 0 20 12" }, svg("path", path));

/** @param {string} dashes */
export const stroke = (dashes) => sample({ d: "M0 6H20", "stroke-dasharray": dashes });

/** @param {string} dashes */
const ring = (dashes) =>
  sample({ d: "M5 6a5 5 0 0 0 10 0a5 5 0 0 0-10 0", "stroke-dasharray": dashes });

/** @param {string} d */
const solid = (d) => sample({ d, class: "solid" });

/** @param {(number[] | null)[]} tints from left to right; `null` is none */
function ramp(...tints) {
  const colours = tints.map((tint) => (tint ? `rgb(${tint})` : "var(--card)"));
  const bar = element("i", {});
  bar.style.background = `linear-gradient(to right, ${colours})`;
  return bar;
}

/**
 * @param {Game[]} games
 * @param {View} view
 */
export function showLegend(games, { field, layers }) {
  const { danger, influence } = TINTS;
  const full = games[0].fields.full_danger;
  const minded = games.some(hasMind);
  /** @type {[boolean, ...Child[]][]} */
  const entries = [
    [
      field === "danger",
      "0",
      ramp(null, danger.high),
      `${full} units a step that opponents would fire at a base of yours`,
    ],
    [
      field === "influence",
      "opponents' bases",
      ramp(influence.low, null, influence.high),
      "or yours are near",
    ],
    [true, ring("none"), "empty base"],
    [layers.troops, solid("M16 6L5 1L8 6L5 11Z"), "troop"],
    [layers.troops, solid("M9 5h2v2h-2Z"), "troop under 10 units"],
    [minded && layers.routes, stroke("none"), "route that the bot knows"],
    [minded && layers.routes, stroke("3 4"), "route that it doubts or has wrong"],
    [minded && layers.schedule, ring("2.5 2"), "planned capture, #1 first"],
  ];
  const shown = entries.filter(([isShown]) => isShown);
  byId("legend").replaceChildren(...shown.map(([, ...parts]) => element("li", {}, ...parts)));
}
