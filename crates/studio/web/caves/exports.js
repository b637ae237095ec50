// Taking a layout out of the studio.

import { request } from "../lib/api.js";
import { toast } from "../lib/widgets.js";

/** @import { Export } from "../lib/state.js" */
/** @import { Cave } from "./cave.js" */

/** @param {Cave} cave @returns {Export[]} */
export function layoutExports(cave) {
  /** The map as a file, with its heading and legend. @param {"png" | "svg"} format */
  const map = async (format) =>
    (await request("caves/picture", { body: cave.askOfLayout({ format }) })).blob();
  const copyCode = async () => {
    await navigator.clipboard.writeText(cave.layout.value?.gecko.join("\n") ?? "");
    toast("Copied a Gecko code that forces this seed on the USA disc. It is untried in the game.");
  };
  return [
    { label: "Map", ending: "-map.png", make: () => map("png") },
    { label: "Map", ending: "-map.svg", make: () => map("svg") },
    { label: "Copy Gecko code", make: copyCode },
  ];
}
