// The site in Firefox. Puppeteer drives it, as Playwright needs a Firefox of its own making.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { launch } from "puppeteer-core";
import { scratch } from "../harness.js";
import { DATA, extractRetail } from "./discs.js";
import { hostSite } from "./host.js";
import { extractDemo, pack, searchOf } from "./visit.js";

const FIREFOX = process.env.FIREFOX ?? "/usr/bin/firefox-esr";

/** Only a file box that is in the page can be filled, so the disc is dropped from one. */
async function drop(page, disc) {
  await page.evaluate(() => {
    const box = Object.assign(document.createElement("input"), { type: "file", id: "disc" });
    box.onchange = () => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(box.files[0]);
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
      box.remove();
    };
    document.body.append(box);
  });
  await (await page.$("#disc")).uploadFile(disc);
}

const says = (page, words) =>
  page.waitForFunction((words) => document.body.innerText.includes(words), {}, words);

async function matchesOf(page) {
  await page.waitForSelector(".cave-status[data-state=done]");
  return page.$$eval("[aria-label=Matches] button", (all) => all.map((it) => it.textContent));
}

async function opensAndSearches(t, disc, floor, query) {
  const { url, close } = await hostSite();
  t.after(close);
  const browser = await launch({ browser: "firefox", executablePath: FIREFOX });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.setDefaultTimeout(60_000);
  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(`${url}#level=pikmin2:${floor}&game=own&q=${encodeURIComponent(query)}`);
  await says(page, "This link needs your game");
  await drop(page, disc);
  const expected = searchOf(`${floor} ${query}`, disc);
  assert.deepEqual(await matchesOf(page), expected);

  await page.click(".top-bar .icon-folder");
  await says(page, "MB remembered");
  rmSync(disc);
  await page.reload();
  await says(page, "Remembered copy");
  assert.deepEqual(await matchesOf(page), expected);
  assert.deepEqual(faults, []);
}

test("Firefox opens an RVZ of the demo, searches it and remembers it", (t) =>
  opensAndSearches(t, pack(extractDemo(t), "game.rvz"), "LB-4", "jigsaw_piece missing"));

test("and one of the real game", { skip: !DATA && "needs LEVELWRIGHT_TEST_DATA" }, (t) => {
  const folder = join(scratch(t), "game");
  extractRetail(folder);
  return opensAndSearches(t, pack(folder, "pikmin2.rvz"), "SCx-7", "minihoudai < 2");
});
