// Measures the built site: its download, a search beside the program's, and opening a full disc.
//
//     cargo build --release && cargo xtask web && node tools/page/site/bench.js
//
// With LEVELWRIGHT_TEST_DATA it searches the real game and opens a disc of it, and else it searches
// the demo. Times and memory are read from /proc, so it needs Linux. It fails if a target is missed.

import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { binaryOf, launchWithProfile } from "../launch.js";
import { DATA, extractRetail } from "./discs.js";
import { SITE, hostSite } from "./host.js";
import { chooseFile } from "./studio.js";

const MOST_DOWNLOAD_MB = 6;
const MOST_TIMES_NATIVE = 2;
const MOST_OPENING_MB = 300;
const ROUNDS = 3;

/** Each takes the program about a second. Where most seeds match, the page would list 24, so it counts them. */
const SEARCHES = DATA
  ? [
      ["scx7 minihoudai < 2", 1_500_000],
      ["dd5 hall > 40", 250_000],
      ["sh6 any + ship -> any + bluekochappy/bey_goma", 800_000, "stats"],
      ["fc3 toy_ring_a_green carry dist < 500", 250_000],
    ]
  : [["LB4 hole carry dist < 300", 300_000]];

const levelwright = (...args) =>
  execFileSync(binaryOf("release"), args, { stdio: "pipe", maxBuffer: 1e9 });
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const megabytes = (bytes) => Math.round(bytes / 1e5) / 10;

function report(line, isMet) {
  console.log(isMet ? line : `${line}  MISSES ITS TARGET`);
  if (!isMet) process.exitCode = 1;
}

async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

function download() {
  const paths = readdirSync(SITE, { recursive: true }).map((path) => join(SITE, path));
  const files = paths.filter((path) => statSync(path).isFile()).map((path) => readFileSync(path));
  const total = (parts) => megabytes(parts.reduce((sum, { length }) => sum + length, 0));
  const compressed = total(files.map((file) => gzipSync(file)));
  report(
    `download: ${compressed} MB with gzip, ${total(files)} MB without`,
    compressed < MOST_DOWNLOAD_MB,
  );
}

/** A new browser, which says that it has one core. */
async function withPage(url, work) {
  const browser = await launchWithProfile(mkdtempSync(join(scratch, "profile-")));
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(300_000);
    await page.addInitScript(() =>
      Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 }),
    );
    await page.goto(url);
    await page
      .getByText("No problems")
      .or(page.getByText(/\d (error|warning|note)/))
      .first()
      .waitFor();
    await work(page, browser.browser());
  } finally {
    await browser.close();
  }
}

/** Runs in the page. */
async function searchInPage([query, count, kind]) {
  const { stream } = await import("./lib/requests.js");
  const request = { ask: { kind, query }, seeds: { order: "range", first: "0", count } };
  let last;
  for await (const line of stream("caves/sweep", request, new AbortController().signal))
    last = line;
  return last.listed ?? last.odds.matched;
}

async function processesOf(browser) {
  const session = await browser.newBrowserCDPSession();
  return (await session.send("SystemInfo.getProcessInfo")).processInfo;
}

/** The processor time of the whole browser, which is what one core would take. */
const browserSeconds = async (browser) =>
  (await processesOf(browser)).reduce((sum, { cpuTime }) => sum + cpuTime, 0);

/** The same of the programs that this script has run. */
function programSeconds() {
  const fields = readFileSync("/proc/self/stat", "utf8").split(") ")[1].split(" ");
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

async function search(page, browser, game) {
  for (const [query, count, kind = "search"] of SEARCHES) {
    const args = ["cave", kind, query, "--game", game, "--count", String(count), "--threads", "1"];
    const rounds = [];
    while (rounds.length < ROUNDS) {
      const programBefore = programSeconds();
      const expected =
        kind === "search"
          ? String(levelwright(...args, "--limit", "0")).match(/^0x/gm).length
          : JSON.parse(levelwright(...args, "--json")).matched;
      const native = programSeconds() - programBefore;
      const browserBefore = await browserSeconds(browser);
      const found = await page.evaluate(searchInPage, [query, count, kind]);
      rounds.push({ native, web: (await browserSeconds(browser)) - browserBefore });
      if (expected !== found) throw new Error(`${query}: the results differ`);
    }
    const ratio = median(rounds.map(({ native, web }) => web / native));
    const rate = Math.round(count / median(rounds.map(({ web }) => web)));
    const line = `${query}: ${rate} seeds/s, ${ratio.toFixed(2)} times the program's time`;
    report(line, ratio < MOST_TIMES_NATIVE);
  }
}

/** The peak memory of the processes that run pages and their workers, less what they share. */
async function pageMemory(browser) {
  const peaks = (await processesOf(browser))
    .filter(({ type }) => type === "renderer")
    .map(({ id }) => {
      const status = readFileSync(`/proc/${id}/status`, "utf8");
      const bytes = (name) => 1024 * new RegExp(`${name}:\\s*(\\d+)`).exec(status)[1];
      return bytes("VmHWM") - bytes("RssFile");
    });
  return megabytes(Math.max(...peaks));
}

/** Opens a disc, and waits until the page has nothing more to do with it. */
async function open(page, browser, disc) {
  const opening = await seconds(async () => {
    await chooseFile(page, disc);
    await page.getByText("GPVE01").waitFor();
  });
  const remembering = await seconds(async () => {
    await page.getByRole("button", { name: "Games" }).click();
    await page.getByText(/MB remembered/).waitFor();
  });
  const kept = await page.getByText(/MB remembered/).textContent();
  await page.evaluate(async () => (await import("./lib/requests.js")).ask("check", {}));
  const memory = await pageMemory(browser);
  const again = await seconds(async () => {
    await page.reload();
    await page.getByText("GPVE01").waitFor();
  });
  const times = [opening, remembering, again].map((it) => it.toFixed(1));
  report(
    `${disc.slice(-3)} of ${megabytes(statSync(disc).size)} MB: open in ${times[0]} s, ${kept} ${times[1]} s later, ` +
      `${memory} MB at most, open again in ${times[2]} s`,
    memory < MOST_OPENING_MB,
  );
}

download();
const host = await hostSite();
const scratch = mkdtempSync(join(tmpdir(), "levelwright-"));
try {
  if (DATA) {
    const game = join(scratch, "game");
    extractRetail(game);
    // Noise stands in for the films and music that fill the real disc.
    for (let film = 0; film < 28; film++)
      writeFileSync(join(game, `files/film${film}.thp`), randomBytes(50e6));
    const [iso, rvz] = ["iso", "rvz"].map((kind) => join(scratch, `pikmin2.${kind}`));
    for (const disc of [iso, rvz]) levelwright("pack", game, "-o", disc);
    await withPage(host.url, (page, browser) => open(page, browser, iso));
    await withPage(host.url, async (page, browser) => {
      await open(page, browser, rvz);
      await page
        .getByText(/\d (error|warning|note)|No problems/)
        .first()
        .waitFor();
      await search(page, browser, rvz);
    });
  } else await withPage(host.url, (page, browser) => search(page, browser, "demo:"));
} finally {
  host.close();
  rmSync(scratch, { recursive: true, force: true });
}
