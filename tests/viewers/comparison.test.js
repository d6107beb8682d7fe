// The page of a comparison, in a headless browser.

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

for (const width of [1280, 340]) {
  test(`at ${width} pixels the page agrees with the text, and plots every seed legibly`, async (t) => {
    const text = arena("compare", PROTOTYPE, PUBLIC);
    arena("compare", PROTOTYPE, PUBLIC, PROTOTYPE, "--html", "rivals.html", "--force");
    const page = await open(t, "rivals.html", READY, width);
    assert.equal(await page.textContent("#verdict"), "A is stronger than B");
    assert.equal(await page.textContent("#figures strong"), text.match(/Odds ratio: +(\S+)/)?.[1]);
    assert.equal(await page.textContent("#worst td"), text.match(/Worst seeds.*\n(\d+)/)?.[1]);
    const plots = await page.$$eval("svg", (all) =>
      all.map((plot) => ({
        dots: plot.querySelectorAll("circle").length,
        letters: plot.querySelector("text")?.getBoundingClientRect().height ?? 0,
      })),
    );
    assert.deepEqual(
      plots.map(({ dots }) => dots),
      [200, 4, 10, 4],
    );
    assert(plots.every(({ letters }) => letters >= 12));
    const places = await page.locator("#ranking td:first-child").allTextContents();
    assert.deepEqual(places, ["1", "1", "3"]);
    assert(!(await overflows(page)));
  });
}

test("a forfeit is shown as one, and a stranger's game is not given to the built-in bot", async (t) => {
  writeFileSync(
    join(folder, "theirs.csv"),
    "seed,score,style\n1,-1,<b>\n2,1800,<b>\n3,1990,calm\n",
  );
  arena("compare", "theirs.csv", PUBLIC, "--by", "style", "--html", "theirs.html");
  const page = await open(t, "theirs.html", READY, 340);
  assert.match((await page.textContent("#verdict")) ?? "", /forfeits: A 1, B 0/);
  assert.equal(await page.textContent("#worst td:nth-child(5)"), "forfeit");
  assert.equal(await page.locator("#scatter path").count(), 1);
  assert.match((await page.textContent("#groups")) ?? "", /By style.*<b>.*calm/);
  assert.equal(
    await page.textContent("#worst code"),
    "wargame-arena watch --seed 1 --exec COMMAND",
  );
  assert.match((await page.textContent("#command-note")) ?? "", /in place of COMMAND/);
});

test("odd names stay text, and the commands work in a shell, again and again", async (t) => {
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
    run(
      "env",
      `PATH=${dirname(ARENA)}:${process.env.PATH}`,
      "sh",
      "-c",
      `${command} && ${command}`,
    );
    const game = await open(t, `${results}.seed-1.html`, "#players table");
    assert.equal(await game.textContent("#result"), "score 216.72");
  }
});
