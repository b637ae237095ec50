// Edits land on the record that was meant, whatever the timing of the hand and of the server.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { levelwright, openStudio, scratch, serverOnly } from "./harness.js";

const BURROW = "user/Mukki/mapunits/caveinfo/lantern_burrow.txt";

const button = (within, name) => within.getByRole("button", { name, exact: true });

const slowServer = (page) =>
  page.route(/api\/(draft|fields|caves\/floor)/, async (route) => {
    await sleep(400);
    await route.continue().catch(() => {});
  });

async function pointAt(target) {
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await target.boundingBox();
  await target.page().mouse.move(x + width / 2, y + height / 2);
}

/** One click of a run, held down while `meanwhile` lasts. */
async function press({ mouse }, clickCount = 1, meanwhile = () => sleep(40)) {
  await mouse.down({ clickCount });
  await meanwhile();
  await mouse.up({ clickCount });
}

async function save(page) {
  const answered = page.waitForResponse((it) => it.request().postData()?.includes('"save"'));
  await page.keyboard.press("Control+s");
  assert.ok((await answered).ok());
}

/** LB-4's entries, with its first enemy open. */
async function openEntries(t) {
  const mod = scratch(t);
  const at = "level=pikmin2:LB-4&tab=entries&audited=1000";
  const { page } = await openStudio(t, { args: ["demo:", "--mod", mod], at });
  const stored = () =>
    JSON.parse(levelwright("get", `demo:${BURROW}`, "floors.3.enemies", "--mod", mod, "--json"));
  const list = page.getByRole("region", { name: "Enemies" });
  await list.locator("[aria-expanded]").first().click();
  return { page, list, stored, before: stored() };
}

const spot = ([x, z, radius]) => `{ 0 ${x} 0 ${z} 0 ${radius} 1 1 }\n`;
const layout = (spots) => `${spots.length}\n${spots.map(spot).join("")}`;
const [A, B, C, D] = [10, 20, 30, 40].map((x) => [x, x + 1, 5]);

/** A file of four spots, with the third unfolded. */
async function openSpots(t, options = {}) {
  const file = join(scratch(t), "layout.txt");
  writeFileSync(file, layout([A, B, C, D]));
  const args = [file, ...(options.args ?? [])];
  const opened = await openStudio(t, { ...options, args, at: "file=layout.txt&field=spots.2" });
  const stored = () =>
    [...readFileSync(file, "utf8").matchAll(/{([^}]*)}/g)].map(([, text]) => {
      const numbers = text.trim().split(/\s+/).map(Number);
      return [numbers[1], numbers[3], numbers[5]];
    });
  const box = (field) => opened.page.getByLabel(field, { exact: true });
  await box("spots.2.radius").waitFor();
  return { ...opened, file, stored, box, outside: (spots) => writeFileSync(file, layout(spots)) };
}

test("a double-click on Place later swaps two entries once, on a slow server", async (t) => {
  const { page, stored, before } = await openEntries(t);
  await slowServer(page);
  await pointAt(button(page, "Place later"));
  await press(page, 1);
  await press(page, 2);
  await save(page);
  assert.deepEqual(stored(), [before[1], before[0], ...before.slice(2)]);
});

test("each press of a key moves an entry on, before the page has caught up", async (t) => {
  const { page, stored, before } = await openEntries(t);
  await slowServer(page);
  await button(page, "Place later").focus();
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await save(page);
  assert.deepEqual(stored(), [before[1], before[2], before[0], ...before.slice(3)]);
});

test("a number typed just before a long press on Place later is kept, and so is the click", async (t) => {
  const { page, list, stored, before } = await openEntries(t);
  await list
    .getByLabel(/: weight$/)
    .first()
    .fill("7");
  await pointAt(button(page, "Place later"));
  const redrawn = page.waitForResponse("**/api/caves/floor");
  await press(page, 1, () => redrawn.then(() => sleep(200)));
  await save(page);
  assert.deepEqual(stored(), [before[1], { ...before[0], weight: 7 }, ...before.slice(2)]);
});

test("a held arrow stops at the greatest weight, and is not refused", async (t) => {
  const { page, list, stored, before } = await openEntries(t);
  const weights = list.getByLabel(/: weight$/);
  await weights.first().focus();
  for (let repeat = 0; repeat < 12; repeat++) await page.keyboard.down("ArrowUp");
  await page.keyboard.up("ArrowUp");
  await save(page);
  assert.deepEqual(stored(), before.with(0, { ...before[0], weight: 9 }));
});

test("the page goes on after a press on a list whose popup takes the release", async (t) => {
  const { page } = await openEntries(t);
  const sound = page.getByRole("combobox", { name: "Sound" });
  await sound.dispatchEvent("pointerdown", { button: 0 });
  await sound.selectOption("Metal");
  await button(page, "1 unsaved change").waitFor({ timeout: 15_000 });
});

test("a held key on Remove removes one entry, and adds none", async (t) => {
  const { page, stored, before } = await openEntries(t);
  await button(page, "Remove").focus();
  await page.keyboard.down("Enter");
  await button(page, "Remove").waitFor({ state: "detached" });
  for (let repeat = 0; repeat < 5; repeat++) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await save(page);
  assert.deepEqual(stored(), before.slice(1));
});

test("a double-click on Remove takes one record, though the next has moved under it", async (t) => {
  const { page, stored } = await openSpots(t);
  await pointAt(button(page, "Remove spots.0"));
  await press(page, 1);
  await button(page, "Remove spots.3").waitFor({ state: "detached" });
  await press(page, 2);
  await save(page);
  assert.deepEqual(stored(), [B, C, D]);
});

test("every arrow key counts on a slow server, and a held one is one step", async (t) => {
  const { page, stored, box } = await openSpots(t);
  await slowServer(page);
  await box("spots.2.radius").focus();
  for (let tap = 0; tap < 6; tap++) await page.keyboard.press("ArrowUp", { delay: 120 });
  for (let repeat = 0; repeat < 10; repeat++) {
    await page.keyboard.down("ArrowUp");
    await sleep(120);
  }
  await page.keyboard.up("ArrowUp");
  await button(page, "7 unsaved changes").waitFor();
  await save(page);
  assert.deepEqual(stored(), [A, B, [30, 31, 21], D]);
});

test("a value typed straight after an undo does not clash with that undo", async (t) => {
  const { page, stored, box } = await openSpots(t);
  await box("spots.2.radius").fill("6");
  await page.keyboard.press("Enter");
  await button(page, "1 unsaved change").waitFor();
  await slowServer(page);
  await page.keyboard.press("Control+z");
  await box("spots.2.radius").fill("8");
  await page.keyboard.press("Enter");
  await save(page);
  assert.deepEqual(stored(), [A, B, [30, 31, 8], D]);
});

test("a value typed straight after an edit still clashes with another program's", async (t) => {
  const { page, box, outside } = await openSpots(t);
  await box("spots.2.position.0").fill("1");
  await box("spots.2.radius").fill("8");
  await page.locator('[aria-label="spots.2.position.0"][value="1"]').waitFor();
  await page.waitForTimeout(500);
  outside([A, B, [30, 31, 9], D]);
  await page.locator('[aria-label="spots.2.radius"][value="9"]').waitFor();
  await page.keyboard.press("Enter");
  await page.getByRole("row", { name: "spots.2.radius 8 9" }).waitFor();
});

test("a slow save says so, and the keys go on in the box that had them", async (t) => {
  const { page, stored, box } = await openSpots(t);
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/api/draft", async (route) => {
    if (route.request().postDataJSON().command === "save") await released;
    await route.continue();
  });
  await box("spots.2.radius").fill("6");
  await page.keyboard.press("Control+s");
  await button(page, "Saving…").waitFor();
  await page.keyboard.press("ArrowUp");
  release();
  await page.locator('[aria-label="spots.2.radius"][value="7"]').waitFor();
  await button(page, "1 unsaved change").waitFor();
  assert.deepEqual(stored(), [A, B, [30, 31, 6], D]);
});

test("typing goes on through an outside change, and touches only its own field", async (t) => {
  const { page, stored, box, outside } = await openSpots(t);
  await box("spots.2.position.0").fill("7");
  outside([B, [30, 99, 5], D]);
  await page.locator('[aria-label="spots.1.position.2"][value="99"]').waitFor();
  await page.keyboard.type("7");
  // Save looks disabled until this very click has sent the value.
  await pointAt(button(page, "Save"));
  await press(page);
  await page.getByText(/^Saved /).waitFor();
  assert.deepEqual(stored(), [B, [77, 99, 5], D]);
});

test("a removal follows its record when another program removes an earlier one", async (t) => {
  const { page, stored, outside } = await openSpots(t);
  await button(page, "Remove spots.2").click();
  await button(page, "1 unsaved change").waitFor();
  outside([B, C, D]);
  await button(page, "Remove spots.2").waitFor({ state: "detached" });
  await save(page);
  assert.deepEqual(stored(), [B, D]);
});

test("clashes show both values, hold up no other edit, and are settled one by one", async (t) => {
  const { page, stored, box, outside } = await openSpots(t);
  for (const [field, text] of Object.entries({ "position.0": "1", "position.2": "2", radius: "3" }))
    await box(`spots.2.${field}`).fill(text);
  await page.keyboard.press("Enter");
  await button(page, "3 unsaved changes").waitFor();
  outside([A, B, [30, 88, 9], D]);
  const clashes = page.getByRole("alert", { name: "Clashes" });
  await clashes.getByRole("row", { name: "spots.2.position.2 2 88" }).waitFor();
  await clashes.getByRole("row", { name: "spots.2.radius 3 9" }).waitFor();
  await save(page);
  assert.deepEqual(stored()[2], [1, 88, 9]);

  await button(clashes, "Drop mine").first().dblclick({ delay: 100 });
  await button(page, "1 set aside").waitFor();
  await button(clashes, "Keep mine").click();
  await clashes.waitFor({ state: "hidden" });
  await save(page);
  assert.deepEqual(stored(), [A, B, [1, 88, 3], D]);
});

test("clashes keep to half of a narrow window, and fold away until there is a new one", async (t) => {
  const { page, box, outside } = await openSpots(t);
  await page.setViewportSize({ width: 700, height: 700 });
  for (const field of ["position.2", "radius"]) await box(`spots.2.${field}`).fill("2");
  await page.keyboard.press("Enter");
  await button(page, "2 unsaved changes").waitFor();
  outside([A, B, [30, 88, 5], D]);
  const clashes = page.getByRole("alert", { name: "Clashes" });
  await button(clashes, "Choose later").click();
  await button(clashes, "Keep mine").waitFor({ state: "detached" });
  const { x, width, height } = await clashes.boundingBox();
  assert.ok(x + width <= 350 && height < 60);
  outside([A, B, [30, 88, 9], D]);
  await button(clashes, "Keep mine").nth(1).waitFor();
});

test("a copy is unfolded, and an edit to it leaves the original alone", async (t) => {
  const { page, stored, box } = await openSpots(t);
  await button(page, "Add a copy of spots.0").dblclick();
  await box("spots.4.radius").fill("6");
  await save(page);
  assert.deepEqual(stored(), [A, B, C, D, [10, 11, 6]]);
});

test("an old tab follows a new run on the same port", serverOnly, async (t) => {
  const recovery = scratch(t);
  const { page, url, server, file, box } = await openSpots(t, { recovery });
  await box("spots.2.radius").fill("6");
  await save(page);
  server.kill();
  await once(server, "exit");
  await button(page, "Not connected").waitFor();

  const args = [file, "--port", new URL(url).port];
  const at = "file=layout.txt&field=spots.0";
  const second = await openStudio(t, { args, at, recovery, context: page.context() });
  await second.page.getByLabel("spots.0.radius").fill("7");
  await second.page.keyboard.press("Enter");
  await button(page, "1 unsaved change").waitFor();
});
