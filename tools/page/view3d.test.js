// The 3D view: what it draws, what a click selects, and what a drag writes.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { levelwright, scratch, serverOnly } from "./harness.js";
import {
  POND,
  UNITS,
  addressOf,
  button,
  changed,
  covered,
  drag,
  drawn,
  grip,
  middleOf,
  openLevel,
  pixelsOf,
  samplePng,
  setLayer,
  share,
  valueOf,
} from "./view3d.js";

const isBlue = ([red, green, blue]) => blue > 90 && blue > red + 40 && blue >= green;
const isGreen = ([red, green, blue]) => green > red + 10 && green > blue + 10;
const isSnow = (pixel) => Math.min(...pixel) > 170;

/** Selects with the keyboard until the inspector has a field. */
async function selectNext(page, field) {
  const box = page.getByLabel(field).first();
  for (let tries = 0; tries < 40 && !(await box.isVisible()); tries++) {
    await Promise.all([page.waitForResponse(/api\/fields/), page.keyboard.press(".")]);
    await drawn(page);
  }
  return box.getAttribute("aria-label");
}

/** Yaz0, written out here so that the product is not its own witness. */
function unpack(packed) {
  assert.equal(packed.toString("latin1", 0, 4), "Yaz0");
  const bytes = [];
  for (
    let at = 16, flags = 0, left = 0;
    bytes.length < packed.readUInt32BE(4);
    flags <<= 1, left--
  ) {
    if (left === 0) [flags, left] = [packed[at++], 8];
    if (flags & 0x80) {
      bytes.push(packed[at++]);
      continue;
    }
    const code = packed.readUInt16BE((at += 2) - 2);
    const count = code >> 12 ? (code >> 12) + 2 : packed[at++] + 18;
    for (let copied = 0; copied < count; copied++) bytes.push(bytes.at(-(code & 0xfff) - 1));
  }
  return Buffer.from(bytes);
}

test("a Pikmin 2 room shows its grass and its pond, and layers come and go", async (t) => {
  const { page } = await openLevel(t, `level=pikmin2:${POND}`);
  const whole = await pixelsOf(page);
  assert.ok(share(whole, isGreen) > 0.03, "grass");
  await button(page, "Export").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: /^Picture/ }).click(),
  ]);
  const saved = await page.evaluate(samplePng, readFileSync(await download.path(), "base64"));
  assert.ok(share(JSON.parse(saved), isGreen) > 0.03, "grass in the saved picture");

  await setLayer(page, "Terrain", false);
  const pond = await pixelsOf(page);
  assert.ok(share(pond, isBlue) > 0.01, "water");
  assert.equal(share(pond, isGreen), 0);
  await setLayer(page, "Water", false);
  await page.reload();
  assert.equal(covered(await pixelsOf(page)), 0);
  await setLayer(page, "Routes", true);
  assert.ok(covered(await pixelsOf(page)) > 0, "routes");
});

test("a course shows its snow, takes its surfaces' colours, and a click finds a patch", async (t) => {
  const { page } = await openLevel(t, "level=ssx:larch&layers=-sky");
  assert.ok(share(await pixelsOf(page), isSnow) > 0.03, "snow");
  await setLayer(page, "Props", false);
  const plain = await pixelsOf(page);
  await button(page, "Surfaces").click();
  await page.getByRole("list", { name: "Surface types" }).getByText("Powder").waitFor();
  assert.ok(changed(plain, await pixelsOf(page)) > 0.02);

  await setLayer(page, "Rails", false);
  await page.mouse.click(...(await middleOf(page.locator(".view3d canvas"))));
  await page.getByRole("heading", { name: /^Patch \d+$/ }).waitFor();
  await page.getByLabel(/^patches\.\d+\.surface$/).waitFor();
});

test("a town's water moves only while it plays, and its crisis keeps the camera", async (t) => {
  const { page } = await openLevel(t, "level=dothack:town99&layers=-sky,-objects");
  const town = await pixelsOf(page);
  assert.ok(covered(town) > 0.15);
  await setLayer(page, "Models", false);
  const water = await pixelsOf(page);
  assert.ok(covered(water) > 0.01);
  assert.equal(changed(water, await pixelsOf(page)), 0);
  await button(page, "Play (P)").click();
  await page.waitForTimeout(700);
  await button(page, "Pause (P)").click();
  assert.ok(changed(water, await pixelsOf(page)) > covered(water) / 20);

  await setLayer(page, "Models", true);
  await page.locator(".view3d canvas").press("ArrowLeft", { delay: 400 });
  await page.waitForURL(/camera=/);
  const turned = await pixelsOf(page);
  const camera = addressOf(page).get("camera");
  await Promise.all([page.waitForResponse(/api\/scene/), button(page, "Crisis").click()]);
  assert.ok(changed(turned, await pixelsOf(page)) > 0.01);
  await Promise.all([page.waitForResponse(/api\/scene/), button(page, "Normal").click()]);
  assert.equal(changed(turned, await pixelsOf(page)), 0);
  assert.equal(addressOf(page).get("camera"), camera);
});

test("a dragged waterbox is one edit, and Save puts it in the archive's bytes", async (t) => {
  const folder = join(scratch(t), POND);
  mkdirSync(folder);
  const archive = join(folder, "texts.szs");
  levelwright("extract", `demo:${UNITS}/${POND}/texts.d`, "-o", `${folder}-texts`);
  levelwright("pack", `${folder}-texts`, "-o", archive);
  const line = (x2) => `-255.000000 -108.000000 -255.000000 ${x2.toFixed(6)} -8.000000 85.000000`;
  assert.ok(unpack(readFileSync(archive)).includes(line(255)));

  // From straight above, with x to the right and the pond in the middle.
  const { page } = await openLevel(t, `level=pikmin2:${POND}&camera=0_0_-85_0_80_1200`, [folder]);
  await page.mouse.click(...(await middleOf(page.locator(".view3d canvas"))));
  const [x] = await drag(page, "x2", [40, 0]);
  await button(page, "1 unsaved change").waitFor();
  await page.locator('input[aria-label="boxes.0.x2"]:not([value="255"])').waitFor();
  const x2 = await valueOf(page, "boxes.0.x2");
  // 40 pixels of a view that is 50° high, seen from 1,258 units.
  const { height } = await page.locator(".view3d canvas").boundingBox();
  const expected = 255 + (40 * 2 * Math.tan((25 * Math.PI) / 180) * 1258) / height;
  assert.ok(Math.abs(x2 - expected) < 3, `${x2} is not near ${expected}`);
  await drawn(page);
  assert.ok(
    Math.abs((await middleOf(grip(page, "x2")))[0] - x) < 2,
    "the face is under the pointer",
  );

  await page.keyboard.press("Control+s");
  await button(page, "No unsaved changes").waitFor();
  assert.ok(unpack(readFileSync(archive)).includes(line(x2)));
});

for (const [thing, at, field] of [
  [
    "a spawn spot",
    `level=pikmin2:${POND}&layers=spawns,-terrain,-water`,
    /^spots\.\d+\.position\.0$/,
  ],
  [
    "a waypoint",
    `level=pikmin2:${POND}&layers=routes,-terrain,-water`,
    /^waypoints\.\d+\.position\.0$/,
  ],
  ["an SSX instance", "level=ssx:larch&layers=-sky", /^instances\.\d+\.position\.0$/],
  [
    "a town's dummy",
    "level=dothack:town99&layers=dummies,-models,-objects,-water,-sky",
    /^chunks\.\d+\.position\.0$/,
  ],
]) {
  test(`${thing} is dragged, nudged with a key, and put back by Undo`, async (t) => {
    const { page } = await openLevel(t, at);
    const x = await selectNext(page, field);
    const shows = (value) => page.locator(`input[aria-label="${x}"][value="${value}"]`);
    const before = await valueOf(page, x);
    await drag(page, "x", [40, 0]);
    await shows(before).waitFor({ state: "detached" });
    await button(page, "1 unsaved change").waitFor();
    const dragged = await valueOf(page, x);
    assert.ok(dragged > before);

    await drawn(page);
    await page.locator('[data-grip="x"]:focus').waitFor();
    await page.keyboard.press("ArrowRight");
    await shows(dragged).waitFor({ state: "detached" });
    assert.ok(Math.abs((await valueOf(page, x)) - dragged - 1) < 0.01);
    await page.keyboard.press("Control+z");
    await shows(dragged).waitFor();
    await page.keyboard.press("Control+z");
    await shows(before).waitFor();
  });
}

test("in a turned room a face follows the pointer, and the selection outlasts a reload", async (t) => {
  const floors = levelwright("cave", "generate", "LB2", ..."0123456789ABCDEF", "--json");
  const turnedPond = ({ units }) => units.find(({ name, turn }) => name === POND && turn % 2);
  const { seed } = floors.trim().split("\n").map(JSON.parse).find(turnedPond);
  const pick = `boxes.0@${UNITS}/${POND}/texts.szs/waterbox.txt`;
  const at = `level=pikmin2:LB-2&seed=${seed}&pane=3d&layers=-terrain,-objects&pick=${pick}`;
  const { page } = await openLevel(t, `${at}&camera=0_0_0_0_89_1000`);
  await page.keyboard.press("f");
  await page.waitForURL((url) => !url.hash.includes("camera=0_0_0"));
  await grip(page, "x2").waitFor();
  await drawn(page);

  // From above, the room's own x runs up or down the picture.
  const [from, to] = [await middleOf(grip(page, "x1")), await middleOf(grip(page, "x2"))];
  assert.ok(Math.abs(to[0] - from[0]) < 5);
  const [, y] = await drag(page, "x2", [0, (from[1] - to[1]) / 3]);
  await page.locator('input[aria-label="boxes.0.x2"]:not([value="255"])').waitFor();
  const x2 = await valueOf(page, "boxes.0.x2");
  assert.ok(Math.abs(x2 - (255 - 510 / 3)) < 4, `${x2} is not a third of the way in`);

  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await grip(page, "x2").waitFor();
  await drawn(page);
  assert.ok(Math.abs((await middleOf(grip(page, "x2")))[1] - y) < 3, "the face stayed there");
});

test("the picture comes back after the browser resets its graphics", async (t) => {
  const { page } = await openLevel(t, `level=pikmin2:${POND}`);
  const before = await pixelsOf(page);
  const switcher = await page
    .locator(".view3d canvas")
    .evaluateHandle((canvas) => canvas.getContext("webgl2").getExtension("WEBGL_lose_context"));
  await switcher.evaluate((it) => it.loseContext());
  await page.getByText("has reset its graphics").waitFor();
  await switcher.evaluate((it) => it.restoreContext());
  await page.getByText("has reset its graphics").waitFor({ state: "detached" });
  assert.equal(changed(before, await pixelsOf(page)), 0);

  await page.getByRole("link", { name: /Larch Hollow/ }).focus();
  await page.keyboard.press("w");
  await page.waitForURL(/camera=/);
  await page.keyboard.press("Alt+v");
  await page.locator(".view3d canvas:focus").waitFor();
});

test(
  "given tables place a loose town's pieces, follow their file, and offer an area's rooms",
  serverOnly,
  async (t) => {
    const folder = scratch(t);
    const file = join(scratch(t), "tables.json");
    for (const name of ["town99.ccs", "se1_1.ccs"])
      levelwright("extract", "demo:DATA/DATA.BIN/town99.cmp", "--whole", "-o", join(folder, name));
    const tables = JSON.parse(levelwright("dump", "demo:DATA/GCMN.PRG"));
    writeFileSync(file, JSON.stringify(tables));
    const { page } = await openLevel(t, "level=dothack:town99", [folder, "--tables", file]);
    assert.ok(covered(await pixelsOf(page)) > 0.1);

    // The same file as an event area, whose second room has one model.
    const [models] = tables.model_tables;
    tables.model_tables.push({ ...models, name: "SPARSE", rows: models.rows.slice(0, 1) });
    tables.scene_sets = [{ class: "EVENTAREA01", files: ["se1_1"], tables: [] }];
    writeFileSync(file, JSON.stringify(tables));
    await page.locator("summary", { hasText: "Event areas" }).click();
    await page.getByRole("link", { name: "se1_1", exact: true }).click();
    await page.getByLabel("Room", { exact: true }).waitFor();
    const furnished = covered(await pixelsOf(page));
    await Promise.all([
      page.waitForResponse(/api\/scene/),
      page.getByLabel("Room", { exact: true }).selectOption("2"),
    ]);
    assert.ok(covered(await pixelsOf(page)) < furnished / 2);
  },
);

const data = process.env.LEVELWRIGHT_TEST_DATA;

test(
  "a course of Garibaldi's size is seen from its side, in few draw calls",
  { skip: !data && "needs LEVELWRIGHT_TEST_DATA" },
  async (t) => {
    const { page } = await openLevel(t, "level=ssx:large", [
      join(data, "ssx-tricky/large/large.big"),
    ]);
    const calls = Number(await page.locator(".view3d canvas").getAttribute("data-draw-calls"));
    assert.ok(calls > 0 && calls <= 300, `${calls} draw calls`);
    // Seen end on, it covers a twentieth of the view.
    assert.ok(covered(await pixelsOf(page)) > 0.08);
  },
);
