// A scratch folder, the arena, and a headless browser. $ARENA and $CHROMIUM choose other programs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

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

/** Starts a browser, and returns the function that opens a page of the scratch folder in it. */
export async function browser() {
  const started = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? run("sh", "-c", "command -v chromium").trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
  after(() => started.close());

  /**
   * The test fails if the page logs an error or asks for any other file.
   * @param {import("node:test").TestContext} test
   * @param {string} name
   * @param {string} ready a selector that matches once the page is drawn
   */
  return async (test, name, ready, width = 1280) => {
    const page = await started.newPage({ viewport: { width, height: 800 }, offline: true });
    const address = pathToFileURL(join(folder, name)).href;
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url() === address || faults.push(request.url()));
    test.after(async () => {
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
