// What does not change with the step: the map's facts, each game's result, and where two games part.

import { byId, count, element, faint } from "web/dom.js";
import { LETTERS } from "web/game/pane.js";
import { mark } from "web/game/players.js";

/** @import { Parting } from "web/game/data.js" */
/** @import { Pane } from "web/game/pane.js" */
/** @import { View } from "web/game/view.js" */

/** The troops that are listed for each game where two part. */
const LISTED = 6;

/** @param {Pane[]} panes */
export function showHeader(panes) {
  const titles = new Set(panes.map(({ game }) => game.title));
  byId("title").textContent = document.title = [...titles].join(" against ");
  const { bases, speed, opponents } = panes[0].game;
  byId("facts").append(
    `${count(bases.length, "base")} · speed ${speed} · ${count(opponents.length, "opponent")}`,
  );
  document.body.classList.toggle("pair", panes.length === 2);
  for (const pane of panes) {
    const { name, player, score, forfeit, ending } = pane.game;
    pane.fill("name", name ?? "");
    pane.fill("player", player);
    pane.fill("ending", forfeit === null ? ending : `${ending}: ${forfeit}`);
    pane.fill("result", faint("score "), element("strong", {}, (score ?? NaN).toFixed(2)));
  }
}

/**
 * @param {Parting | null} parting
 * @param {View} view
 */
export function showParting(parting, view) {
  const card = byId("parting");
  card.hidden = false;
  if (!parting) return card.append("The two games never part.");
  const { step, only } = parting;
  const seek = element("button", { onclick: () => view.seek(step) }, `step ${step}`);
  card.append(element("p", {}, "The games part on ", seek, faint(" dotted on the charts")));
  only.forEach((troops, index) => {
    if (troops.length === 0) return;
    const chips = troops.map(([owner, units, from, to]) =>
      element("span", {}, mark(owner), `${units} from ${from} to ${to}`),
    );
    const line = element("p", { className: "chips" }, faint(`Only ${LETTERS[index]} sends`));
    line.append(...chips.slice(0, LISTED));
    card.append(line);
    if (chips.length <= LISTED) return;
    const onclick = () => more.replaceWith(...chips.slice(LISTED));
    const more = element("button", { onclick }, `${chips.length - LISTED} more`);
    line.append(more);
  });
}
