// Times a level from the start of `levelwright view` until its first frame has been drawn.
//
//     node tools/page/bench.js PATH [GAME:LEVEL] [--CHROMIUM-FLAG...]
//
// Only WebGL is drawn in software, as on a computer with no graphics card. With
// `--use-angle=swiftshader`, Chromium paints the rest of the page through it too.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { CHROMIUM, binaryOf, serve } from "./launch.js";

const given = process.argv.slice(2).filter((word) => word.startsWith("--"));
const [path, level] = process.argv.slice(2).filter((word) => !given.includes(word));

const SOFTWARE = ["--use-angle=swiftshader-webgl", "--enable-unsafe-swiftshader"];
const RUNS = 5;
/** A new browser is busy with itself for a while. */
const SETTLING_MS = 3000;

/**
 * A browser that has drawn nothing yet, so no run has another's compiled code or shaders. Playwright's
 * own launcher would put it in a session of its own, beyond the priority that this script was given.
 */
async function withNewBrowser(work) {
  const profile = mkdtempSync(join(tmpdir(), "levelwright-"));
  const flags = ["--headless", "--no-sandbox", "--no-first-run", "--no-startup-window"];
  const child = spawn(
    CHROMIUM,
    [...flags, ...SOFTWARE, ...given, "--remote-debugging-port=0", `--user-data-dir=${profile}`],
    { stdio: ["ignore", "ignore", "pipe"] },
  );
  const exit = once(child, "exit");
  try {
    for await (const line of createInterface(child.stderr)) {
      const [address] = /ws:\S+/.exec(line) ?? [];
      if (address) return await work(await chromium.connectOverCDP(address));
    }
    throw new Error("Chromium did not start");
  } finally {
    child.kill();
    await exit;
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Runs in the page. Reading a pixel waits until the frame is drawn, not only asked for. */
function watchForFrame() {
  window.firstFrame = new Promise((resolve) => {
    const observer = new MutationObserver(([{ target: canvas }]) => {
      observer.disconnect();
      const gl = canvas.getContext("webgl2");
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      requestAnimationFrame(() => resolve({ at: Date.now(), calls: canvas.dataset.drawCalls }));
    });
    observer.observe(document, { subtree: true, attributeFilter: ["data-draw-calls"] });
  });
}

async function time(browser) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.addInitScript(watchForFrame);
  await sleep(SETTLING_MS);
  const start = Date.now();
  const { server, url } = await serve(binaryOf("release"), [path]);
  try {
    await page.goto(level ? `${url}&level=${level}` : url, { waitUntil: "commit" });
    const { at, calls } = await (await page.waitForFunction(() => window.firstFrame)).jsonValue();
    console.log(`${at - start} ms, ${calls} draw calls`);
    return at - start;
  } finally {
    server.kill();
  }
}

if (!path) throw new Error("name a level's file, or a game and one of its levels");
const times = [];
while (times.length < RUNS) times.push(await withNewBrowser(time));
console.log(`median ${times.sort((a, b) => a - b)[RUNS >> 1]} ms`);
