// What the viewer is looking at. *Time* is the step, with a fraction while the game plays.

/** @import { Field } from "web/game/data.js" */

/** Steps a second. */
export const SPEEDS = [2, 5, 15, 30, 60, 120, 300];

export class View {
  time = 0;
  playing = false;
  speed = 30;
  /** @type {number | null} */
  base = null;
  /** @type {Field | null} */
  field = null;
  layers = { troops: true, routes: true, schedule: true };
  #redraw;
  #frameIsDue = false;
  #clock = 0;

  /**
   * @param {number} firstStep
   * @param {number} lastStep
   * @param {() => void} redraw called once a frame while anything changes
   */
  constructor(firstStep, lastStep, redraw) {
    this.firstStep = firstStep;
    this.lastStep = lastStep;
    this.#redraw = redraw;
  }

  get step() {
    return Math.floor(this.time);
  }

  changed() {
    if (this.#frameIsDue) return;
    this.#frameIsDue = true;
    requestAnimationFrame(() => {
      this.#frameIsDue = false;
      if (this.playing) this.#advance();
      this.#redraw();
    });
  }

  #advance() {
    const now = performance.now();
    // A hidden tab gets no frames, and should come back where it was.
    const seconds = Math.min(now - this.#clock, 250) / 1000;
    this.#clock = now;
    this.time = Math.min(this.time + seconds * this.speed, this.lastStep);
    this.playing = this.time < this.lastStep;
    this.changed();
  }

  /**
   * Pauses on a step.
   * @param {number} step
   */
  seek(step) {
    this.time = Math.max(this.firstStep, Math.min(Math.round(step), this.lastStep));
    this.playing = false;
    this.changed();
  }

  playOrPause() {
    if (this.playing) return this.seek(this.step);
    if (this.time === this.lastStep) this.time = this.firstStep;
    this.playing = true;
    this.#clock = performance.now();
    this.changed();
  }

  /** @param {number} notches */
  changeSpeed(notches) {
    this.speed = SPEEDS[SPEEDS.indexOf(this.speed) + notches] ?? this.speed;
    this.changed();
  }

  /** @param {number | null} base */
  select(base) {
    this.base = base;
    this.changed();
  }

  /** @param {Field | keyof View["layers"]} name */
  toggle(name) {
    if (name === "danger" || name === "influence") this.field = this.field === name ? null : name;
    else this.layers[name] = !this.layers[name];
    this.changed();
  }
}
