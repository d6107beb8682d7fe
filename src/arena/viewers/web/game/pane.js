// One game's parts of the page. A page has one *pane*, or two that show the same step.

import { byId } from "web/dom.js";
import { lastStep } from "web/game/data.js";

/** @import { Child } from "web/dom.js" */
/** @import { Game } from "web/game/data.js" */
/** @import { View } from "web/game/view.js" */

/** The names of two games shown together. */
export const LETTERS = ["A", "B"];

export class Pane {
  #suffix;
  /** @type {Map<string, string>} */
  #filledWith = new Map();

  /**
   * Adds the parts to the page. Those of the second pane have ids that end in `-b`.
   * @param {Game} game
   * @param {View} view
   * @param {number} index
   */
  constructor(game, view, index) {
    this.game = game;
    this.view = view;
    this.#suffix = index === 0 ? "" : "-b";
    for (const place of ["maps", "panels"]) {
      const template = /** @type {HTMLTemplateElement} */ (byId(`for-${place}`));
      const parts = document.importNode(template.content, true);
      for (const part of parts.querySelectorAll("[id]")) part.id += this.#suffix;
      for (const letter of parts.querySelectorAll(".letter")) letter.append(LETTERS[index]);
      byId(place).append(parts);
    }
  }

  /** The view's time, held within this game. */
  get time() {
    return Math.max(this.game.first_step, Math.min(this.view.time, lastStep(this.game)));
  }

  get step() {
    return Math.floor(this.time);
  }

  /** @param {string} id */
  part(id) {
    return byId(id + this.#suffix);
  }

  /** @param {string} id */
  canvas(id) {
    return /** @type {HTMLCanvasElement} */ (this.part(id));
  }

  /**
   * Replaces a part's children if their text is new, so that a button in it keeps the focus.
   * @param {string} id
   * @param {Child[]} children
   */
  fill(id, ...children) {
    const text = children
      .map((child) => (child instanceof Node ? child.textContent : child))
      .join();
    if (this.#filledWith.get(id) !== text) this.part(id).replaceChildren(...children);
    this.#filledWith.set(id, text);
  }
}
