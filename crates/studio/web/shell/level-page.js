// A level: its title bar, with its options and exports, above its view.

import { go, param } from "../lib/address.js";
import { messageOf, request } from "../lib/api.js";
import { download, fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { sceneName } from "../lib/state.js";
import { chooser, dropdown, toast } from "../lib/widgets.js";
import { fileLink } from "../panels/file-link.js";
import { mount as mountView3d } from "../view3d/index.js";

/** @import { Export, Level, View } from "../lib/state.js" */

/**
 * @param {HTMLElement} stage
 * @param {Level} level
 * @param {AbortSignal} signal
 */
export async function levelPage(stage, level, signal) {
  const mount = level.kind === "floor" ? (await import("../caves/index.js")).mount : mountView3d;
  signal.throwIfAborted();
  const bar = h("div", { class: "toolbar" });
  const body = h("div", { class: "stage-body" });
  fill(stage, bar, body);
  const view = mount(body, level, signal);
  fill(
    bar,
    h("h1", { class: "page-title clip" }, level.title),
    level.id !== level.title && h("span", { class: "badge" }, level.id),
    h("div", { class: "grow clip" }, fileLink(level.path)),
    level.options.includes("crisis") && crisisSwitch(signal),
    exportMenu(level, view),
  );
}

/** @param {AbortSignal} signal */
const crisisSwitch = (signal) =>
  chooser({ "": "Normal", on: "Crisis" }, param("crisis"), (crisis) => go({ crisis }), { signal });

/**
 * @param {Level} level
 * @param {View} view
 */
function exportMenu(level, view) {
  /** @param {"glb" | "plan"} format */
  async function fromServer(format) {
    const body = { ...sceneName(level), layers: view.layers(), format };
    return (await request("export", { body })).blob();
  }
  /** @param {Export} entry */
  function item({ label, ending = "", make }) {
    async function onclick() {
      menu.hidePopover();
      const name = fileStem(level) + ending;
      try {
        const file = await make();
        if (file) download(file, name);
      } catch (error) {
        toast(messageOf(error), "error");
      }
    }
    const extension = h("span", { class: "muted" }, ending.slice(-4));
    return h("button", { onclick }, h("span", { class: "grow" }, label), extension);
  }
  const model = { label: "3D model (glTF)", ending: ".glb", make: () => fromServer("glb") };
  const plan = { label: "Plan from above", ending: "-plan.png", make: () => fromServer("plan") };
  const menu = h("div", {
    onbeforetoggle: () =>
      fill(menu, item(model), view.exports().map(item), level.kind !== "floor" && item(plan)),
  });
  return dropdown([icon("download"), "Export"], menu);
}

/** @param {Level} level */
function fileStem({ id, options }) {
  const seed = options.includes("seed") && (param("seed").value ?? "0").padStart(8, "0");
  return [id, seed, param("room").value, param("crisis").value && "crisis"]
    .filter(Boolean)
    .join("-");
}
