// The charts over time: every player's share, and one base's timeline. A click or a drag seeks.

import { themeColour } from "web/dom.js";
import { freshPen, line } from "web/game/canvas.js";
import { share, stretches } from "web/game/data.js";
import { LOOKS } from "web/game/players.js";

/** @import { Game } from "web/game/data.js" */
/** @import { Fall } from "web/game/expectation.js" */
/** @import { View } from "web/game/view.js" */

/** The room around the plot, in pixels. */
const [LEFT, RIGHT, TOP, BOTTOM] = [34, 30, 7, 18];
const [LINE, FAINT, TEXT, FALL] = ["line", "faint", "text", "fall"].map(themeColour);

/**
 * One stretch of a curve, in a player's colour.
 * @typedef {{player: number, start: number, values: number[], filled: boolean}} Curve
 *
 * Expected scores by step, on a scale of their own at the right.
 * @typedef {{scores: (number | null)[], top: number, fall: Fall | null}} Expected
 */

export class Chart {
  #canvas;
  #view;
  #unit;
  #parting;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {View} view
   * @param {string} unit
   * @param {number} [parting] the step on which two games part
   */
  constructor(canvas, view, unit, parting) {
    this.#canvas = canvas;
    this.#view = view;
    this.#unit = unit;
    this.#parting = parting;
    this.#canvas.onpointerdown = (event) => {
      this.#canvas.setPointerCapture(event.pointerId);
      this.#seek(event);
    };
    this.#canvas.onpointermove = (event) => {
      if (this.#canvas.hasPointerCapture(event.pointerId)) this.#seek(event);
    };
  }

  get #stepWidth() {
    const { firstStep, lastStep } = this.#view;
    return (this.#canvas.clientWidth - LEFT - RIGHT) / Math.max(1, lastStep - firstStep);
  }

  /** @param {PointerEvent} event */
  #seek(event) {
    this.#view.seek(this.#view.firstStep + (event.offsetX - LEFT) / this.#stepWidth);
  }

  /**
   * @param {Curve[]} curves
   * @param {number} top the top of the scale
   * @param {Expected} [expected]
   */
  draw(curves, top, expected) {
    const pen = freshPen(this.#canvas);
    const { firstStep, lastStep, time } = this.#view;
    const [stepWidth, height] = [this.#stepWidth, this.#canvas.clientHeight - TOP - BOTTOM];
    const at = (/** @type {number} */ step, /** @type {number} */ value) => ({
      x: LEFT + (step - firstStep) * stepWidth,
      y: TOP + height * (1 - value / top),
    });

    pen.fillStyle = FAINT;
    const spacing = [1, 5, 10, 25, 50, 100, 250].find((steps) => steps * stepWidth > 44) ?? 500;
    for (let step = spacing * Math.ceil(firstStep / spacing); step <= lastStep; step += spacing) {
      pen.fillText(String(step), at(step, 0).x, TOP + height + 10);
    }
    pen.textAlign = "right";
    for (const value of [0, top / 2, top]) {
      line(pen, at(firstStep, value), at(lastStep, value));
      pen.fillText(value + this.#unit, LEFT - 5, at(firstStep, value).y);
    }
    pen.strokeStyle = LINE;
    pen.stroke();

    for (const { player, start, values, filled } of curves) {
      pen.beginPath();
      values.forEach((value, offset) => {
        const { x, y } = at(start + offset, value);
        pen.lineTo(x, y);
      });
      pen.strokeStyle = LOOKS[player].colour;
      pen.lineWidth = 1.4;
      pen.stroke();
      if (!filled) continue;
      pen.lineTo(at(start + values.length - 1, 0).x, TOP + height);
      pen.lineTo(at(start, 0).x, TOP + height);
      pen.fillStyle = `${LOOKS[player].colour}30`;
      pen.fill();
    }

    if (expected) drawExpected(pen, expected, (step, part) => at(step, part * top), lastStep);
    if (this.#parting !== undefined) {
      pen.beginPath();
      line(pen, at(this.#parting, 0), at(this.#parting, top));
      pen.setLineDash([1.5, 2.5]);
      pen.strokeStyle = FAINT;
      pen.stroke();
    }
    pen.fillStyle = TEXT;
    pen.fillRect(at(time, 0).x - 0.5, TOP - 3, 1, height + 6);
  }
}

/**
 * A dashed curve, over a band where it fell most.
 * @param {CanvasRenderingContext2D} pen
 * @param {Expected} expected
 * @param {(step: number, part: number) => {x: number, y: number}} at `part` is of the plot's height
 * @param {number} lastStep
 */
function drawExpected(pen, { scores, top, fall }, at, lastStep) {
  [pen.fillStyle, pen.textAlign] = [FAINT, "left"];
  for (const part of [0, 0.5, 1]) {
    const { x, y } = at(lastStep, part);
    pen.fillText(String(part * top), x + 4, y);
  }
  if (fall) {
    const [from, to] = [at(fall.start, 1), at(fall.end, 0)];
    pen.fillStyle = `${FALL}70`;
    pen.fillRect(from.x - 1, from.y, to.x - from.x + 2, to.y - from.y);
  }
  pen.beginPath();
  scores.forEach((score, step) => {
    if (score === null) return;
    const { x, y } = at(step, score / top);
    pen.lineTo(x, y);
  });
  pen.setLineDash([5, 3]);
  [pen.strokeStyle, pen.lineWidth] = [TEXT, 1.2];
  pen.stroke();
}

/**
 * Each player's share in per cent, with the player's own on top.
 * @param {Game} game
 * @returns {Curve[]}
 */
export function shareCurves(game) {
  const curves = game.totals.map((units, player) => {
    const values = units.map((_, step) => 100 * share(game, player, step));
    return {
      player,
      start: game.first_step,
      values: values.slice(game.first_step),
      filled: player === 0,
    };
  });
  return curves.reverse();
}

/**
 * A base's units, in the colour of its owner at the time.
 * @param {Game} game
 * @param {number} base
 * @returns {Curve[]}
 */
export function timelineCurves(game, base) {
  const { owners, units } = game.bases[base];
  return stretches(owners, game.first_step).map(({ value, start, end }) => ({
    player: value,
    start,
    values: units.slice(start, end + 1),
    filled: true,
  }));
}
