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
const shareChart = new Chart("shares", view, 100, "%");
const timelineChart = new Chart("timeline", view, game.cap, "");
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
  shareChart.draw(shares);
  if (view.base !== null) timelineChart.draw(timelineCurves(game.bases[view.base]));
}

function followAddress() {
  view.seek(Number(new URLSearchParams(location.hash.slice(1)).get("step")) || 0);
}

showHeader(game);
followAddress();
addEventListener("hashchange", followAddress);
addEventListener("resize", () => view.changed());
