// Drives the page in Chromium: on the real binary, or with `TRANSPORT=site` on the built site.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { binaryOf, launchBrowser, serve } from "./launch.js";
import { hostWithStandIns } from "./site/studio.js";

/** @import { TestContext } from "node:test" */

const BINARY = binaryOf("debug");

export const isSite = process.env.TRANSPORT === "site";

/** The options of a test of what only the program has. */
export const serverOnly = { skip: isSite && "the site has no server" };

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
 * Opens the page on what `levelwright view` is given.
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
  const context =
    options.context ?? (await newContext(t, { colorScheme, serviceWorkers: "block" }));
  if (isSite) {
    const site = await hostWithStandIns();
    const page = await newPage(t, context, site.url);
    t.after(site.close);
    await site.open(page, args, at);
    return { page, site };
  }
  const { server, url } = await serve(BINARY, args, recovery);
  t.after(() => server.kill());
  const page = await newPage(t, context, url);
  await page.goto(`${url}&${at}`);
  return { page, url, server };
}

/** A tab in which an uncaught error, or a request to any host but that of `url`, fails the test. */
export async function newPage(t, context, url) {
  const page = await context.newPage();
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
  return page;
}

/** @param {TestContext} t @param {import("playwright-core").BrowserContextOptions} [options] */
export async function newContext(t, options) {
  browser ??= launchBrowser();
  const context = await (
    await browser
  ).newContext({
    viewport: { width: 1280, height: 800 },
    // Levels open paused, so that pictures can be compared and no time goes on drawing.
    reducedMotion: "reduce",
    ...options,
  });
  t.after(() => context.close());
  return context;
}
