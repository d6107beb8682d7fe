// The page of two games of one map, in a headless browser.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";

import { READY, cutOff, pageOfSteps, picture, step, text } from "./game-support.js";
import { arena, browser, folder, overflows } from "./support.js";

const open = await browser();

const idle = (/** @type {number} */ steps) => Array(steps).fill({ orders: [] });
const everyBase = Array.from({ length: 100 }, (_, base) => [base, 0]);
pageOfSteps("idle", idle(200));
pageOfSteps("busy", idle(120).with(40, { orders: everyBase }));
arena("view", "idle.replay", "busy.replay", "--html", "pair.html");

test("it opens where the games part, and says what differs", async (t) => {
  const page = await open(t, "pair.html", READY);
  assert.equal(await step(page), 40);
  assert.match(
    await text(page, "#parting"),
    /part on step 40.*Only B sends\d+ from \d+ to 0.* more$/,
  );
  await page.click("#parting button:has-text('more')");
  assert.match(await text(page, "#parting"), /to 0$/);
  assert.equal(await picture(page), await picture(page, "#map-b"));
  await page.keyboard.press("ArrowRight");
  assert.notEqual(await picture(page), await picture(page, "#map-b"));
});

test("both games show one step and one base, and the shorter one stops at its end", async (t) => {
  const page = await open(t, "pair.html", READY);
  await page.keyboard.press("]");
  assert.equal(await text(page, "#base-facts"), await text(page, "#base-facts-b"));
  assert.equal(await text(page, "#base-title-b"), "Base 0");
  await page.fill("#scrub", "120");
  const atItsEnd = await picture(page, "#map-b");
  await page.keyboard.press("End");
  assert.deepEqual([await step(page), await picture(page, "#map-b")], [200, atItsEnd]);
  assert.equal(await text(page, "#ending-b"), "forfeited at step 120: cut short");
});

test("the maps stay side by side on a phone, and nothing is cut off", async (t) => {
  const page = await open(t, "pair.html", READY, 340);
  await page.keyboard.press("]");
  const [a, b] = await Promise.all(["#map", "#map-b"].map((id) => page.locator(id).boundingBox()));
  assert(a && b && a.y === b.y && a.x + a.width <= b.x);
  assert.deepEqual(await cutOff(page), []);
  assert(!(await overflows(page)));
});

test("a game does not part from itself, and the page keeps to the steps that it has", async (t) => {
  arena("view", "idle.replay", "idle.replay", "--html", "same.html");
  const path = join(folder, "same.html");
  const later = readFileSync(path, "utf8").replace(/(?<=type="text\/plain">)[^<]+/, (packed) => {
    const data = JSON.parse(gunzipSync(Buffer.from(packed, "base64")).toString());
    for (const game of data.games) game.first_step = 150;
    return gzipSync(JSON.stringify(data)).toString("base64");
  });
  writeFileSync(path, later);
  const page = await open(t, "same.html", READY);
  assert.equal(await text(page, "#parting"), "The two games never part.");
  for (const key of ["End", "Home", "ArrowLeft"]) await page.keyboard.press(key);
  assert.equal(await step(page), 150);
});
