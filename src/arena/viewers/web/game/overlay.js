// A field, known at the bases, spread over the map by inverse-distance weighting.

/** @import { Field, Game } from "web/game/data.js" */

/** The side of the picture, which the browser smooths as it enlarges it. */
const CELLS = 72;

/** The colour of a field's negative values and of its positive ones. */
export const TINTS = {
  danger: { low: [0, 0, 0], high: [205, 40, 60] },
  influence: { low: [160, 90, 15], high: [25, 95, 175] },
};

export class Overlay {
  #canvas = new OffscreenCanvas(CELLS, CELLS);
  #painted = "";
  #fields;
  #weights;

  /**
   * @param {Game} game
   * @param {number} margin how far the picture reaches past the map
   */
  constructor({ bases, side, fields }, margin) {
    const centre = (/** @type {number} */ cell) =>
      ((cell + 0.5) / CELLS) * (side + 2 * margin) - margin;
    this.#fields = fields;
    this.#weights = Array.from({ length: CELLS * CELLS }, (_, cell) => {
      const x = centre(cell % CELLS);
      const y = centre(Math.floor(cell / CELLS));
      const weights = bases.map((base) => {
        const softened = (base.x - x) ** 2 + (base.y - y) ** 2 + 900;
        return 1 / (softened * softened * softened);
      });
      const sum = weights.reduce((all, weight) => all + weight);
      return weights.map((weight) => weight / sum);
    });
  }

  /**
   * @param {Field} field
   * @param {number} step
   */
  picture(field, step) {
    const sample = Math.floor(step / this.#fields.period);
    if (this.#painted === field + sample) return this.#canvas;
    this.#painted = field + sample;
    const values = this.#fields[field][sample];
    const image = new ImageData(CELLS, CELLS);
    this.#weights.forEach((weights, cell) => {
      let value = 0;
      for (let base = 0; base < values.length; base++) value += weights[base] * values[base];
      image.data.set(TINTS[field][value < 0 ? "low" : "high"], 4 * cell);
      image.data[4 * cell + 3] = Math.abs(value) * 1.6;
    });
    this.#canvas.getContext("2d")?.putImageData(image, 0, 0);
    return this.#canvas;
  }
}
