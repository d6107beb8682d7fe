// The charts over time: every player's share, and one base's timeline. A click or a drag seeks.

import { themeColour } from "web/dom.js";
import { canvasById, freshPen, line } from "web/game/canvas.js";
import { share, stretches } from "web/game/data.js";
import { LOOKS } from "web/game/players.js";

/** @import { Base, Game } from "web/game/data.js" */
/** @import { View } from "web/game/view.js" */

/** The room around the plot, in pixels. */
const [LEFT, RIGHT, TOP, BOTTOM] = [34, 4, 7, 18];
const [LINE, FAINT, TEXT] = ["line", "faint", "text"].map(themeColour);

/**
 * One stretch of a curve, in a player's colour.
 * @typedef {{player: number, start: number, values: number[], filled: boolean}} Curve
 */

export class Chart {
  #canvas;
  #view;
  #unit;

  /**
   * @param {string} id
   * @param {View} view
   * @param {string} unit
   */
  constructor(id, view, unit) {
    this.#canvas = canvasById(id);
    this.#view = view;
    this.#unit = unit;
    this.#canvas.onpointerdown = (event) => {
      this.#canvas.setPointerCapture(event.pointerId);
      this.#seek(event);
    };
    this.#canvas.onpointermove = (event) => {
      if (this.#canvas.hasPointerCapture(event.pointerId)) this.#seek(event);
    };
  }

  get #stepWidth() {
    return (this.#canvas.clientWidth - LEFT - RIGHT) / Math.max(1, this.#view.lastStep);
  }

  /** @param {PointerEvent} event */
  #seek(event) {
    this.#view.seek((event.offsetX - LEFT) / this.#stepWidth);
  }

  /**
   * @param {Curve[]} curves
   * @param {number} top the top of the scale
   */
  draw(curves, top) {
    const pen = freshPen(this.#canvas);
    const { lastStep, time } = this.#view;
    const [stepWidth, height] = [this.#stepWidth, this.#canvas.clientHeight - TOP - BOTTOM];
    const at = (/** @type {number} */ step, /** @type {number} */ value) => ({
      x: LEFT + step * stepWidth,
      y: TOP + height * (1 - value / top),
    });

    pen.fillStyle = FAINT;
    const spacing = [1, 5, 10, 25, 50, 100, 250].find((steps) => steps * stepWidth > 44) ?? 500;
    for (let step = 0; (lastStep - step) * stepWidth > 8; step += spacing) {
      pen.fillText(String(step), at(step, 0).x, TOP + height + 10);
    }
    pen.textAlign = "right";
    for (const value of [0, top / 2, top]) {
      line(pen, at(0, value), at(lastStep, value));
      pen.fillText(value + this.#unit, LEFT - 5, at(0, value).y);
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

    pen.fillStyle = TEXT;
    pen.fillRect(at(time, 0).x - 0.5, TOP - 3, 1, height + 6);
  }
}

/**
 * Each player's share in per cent, with the player's own on top.
 * @param {Game} game
 * @returns {Curve[]}
 */
export function shareCurves(game) {
  const curves = game.totals.map((units, player) => {
    const values = units.map((_, step) => 100 * share(game, player, step));
    return { player, start: 0, values, filled: player === 0 };
  });
  return curves.reverse();
}

/**
 * A base's units, in the colour of its owner at the time.
 * @param {Base} base
 * @returns {Curve[]}
 */
export function timelineCurves({ owners, units }) {
  return stretches(owners).map(({ value, start, end }) => ({
    player: value,
    start,
    values: units.slice(start, end + 1),
    filled: true,
  }));
}
