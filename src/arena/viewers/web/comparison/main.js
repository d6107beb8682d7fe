// The page of a comparison.

import { intervalText, ratioText, standing } from "web/comparison/data.js";
import { intervalPlot, scatterPlot } from "web/comparison/plots.js";
import { byId, count, element, faint, pageData, table, whole } from "web/dom.js";

/** @type {import("web/comparison/data.js").Comparison} */
const comparison = await pageData();
const medium = /** @type {HTMLSelectElement} */ (byId("medium"));

function showHeader() {
  const { a, b, verdict } = comparison;
  document.title = `${a.path} against ${b.path}`;
  byId("verdict").textContent = verdict;
  for (const [letter, { path, player, unpaired }] of Object.entries({ A: a, B: b })) {
    const notes = [player, unpaired > 0 && `${count(unpaired, "unpaired seed")} left out`];
    const about = faint(notes.filter(Boolean).join(" · "));
    byId("files").append(element("p", {}, element("strong", {}, letter), ` ${path} `, about));
  }
}

function showFigures() {
  const { overall, confidence } = comparison;
  const { ratio, interval, seeds, wins, ties, losses, meanA, meanB } = overall;
  const spread = `${100 * confidence}% interval: ${intervalText(overall)}`;
  for (const [heading, figure, note, className = ""] of [
    ["Odds ratio", ratioText(ratio), spread, standing(interval)],
    [
      "A wins",
      `${whole(wins)} of ${whole(seeds)}`,
      `B wins ${whole(losses)} · ${count(ties, "tie")}`,
    ],
    ["A's mean score", meanA.toFixed(1), `B's is ${meanB.toFixed(1)}`],
  ]) {
    const parts = [
      element("h2", {}, heading),
      element("strong", { className }, figure),
      element("p", { className: "faint" }, note),
    ];
    byId("figures").append(element("section", { className: "card" }, ...parts));
  }
}

function showRanking() {
  if (!comparison.ranking) return;
  const { places, seeds } = comparison.ranking;
  const rows = places.map(({ name, points, mean }) => [
    String(1 + places.filter((other) => other.points > points).length),
    name,
    whole(points),
    mean.toFixed(1),
  ]);
  const ranked = table(
    ["place", "file", `points on ${count(seeds, "shared seed")}`, "mean score"],
    rows,
  );
  byId("ranking").append(element("div", { className: "scrolls" }, ranked));
  byId("ranking").hidden = false;
}

/** @param {string} command */
function copyable(command) {
  const button = element("button", {}, "Copy");
  button.onclick = async () => {
    await navigator.clipboard.writeText(command);
    button.textContent = "Copied";
  };
  return [button, element("code", {}, command)];
}

function showWorst() {
  const { worst, a } = comparison;
  const rows = worst.map(({ pair, commands }) => [
    pair.seed,
    ...[pair.bases, pair.speed, pair.opponents].map(String),
    ...[pair.a, pair.b].map((score) => score.toFixed(2)),
    element("span", { className: standing([pair.ratio]) }, ratioText(pair.ratio)),
    copyable(medium.value === "page" ? commands.page : commands.terminal),
  ]);
  const headings = ["seed", "bases", "speed", "opponents", "A", "B", "odds ratio", "command"];
  byId("worst").replaceChildren(table(headings, rows));
  if (worst.every(({ commands }) => commands.kept)) return;
  byId("command-note").textContent = a.player
    ? "A game whose replay was not kept is played again, and may go differently."
    : "A's file names no player, so these play the built-in bot.";
}

showHeader();
showFigures();
showRanking();
const lost = comparison.worst.map(({ pair }) => pair).filter(({ ratio }) => ratio < 1);
byId("scatter").append(scatterPlot(comparison.pairs, lost.slice(0, 3)));
for (const grouping of /** @type {const} */ (["difficulty", "speed", "opponents"])) {
  byId(grouping).append(intervalPlot(comparison[grouping]));
}
showWorst();
medium.onchange = showWorst;
