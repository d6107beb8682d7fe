// The buttons and keys.

import { byId } from "web/dom.js";
import { hasMind } from "web/game/data.js";
import { SPEEDS } from "web/game/view.js";

/** @import { Game } from "web/game/data.js" */
/** @import { View } from "web/game/view.js" */

const LAYERS = /** @type {const} */ (["danger", "influence", "routes", "schedule", "troops"]);
/** The steps that an arrow key moves with shift held. */
const LEAP = 25;
const PRESSED_BY_SPACE = "button, select, summary";

/**
 * Wires the controls to `view`, and returns the function that shows its state in them.
 * @param {Game[]} games
 * @param {View} view
 */
export function controls(games, view) {
  const scrub = /** @type {HTMLInputElement} */ (byId("scrub"));
  const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
  scrub.min = String(view.firstStep);
  scrub.max = String(view.lastStep);
  scrub.oninput = () => view.seek(scrub.valueAsNumber);
  speed.append(...SPEEDS.map((steps) => new Option(`${steps}/s`, String(steps))));
  speed.onchange = () => view.changeSpeed(speed.selectedIndex - SPEEDS.indexOf(view.speed));
  byId("play").onclick = () => view.playOrPause();
  byId("back").onclick = () => view.seek(view.step - 1);
  byId("forward").onclick = () => view.seek(view.step + 1);
  for (const name of LAYERS) byId(`show-${name}`).onclick = () => view.toggle(name);
  byId("show-routes").hidden = byId("show-schedule").hidden = !games.some(hasMind);
  listenToKeys(view, games[0].bases.length);

  return () => {
    scrub.value = byId("step").textContent = String(view.step);
    speed.value = String(view.speed);
    const label = view.playing ? "Pause" : "Play";
    // Replacing the text under a pressed pointer would swallow the click in some browsers.
    if (byId("play").textContent !== label) byId("play").textContent = label;
    for (const name of LAYERS) {
      const shown =
        name === "danger" || name === "influence" ? view.field === name : view.layers[name];
      byId(`show-${name}`).ariaPressed = String(shown);
    }
  };
}

/**
 * @param {View} view
 * @param {number} bases
 */
function listenToKeys(view, bases) {
  addEventListener("keydown", (event) => {
    const stride = event.shiftKey ? LEAP : 1;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      " ": () => view.playOrPause(),
      ArrowLeft: () => view.seek(view.step - stride),
      ArrowRight: () => view.seek(view.step + stride),
      Home: () => view.seek(view.firstStep),
      End: () => view.seek(view.lastStep),
      "-": () => view.changeSpeed(-1),
      "+": () => view.changeSpeed(1),
      "=": () => view.changeSpeed(1),
      "[": () => view.select(((view.base ?? 0) + bases - 1) % bases),
      "]": () => view.select(((view.base ?? -1) + 1) % bases),
      Escape: () => view.select(null),
    };
    for (const name of LAYERS) actions[name[0]] = () => view.toggle(name);
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    const control = event.target instanceof Element && event.target.closest(PRESSED_BY_SPACE);
    if (event.key === " " && control) return;
    event.preventDefault();
    action();
  });
}
