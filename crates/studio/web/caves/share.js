// Taking a layout out of the studio.

import { messageOf, request } from "../lib/api.js";
import { download, h } from "../lib/dom.js";
import { dropdown, toast } from "../lib/widgets.js";
import { currentSeed, digits } from "./seeds.js";

/** @import { Cave } from "./cave.js" */

/**
 * The map as a file, with its heading and legend.
 * @param {Cave} cave
 * @param {"png" | "svg"} format
 */
export const mapPicture = async (cave, format) =>
  (await request("caves/picture", { body: cave.askOfLayout({ format }) })).blob();

/** @param {Cave} cave */
export function shareMenu(cave) {
  /** @param {"png" | "svg"} format */
  const save = async (format) =>
    download(await mapPicture(cave, format), `${cave.level.id}-${digits(currentSeed())}.${format}`);
  const copyCode = async () => {
    await navigator.clipboard.writeText(cave.layout.value?.gecko.join("\n") ?? "");
    toast("Copied a Gecko code that forces this seed on the USA disc. It is untried in the game.");
  };
  const choices = {
    "Map as PNG": () => save("png"),
    "Map as SVG": () => save("svg"),
    "Copy Gecko code": copyCode,
  };
  const menu = h("div");
  for (const [label, run] of Object.entries(choices)) {
    const onclick = () => {
      menu.hidePopover();
      run().catch((error) => toast(messageOf(error), "error"));
    };
    menu.append(h("button", { onclick }, label));
  }
  return dropdown("Share", menu);
}
