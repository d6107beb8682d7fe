// The page of a comparison, in headless Chromium.

import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { ARENA, arena, browser, folder, inRepository, overflows, run } from "./support.js";

const open = await browser();
const READY = "#worst table";
const [PROTOTYPE, PUBLIC] = ["prototype", "best-public"].map((name) =>
  inRepository(`seeds/${name}.csv`),
);

test("the page agrees with the text, and plots every seed and group", async (t) => {
  const text = arena("compare", PROTOTYPE, PUBLIC, PROTOTYPE, "--html", "rivals.html");
  const page = await open(t, "rivals.html", READY, 340);
  assert.equal(await page.textContent("#verdict"), "A is stronger than B");
  assert.equal(await page.textContent("#figures strong"), text.match(/Odds ratio: +(\S+)/)?.[1]);
  assert.equal(await page.textContent("#worst td"), text.match(/Worst seeds.*\n(\d+)/)?.[1]);
  for (const [plot, dots] of Object.entries({
    scatter: 200,
    difficulty: 4,
    speed: 10,
    opponents: 4,
  })) {
    assert.equal(await page.locator(`#${plot} circle`).count(), dots);
  }
  const places = await page.locator("#ranking td:first-child").allTextContents();
  assert.deepEqual(places, ["1", "1", "3"]);
  assert(!(await overflows(page)));
});

test("odd names stay text, and the commands work in a shell", async (t) => {
  const [bot, results] = ["it's <img> $HOME;.sh", "-<img src=x> `id`'.csv"];
  writeFileSync(join(folder, bot), "yes 0 & cat >/dev/null");
  arena("bench", "--seeds", "1", "--exec", `sh "${bot}"`, `--out=${results}`, "--replays");

  for (const [kept, start] of [
    [true, "view"],
    [false, "play"],
  ]) {
    if (!kept) rmSync(join(folder, `${results}.replays`), { recursive: true });
    arena("compare", "--html", "odd.html", "--force", "--", results, PUBLIC);
    const page = await open(t, "odd.html", READY);
    const files = (await page.textContent("#files")) ?? "";
    assert(files.includes(results) && files.includes(bot));
    assert.equal(await page.locator("img").count(), 0);
    assert.match((await page.textContent("#worst code")) ?? "", /^wargame-arena watch /);

    await page.selectOption("#medium", "page");
    const command = (await page.textContent("#worst code")) ?? "";
    assert(command.startsWith(`wargame-arena ${start} `));
    rmSync(join(folder, "seed-1.html"), { force: true });
    run("env", `PATH=${dirname(ARENA)}:${process.env.PATH}`, "sh", "-c", command);
    const game = await open(t, "seed-1.html", "#players table");
    assert.equal(await game.textContent("#result"), "score 216.72");
  }
});
