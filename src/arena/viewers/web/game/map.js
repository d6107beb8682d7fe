// The map, drawn from the bottom up: a field, routes, troops, the schedule, bases.

import { themeColour } from "web/dom.js";
import { font, freshPen, line } from "web/game/canvas.js";
import { troopsAt } from "web/game/data.js";
import { Overlay } from "web/game/overlay.js";
import { LOOKS } from "web/game/players.js";

/** @import { Mind, Troop } from "web/game/data.js" */
/** @import { Pane } from "web/game/pane.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

/** The room around the map, in its own units. */
const MARGIN = 20;
/** A garrison of this size has room for its number. */
const LABELLED = 200;
/** How many of the schedule's next captures are numbered. */
const NUMBERED = 12;

const SHAPES = LOOKS.map(({ outline }) => new Path2D(outline));
const [CARD, TEXT] = ["card", "text"].map(themeColour);

/** @param {number} units */
const baseRadius = (units) => 4.2 + 0.33 * Math.sqrt(units);

export class MapPicture {
  #canvas;
  #game;
  #pane;
  /** @type {Overlay | undefined} */
  #overlay;

  /** @param {Pane} pane */
  constructor(pane) {
    this.#canvas = pane.canvas("map");
    this.#game = pane.game;
    this.#pane = pane;
    this.#canvas.onclick = (event) => pane.view.select(this.#baseUnder(event));
    this.#canvas.onpointermove = (event) => {
      const base = this.#baseUnder(event);
      this.#canvas.style.cursor = base === null ? "" : "pointer";
      this.#canvas.title = base === null ? "" : `Base ${base}`;
    };
  }

  get #scale() {
    return this.#canvas.clientWidth / (this.#game.side + 2 * MARGIN);
  }

  /** @param {MouseEvent} event */
  #baseUnder({ offsetX, offsetY }) {
    const [x, y] = [offsetX, offsetY].map((pixels) => pixels / this.#scale - MARGIN);
    const distances = this.#game.bases.map((base) => Math.hypot(base.x - x, base.y - y));
    const nearest = Math.min(...distances);
    return nearest < 24 ? distances.indexOf(nearest) : null;
  }

  /** @param {Troop[]} shown the troops in flight at the start of this step */
  draw(shown) {
    const { step, time, view } = this.#pane;
    const { field, layers, base } = view;
    const pen = freshPen(this.#canvas);
    pen.scale(this.#scale, this.#scale);
    if (field) {
      const width = this.#game.side + 2 * MARGIN;
      this.#overlay ??= new Overlay(this.#game, MARGIN);
      pen.drawImage(this.#overlay.picture(field, step), 0, 0, width, width);
    }
    pen.translate(MARGIN, MARGIN);
    const mind = this.#game.minds[step];
    if (mind && layers.routes) this.#drawRoutes(pen, mind, shown);
    if (layers.troops) this.#drawTroops(pen, time === step ? shown : troopsAt(this.#game, time));
    if (mind && layers.schedule) this.#drawSchedule(pen, mind);
    if (base !== null) this.#ring(pen, base, 6, 2);
    this.#drawBases(pen);
  }

  /** @param {Troop} troop */
  #place({ from, to, sent, lands }) {
    const { bases } = this.#game;
    const part = (this.#pane.time - sent) / (lands - sent);
    return {
      x: bases[from].x + (bases[to].x - bases[from].x) * part,
      y: bases[from].y + (bases[to].y - bases[from].y) * part,
    };
  }

  /**
   * Where the bot thinks that each opponent's troop is going: dashed to every target while in doubt.
   * @param {Pen} pen
   * @param {Mind} mind
   * @param {Troop[]} shown the troops that the bot saw on this step
   */
  #drawRoutes(pen, mind, shown) {
    const doubts = new Map(mind.doubts.map(({ troop, targets }) => [troop, targets]));
    pen.save();
    pen.globalAlpha = 0.5;
    shown.forEach((troop, index) => {
      if (troop.owner === 0) return;
      pen.strokeStyle = LOOKS[troop.owner].colour;
      pen.setLineDash(doubts.has(index) ? [3, 4] : []);
      pen.beginPath();
      for (const target of doubts.get(index) ?? [troop.to]) {
        line(pen, this.#place(troop), this.#game.bases[target]);
      }
      pen.stroke();
    });
    pen.restore();
  }

  /**
   * Large troops are arrowheads; the thousands in a stream are specks.
   * @param {Pen} pen
   * @param {Troop[]} troops
   */
  #drawTroops(pen, troops) {
    const { bases } = this.#game;
    let painting = -1;
    pen.globalAlpha = 0.8;
    for (const troop of troops) {
      if (troop.owner !== painting) pen.fillStyle = LOOKS[(painting = troop.owner)].colour;
      const { x, y } = this.#place(troop);
      const size = 1.3 + 0.28 * Math.sqrt(troop.units);
      if (troop.units < 10) {
        pen.fillRect(x - size / 2, y - size / 2, size, size);
        continue;
      }
      const [from, to] = [bases[troop.from], bases[troop.to]];
      const heading = Math.atan2(to.y - from.y, to.x - from.x);
      pen.beginPath();
      for (const [angle, reach] of [
        [0, 1.1],
        [2.5, 1],
        [Math.PI, 0.35],
        [-2.5, 1],
      ]) {
        const length = size * reach;
        pen.lineTo(x + length * Math.cos(heading + angle), y + length * Math.sin(heading + angle));
      }
      pen.fill();
    }
    pen.globalAlpha = 1;
  }

  /**
   * The largest first, so that none hides a smaller one. An empty base is hollow.
   * @param {Pen} pen
   */
  #drawBases(pen) {
    const { step } = this.#pane;
    const bases = this.#game.bases.toSorted((a, b) => b.units[step] - a.units[step]);
    for (const { x, y, owners, units } of bases) {
      const [owner, size] = [owners[step], units[step]];
      const radius = baseRadius(size);
      const { colour } = LOOKS[owner];
      pen.save();
      pen.translate(x, y);
      pen.scale(radius, radius);
      [pen.fillStyle, pen.strokeStyle] = size > 0 ? [colour, CARD] : [CARD, colour];
      pen.lineWidth = 1.2 / radius;
      pen.fill(SHAPES[owner]);
      pen.stroke(SHAPES[owner]);
      pen.restore();
      if (size > 0 && this.#scale > 0.75) {
        const inside = size >= LABELLED;
        pen.font = inside ? `bold ${font(0.45 * radius + 3.6)}` : font(8);
        pen.fillStyle = inside ? CARD : colour;
        const below = inside ? 0.6 : radius + 7;
        [pen.strokeStyle, pen.lineWidth] = [CARD, 2];
        if (!inside) pen.strokeText(String(size), x, y + below);
        pen.fillText(String(size), x, y + below);
      }
    }
  }

  /**
   * @param {Pen} pen
   * @param {Mind} mind
   */
  #drawSchedule(pen, { schedule }) {
    pen.save();
    pen.setLineDash([2.5, 2]);
    pen.fillStyle = TEXT;
    pen.font = `bold ${font(9)}`;
    schedule.slice(0, NUMBERED).forEach(([base], rank) => {
      const { x, y } = this.#game.bases[base];
      pen.globalAlpha = 1 - (0.5 * rank) / NUMBERED;
      const radius = this.#ring(pen, base, 4, 1);
      pen.fillText(`#${rank + 1}`, x, y - radius - 5);
    });
    pen.restore();
  }

  /**
   * Circles a base, and returns the circle's radius.
   * @param {Pen} pen
   * @param {number} base
   * @param {number} gap
   * @param {number} width
   */
  #ring(pen, base, gap, width) {
    const { x, y, units } = this.#game.bases[base];
    const radius = baseRadius(units[this.#pane.step]) + gap;
    pen.strokeStyle = TEXT;
    pen.lineWidth = width;
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.stroke();
    return radius;
  }
}
