// The text beside the map: the players, the chosen base, and the bot's mind.

import { byId, count, element, faint, table, whole } from "web/dom.js";
import { share, stretches } from "web/game/data.js";
import { mark, playerName } from "web/game/players.js";

/** @import { Game, Opponent, Troop } from "web/game/data.js" */
/** @import { View } from "web/game/view.js" */

/** @type {[keyof Opponent, number][]} An opponent's hidden parameters, with their decimals. */
const HIDDEN = [
  ["power", 3],
  ["threshold", 0],
  ["locality", 1],
];

/** @param {Game} game */
export function showHeader({ seed, bases, speed, opponents, player, score, forfeit }) {
  byId("title").textContent = document.title = `Seed ${seed}`;
  const facts = [
    count(bases.length, "base"),
    `speed ${speed}`,
    count(opponents.length, "opponent"),
  ];
  byId("facts").append(`${facts.join(" · ")} · `, element("code", {}, player));
  byId("result").append(
    faint(forfeit === null ? "score " : `forfeit: ${forfeit} · score `),
    element("strong", {}, (score ?? NaN).toFixed(2)),
  );
}

/**
 * @param {Game} game
 * @param {number} step
 */
export function showPlayers(game, step) {
  const rows = game.totals.map((units, player) => [
    [mark(player), element("span", { className: "name" }, playerName(player))],
    `${(100 * share(game, player, step)).toFixed(1)}%`,
    whole(units[step]),
    String(game.bases.filter(({ owners }) => owners[step] === player).length),
    ...HIDDEN.map(([name, decimals]) => {
      if (player === 0) return "";
      const guess = game.minds.at(step)?.opponents[player - 1]?.[name].toFixed(decimals);
      return [
        game.opponents[player - 1][name].toFixed(decimals),
        guess ? element("span", { className: "guess" }, ` ${guess}`) : "",
      ];
    }),
  ]);
  const players = table(["", "share", "units", "bases", ...HIDDEN.map(([name]) => name)], rows);
  if (game.minds.length > 0) {
    const caption = players.createCaption();
    caption.append("true value ", element("span", { className: "guess" }, "bot's estimate"));
  }
  byId("players").replaceChildren(players);
}

/**
 * @param {Game} game
 * @param {View} view
 * @param {Troop[]} troops
 */
export function showBase(game, { base, step }, troops) {
  byId("timeline").hidden = byId("inbound").hidden = base === null;
  byId("base-title").textContent = `Base ${base ?? ""}`;
  if (base === null) {
    byId("base-facts").replaceChildren(faint("Click a base for its timeline."));
    return;
  }
  const { owners, units, growth } = game.bases[base];
  byId("base-facts").replaceChildren(
    mark(owners[step]),
    `${playerName(owners[step])}, ${count(units[step], "unit")}`,
    faint(` · growth ${growth}`),
  );
  const inbound = game.totals.flatMap((_, player) => {
    const coming = troops.filter(({ owner, to }) => owner === player && to === base);
    if (coming.length === 0) return [];
    const sum = coming.reduce((all, troop) => all + troop.units, 0);
    const first = coming.reduce((soonest, { lands }) => Math.min(soonest, lands), Infinity);
    return element("span", {}, mark(player), whole(sum), faint(` from step ${first}`));
  });
  byId("inbound").replaceChildren(
    faint(inbound.length ? "Inbound" : "Nothing inbound"),
    ...inbound,
  );
}

/**
 * Lays out the objectives of the whole game, and returns the function that shows the current step.
 * @param {Game} game
 * @param {View} view
 */
export function mindPanel({ minds }, view) {
  byId("mind").hidden = minds.length === 0;
  const spells = stretches(minds.map(({ objective }) => objective)).map(({ value, start, end }) => {
    const title = `${value}: steps ${start} to ${end - 1}`;
    const button = element("button", { title, onclick: () => view.seek(start) });
    const hasRoom = (end - start) / minds.length > value.length / 60;
    if (hasRoom) button.append(value);
    button.style.flex = String(end - start);
    byId("objectives").append(button);
    return { button, start, end };
  });

  return () => {
    const { step } = view;
    const mind = minds.at(step);
    if (!mind) return;
    byId("objective").textContent = mind.objective;
    const [used, all] = [step, -1].map((at) =>
      ((minds.at(at)?.milliseconds ?? 0) / 1000).toFixed(2),
    );
    byId("thinking").textContent =
      `${used} s used of ${all} s · ${count(mind.doubts.length, "route")} in doubt`;
    for (const { button, start, end } of spells) {
      button.ariaCurrent = String(start <= step && step < end);
    }
    const captures = mind.schedule.map(([base, due]) =>
      element("button", { onclick: () => view.select(base) }, `base ${base}`, faint(` at ${due}`)),
    );
    const label = captures.length
      ? `${count(captures.length, "capture")} planned`
      : "No captures planned";
    byId("schedule").replaceChildren(faint(label), ...captures);
  };
}
