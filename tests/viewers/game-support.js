// Making the page of a game, and reading it.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { arena, folder } from "./support.js";

/** @import { Page } from "playwright-core" */

export const READY = "#players table";

writeFileSync(join(folder, "idle.sh"), "yes 0 & cat >/dev/null");
/** The options of a player that never moves. */
export const IDLE = ["--exec", "sh idle.sh"];

/**
 * Writes NAME.replay and NAME.html for a game of seed 2 that is cut short after `steps`.
 * @param {string} name
 * @param {object[]} steps
 */
export function pageOfSteps(name, steps) {
  const header = { format: "wargame-replay", version: 2, seed: "2", player: name };
  const replay = { ...header, score: -1, forfeit: "cut short", steps };
  writeFileSync(join(folder, `${name}.replay`), gzipSync(JSON.stringify(replay)));
  arena("view", `${name}.replay`, "--html", `${name}.html`);
}

/** @param {object} fields */
export const thought = (fields) => ({
  objective: "ponder",
  milliseconds: 1230,
  schedule: [],
  opponents: [],
  doubts: [],
  ...fields,
});

/**
 * Plays a game into NAME.replay and NAME.html, and returns what `play` printed.
 * @param {string} name
 * @param {string[]} words
 */
export function pageOf(name, ...words) {
  const summary = arena("play", "--replay", `${name}.replay`, ...words);
  arena("view", `${name}.replay`, "--html", `${name}.html`);
  return summary;
}

/**
 * An element's text once the page has been drawn again.
 * @param {Page} page
 * @param {string} selector
 */
export async function text(page, selector) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  return (await page.textContent(selector)) ?? "";
}

/** @param {Page} page */
export const step = async (page) => Number(await text(page, "#step"));

/** @param {Page} page */
export async function picture(page, selector = "#map") {
  await step(page);
  return page.$eval(selector, (map) => /** @type {HTMLCanvasElement} */ (map).toDataURL());
}

/**
 * Clicks an element at parts of its width and height.
 * @param {Page} page
 * @param {string} selector
 * @param {number} x
 * @param {number} y
 */
export async function clickAt(page, selector, x, y) {
  const box = await page.locator(selector).boundingBox();
  assert(box);
  await page.click(selector, { position: { x: x * box.width, y: y * box.height } });
}

/**
 * The start of each element that hides some of its content, or sticks out of the window.
 * @param {Page} page
 */
export async function cutOff(page) {
  await step(page);
  return page.$$eval("main *", (elements) =>
    elements
      .filter((element) => {
        const { scrollWidth, clientWidth, scrollHeight, clientHeight } = element;
        const clips =
          !element.matches("select, option") && getComputedStyle(element).overflow !== "visible";
        const isTooSmall = scrollWidth > clientWidth + 1 || scrollHeight > clientHeight + 1;
        return (clips && isTooSmall) || element.getBoundingClientRect().right > innerWidth;
      })
      .map((element) => element.outerHTML.slice(0, 80)),
  );
}
