// Starts the real binary, and the Chromium that shows its page.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** `$LEVELWRIGHT`, or else the checkout's own build. @param {"debug" | "release"} profile */
export const binaryOf = (profile) =>
  process.env.LEVELWRIGHT ??
  fileURLToPath(new URL(`../../target/${profile}/levelwright`, import.meta.url));

/**
 * Runs `levelwright view` until the caller kills it.
 * @param {string} binary
 * @param {string[]} args
 * @param {string} [kept] A folder for unsaved edits that outlasts the run.
 */
export async function serve(binary, args, kept) {
  // A folder of its own, so that no run is handed the edits that another left unsaved.
  const recovery = kept ?? mkdtempSync(join(tmpdir(), "levelwright-"));
  const server = spawn(binary, ["view", "--no-open", ...args], {
    stdio: ["ignore", "pipe", "ignore"],
    env: { ...process.env, LEVELWRIGHT_RECOVERY: recovery },
  });
  if (!kept) server.on("exit", () => rmSync(recovery, { recursive: true, force: true }));
  const [url] = await Promise.race([
    once(createInterface(server.stdout), "line"),
    once(server, "exit").then(() => [null]),
  ]);
  if (!url) throw new Error("`levelwright view` did not start");
  return { server, url };
}

export const CHROMIUM = process.env.CHROMIUM ?? "/usr/bin/chromium";

/** WebGL in software, which needs no graphics card. */
const SOFTWARE = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

/** The page around the canvas costs far less to paint without a pretended graphics card. */
const LAUNCH = {
  executablePath: CHROMIUM,
  args: [...SOFTWARE, "--disable-gpu-compositing", "--disable-gpu-rasterization"],
};

export const launchBrowser = () => chromium.launch(LAUNCH);

/** A browser whose storage is on disk, in `profile`. The other's is that of a private window. */
export const launchWithProfile = (profile) =>
  chromium.launchPersistentContext(profile, { ...LAUNCH, reducedMotion: "reduce" });
