// The page of a game, in a headless browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import {
  IDLE,
  READY,
  clickAt,
  cutOff,
  pageOf,
  pageOfSteps,
  picture,
  step,
  text,
  thought,
} from "./game-support.js";
import { arena, browser, inRepository, overflows } from "./support.js";

const open = await browser();

const summary = pageOf("bot", "--seed", "2", "--work", "5");
const lastStep = Number(summary.match(/Ended at step (\d+)/)?.[1]);
const maps = readFileSync(inRepository("tests/official/maps.jsonl"), "utf8").trim().split("\n");
const official = maps.map((line) => JSON.parse(line)).find(({ seed }) => Number(seed) === 2);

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
  await clickAt(page, "#shares", 0.5, 0.5);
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
  const opponents = [{ power: 1.111, threshold: 777, locality: 2.5 }];
  const doubts = Array.from({ length: 50 }, (_, troop) => ({ troop, targets: [1, 2] }));
  const mind = thought({ schedule: [[9, 333]], opponents, doubts });
  // With no orders from the player, the game lasts until the opponents are firing.
  pageOfSteps("mind", Array(300).fill({ orders: [], thought: mind }));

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

test("the legend explains the layers that are shown", async (t) => {
  const page = await open(t, "bot.html", READY);
  for (const [key, words] of Object.entries({
    d: "units a step",
    i: "yours are near",
    r: "route that the bot knows",
    s: "planned capture",
    t: "under 10 units",
  })) {
    const before = (await text(page, "#legend")).includes(words);
    await page.keyboard.press(key);
    assert.notEqual((await text(page, "#legend")).includes(words), before, words);
  }
});

test("the address follows the step and the base, and sets them", async (t) => {
  const page = await open(t, "bot.html", READY);
  for (const key of ["Shift+ArrowRight", "["]) await page.keyboard.press(key);
  await page.waitForFunction(() => location.hash === "#step=25&base=99");
  await page.reload();
  await page.waitForSelector("#base-title:text-is('Base 99')");
  assert.equal(await step(page), 25);
  await page.waitForFunction(() => location.hash === "#step=25&base=99");
  await page.evaluate(() => (location.hash = "step=99999&base=100"));
  await page.waitForSelector("#base-title:text-is('Base')");
  assert.equal(await step(page), lastStep);
});

test("space presses the button that has the focus", async (t) => {
  const page = await open(t, "bot.html", READY);
  await page.focus("#forward");
  for (const key of [" ", " "]) await page.keyboard.press(key);
  assert.deepEqual([await step(page), await text(page, "#play")], [2, "Play"]);
});

test("it draws the expected score, and marks where it fell most", async (t) => {
  // A slow slide of 300 points, with a drop of 100 on step 20 and a quick slide of 200 after step 250.
  const score = (/** @type {number} */ at) =>
    1900 -
    Math.min(at, 200) * 1.5 -
    (at >= 20 ? 100 : 0) -
    20 * Math.max(0, Math.min(at - 250, 10));
  const steps = (/** @type {(at: number) => number} */ expected) =>
    Array.from({ length: 300 }, (_, at) => ({
      orders: [],
      thought: thought({ expected_score: expected(at) }),
    }));
  pageOfSteps("falling", steps(score));
  pageOfSteps(
    "rising",
    steps((at) => at),
  );
  const rising = await open(t, "rising.html", READY);
  assert.equal(await text(rising, "#expectation"), "expected score 0");
  const other = await picture(rising, "#shares");
  const page = await open(t, "falling.html", READY);
  assert.notEqual(await picture(page, "#shares"), other);
  await page.click("#expectation button:text-is('fell most, by 200, from step 250 to 260')");
  assert.equal(await step(page), 250);
  assert.match(await text(page, "#expectation"), /^expected score 1,500/);
});

test("it says how a game ended", async (t) => {
  const lost = pageOf("lost", ...IDLE, "--name", "<i>idle</i>");
  pageOf("baseless", ...IDLE, "--seed", "4359");
  const page = await open(t, "lost.html", READY);
  assert.equal(
    await text(page, "#ending"),
    `wiped out at step ${lost.match(/Ended at step (\d+)/)?.[1]}`,
  );
  assert.deepEqual(
    [await text(page, "#title"), await text(page, "#name")],
    ["Seed 1", "<i>idle</i>"],
  );
  assert.equal(
    await text(await open(t, "baseless.html", READY), "#ending"),
    "no base from the start",
  );
});

test("a replay of version 1 opens, with no expected score", async (t) => {
  arena("view", inRepository("tests/fixtures/version-1.replay"), "--html", "old.html");
  const page = await open(t, "old.html", READY);
  assert.match(await text(page, "#ending"), /^won at step \d+$/);
  assert(await page.isVisible("#mind"));
  assert(await page.isHidden("#expectation"));
});

test("nothing is cut off in any window, with many troops inbound and captures planned", async (t) => {
  const schedule = Array.from({ length: 40 }, (_, base) => [base, 300 + base]);
  const opponents = Array(4).fill({ power: 1.111, threshold: 777, locality: 2.5 });
  const mind = thought({ schedule, opponents, expected_score: 1234 });
  const orders = Array.from({ length: 99 }, (_, base) => [base, 99]);
  pageOfSteps("busy", Array(300).fill({ orders: [], thought: mind }).with(259, { orders }));
  for (const [width, height] of [
    [1280, 800],
    [840, 400],
    [390, 800],
    [320, 560],
  ]) {
    const page = await open(t, "busy.html", READY, width, height);
    await page.evaluate(() => (location.hash = "step=260&base=99"));
    await page.click("#troops summary");
    await page.keyboard.press("d");
    assert.deepEqual(await cutOff(page), []);
    assert(!(await overflows(page)));
    assert((await page.$eval("#scrub", (slider) => slider.clientWidth)) > 120);
    assert((await page.locator("#inbound .mark").count()) >= 3);
    assert((await page.locator("#troop-list tbody tr").count()) >= 3);
    assert.equal(await page.locator("#schedule button").count(), 40);
    const taker = (await text(page, "#fate")).match(/by(You|Opponent \d)on/)?.[1];
    assert(taker && !(await text(page, "#base-facts")).startsWith(taker));
    await page.click("#fate button");
    assert((await text(page, "#base-facts")).startsWith(taker));
  }
});

test("a forfeit before the first step shows, and its command stays text", async (t) => {
  const command = "echo '</script><img src=x><!--'";
  pageOf("forfeit", "--exec", command);
  const page = await open(t, "forfeit.html", READY);
  assert((await text(page, "#player")).includes(command));
  assert.match(await text(page, "#ending"), /^forfeited at step 0: ./);
  assert.equal(await text(page, "#result"), "score -1.00");
  assert(await page.isHidden("#mind"));
  assert.equal(await page.locator("img").count(), 0);
  for (const key of [" ", "d", "]", "End"]) await page.keyboard.press(key);
  assert.equal(await step(page), 0);
});
