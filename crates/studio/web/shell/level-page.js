// A level: its title bar, with its options and exports, above its view.

import { mount as mountCaves } from "../caves/index.js";
import { go, param } from "../lib/address.js";
import { messageOf, request } from "../lib/api.js";
import { download, fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { levelKey, levelOptions } from "../lib/state.js";
import { chooser, dropdown, toast } from "../lib/widgets.js";
import { fileLink } from "../panels/file-link.js";
import { mount as mountView3d } from "../view3d/index.js";

/** @import { Level, View } from "../lib/state.js" */

/**
 * @param {HTMLElement} stage
 * @param {Level} level
 * @param {AbortSignal} signal
 */
export function levelPage(stage, level, signal) {
  const bar = h("div", { class: "toolbar" });
  const body = h("div", { class: "stage-body" });
  fill(stage, bar, body);
  const view = (level.kind === "floor" ? mountCaves : mountView3d)(body, level, signal);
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
    const body = {
      level: levelKey(level),
      options: levelOptions(),
      layers: view.layers?.(),
      format,
    };
    return (await request("export", { body })).blob();
  }
  /**
   * @param {string} label
   * @param {string} ending
   * @param {() => Promise<Blob>} make
   */
  function item(label, ending, make) {
    async function onclick() {
      menu.hidePopover();
      const name = [level.id, param("seed").value, param("crisis").value && "crisis"].filter(
        Boolean,
      );
      try {
        download(await make(), name.join("-") + ending);
      } catch (error) {
        toast(messageOf(error), "error");
      }
    }
    const extension = h("span", { class: "muted" }, ending.slice(-4));
    return h("button", { onclick }, h("span", { class: "grow" }, label), extension);
  }
  const menu = h(
    "div",
    {},
    item("3D model (glTF)", ".glb", () => fromServer("glb")),
    view.snapshot && item("Picture of this view", ".png", view.snapshot.bind(view)),
    level.kind !== "floor" && item("Plan from above", "-plan.png", () => fromServer("plan")),
  );
  return dropdown([icon("download"), "Export"], menu);
}
