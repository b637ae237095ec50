// The page around the views: browsing, editing, saving and following the disk.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { levelwright, openStudio, scratch, serverOnly } from "./harness.js";

const CAPTAIN = "dataDir/parms/naviMgr.bin";

/** A waterbox file as the game's own are written. */
const waterboxes = (surface) => `0\n{\n\t1\n\t-10 -50 -10 10 ${surface} 10\n}\n`;

/** Opens a folder whose one file is a waterbox file, at that file's first box. */
async function openWaterbox(t) {
  const folder = scratch(t);
  const file = join(folder, "waterbox.txt");
  writeFileSync(file, waterboxes(-5));
  const { page, server } = await openStudio(t, {
    args: [folder],
    at: "file=waterbox.txt&field=boxes.0",
  });
  return { page, server, file, surface: page.getByLabel("boxes.0.y2") };
}

const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });

async function type(box, text) {
  await box.fill(text);
  await box.press("Enter");
}

const shows = (page, label, value) =>
  page.locator(`input[aria-label="${label}"][value="${value}"]`).waitFor();

test("the keyboard finds a level, and reload and Back keep their place", async (t) => {
  const { page } = await openStudio(t);
  await page.getByRole("heading", { name: "Welcome to the studio" }).waitFor();
  assert.doesNotMatch(page.url(), /token/);
  await page.keyboard.press("/");
  await page.keyboard.type("quay");
  await page.keyboard.press("Enter");
  assert.equal(await page.locator("input:focus").count(), 0, "keys go to the level");
  await button(page, "Crisis").click();
  await page.reload();
  await page.getByRole("button", { name: "Crisis", pressed: true }).waitFor();
  await page.goBack();
  await page.getByRole("button", { name: "Normal", pressed: true }).waitFor();

  await button(page, "Export").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, /glTF/).click(),
  ]);
  assert.equal(download.suggestedFilename(), "town99.glb");
  assert.equal(readFileSync(await download.path()).toString("latin1", 0, 4), "glTF");
});

test("a parameter of the demo is edited, undone, redone and saved to a mod folder", async (t) => {
  const mod = join(scratch(t), "my mod é");
  const { page, site } = await openStudio(t, { at: `file=${CAPTAIN}` });
  await page.getByLabel("Search parameters").fill("local.p04");
  const value = page.getByLabel("local.p04", { exact: true });
  const before = await value.inputValue();
  await type(value, "fast");
  await page.getByText("“fast” is not a number").waitFor();
  await type(value, "241.5");
  await button(page, "1 unsaved change").waitFor();
  await page.keyboard.press("Control+z");
  await shows(page, "local.p04", before);
  await page.keyboard.press("Control+y");
  await shows(page, "local.p04", "241.5");

  await page.keyboard.press("Control+s");
  assert.ok(!existsSync(mod));
  if (site) {
    site.willPick(mod);
    await button(page, "Choose a folder…").click();
  } else await type(page.getByLabel("Mod folder", { exact: true }), mod);
  await button(page, "No unsaved changes").waitFor();
  // The label, and 241.5 as a big-endian float.
  const stored = readFileSync(join(mod, CAPTAIN));
  assert.ok(stored.includes(Buffer.from([0x43, 0x71, 0x80, 0x00]), stored.indexOf("p04")));
  assert.equal(Number(levelwright("get", `demo:${CAPTAIN}`, "local.p04", "--mod", mod)), 241.5);
});

test("a file saved by another program reloads, and a broken one is an error until mended", async (t) => {
  const { page, file } = await openWaterbox(t);
  await shows(page, "boxes.0.y2", "-5");
  writeFileSync(file, "0 { 1 -10 -50 oops");
  await page.getByLabel("Problems in this file").getByText("not oops").waitFor();
  await button(page, /1 error/).click();
  await page
    .locator(".drawer")
    .getByRole("link", { name: /waterbox\.txt/ })
    .waitFor();
  writeFileSync(file, waterboxes(-7.5));
  await shows(page, "boxes.0.y2", "-7.5");
});

test("Save keeps what another program has just written to the same file", async (t) => {
  const { page, file, surface } = await openWaterbox(t);
  await type(surface, "-12");
  await button(page, "1 unsaved change").waitFor();
  const theirs = `${waterboxes(-5)}# theirs\n`;
  writeFileSync(file, theirs);
  await button(page, "Save").click();
  await button(page, "No unsaved changes").waitFor();
  assert.match(readFileSync(file, "utf8"), /10 -12(\.0+)? 10\n}\n# theirs\n$/);
});

test("Save names the errors that the edits would add, and asks", async (t) => {
  const mod = join(scratch(t), "mod");
  const route = "user/Mukki/mapunits/arc/room_washtub_tile/texts.d/route.txt";
  const at = `file=${route}&field=waypoints.0.links.0`;
  const { page } = await openStudio(t, { args: ["demo:", "--mod", mod], at });
  await type(page.getByLabel("waypoints.0.links.0.to"), "99");
  await button(page, "1 unsaved change").waitFor();
  const question = page.getByRole("dialog", { name: "These edits would break the game" });
  await page.keyboard.press("Control+s");
  await question.getByText(/99/).first().waitFor();
  await page.keyboard.press("Enter");
  await question.waitFor({ state: "detached" });
  assert.ok(!existsSync(mod));
  await button(page, "Save").click();
  await button(page, "Save anyway").click();
  await button(page, "No unsaved changes").waitFor();
  assert.equal(
    Number(levelwright("get", `demo:${route}`, "waypoints.0.links.0.to", "--mod", mod)),
    99,
  );
});

test("names and contents of files are shown as text", async (t) => {
  const name = "<img src=x onerror=alert(1)>";
  const folder = scratch(t);
  mkdirSync(join(folder, name));
  writeFileSync(join(folder, name, "waterbox.txt"), `# ${name}\n${waterboxes(-5)}`);
  const { page } = await openStudio(t, { args: [folder] });
  await page.locator("summary", { hasText: name }).click();
  await page.getByRole("link", { name: /waterbox\.txt/ }).click();
  await button(page, "Text").click();
  await page.getByText(`# ${name}`).waitFor();
  assert.equal(await page.locator("img[src=x]").count(), 0);
});

test("a lone file opens by itself, and is marked in the browser", async (t) => {
  const file = join(scratch(t), "waterbox.txt");
  writeFileSync(file, waterboxes(-5));
  const { page } = await openStudio(t, { args: [file] });
  await page.getByRole("heading", { name: "waterbox.txt" }).waitFor();
  await page.locator("a[aria-current]", { hasText: "waterbox.txt" }).waitFor();
});

test("the page says so when the server has stopped", serverOnly, async (t) => {
  const { page, server, surface } = await openWaterbox(t);
  await surface.waitFor();
  server.kill();
  await page.getByText("The studio has stopped").waitFor();
});

test(
  "an edit that was unsaved when the studio was killed is back, and the page says so",
  serverOnly,
  async (t) => {
    const [folder, recovery] = [scratch(t), scratch(t)];
    writeFileSync(join(folder, "waterbox.txt"), waterboxes(-5));
    const options = { args: [folder], at: "file=waterbox.txt&field=boxes.0", recovery };
    const first = await openStudio(t, options);
    const answered = first.page.waitForResponse("**/api/draft");
    await type(first.page.getByLabel("boxes.0.y2"), "-9");
    await answered;
    first.server.kill("SIGKILL");
    await once(first.server, "exit");

    const { page } = await openStudio(t, options);
    await page.getByText("Restored 1 unsaved change from last time").waitFor();
    await shows(page, "boxes.0.y2", "-9");
  },
);
