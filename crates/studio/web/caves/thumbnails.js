// The seeds that a search or a ranking lists, as small maps that open them.

import { param } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { messageOf } from "../lib/requests.js";
import { counted, toast } from "../lib/widgets.js";
import { pictureOf } from "./pictures.js";
import { currentSeed, parseSeed } from "./seeds.js";

/** @import { Cave } from "./cave.js" */
/** @import { Run } from "./run.js" */
/** @import { Sweep } from "./sweep.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Match, SearchReport } from "../lib/api.js" */

/** @typedef {(match: Match, index: number, run: Run<SearchReport>) => Child} Caption */

/**
 * @param {Sweep<SearchReport>} sweep
 * @param {string} label
 * @param {Caption} [caption] What goes above each seed.
 */
export function thumbnailGrid(sweep, label, caption) {
  const grid = h("div", { class: "cave-matches", role: "group", "aria-label": label });
  grid.addEventListener("keydown", (event) => walk(grid, event));
  return sweep.show(grid, (run) => run && thumbnails(sweep.cave, run, caption), [param("seed")]);
}

/**
 * The open match, or else the first, is the grid's one stop for Tab.
 * @param {Cave} cave
 * @param {Run<SearchReport>} run
 * @param {Caption} [caption]
 */
function thumbnails(cave, run, caption) {
  const open = run.matches.findIndex(({ seed }) => parseSeed(seed) === currentSeed());
  return run.matches.map((match, index) => {
    const [map] = match.maps;
    const title = match.warnings.join("\n");
    return h(
      "button",
      {
        "data-key": match.seed,
        "aria-current": index === open,
        tabindex: index === Math.max(open, 0) ? 0 : -1,
        title,
        onclick: () => cave.open(match.seed, map.sublevel),
      },
      h("img", { loading: "lazy", alt: "", src: pictureOf(map) }),
      caption?.(match, index, run),
      h("code", {}, map.sublevel !== cave.level.id && `${map.sublevel} `, match.seed),
      title && h("span", { class: "cave-mark" }, "Misbehaves"),
    );
  });
}

/**
 * The arrow keys walk through the matches and open each.
 * @param {HTMLElement} grid
 * @param {KeyboardEvent} event
 */
function walk(grid, event) {
  const buttons = [...grid.querySelectorAll("button")];
  const columns = buttons.filter(({ offsetTop }) => offsetTop === buttons[0].offsetTop).length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (!step || event.altKey) return;
  event.preventDefault();
  const next = buttons[buttons.findIndex((button) => button === event.target) + step];
  next?.focus();
  next?.click();
}

/** @param {Match[]} matches */
export async function copySeeds(matches) {
  const lines = matches.map(({ seed, value, warnings }) => {
    const warning = warnings.length > 0 ? [`warning: ${warnings.join("; ")}`] : [];
    return `${[seed, ...(value === null ? [] : [value]), ...warning].join("\t")}\n`;
  });
  try {
    await navigator.clipboard.writeText(lines.join(""));
    toast(`Copied ${counted(lines.length, "seed")}, one a line.`);
  } catch (error) {
    toast(messageOf(error), "error");
  }
}
