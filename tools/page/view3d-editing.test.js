// Editing in the 3D view, at the pace of a hand and with a server that takes its time.

import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { levelwright, openStudio, scratch } from "./harness.js";
import { POND, UNITS, addressOf, button, changed, covered, drag, drawn } from "./view3d.js";
import { grip, middleOf, openLevel, pixelsOf, setLayer, valueOf } from "./view3d.js";

const FROM_ABOVE = "camera=0_0_0_0_89_900";
const SPOTS = [
  [-100, 0, 50],
  [0, 0, 50],
  [100, 0, 50],
];

const layoutOf = (spots) =>
  `${spots.length}\n${spots.map((place) => `{ 1 ${place.join(" ")} 0 0 1 1 }\n`).join("")}`;

/** Each waypoint is its x, its z and its links. */
const routeOf = (points) =>
  `${points.length}\n` +
  points
    .map(([x, z, ...links], at) => `{ ${at} ${links.length} ${links.join(" ")} ${x} 0 ${z} 10 }\n`)
    .join("");

/** Opens a unit whose files the test can change from outside. `null` removes a file. */
async function openUnit(t, files, at) {
  const folder = join(scratch(t), POND);
  const texts = join(folder, "texts.d");
  levelwright("extract", `demo:${UNITS}/${POND}/texts.d`, "-o", texts);
  const write = (name, text) => writeFileSync(join(texts, name), text);
  for (const [name, text] of Object.entries(files)) {
    if (text === null) rmSync(join(texts, name));
    else write(name, text);
  }
  const { page } = await openLevel(t, `level=pikmin2:${POND}&${at}`, [folder]);
  const edits = [];
  page.on("request", (request) => {
    if (request.url().endsWith("/api/draft")) edits.push(request.postDataJSON().edits);
  });
  return { page, write, edits, read: (name) => readFileSync(join(texts, name), "utf8") };
}

/** Selects the first thing that is shown and every next one, until one has this title. */
async function select(page, title) {
  await page.locator(".view3d canvas").focus();
  for (let tries = 0; tries < 30 && !(await heading(page, title).isVisible()); tries++)
    await page.keyboard.press(".");
  await heading(page, title).waitFor();
}

async function openSpot(t) {
  const at = `layers=spawns,-terrain,-water&${FROM_ABOVE}`;
  const unit = await openUnit(t, { "layout.txt": layoutOf(SPOTS) }, at);
  await select(unit.page, "spawn 1");
  await grip(unit.page, "x").waitFor();
  await unit.page.waitForURL((url) => !url.hash.includes(FROM_ABOVE));
  return unit;
}

/** Keeps requests from the server until the function that this gives is called. */
async function holdUp(page, route) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(`**/api/${route}`, (request) => released.then(() => request.continue()));
  return release;
}

const inspector = (page) => page.getByRole("complementary", { name: "Inspector" });
const heading = (page, name) => inspector(page).getByRole("heading", { name, exact: true });
const shows = (page, field, value) =>
  page.locator(`input[aria-label="${field}"][value="${value}"]`).waitFor();
const unsaved = (page, count) =>
  button(page, `${count || "No"} unsaved change${count === 1 ? "" : "s"}`).waitFor();
const isNear = (a, b, within = 2) => Math.hypot(a[0] - b[0], a[1] - b[1]) < within;

async function isUncovered(locator) {
  await locator.click({ trial: true, timeout: 10_000 });
}

test("the selection follows its record through outside changes, and goes with it", async (t) => {
  const { page, write } = await openSpot(t);
  const most = page.getByLabel("spots.1.max_group", { exact: true });
  await most.fill("5");
  await most.press("Enter");
  await inspector(page).getByText("1, 5", { exact: true }).waitFor();

  write("layout.txt", layoutOf(SPOTS.slice(1)));
  await heading(page, "spawn 0").waitFor();
  await shows(page, "spots.0.max_group", 5);
  await button(page, "Undo (Ctrl+Z)").click();
  await inspector(page).getByText("1, 1", { exact: true }).waitFor();

  write("layout.txt", layoutOf(SPOTS.slice(2)));
  await inspector(page).waitFor({ state: "hidden" });
  assert.equal(await page.locator(".grip").count(), 0);
  assert.equal(addressOf(page).get("pick"), null);
});

test("a town's crisis lets go of the normal town's record", async (t) => {
  const pick = "pick=chunks.70@DATA/DATA.BIN/town99.cmp";
  const { page } = await openLevel(t, `level=dothack:town99&layers=-sky,-models,-water&${pick}`);
  await grip(page, "x").waitFor();
  const normal = page.locator('a[title="DATA/DATA.BIN/town99.cmp"]:visible');
  assert.equal(await normal.count(), 2);
  await button(page, "Crisis").click();
  await inspector(page).waitFor({ state: "hidden" });
  assert.equal(await normal.count(), 0);
  assert.equal(await page.locator(".grip").count(), 0);
});

test("arrow keys on a handle all count while the server is slow, and turn nothing", async (t) => {
  const { page, edits } = await openSpot(t);
  const camera = addressOf(page).get("camera");
  const handle = await page.locator('[data-grip="x"]').elementHandle();
  await handle.focus();
  const release = await holdUp(page, "draft");
  for (let taps = 0; taps < 3; taps++) await page.keyboard.press("ArrowRight");
  // The answers, and their scenes, arrive while the key is held.
  for (let repeats = 0; repeats < 4; repeats++) await page.keyboard.down("ArrowRight");
  release();
  await shows(page, "spots.1.position.0", 3);
  await drawn(page);
  for (let repeats = 0; repeats < 4; repeats++) await page.keyboard.down("ArrowRight");
  await page.keyboard.up("ArrowRight");
  await shows(page, "spots.1.position.0", 11);
  await unsaved(page, 4);
  await drawn(page);

  const step = (was, set) => [{ field: "spots.id:1.position.id:0", action: { set }, was }];
  assert.deepEqual(edits, [step(0, 1), step(1, 2), step(2, 3), step(3, 11)]);
  assert.ok(await handle.evaluate((it) => it === it.ownerDocument.activeElement));
  assert.equal(addressOf(page).get("camera"), camera);
});

test("a second drag goes on from the first before that is answered", async (t) => {
  const { page, edits } = await openSpot(t);
  const release = await holdUp(page, "draft");
  await drag(page, "x", [40, 0]);
  const end = await drag(page, "x", [40, 0]);
  release();
  await unsaved(page, 2);
  const [[first], [second]] = edits;
  assert.equal(second.was, first.action.set);
  await shows(page, "spots.1.position.0", second.action.set);
  await drawn(page);
  assert.ok(isNear(await middleOf(grip(page, "x")), end));
});

test("a handle goes on from a typed value or an undo that the scene does not show yet", async (t) => {
  const { page, edits } = await openSpot(t);
  const release = await holdUp(page, "scene");
  const nudge = () => page.locator('[data-grip="x"]').press("ArrowRight");
  const box = page.getByLabel("spots.1.position.0", { exact: true });
  await box.fill("3");
  await nudge();
  await shows(page, "spots.1.position.0", 4);
  await page.keyboard.press("Control+z");
  await nudge();
  await nudge();
  await shows(page, "spots.1.position.0", 5);
  await box.fill("1");
  const end = await middleOf(grip(page, "x"));
  await page.mouse.move(...end);
  await page.mouse.down();
  await page.mouse.move((end[0] += 60), end[1], { steps: 2 });
  await page.mouse.up();
  await unsaved(page, 5);
  release();
  await shows(page, "spots.1.position.0", edits.at(-1)[0].action.set);
  await drawn(page);
  assert.ok(isNear(await middleOf(grip(page, "x")), end));
});

test("a save takes in an arrow that is still held on a handle", async (t) => {
  const { page, read } = await openSpot(t);
  await page.locator('[data-grip="x"]').focus();
  for (let repeats = 0; repeats < 4; repeats++) await page.keyboard.down("ArrowRight");
  await page.keyboard.press("Control+s");
  await page.getByText(/^Saved /).waitFor();
  await page.keyboard.up("ArrowRight");
  assert.match(read("layout.txt"), /\s4(\.0+)?\s+0(\.0+)?\s+50/);
  await page.keyboard.press("ArrowRight");
  await shows(page, "spots.1.position.0", 5);
});

test("a drag outlasts another program's change, and leaves that program's z", async (t) => {
  const { page, write, edits } = await openSpot(t);
  const [x, y] = await middleOf(grip(page, "x"));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 30, y, { steps: 2 });
  write("layout.txt", layoutOf([[0, 0, 51], SPOTS[2]]));
  await heading(page, "spawn 0").waitFor();
  await drawn(page);
  assert.ok(Math.abs((await middleOf(grip(page, "x")))[0] - x - 30) < 2, "it is still held");
  await page.mouse.move(x + 60, y, { steps: 2 });
  await page.mouse.up();
  await unsaved(page, 1);
  await shows(page, "spots.0.position.0", edits[0][0].action.set);
  await drawn(page);
  assert.ok(Math.abs((await middleOf(grip(page, "x")))[0] - x - 60) < 2);
  assert.equal(await valueOf(page, "spots.0.position.2"), 51);
});

test("a double-click goes to its place, whatever its first click brings up there", async (t) => {
  const water = "0 { 1 -900 -100 -900 900 30 900 }\n";
  const { page, edits } = await openUnit(t, { "waterbox.txt": water }, FROM_ABOVE);
  const canvas = page.locator(".view3d canvas");
  const box = await canvas.boundingBox();
  await page.mouse.click(box.x + 200, box.y + 200);
  const places = [await middleOf(button(page, "Remove boxes.0")), await middleOf(grip(page, "y2"))];
  assert.deepEqual(await canvas.boundingBox(), box);

  for (const [x, y] of places) {
    await page.keyboard.press("Escape");
    await page.evaluate((pose) => {
      location.hash = location.hash.replace(/camera=[^&]*/, pose);
    }, FROM_ABOVE);
    await drawn(page);
    await page.mouse.click(x, y);
    await button(page, "Remove boxes.0").waitFor();
    await grip(page, "y2").waitFor();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.move(x + 1, y);
    await page.mouse.up({ clickCount: 2 });
    await page.waitForURL((url) => !url.hash.includes(FROM_ABOVE));
    const [across, height] = addressOf(page).get("camera").split("_").map(Number);
    // The view is 50° high, and the water 870 below the eye.
    const expected = ((x - box.x - box.width / 2) * 2 * Math.tan(0.4363) * 870) / box.height;
    assert.ok(Math.abs(across - expected) < 12, `${across} is not near ${expected}`);
    assert.ok(Math.abs(height - 30) < 1);
  }
  assert.deepEqual(edits, []);
});

test("a copy is one step, and is selected beside its original with its layer shown", async (t) => {
  const { page } = await openSpot(t);
  await setLayer(page, "Spawns", false);
  await button(page, "Add a copy of spots.1").dblclick();
  await heading(page, "spawn 3").waitFor();
  await unsaved(page, 1);
  const x = await valueOf(page, "spots.3.position.0");
  assert.ok(Math.abs(x) > 15 && Math.abs(x) < 60, `${x} is not a little aside`);
  assert.match(addressOf(page).get("layers"), /spawns/);
  await isUncovered(grip(page, "level"));
  await page.keyboard.press("Control+z");
  await unsaved(page, 0);
  await inspector(page).waitFor({ state: "hidden" });
});

test("the copy of a town's dummy is selected beside it", async (t) => {
  const pick = "pick=chunks.70@DATA/DATA.BIN/town99.cmp";
  const { page } = await openLevel(t, `level=dothack:town99&layers=-sky,-models,-water&${pick}`);
  const boxes = inspector(page).locator(".vector input");
  await boxes.first().waitFor();
  const place = () => boxes.evaluateAll((all) => all.slice(0, 3).map(({ value }) => value));
  const original = await place();
  await button(page, "Add a copy of chunks.70").click();
  await page.waitForURL((url) =>
    /dummies.*pick=chunks\.(?!70@)|pick=chunks\.(?!70@).*dummies/.test(url.hash),
  );
  await isUncovered(grip(page, "level"));
  await boxes.first().waitFor();
  assert.notDeepEqual(await place(), original);
  await unsaved(page, 1);
});

for (const [thing, field] of [
  ["prop", "instances.0"],
  ["rail", "splines.0"],
  ["patch", "patches.0"],
]) {
  test(`the copy of a course's ${thing} is selected, and somewhere else`, async (t) => {
    const at = "level=ssx:larch&layers=-sky,-terrain,-props";
    const levels = levelwright("levels", "demo:", "--json").trim().split("\n").map(JSON.parse);
    const { path } = levels.find(({ id }) => id === "larch");
    const { page } = await openLevel(t, `${at}&pick=${field}@${path}`);
    const asked = page.waitForRequest(/api\/draft/);
    await button(page, `Add a copy of ${field}`).click();
    const [, aside] = (await asked).postDataJSON().edits;
    const copy = aside.field.split(".").slice(0, 2).join(".");
    await page.waitForURL((url) => url.hash.includes(`pick=${copy}@`));
    await button(page, `Add a copy of ${copy}`).waitFor();
    await unsaved(page, 1);
  });
}

test("a unit with no water or spots is given those and a waypoint, in view", async (t) => {
  const files = { "waterbox.txt": null, "layout.txt": null, "route.txt": routeOf([[0, 200]]) };
  const { page, read } = await openUnit(t, files, "camera=5000_0_0_0_50_900");
  for (const [thing, title, handle] of [
    ["Water", "waterbox 0", "x1"],
    ["Spot", "spawn 0", "level"],
    ["Waypoint", "waypoint 1", "level"],
  ]) {
    await button(page, "Add").click();
    await button(page, thing).dblclick();
    await heading(page, title).waitFor();
    await isUncovered(grip(page, handle));
  }
  await unsaved(page, 3);
  assert.equal(addressOf(page).get("layers"), "waterboxes,spawns,routes");
  await page.keyboard.press("Control+s");
  await unsaved(page, 0);
  assert.match(read("waterbox.txt"), /# 0\/1/);
  await page.getByText("No problems").waitFor();
});

test("waypoints are linked and unlinked by mouse and by keyboard, where there is room", async (t) => {
  const ring = [2, 3, 4, 5, 6, 7, 8, 9];
  const others = ring.map((at) => [60 * at - 330, at * 10 + 60, 1]);
  const route = routeOf([[0, -100], [0, 0, ...ring], ...others]);
  const at = `layers=routes,-terrain,-water&${FROM_ABOVE}`;
  const { page, read } = await openUnit(t, { "route.txt": route }, at);
  const linksOf = async (waypoint) => {
    await page.keyboard.press("Control+s");
    await unsaved(page, 0);
    const record = read("route.txt").replace(/#.*/g, "").split("{")[waypoint + 1];
    const [, count, ...rest] = record.trim().split(/\s+/).map(Number);
    return rest.slice(0, count);
  };
  await select(page, "waypoint 0");
  await page.keyboard.press("Home");
  await button(page, "Link").click();
  await button(page, "Link with waypoint 2").dblclick();
  await button(page, "Unlink from waypoint 2").waitFor();
  await unsaved(page, 1);
  assert.deepEqual([await linksOf(0), await linksOf(2)], [[2], [1, 0]]);
  assert.equal(await page.getByRole("button", { name: /waypoint 1$/ }).count(), 0, "it is full");

  await page.keyboard.press("Escape");
  await page.keyboard.press("l");
  const unlink = button(page, "Unlink from waypoint 2").and(page.locator(":focus"));
  await page.locator(".link-target:focus").waitFor();
  for (let tries = 0; tries < 9 && !(await unlink.count()); tries++)
    await page.keyboard.press("ArrowRight");
  await page.keyboard.down("Enter");
  await button(page, "Link with waypoint 2").waitFor();
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await unsaved(page, 1);
  assert.deepEqual([await linksOf(0), await linksOf(2)], [[], [1]]);

  await button(page, "One way").click();
  await button(page, "Link one way to waypoint 1").click();
  await button(page, "Remove the link to waypoint 1").waitFor();
  assert.deepEqual([await linksOf(0), await linksOf(1)], [[1], ring]);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");
  await inspector(page).waitFor({ state: "hidden" });
  const isOrange = ([red, green, blue]) => red > 200 && green > 120 && blue < 80;
  assert.ok((await pixelsOf(page)).some(isOrange), "a one-way link has its own colour");
});

test("a floor's carry paths show in 3D with the map's overlay", async (t) => {
  const layers = "layers=-terrain,-water,-objects,-backdrop";
  const { page } = await openLevel(t, `level=pikmin2:LB-3&seed=D3&pane=3d&${layers}`);
  assert.equal(covered(await pixelsOf(page)), 0);
  await page.keyboard.press("3");
  await page.waitForURL(/show=paths/);
  assert.ok(covered(await pixelsOf(page)) > 0);
  await setLayer(page, "Carry paths", false);
  assert.equal(addressOf(page).get("show"), null);
  assert.equal(covered(await pixelsOf(page)), 0);
});

for (const [kind, at] of [
  ["dummy", "level=dothack:town99&layers=dummies,-sky,-water,-objects"],
  ["light", "level=ssx:larch&layers=-sky,-props"],
]) {
  test(`a ${kind} is seen, named and picked from under the ground`, async (t) => {
    const { page } = await openLevel(t, at);
    await page.locator(".view3d canvas").press("ArrowRight");
    await page.waitForURL(/camera=/);
    const below = addressOf(page).get("camera").split("_").with(4, "-50").join("_");
    await page.evaluate((pose) => {
      location.hash = location.hash.replace(/camera=[^&]*/, `camera=${pose}`);
    }, below);
    const withPins = await pixelsOf(page);
    const label = page.locator(".labels text").first();
    const name = await label.textContent();
    const { x, y, height } = await label.boundingBox();
    await page.mouse.click(x - 9, y + height / 2);
    await heading(page, name).waitFor();
    await inspector(page).locator(".eyebrow", { hasText: kind }).waitFor();
    await page.keyboard.press("Escape");
    await setLayer(page, kind === "dummy" ? "Dummies" : "Lights", false);
    assert.ok(changed(withPins, await pixelsOf(page)) > 0);
    assert.equal(await label.count(), 0);
  });
}

test("in a window 700 pixels wide, every control is within reach", async (t) => {
  const { page } = await openStudio(t);
  await page.setViewportSize({ width: 700, height: 700 });
  const sidebar = page.getByRole("navigation", { name: "Browser" });
  const go = (at) => page.evaluate((hash) => (location.hash = hash), at);
  const assertFits = async () => {
    const outside = await page
      .locator("button, input, select")
      .evaluateAll((all) =>
        all
          .filter((it) => it.checkVisibility() && it.getBoundingClientRect().right > 700)
          .map((it) => it.ariaLabel ?? it.textContent),
      );
    assert.deepEqual(outside, []);
  };

  await sidebar.getByLabel("Find").fill(POND);
  await sidebar.getByRole("link", { name: POND }).click();
  await sidebar.waitFor({ state: "hidden" });
  await drawn(page);
  await button(page, "Add").click();
  await button(page, "Waypoint").click();
  for (const control of [grip(page, "level"), button(page, "Link"), button(page, "Fly")])
    await isUncovered(control);
  await assertFits();
  await page.keyboard.press("Control+b");
  await sidebar.waitFor();
  assert.equal((await page.locator(".view3d canvas").boundingBox()).width, 700);

  await go("level=pikmin2:LB-3&tab=entries");
  await page.getByLabel("Rooms", { exact: true }).waitFor();
  await page.getByLabel("Map", { exact: true }).waitFor();
  assert.ok((await page.getByLabel("Map", { exact: true }).boundingBox()).width > 340);
  const chance = page.getByLabel("Corridor chance", { exact: true });
  await chance.fill("0.15");
  assert.ok(await chance.evaluate((box) => box.scrollWidth <= box.clientWidth));
  await chance.press("Escape");
  await assertFits();
  await go("file=dataDir/parms/naviMgr.bin");
  await page.locator(".parameters input").first().waitFor();
  await assertFits();
});
