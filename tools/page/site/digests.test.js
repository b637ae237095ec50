// The engine that the site ships gives the demo's pinned layouts, to the bit.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { newContext, newPage } from "../harness.js";
import { hostSite } from "./host.js";

const PINNED = new URL("../../../crates/levelwright/tests/caves/digests.tsv", import.meta.url);

/** Runs in the page. It describes layouts as `digests.rs` does. */
async function describeLayouts(sublevel) {
  const { ask } = await import("./lib/requests.js");
  const bits = (number) => new Uint32Array(Float32Array.of(number).buffer)[0];
  const lines = [];
  for (let seed = 0; seed < 500; seed++) {
    const layout = await ask("caves/layout", { sublevel, seed: seed.toString(16) });
    for (const { name, x, z, turn } of layout.units) lines.push([name, x, z, turn]);
    for (const { name, carrying, fall, x, z, facing } of layout.objects)
      lines.push([name, carrying ?? "-", fall, ...[x, z, facing].map(bits)]);
    lines.push([layout.rng_after]);
  }
  return lines.map((words) => `${words.join(" ")}\n`).join("");
}

test("every demo floor gives in WebAssembly the layouts that it always has", async (t) => {
  const { url, close } = await hostSite();
  t.after(close);
  const page = await newPage(t, await newContext(t), url);
  await page.goto(url);
  const rows = readFileSync(PINNED, "utf8").trim().split("\n");
  assert.equal(rows.length, 8);
  for (const [floor, digest] of rows.map((row) => row.split("\t"))) {
    const text = await page.evaluate(describeLayouts, floor);
    assert.equal(createHash("sha256").update(text).digest("hex").slice(0, 16), digest, floor);
  }
});
