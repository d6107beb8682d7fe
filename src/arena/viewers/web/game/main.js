// The page of a game. `#step=N` at the end of its address opens it on that step.

import { pageData } from "web/dom.js";
import { Chart, shareCurves, timelineCurves } from "web/game/charts.js";
import { controls } from "web/game/controls.js";
import { lastStep, troopsAt } from "web/game/data.js";
import { MapPicture } from "web/game/map.js";
import { mindPanel, showBase, showHeader, showPlayers } from "web/game/panels.js";
import { View } from "web/game/view.js";

/** @type {import("web/game/data.js").Game} */
const game = await pageData();
const view = new View(lastStep(game), redraw);
const map = new MapPicture(game, view);
const shareChart = new Chart("shares", view, "%");
const timelineChart = new Chart("timeline", view, "");
const shares = shareCurves(game);
const showControls = controls(game, view);
const showMind = mindPanel(game, view);

function redraw() {
  const troops = troopsAt(game, view.step);
  showControls();
  showPlayers(game, view.step);
  showBase(game, view, troops);
  showMind();
  map.draw(troops);
  shareChart.draw(shares, 100);
  if (view.base === null) return;
  const base = game.bases[view.base];
  timelineChart.draw(timelineCurves(base), 100 * Math.ceil(Math.max(1, ...base.units) / 100));
}

function followAddress() {
  view.seek(Number(new URLSearchParams(location.hash.slice(1)).get("step")) || 0);
}

showHeader(game);
followAddress();
addEventListener("hashchange", followAddress);
addEventListener("resize", () => view.changed());
