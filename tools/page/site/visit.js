// What the tests of the site itself share. They run on it as it ships, with nothing stood in.

import { join } from "node:path";
import { levelwright, newContext, newPage, scratch } from "../harness.js";
import { launchWithProfile } from "../launch.js";
import { addSystemFiles } from "./discs.js";
import { hostSite } from "./host.js";

export const button = (within, name) => within.getByRole("button", { name, exact: true });

/**
 * Hosts the site and opens it in a browser that has never seen it.
 * @param {object} options
 * @param {() => void} [options.initScript]
 * @param {boolean} [options.isOnDisk] Whether the browser's storage is, so that it can be restarted.
 */
export async function visit(t, at = "", { initScript, isOnDisk } = {}) {
  const host = await hostSite();
  t.after(host.close);
  let context;
  t.after(() => context.close());
  const profile = scratch(t);
  async function restart() {
    await context?.close();
    context = await (isOnDisk ? launchWithProfile(profile) : newContext(t));
    if (initScript) await context.addInitScript(initScript);
  }
  async function newTab(at) {
    const page = await newPage(t, context, host.url);
    page.on("dialog", (dialog) => dialog.accept());
    await page.goto(host.url + at);
    return page;
  }
  await restart();
  return { host, restart, newTab, page: await newTab(at) };
}

/** Drops real files or a real folder on the page, as from a file manager. */
export async function drop(page, ...files) {
  await page.locator(".home, .stage-body, .file-body").first().waitFor();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 600, y: 400, data });
  await session.detach();
}

/** The demo's Pikmin 2, as an extracted disc. */
export function extractDemo(t) {
  const folder = join(scratch(t), "game");
  addSystemFiles(folder);
  levelwright("extract", "demo:user", "--whole", "-o", join(folder, "files/user"));
  return folder;
}

/** Makes an image of an extracted disc, beside it. */
export function pack(folder, name) {
  const image = join(folder, "..", name);
  levelwright("pack", folder, "-o", image);
  return image;
}

export const isOpen = (page, name) => page.locator(".top-bar").getByTitle(name).waitFor();

export async function isRemembered(page) {
  await button(page, "Games").click();
  await page.getByText(/\d MB remembered/).waitFor();
  await button(page, "Close").click();
}

export async function type(page, field, text) {
  await page.getByLabel(field, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

export const shows = (page, field, value) =>
  page.locator(`input[aria-label="${field}"][value="${value}"]`).waitFor();

/** Presses a button, and gives the name and the path of what it downloads. */
export async function downloadBy(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return { name: download.suggestedFilename(), path: await download.path() };
}

export async function matchesOf(page) {
  await page.locator(".cave-status[data-state=done]:visible").waitFor();
  return page.getByRole("group", { name: "Matches" }).getByRole("button").allTextContents();
}

/** The seeds that the command line finds, as many as the page does at first. */
export const searchOf = (query, game) =>
  levelwright("cave", "search", query, "--limit", "24", "--game", game).trim().split(/\s+/);
