// The end of the page's address, `#step=N&base=B`, which follows the view and sets it.

/** @import { View } from "web/game/view.js" */

/** The milliseconds between two changes of the address. Browsers refuse a faster pace. */
const PAUSE = 350;

/**
 * Sets `view` from the address, now and when it is edited. Returns the function that writes it back.
 * @param {View} view
 * @param {number} bases
 * @param {number} opening the step to show if the address names none
 */
export function address(view, bases, opening) {
  /** @param {string} url */
  function follow(url) {
    const words = new URLSearchParams(new URL(url).hash.slice(1));
    const [step, base] = ["step", "base"].map((name) => parseInt(words.get(name) ?? ""));
    view.seek(Number.isNaN(step) ? opening : step);
    view.select(base >= 0 && base < bases ? base : null);
  }
  follow(location.href);
  // By the time of the event, a write that was due may have replaced the edit in `location`.
  addEventListener("hashchange", (event) => follow(event.newURL));

  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    setTimeout(() => {
      isDue = false;
      const base = view.base === null ? "" : `&base=${view.base}`;
      history.replaceState(null, "", `#step=${view.step}${base}`);
    }, PAUSE);
  };
}
