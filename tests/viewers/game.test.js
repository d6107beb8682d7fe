// The page of a game, in headless Chromium.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";

import { arena, browser, folder, inRepository, overflows } from "./support.js";

/** @import { Page } from "playwright-core" */

const open = await browser();
const READY = "#players table";

/**
 * Plays a game into NAME.replay and NAME.html, and returns what `play` printed.
 * @param {string} name
 * @param {string[]} words
 */
function pageOf(name, ...words) {
  const summary = arena("play", "--replay", `${name}.replay`, ...words);
  arena("view", `${name}.replay`, "--html", `${name}.html`);
  return summary;
}

const summary = pageOf("bot", "--seed", "2", "--work", "5");
const lastStep = Number(summary.match(/Ended at step (\d+)/)?.[1]);
const replay = JSON.parse(gunzipSync(readFileSync(join(folder, "bot.replay"))).toString());
const maps = readFileSync(inRepository("tests/official/maps.jsonl"), "utf8").trim().split("\n");
const official = maps.map((line) => JSON.parse(line)).find(({ seed }) => Number(seed) === 2);

/**
 * An element's text once the page has been drawn again.
 * @param {Page} page
 * @param {string} selector
 */
async function text(page, selector) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  return (await page.textContent(selector)) ?? "";
}

/** @param {Page} page */
const step = async (page) => Number(await text(page, "#step"));

/** @param {Page} page */
async function picture(page) {
  await step(page);
  return page.$eval("canvas", (map) => map.toDataURL());
}

/**
 * Clicks an element at parts of its width and height.
 * @param {Page} page
 * @param {string} selector
 * @param {number} x
 * @param {number} y
 */
async function clickAt(page, selector, x, y) {
  const box = await page.locator(selector).boundingBox();
  assert(box);
  await page.click(selector, { position: { x: x * box.width, y: y * box.height } });
}

test("buttons, keys, the slider, the chart and the address all seek", async (t) => {
  const page = await open(t, "bot.html", READY);
  const score = Number(summary.match(/Score = (.*)/)?.[1]);
  assert.equal(await text(page, "#result"), `score ${score.toFixed(2)}`);
  for (const [key, expected] of Object.entries({
    ArrowLeft: 0,
    ArrowRight: 1,
    "Shift+ArrowRight": 26,
    End: lastStep,
    "Shift+ArrowLeft": lastStep - 25,
    Home: 0,
  })) {
    await page.keyboard.press(key);
    assert.equal(await step(page), expected, key);
  }
  await page.fill("#scrub", "40");
  for (const button of ["#forward", "#forward", "#back"]) await page.click(button);
  assert.equal(await step(page), 41);
  await page.keyboard.press("ArrowRight");
  assert.equal(await step(page), 42);
  await clickAt(page, "#shares", 0.53, 0.5);
  assert(Math.abs((await step(page)) / lastStep - 0.5) < 0.02);
  await page.evaluate(() => (location.hash = "step=17"));
  await page.waitForSelector("#step:text-is('17')");
});

test("it plays, pauses, changes speed and stops at the end", async (t) => {
  const page = await open(t, "bot.html", READY);
  // At the lowest speed the game is far from its end when it is paused.
  await page.selectOption("#speed", "2");
  await page.click("#play");
  await page.waitForSelector("#step:not(:text-is('0'))");
  await page.keyboard.press(" ");
  assert.equal(await text(page, "#play"), "Play");
  assert.equal(await step(page), await step(page));
  await page.selectOption("#speed", "60");
  for (const key of ["+", "+", "+", "-", "End", "Shift+ArrowLeft"]) await page.keyboard.press(key);
  assert.equal(await step(page), lastStep - 25);
  await page.keyboard.press(" ");
  await page.waitForSelector(`#step:text-is('${lastStep}')`);
  assert.equal(await page.inputValue("#speed"), "120");
  assert.equal(await text(page, "#play"), "Play");
});

test("a click on a base shows its true garrison and its timeline", async (t) => {
  const page = await open(t, "bot.html", READY);
  assert(await page.isHidden("#timeline"));
  const [x, y, owner, units, growth] = official.bases[7];
  await clickAt(page, "#map", (x + 20) / 640, (y + 20) / 640);
  assert.equal(await text(page, "#base-title"), "Base 7");
  const name = owner === 0 ? "You" : `Opponent ${owner}`;
  const facts = `${name}, ${units + growth} units · growth ${growth}`;
  assert.equal(await text(page, "#base-facts"), facts);
  await clickAt(page, "#timeline", 0.9, 0.5);
  assert((await step(page)) > 0.8 * lastStep);
});

test("it shows the bot's mind, and each layer changes the map", async (t) => {
  const minded = structuredClone(replay);
  const opponents = [{ power: 1.111, threshold: 777, locality: 2.5 }];
  const doubts = Array.from({ length: 50 }, (_, troop) => ({ troop, targets: [1, 2] }));
  const thought = {
    objective: "ponder",
    milliseconds: 1230,
    schedule: [[9, 333]],
    opponents,
    doubts,
  };
  // With no orders from the player, the game lasts until the opponents are firing.
  minded.steps = Array(300).fill({ orders: [], thought });
  minded.forfeit = "cut short";
  writeFileSync(join(folder, "mind.replay"), gzipSync(JSON.stringify(minded)));
  arena("view", "mind.replay", "--html", "mind.html");

  const page = await open(t, "mind.html", READY);
  await page.fill("#scrub", "250");
  assert.equal(await text(page, "#objective"), "ponder");
  assert.match(await text(page, "#thinking"), /^1.23 s used .* 50 routes in doubt/);
  assert.match(await text(page, "#players tbody tr:nth-child(2)"), /1\.\d{3} 1\.111\d{3} 777/);
  const pictures = new Set([await picture(page)]);
  for (const layer of ["danger", "influence", "routes", "schedule", "troops"]) {
    await page.click(`#show-${layer}`);
    pictures.add(await picture(page));
  }
  await page.keyboard.press("i");
  assert.equal(pictures.add(await picture(page)).size, 7);
  await page.click("#schedule button:has-text('base 9 at 333')");
  assert.equal(await text(page, "#base-title"), "Base 9");
});

test("a narrow window needs no sideways scrolling", async (t) => {
  const page = await open(t, "bot.html", READY, 340);
  assert(!(await overflows(page)));
});

test("a forfeit before the first step shows, and its command stays text", async (t) => {
  const command = "echo '</script><img src=x><!--'";
  pageOf("forfeit", "--exec", command);
  const page = await open(t, "forfeit.html", READY);
  assert((await text(page, "#facts")).includes(command));
  assert.match(await text(page, "#result"), /^forfeit: .* score -1.00$/);
  assert(await page.isHidden("#mind"));
  assert.equal(await page.locator("img").count(), 0);
  for (const key of [" ", "d", "]", "End"]) await page.keyboard.press(key);
  assert.equal(await step(page), 0);
});
