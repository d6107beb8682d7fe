// The text beside the map: the players and the selected base.

import { count, element, faint, table, whole } from "web/dom.js";
import { hasMind, share } from "web/game/data.js";
import { mark, playerName } from "web/game/players.js";

/** @import { Opponent, Troop } from "web/game/data.js" */
/** @import { Pane } from "web/game/pane.js" */

/** @type {[keyof Opponent, number][]} An opponent's hidden parameters, with their decimals. */
const HIDDEN = [
  ["power", 3],
  ["threshold", 0],
  ["locality", 1],
];

/** @param {Pane} pane */
export function showPlayers(pane) {
  const { game, step } = pane;
  const rows = game.totals.map((units, player) => [
    [mark(player), element("span", { className: "name" }, playerName(player))],
    `${(100 * share(game, player, step)).toFixed(1)}%`,
    whole(units[step]),
    String(game.bases.filter(({ owners }) => owners[step] === player).length),
    ...HIDDEN.map(([name, decimals]) => {
      if (player === 0) return "";
      const guess = game.minds[step]?.opponents[player - 1]?.[name].toFixed(decimals);
      return [
        game.opponents[player - 1][name].toFixed(decimals),
        guess ? element("span", { className: "guess" }, ` ${guess}`) : "",
      ];
    }),
  ]);
  const players = table(["", "share", "units", "bases", ...HIDDEN.map(([name]) => name)], rows);
  if (hasMind(game)) {
    const caption = players.createCaption();
    caption.append("true value ", element("span", { className: "guess" }, "bot's estimate"));
  }
  pane.part("players").replaceChildren(players);
}

/**
 * @param {Pane} pane
 * @param {Troop[]} troops those in flight
 */
export function showBase(pane, troops) {
  const { game, step, view } = pane;
  const { base } = view;
  pane.part("base-details").hidden = base === null;
  pane.fill("base-title", `Base ${base ?? ""}`);
  if (base === null) return pane.fill("base-facts", faint("Click a base for its timeline."));

  const { owners, units, growth } = game.bases[base];
  const garrison = `${playerName(owners[step])}, ${count(units[step], "unit")}`;
  pane.fill("base-facts", mark(owners[step]), garrison, faint(` · growth ${growth}`));
  const taken = owners.findIndex((owner, at) => at > step && owner !== owners[step]);
  if (taken < 0) {
    pane.fill("fate", faint("It does not change hands again"));
  } else {
    const taker = element("span", {}, mark(owners[taken]), playerName(owners[taken]));
    const seek = element("button", { onclick: () => view.seek(taken) }, `step ${taken}`);
    pane.fill("fate", faint("Next taken by"), taker, faint("on"), seek);
  }
  const inbound = troops.filter(({ to }) => to === base).sort((a, b) => a.lands - b.lands);
  showInbound(pane, inbound);
}

/**
 * Each player's sum, and each troop if the list is open.
 * @param {Pane} pane
 * @param {Troop[]} inbound in order of landing
 */
function showInbound(pane, inbound) {
  const sums = [...new Set(inbound.map(({ owner }) => owner))].map((player) => {
    const coming = inbound.filter(({ owner }) => owner === player);
    const sum = coming.reduce((all, troop) => all + troop.units, 0);
    return element("span", {}, mark(player), whole(sum), faint(` from step ${coming[0].lands}`));
  });
  pane.part("inbound").replaceChildren(faint(sums.length ? "Inbound" : "Nothing inbound"), ...sums);
  const list = /** @type {HTMLDetailsElement} */ (pane.part("troops"));
  list.hidden = inbound.length === 0;
  if (!list.open) return;
  const rows = inbound.map(({ owner, units, from, lands }) => [
    [mark(owner), playerName(owner)],
    ...[units, from, lands].map(String),
  ]);
  pane.fill("troop-list", table(["", "units", "from base", "lands"], rows));
}
