// How each player looks: a colour of Okabe and Ito's colour-blind palette, and a shape of its own.

import { svg } from "web/dom.js";

/**
 * The outline of a regular polygon, as an SVG path.
 * @param {number} corners
 * @param {number} radius
 * @param {number} turn the part of a side by which the first corner is past the top
 */
function polygon(corners, radius, turn) {
  const points = Array.from({ length: corners }, (_, corner) => {
    const angle = ((corner + turn) / corners) * 2 * Math.PI;
    return `${radius * Math.sin(angle)} ${-radius * Math.cos(angle)}`;
  });
  return `M${points.join("L")}Z`;
}

/** By player. Each outline has about the area of the unit circle. */
export const LOOKS = [
  { colour: "#56b4e9", outline: "M-1 0a1 1 0 0 0 2 0a1 1 0 0 0-2 0Z" },
  { colour: "#e69f00", outline: polygon(4, 1.25, 0.5) },
  { colour: "#cc79a7", outline: polygon(4, 1.3, 0) },
  { colour: "#f0e442", outline: polygon(3, 1.5, 0) },
  { colour: "#009e73", outline: polygon(3, 1.5, 0.5) },
];

/** @param {number} player */
export const playerName = (player) => (player === 0 ? "You" : `Opponent ${player}`);

/**
 * A player's shape, to stand in a line of text.
 * @param {number} player
 */
export function mark(player) {
  const { colour, outline } = LOOKS[player];
  const box = { class: "mark", viewBox: "-1.35 -1.5 2.7 2.8" };
  return svg("svg", box, svg("path", { d: outline, fill: colour }));
}
