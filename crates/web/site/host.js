// The page as a web site, with the library in workers where the server would be.

import { h } from "../lib/dom.js";
import { messageOf } from "../lib/requests.js";
import { toast } from "../lib/widgets.js";
import { openDialog } from "../shell/dialog.js";
import { askToWrite, canWriteFolders, chooseFolder } from "./folders.js";
import { gameTools } from "./games-dialog.js";
import { current, openMod, workspace } from "./games.js";
import { ownGame } from "./opening.js";
import { sweep } from "./sweeps.js";

/** @import { Host } from "../lib/host.js" */

/** @type {Host} */
export const site = {
  ask,
  async *stream(route, body, signal) {
    yield* route === "status" ? statuses(signal) : sweep(await workspace(), body, signal);
  },
  save,
  ownGame,
  openWith: "with the Games button",
  optionWith: (name) => `with the \`levelwright\` program’s \`--${name}\``,
  tools: gameTools,
};

/** @type {Host["ask"]} */
async function ask(name, /** @type {any} */ body, signal) {
  const open = await workspace();
  if (name === "draft") return open.run(body);
  return open.ask(name, body, signal).catch((error) => {
    if (open === current.value) throw error;
    return ask(name, body, signal);
  });
}

/** The open game's status now, and again each time that it changes. @param {AbortSignal} signal */
async function* statuses(signal) {
  while (!signal.aborted) {
    const { status } = await workspace();
    const waiting = new AbortController();
    const changed = new Promise((resolve) => {
      for (const cell of [current, status]) cell.onChange(resolve, waiting.signal);
      signal.addEventListener("abort", resolve, { signal: waiting.signal });
    });
    yield status.value;
    await changed;
    waiting.abort();
  }
}

/** @type {Host["save"]} */
async function save(write) {
  const { hasMod, game, work } = await workspace();
  const { mod } = work.saved;
  if (hasMod && !mod && canWriteFolders()) return askWhereToSave(write, !game.name);
  const handle = hasMod ? mod?.handle : game.handle;
  if (handle) await askToWrite(handle);
  return write();
}

/** @param {() => Promise<unknown>} write @param {boolean} isDemo */
function askWhereToSave(write, isDemo) {
  const what = isDemo ? "The demo" : "A disc image";
  const why = `${what} is never changed. Your edited files go into a folder of their own, which is laid over it from now on.`;
  const dialog = openDialog("Save to a mod folder", h("p", {}, why), {
    label: "Download it as a zip",
    run: () => write(),
  });
  async function onclick() {
    try {
      const choice = await chooseFolder("readwrite");
      if (!choice) return;
      dialog.close();
      await openMod(choice);
      await write();
    } catch (error) {
      toast(messageOf(error), "error");
    }
  }
  const choose = h("button", { type: "button", onclick }, "Choose a folder…");
  dialog.querySelector("footer button")?.after(choose);
}
