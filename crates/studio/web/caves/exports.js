// Taking a layout out of the studio.

import { post, request } from "../lib/requests.js";
import { h } from "../lib/dom.js";
import { toast } from "../lib/widgets.js";
import { openDialog } from "../shell/dialog.js";

/** @import { Export } from "../lib/state.js" */
/** @import { Cave } from "./cave.js" */

/** @param {Cave} cave @returns {Export[]} */
export function layoutExports(cave) {
  /** The map as a file, with its heading and legend. @param {"png" | "svg"} format */
  const map = async (format) =>
    (await request("caves/picture", { body: cave.askOfLayout({ format }) })).blob();
  return [
    { label: "Map", ending: "-map.png", make: () => map("png") },
    { label: "Map", ending: "-map.svg", make: () => map("svg") },
    { label: "Copy Gecko code", make: () => copyCode(cave) },
  ];
}

/**
 * Copies the Gecko code, after asking which disc it is for if the game does not say.
 * @param {Cave} cave
 * @param {string} [chosen] A disc's ID.
 */
async function copyCode(cave, chosen) {
  const asked = cave.askOfLayout({ disc_id: chosen });
  const { choices, lines, name, disc_id } = await post("caves/gecko", asked);
  if (choices) return askForDisc(cave, choices);
  await navigator.clipboard.writeText(lines.join("\n"));
  toast(`Copied a Gecko code for the ${name} (${disc_id}). It is untried in the game.`);
}

/**
 * @param {Cave} cave
 * @param {[string, string][]} choices Each disc's name and ID.
 */
function askForDisc(cave, choices) {
  const options = choices.map(([name, id]) => new Option(`${name} (${id})`, id));
  const disc = h("select", { "aria-label": "Disc" }, options);
  const why = h("p", {}, "Each disc needs its own code. Which one was this game made from?");
  const run = () => copyCode(cave, disc.value);
  openDialog("Copy Gecko code", [why, disc], { label: "Copy", run });
}
