// The page of a comparison.

import { intervalText, ratioText, scoreText, standing } from "web/comparison/data.js";
import { intervalPlot, scatterPlot } from "web/comparison/plots.js";
import { byId, count, element, faint, pageData, table, whole } from "web/dom.js";

/** @type {import("web/comparison/data.js").Comparison} */
const comparison = await pageData();
const medium = /** @type {HTMLSelectElement} */ (byId("medium"));

/** What a reader must know about the commands, by where their game comes from. */
const NOTES = {
  replay: "",
  player: "A game whose replay was not kept is played again, and may go differently.",
  unknown: "A's file does not say how to start its player: put that in place of COMMAND.",
};

function showHeader() {
  const { a, b, verdict } = comparison;
  document.title = `${a.path} against ${b.path}`;
  byId("verdict").textContent = verdict;
  for (const [letter, { path, name, player, unpaired }] of Object.entries({ A: a, B: b })) {
    const notes = [player, unpaired > 0 && `${count(unpaired, "unpaired seed")} left out`];
    const about = faint(notes.filter(Boolean).join(" · "));
    const title = element("strong", {}, name ? `${letter}: ${name}` : letter);
    byId("files").append(element("p", {}, title, ` ${path} `, about));
  }
}

function showFigures() {
  const { overall, confidence } = comparison;
  const { ratio, interval, typicalGain, pairs, wins, ties, flips, forfeits, meanA, meanB } =
    overall;
  const spread = `${100 * confidence}% interval: ${intervalText(overall)}`;
  for (const [heading, figure, note, className = ""] of [
    ["Odds ratio", ratioText(ratio), spread, standing(interval)],
    [
      "Typical gain",
      `${typicalGain < 0 ? "" : "+"}${typicalGain.toFixed(3)}`,
      `flips: A ${whole(flips.a)} · B ${whole(flips.b)}`,
    ],
    [
      "A wins",
      `${whole(wins.a)} of ${whole(pairs)}`,
      `B wins ${whole(wins.b)} · ${count(ties, "tie")}`,
    ],
    ["A's mean score", meanA.toFixed(1), `B's is ${meanB.toFixed(1)}`],
    ["A's forfeits", whole(forfeits.a), `B has ${whole(forfeits.b)}`],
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
  const { places, games } = comparison.ranking;
  const rows = places.map(({ name, points, tally }) => [
    String(1 + places.filter((other) => other.points > points).length),
    name,
    whole(points),
    tally.meanA.toFixed(1),
    ratioText(tally.ratio),
    whole(tally.forfeits.a),
  ]);
  const ranked = table(
    [
      "place",
      "file",
      `points on ${count(games, "shared game")}`,
      "mean score",
      "odds ratio to B",
      "forfeits",
    ],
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
  const { worst } = comparison;
  const rows = worst.map(({ pair, commands }) => [
    pair.seed,
    ...[pair.bases, pair.speed, pair.opponents].map(String),
    ...[pair.a, pair.b].map(scoreText),
    element("span", { className: standing([pair.ratio]) }, ratioText(pair.ratio)),
    copyable(medium.value === "page" ? commands.page : commands.terminal),
  ]);
  const headings = ["seed", "bases", "speed", "opponents", "A", "B", "odds ratio", "command"];
  byId("worst").replaceChildren(table(headings, rows));
  const notes = new Set(worst.map(({ commands }) => NOTES[commands.source]));
  byId("command-note").textContent = [...notes].join(" ").trim();
}

function showPlots() {
  const lost = comparison.worst.map(({ pair }) => pair).filter(({ ratio }) => ratio < 1);
  fit(byId("scatter"), (width) => scatterPlot(comparison.pairs, lost.slice(0, 3), width));
  const plots = comparison.groupings.map(({ name, groups }) => {
    const [plot, className] = [element("div", {}), groups.length > 5 ? "card tall" : "card"];
    byId("groups").append(element("section", { className }, element("h2", {}, `By ${name}`), plot));
    return { plot, groups };
  });
  for (const { plot, groups } of plots) fit(plot, (width) => intervalPlot(groups, width));
}

/**
 * Draws a plot at the width of `holder`, so that its text keeps its size on any screen.
 * @param {HTMLElement} holder
 * @param {(width: number) => Node} plot
 */
function fit(holder, plot) {
  const draw = () => holder.replaceChildren(plot(holder.clientWidth));
  draw();
  addEventListener("resize", draw);
}

showHeader();
showFigures();
showRanking();
showPlots();
showWorst();
medium.onchange = showWorst;
