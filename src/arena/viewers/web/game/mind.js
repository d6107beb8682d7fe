// The panel of the bot's mind: its objectives, its time and its planned captures.

import { count, element, faint } from "web/dom.js";
import { hasMind, stretches } from "web/game/data.js";

/** @import { Pane } from "web/game/pane.js" */

/** No letter of an objective's name is wider on average, in pixels. */
const LETTER = 8;

/**
 * Lays out the objectives of the whole game, and returns the function that shows the current step.
 * @param {Pane} pane
 */
export function mindPanel(pane) {
  const { game, view } = pane;
  const objectives = game.minds.map((mind) => mind?.objective ?? "none");
  const milliseconds = game.minds.findLast((mind) => mind)?.milliseconds ?? 0;
  pane.part("mind").hidden = !hasMind(game);
  const spells = stretches(objectives, game.first_step).map(({ value, start, end }) => {
    const title = `${value}: steps ${start} to ${end - 1}`;
    const button = element("button", { title, onclick: () => view.seek(start) });
    button.style.flex = String(end - start);
    pane.part("objectives").append(button);
    return { button, value, start, end };
  });

  return () => {
    const { step } = pane;
    const mind = game.minds[step];
    const widths = spells.map(({ button }) => button.clientWidth);
    spells.forEach(({ button, value, start, end }, index) => {
      const label = widths[index] > LETTER * value.length ? value : "";
      if (button.textContent !== label) button.textContent = label;
      button.ariaCurrent = String(start <= step && step < end);
    });
    pane.fill("objective", objectives[step]);
    if (!mind) {
      pane.fill("thinking", "the bot did not answer this step");
      return pane.fill("schedule");
    }
    const [used, all] = [mind.milliseconds, milliseconds].map((time) => (time / 1000).toFixed(2));
    const doubts = count(mind.doubts.length, "route");
    pane.fill("thinking", `${used} s used of ${all} s · ${doubts} in doubt`);
    const captures = mind.schedule.map(([base, due]) =>
      element("button", { onclick: () => view.select(base) }, `base ${base}`, faint(` at ${due}`)),
    );
    const label = captures.length ? count(captures.length, "capture") : "No captures";
    pane.fill("schedule", faint(`${label} planned`), ...captures);
  };
}
