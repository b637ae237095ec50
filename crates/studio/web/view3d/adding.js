// The menu that gives a unit more water, spots and waypoints. The library chooses their places.

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { messageOf } from "../lib/requests.js";
import { command, levelKey } from "../lib/state.js";
import { capitalized, dropdown, toast } from "../lib/widgets.js";

/** @import { Addition, Level } from "../lib/api.js" */
/** @import { Editor } from "./editor.js" */
/** @import { View } from "./view.js" */

/** @type {Addition[]} */
const THINGS = ["water", "spot", "waypoint"];

/** @param {Level} unit @param {View} view @param {Editor} editor */
export function addMenu(unit, view, editor) {
  /** @param {Addition} thing */
  async function add(thing) {
    menu.hidePopover();
    const [[x, , z], select] = [view.middle, editor.expect()];
    try {
      const level = levelKey(unit);
      const { status, added } = await command({ command: "add", level, thing, near: [x, z] });
      const step = status.unsaved.at(-1);
      if (step && added[0]) select(step.path, added[0]);
    } catch (error) {
      toast(messageOf(error), "error");
    }
  }
  const item = (/** @type {Addition} */ thing) =>
    h("button", { "data-once": true, onclick: () => add(thing) }, capitalized(thing));
  const menu = h("div", {}, THINGS.map(item));
  return dropdown([icon("plus"), "Add"], menu);
}
