// The page of one game, or of two games of one map.

import { pageData } from "web/dom.js";
import { address } from "web/game/address.js";
import { Chart, shareCurves, timelineCurves } from "web/game/charts.js";
import { controls } from "web/game/controls.js";
import { lastStep, troopsAt } from "web/game/data.js";
import { expectation } from "web/game/expectation.js";
import { showHeader, showParting } from "web/game/header.js";
import { showLegend } from "web/game/legend.js";
import { MapPicture } from "web/game/map.js";
import { mindPanel } from "web/game/mind.js";
import { Pane } from "web/game/pane.js";
import { showBase, showPlayers } from "web/game/panels.js";
import { View } from "web/game/view.js";

/** @type {import("web/game/data.js").Data} */
const { games, parting } = await pageData();
const firstStep = Math.min(...games.map((game) => game.first_step));
const view = new View(firstStep, Math.max(...games.map(lastStep)), redraw);
const panes = games.map((game, index) => new Pane(game, view, index));
const painters = [
  controls(games, view),
  () => showLegend(games, view),
  ...panes.map(painter),
  address(view, games[0].bases.length, parting?.step ?? firstStep),
];

function redraw() {
  for (const paint of painters) paint();
}

/**
 * Returns the function that draws a pane.
 * @param {Pane} pane
 */
function painter(pane) {
  const { game } = pane;
  const map = new MapPicture(pane);
  const shareChart = new Chart(pane.canvas("shares"), view, "%", parting?.step);
  const timelineChart = new Chart(pane.canvas("timeline"), view, "", parting?.step);
  const shares = shareCurves(game);
  const expected = expectation(pane);
  const showMind = mindPanel(pane);
  pane.part("troops").ontoggle = () => view.changed();

  return () => {
    const troops = troopsAt(game, pane.step);
    showPlayers(pane);
    showBase(pane, troops);
    showMind();
    expected?.show();
    map.draw(troops);
    shareChart.draw(shares, 100, expected);
    if (view.base === null) return;
    const { base } = view;
    const most = Math.max(1, ...games.flatMap(({ bases }) => bases[base].units));
    timelineChart.draw(timelineCurves(game, base), 100 * Math.ceil(most / 100));
  };
}

showHeader(panes);
if (games.length === 2) showParting(parting, view);
addEventListener("resize", () => view.changed());
