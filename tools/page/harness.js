// Runs the real binary and drives its page in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { binaryOf, launchBrowser, serve } from "./launch.js";

/** @import { TestContext } from "node:test" */

const BINARY = binaryOf("debug");

/** @type {Promise<import("playwright-core").Browser> | undefined} */
let browser;
after(async () => (await browser)?.close());

/** Runs a command and gives its output. @param {string[]} args */
export const levelwright = (...args) =>
  execFileSync(BINARY, args, { encoding: "utf8", stdio: "pipe" });

/** A folder that lasts as long as the test. @param {TestContext} t */
export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "levelwright-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * Starts `levelwright view` and opens its page. An uncaught error in the page fails the test.
 * @param {TestContext} t
 * @param {object} options
 * @param {string[]} [options.args] What follows `view`; none opens the demo.
 * @param {string} [options.at] The address's state, such as `level=pikmin2:LB-1&seed=1F`.
 * @param {string} [options.recovery] A folder for unsaved edits that outlasts the run.
 * @param {"light" | "dark"} [options.colorScheme]
 * @param {import("playwright-core").BrowserContext} [options.context] Another tab's, to share its storage.
 */
export async function openStudio(t, options = {}) {
  const { args = [], at = "", colorScheme = "dark", recovery } = options;
  const { server, url } = await serve(BINARY, args, recovery);
  t.after(() => server.kill());
  const page = await (options.context ?? (await newContext(t, colorScheme))).newPage();
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin)
      faults.push(`fetched ${request.url()}`);
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  page.setDefaultTimeout(60_000);
  await page.goto(`${url}&${at}`);
  return { page, url, server };
}

/** @param {TestContext} t @param {"light" | "dark"} colorScheme */
async function newContext(t, colorScheme) {
  browser ??= launchBrowser();
  const context = await (
    await browser
  ).newContext({
    viewport: { width: 1280, height: 800 },
    colorScheme,
    // Levels open paused, so that pictures can be compared and no time goes on drawing.
    reducedMotion: "reduce",
  });
  t.after(() => context.close());
  return context;
}
