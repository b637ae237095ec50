// Taking a layout out of the studio.

import { ask } from "../lib/requests.js";
import { h } from "../lib/dom.js";
import { toast } from "../lib/widgets.js";
import { openDialog } from "../shell/dialog.js";

/** @import { Disc } from "../lib/api.js" */
/** @import { Export } from "../lib/state.js" */
/** @import { Cave } from "./cave.js" */

/** @param {Cave} cave @returns {Export[]} */
export function layoutExports(cave) {
  /** The map as a file, with its heading and legend. @param {"png" | "svg"} format */
  const map = (format) =>
    ask("caves/picture", {
      ...cave.shownLayout,
      style: { ...cave.shownLayout.style, legend: true },
      format,
    });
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
  const { seed } = cave.shownLayout;
  const answer = await ask("caves/gecko", { ...cave.name, seed, disc_id: chosen ?? null });
  if (answer.reply === "choose") return askForDisc(cave, answer.discs);
  await navigator.clipboard.writeText(answer.lines.join("\n"));
  const { name, id } = answer.disc;
  toast(`Copied a Gecko code for the ${name} (${id}). It is untried in the game.`);
}

/**
 * @param {Cave} cave
 * @param {Disc[]} choices
 */
function askForDisc(cave, choices) {
  const options = choices.map(({ name, id }) => new Option(`${name} (${id})`, id));
  const disc = h("select", { "aria-label": "Disc" }, options);
  const why = h("p", {}, "Each disc needs its own code. Which one was this game made from?");
  const run = () => copyCode(cave, disc.value);
  openDialog("Copy Gecko code", [why, disc], { label: "Copy", run });
}
