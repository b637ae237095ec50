// The cave workspace, held to what the command line says of the same floors.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { drawn } from "./cave-page.js";
import { isSite, levelwright, openStudio, scratch, serverOnly } from "./harness.js";

const LB4 = "level=pikmin2:LB-4";
const BURROW = "user/Mukki/mapunits/caveinfo/lantern_burrow.txt";

const cave = (...args) => JSON.parse(levelwright("cave", ...args, "--json"));
const button = (page, name) => page.getByRole("button", { name, exact: true });
const queryBox = (page) => page.getByRole("combobox", { name: "Query" });
const finished = (page) => page.locator(".cave-status[data-state=done]:visible").waitFor();

test("the map shows a seed's layout, and Back and reload keep to the address", async (t) => {
  const { page } = await openStudio(t, { at: `${LB4}&seed=1F` });
  await drawn(page, "0x0000001F");
  const { units, objects } = cave("generate", "LB4", "1F");
  assert.equal(await page.locator("[data-unit]").count(), units.length);
  assert.equal(await page.locator("[data-object]").count(), objects.length);

  await page.keyboard.press("]");
  await drawn(page, "0x00000020");
  await page.getByRole("textbox", { name: "Seed" }).fill("8000abcd");
  await page.keyboard.press("Enter");
  await drawn(page, "0x0000ABCD");
  await page.goBack();
  await drawn(page, "0x00000020");
  await page.getByRole("group", { name: "Map" }).press("3");
  await page.reload();
  await drawn(page, "0x00000020");
  await button(page, "Overlays 1").click();
  assert.ok(await page.getByRole("checkbox", { name: "Carry paths" }).isChecked());
});

test("the map zooms and pans, and a click on an object leads to its entry", async (t) => {
  const { page } = await openStudio(t, { at: `${LB4}&seed=1` });
  await drawn(page, "0x00000001");
  const { objects } = cave("generate", "LB4", "1");
  const breadbug = page.locator(
    `[data-object="${objects.findIndex((it) => it.name === "PanModoki")}"]`,
  );
  const before = await breadbug.boundingBox();
  await breadbug.hover();
  await page.mouse.wheel(0, -200);
  await page.mouse.down();
  await page.mouse.move(before.x - 100, before.y, { steps: 3 });
  await page.mouse.up();
  const after = await breadbug.boundingBox();
  assert.ok(after.width > before.width * 1.3 && after.x < before.x - 80);
  assert.ok(await page.locator(".cave-card").isHidden(), "a drag is no click");

  await breadbug.click();
  await page.getByRole("heading", { name: "Breadbug" }).waitFor();
  const source = await page
    .locator(".cave-card a", { hasText: "lantern_burrow.txt" })
    .getAttribute("href");
  assert.match(source, /field=floors\.3\.enemies\.\d+$/);
  await button(page, "Edit its entry").click();
  const kind = page.getByLabel("Kind").locator("option:checked");
  assert.equal(await kind.textContent(), "Breadbug (PanModoki)");
});

test("the exported PNG is the command line's", async (t) => {
  const { page } = await openStudio(t, { at: "level=pikmin2:LB-1&seed=7&show=paths" });
  const file = join(scratch(t), "map.png");
  await button(page, "Export").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Map .png").click(),
  ]);
  levelwright("cave", "generate", "LB1", "7", "--paths", "-o", file);
  assert.ok(readFileSync(await download.path()).equals(readFileSync(file)));
});

test("a query is completed, a mistake is marked and mended, and matches stream in", async (t) => {
  const { page } = await openStudio(t, { at: LB4 });
  await button(page, /jigsaw_piece missing/).waitFor();
  await queryBox(page).pressSequentially("red bul");
  assert.equal(await page.getByRole("listbox").count(), 0, "the floor has no Red Bulborb");
  await queryBox(page).fill("");
  for (const typed of ["bread", "= 1 & hole carry d"]) {
    await page.keyboard.type(typed);
    await page.keyboard.press("Tab");
  }
  assert.equal(await queryBox(page).inputValue(), "PanModoki = 1 & hole carry dist ");

  await queryBox(page).fill("jigsaw_peice missing");
  assert.equal(await page.locator(".cave-query mark").textContent(), "jigsaw_peice");
  await button(page, "jigsaw_piece").click();
  await queryBox(page).press("Enter");
  await finished(page);
  await button(page, "Find more").click();
  const matches = page.getByRole("group", { name: "Matches" }).getByRole("button");
  await matches.nth(47).waitFor();
  const expected = levelwright("cave", "search", "LB4 jigsaw_piece missing", "--limit", "48");
  const seeds = expected.trim().split(/\s+/);
  assert.deepEqual(await matches.allTextContents(), seeds);
  assert.match(await page.locator(".cave-status:visible").textContent(), /48 matches.*seeds\/s/);

  await matches.nth(1).click();
  await page.keyboard.press("ArrowRight");
  await drawn(page, seeds[2]);
});

/** The clock ticks of CPU time that a process uses in a second. */
async function busyness({ pid }) {
  const used = () => {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
    return Number(fields[11]) + Number(fields[12]);
  };
  const before = used();
  await sleep(1000);
  return used() - before;
}

async function fallsIdle(server) {
  for (let tries = 0; tries < 20; tries++) if ((await busyness(server)) === 0) return;
  assert.fail("the server is still at work");
}

const onLinuxServer = { skip: serverOnly.skip || (process.platform !== "linux" && "reads /proc") };

test("Stop ends a search, and so does closing its tab", onLinuxServer, async (t) => {
  const { page, server } = await openStudio(t, { at: `${LB4}&q=hole carry dist < 1` });
  await page.getByText(/^0 matches in/).waitFor();
  assert.ok((await busyness(server)) > 0);
  await button(page, "Stop").click();
  await fallsIdle(server);

  await button(page, "Find more").click();
  await page.getByText(/^0 matches in/).waitFor();
  assert.ok((await busyness(server)) > 0);
  await page.close();
  await fallsIdle(server);
});

test("the odds are the command line's, and a bar leads to its seeds", async (t) => {
  const at = `${LB4}&tab=odds&sample=10000&q=jigsaw_piece missing&measure=hall`;
  const { page } = await openStudio(t, { at });
  await finished(page);
  const { matched, tested } = cave("stats", "LB4 jigsaw_piece missing", "--sample", "10000");
  assert.equal(tested, 10_000);
  const figures = await page.locator(".cave-odds p").textContent();
  assert.ok(figures.startsWith(`${matched.toLocaleString("en")} of 10,000 seeds match`), figures);

  await page.locator(".cave-histogram button:enabled").nth(3).click();
  await page.getByRole("group", { name: "Matches" }).getByRole("button").first().waitFor();
  assert.match(await queryBox(page).inputValue(), /missing & LB-4 hall >?= \d+/);
});

test("a click on a finding opens its example seed", async (t) => {
  const { page } = await openStudio(t, { at: `${LB4}&tab=audit&audited=1000` });
  await finished(page);
  const [finding] = cave("audit", "LB4", "--sample", "1000").findings;
  const row = page.locator(".cave-finding:visible").first();
  assert.match(await row.textContent(), new RegExp(`is missing${finding.count / 10}0*%`));
  await row.getByRole("button").first().click();
  await drawn(page, finding.seed);
});

test("editing the entries changes the map and the audit, and undo changes them back", async (t) => {
  const { page } = await openStudio(t, { at: `${LB4}&seed=1&tab=entries&audited=1000` });
  const audit = page.getByRole("group", { name: "Audit" });
  const lost = audit.getByRole("button", { name: /is missing/ });
  const breadbugs = page.locator("[data-object]", { hasText: "Breadbug" });
  await finished(page);
  await drawn(page, "0x00000001");
  assert.deepEqual([await lost.count(), await breadbugs.count()], [1, 1]);

  await page.getByLabel("Breadbug: minimum").press("ArrowDown");
  await breadbugs.waitFor({ state: "detached" });
  await finished(page);
  await page.getByLabel("Treasures").locator("[aria-expanded]").nth(2).click();
  await button(page, "Remove").click();
  await audit.getByText(/^Gone: .* is missing/).waitFor();
  await page.keyboard.press("Control+z");
  await lost.waitFor();

  await page.getByLabel("Breadbug: weight").fill("10");
  await page.keyboard.press("Enter");
  await page.getByText("10 is out of range. Give 0 to 9.").waitFor();
});

test("lifting the limits gives the command line's layout, in the map and in the model", async (t) => {
  const folder = scratch(t);
  const edits = ["floors.3.rooms=40", "floors.3.max_enemies=300", "floors.3.max_gates=150"];
  levelwright("--mod", folder, "set", `demo:${BURROW}`, ...edits);
  const layout = (...flags) => cave("generate", "LB4", "3", "--mod", folder, ...flags);
  const [kept, lifted] = [layout(), layout("--lift-limits")];
  assert.notEqual(kept.objects.length, lifted.objects.length);

  const { page } = await openStudio(t, { args: ["--mod", folder], at: `${LB4}&seed=3` });
  await page.getByText(kept.warnings[0]).waitFor();
  assert.equal(await page.locator("[data-object]").count(), kept.objects.length);
  await button(page, "Lift the limits").click();
  await page.getByText(kept.warnings[0]).waitFor({ state: "detached" });
  assert.equal(await page.locator("[data-object]").count(), lifted.objects.length);

  await button(page, "Story, no limits").click();
  assert.ok(await page.getByLabel("Lift the game’s limits").isChecked());
  await page.keyboard.press("Escape");
  await button(page, "Export").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, /glTF/).click(),
  ]);
  const file = join(folder, "lifted.glb");
  levelwright(
    "export",
    "demo:",
    "LB4",
    "--seed",
    "3",
    "--lift-limits",
    "--mod",
    folder,
    "-o",
    file,
  );
  assertSameModel(readFileSync(await download.path()), readFileSync(file));
});

/** WebAssembly has its own sine and maximum, so a rotation's last bit may differ, and a zero's sign. */
function assertSameModel(got, expected) {
  if (!isSite) return assert.ok(got.equals(expected));
  const [ours, theirs] = [got, expected].map((glb) => {
    const end = 20 + glb.readUInt32LE(12);
    const json = JSON.parse(glb.subarray(20, end), (_, value) => (value === 0 ? 0 : value));
    return { json, buffers: glb.subarray(end) };
  });
  assert.ok(ours.buffers.equals(theirs.buffers));
  ours.json.nodes.forEach((node, place) => {
    const { rotation } = theirs.json.nodes[place];
    if (node.rotation?.every((part, axis) => Math.abs(part - rotation[axis]) < 2e-7))
      node.rotation = rotation;
  });
  assert.deepEqual(ours.json, theirs.json);
}

test("a hack's own cave: a guessed mode, a seed that crashes, and the disc for its code", async (t) => {
  const folder = scratch(t);
  const files = {
    [BURROW.replace("lantern_burrow", "ch9")]:
      "_eof 1 f005 4 32 f006 4 0.3 f008 -1 burrow_toy.txt f002 4 1 _eof 1 Hiba 10 5 0 0",
    "sys/boot.bin": "HACK01".padEnd(0x440, "\0"),
  };
  levelwright("extract", "demo:user/Mukki", "--whole", "-o", join(folder, "user/Mukki"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  const at = "level=pikmin2:CH9-1&seed=C0&from=C0&q=crashes";
  const { page } = await openStudio(t, { args: [folder], at });
  await page.getByText(/Choose the mode above.*guessed to be challenge/).waitFor();
  await button(page, "Challenge mode (guessed)").waitFor();
  await page.getByRole("button", { name: "0x000000C1 Misbehaves" }).waitFor();

  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, "Export").click();
  await button(page, "Copy Gecko code").click();
  await page.getByRole("combobox", { name: "Disc" }).selectOption("GPVP01");
  await button(page, "Copy").click();
  await page.getByText("for the PAL GameCube game").waitFor();
  const flags = ["--game", folder, "--gecko", "--disc-id", "GPVP01"];
  const { gecko } = cave("generate", "CH9-1", "C0", ...flags);
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), gecko);
});

test("a name from a file is only ever text", async (t) => {
  const [folder, name] = [scratch(t), "<img/src=x/onerror=alert(1)>"];
  levelwright(
    "--mod",
    folder,
    "set",
    "--allow",
    "unknown-treasure",
    `demo:${BURROW}`,
    `floors.3.treasures.0.name="${name}"`,
  );
  const at = `${LB4}&seed=1&tab=entries&audited=1000&show=legend`;
  const { page } = await openStudio(t, { args: ["--mod", folder], at });
  await button(page, name).waitFor();
  await page.locator("[data-object]", { hasText: name }).click();
  await page.getByRole("heading", { name }).waitFor();
  assert.equal(await page.locator("[onerror]").count(), 0);
});
