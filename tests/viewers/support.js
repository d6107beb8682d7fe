// A scratch folder, the arena, and a headless browser: Chromium, or Firefox if $TEST_BROWSER is
// "firefox". $ARENA, $CHROMIUM and $FIREFOX choose other programs. If $SCREENSHOTS names a folder,
// each page is pictured there as its test left it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import playwright from "playwright-core";

/** @param {string} path from the repository's root */
export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const ARENA = process.env.ARENA ?? inRepository("target/debug/wargame-arena");

export const folder = mkdtempSync(join(tmpdir(), "viewers "));
process.on("exit", () => rmSync(folder, { recursive: true }));

/**
 * @param {string} program
 * @param {string[]} words
 */
export const run = (program, ...words) =>
  execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });

/** @param {string[]} words */
export const arena = (...words) => run(ARENA, ...words);

const BROWSER = process.env.TEST_BROWSER ?? "chromium";

/** @param {string} name */
const installed = (name) => run("sh", "-c", `command -v ${name}`).trim();

/** @type {Record<string, () => Promise<import("playwright-core").Browser>>} */
const LAUNCHERS = {
  chromium: () =>
    playwright.chromium.launch({
      executablePath: process.env.CHROMIUM ?? installed("chromium"),
      args: ["--disable-gpu", "--disable-quic"],
    }),
  // This channel drives a stock Firefox, by WebDriver BiDi. Playwright is pinned: from 1.65 it sends
  // a command that Firefox ESR 153 lacks.
  firefox: () =>
    playwright.firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? installed("firefox-esr"),
    }),
};

/** Starts a browser, and returns the function that opens a page of the scratch folder in it. */
export async function browser() {
  assert(BROWSER in LAUNCHERS, `$TEST_BROWSER is ${BROWSER}, not chromium or firefox`);
  const started = await LAUNCHERS[BROWSER]();
  let pages = 0;
  after(() => started.close());

  /**
   * The test fails if the page logs an error or asks for any other file.
   * @param {import("node:test").TestContext} test
   * @param {string} name
   * @param {string} ready a selector that matches once the page is drawn
   */
  return async (test, name, ready, width = 1280, height = 800) => {
    const page = await started.newPage({ viewport: { width, height } });
    const address = pathToFileURL(join(folder, name)).href;
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => {
      const url = request.url();
      if (url !== address && !url.startsWith("data:")) faults.push(url);
    });
    test.after(async () => {
      if (process.env.SCREENSHOTS) {
        const picture = `${BROWSER}-${encodeURIComponent(name)}-${width}-${pages++}.png`;
        await page.screenshot({ path: join(process.env.SCREENSHOTS, picture), fullPage: true });
      }
      await page.close();
      assert.deepEqual(faults, []);
    });
    await page.goto(address);
    await page.waitForSelector(ready);
    return page;
  };
}

/** @param {import("playwright-core").Page} page */
export const overflows = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
