// Heat maps: choosing an object, and seeing where it lands.

import { param } from "../lib/address.js";
import { Cell, effect } from "../lib/cell.js";
import { download, h } from "../lib/dom.js";
import { patch } from "../lib/patch.js";
import { ask } from "../lib/requests.js";
import { openDialog } from "../shell/dialog.js";
import { pictureOf } from "./pictures.js";
import { sentence } from "./words.js";

/** @import { Cave } from "./cave.js" */
/** @import { Sweep } from "./sweep.js" */
/** @import { FloorMap, StatsReport, Word } from "../lib/api.js" */

/** The other sorts in a floor's vocabulary are of units, or of everything. */
const SORTS = ["exit", "hole", "geyser", "ship", "treasure", "enemy", "plant", "gate", "onion"];

/** @type {Record<string, (word: Word) => boolean>} */
const GROUPS = {
  Kinds: ({ kind, text }) => kind === "sort" && SORTS.includes(text),
  Treasures: ({ kind, text }) => kind === "treasure" && !text.includes("/"),
  "Enemies and plants": ({ kind }) => kind === "enemy",
};

/**
 * A list of the floor's objects.
 * @param {Cave} cave
 * @param {(change: Record<string, string>) => void} onChange Puts a choice in the address.
 */
export function heatChoice(cave, onChange) {
  const heat = param("heat");
  const words = new Cell(/** @type {Word[]} */ ([]));
  /** @param {AbortSignal} signal */
  const read = async (signal) => {
    const request = { ...cave.name, text: "", is_measure: false };
    // The map says why a floor cannot be read.
    const answer = await ask("caves/complete", request, signal).catch(() => null);
    if (answer) words.value = answer.words;
  };
  effect(cave.inputs, read, cave.signal);

  const select = h("select", { class: "grow", "aria-label": "Heat map" });
  select.onchange = () => onChange({ heat: select.value });
  /** @type {(value: string, label: string) => HTMLElement} */
  const option = (value, label) => h("option", { value, "data-key": value }, label);
  const draw = async () => {
    const groups = Object.entries(GROUPS).map(([label, fits]) => {
      const options = words.value.filter(fits).map((word) => option(word.text, titleOf(word)));
      return options.length > 0 && h("optgroup", { label, "data-key": label }, options);
    });
    const isListed = words.value.some(
      (word) => word.text === heat.value && Object.values(GROUPS).some((fits) => fits(word)),
    );
    const other = heat.value && !isListed && option(heat.value, heat.value);
    await patch(select, option("", "None"), other, groups);
    select.value = heat.value ?? "";
  };
  effect([words, heat], draw, cave.signal);
  return h("label", { class: "row" }, h("span", { class: "eyebrow" }, "Heat map"), select);
}

/** @param {Word} word */
const titleOf = ({ kind, text, meaning }) =>
  kind === "sort" ? sentence(text) : meaning ? `${meaning} (${text})` : text;

/**
 * The heat map of the sweep's run, or why there is none yet.
 * @param {Sweep<StatsReport>} sweep
 */
export function heatFigure(sweep) {
  const { run } = sweep;
  if (run?.question.ask.kind !== "stats" || !run.question.ask.heat) return null;
  const [subject, map] = [run.question.ask.heat, run.report?.heat_map];
  const title = `Where ${subject} lands${map ? ` on ${map.sublevel}` : ""}`;
  const why =
    run.state === "running"
      ? "The heat map is drawn once all the seeds have been tried."
      : "A heat map needs all its seeds. Press Count to start again, perhaps with fewer.";
  const onclick = () => map && enlarge(sweep, map, title, `${map.sublevel}-${subject}-heat.svg`);
  return h(
    "div",
    { class: "stack", "data-key": "heat" },
    h("h2", {}, title),
    map
      ? h(
          "button",
          { class: "cave-heat", "aria-label": "Enlarge the heat map", onclick },
          h("span", {}, "Click to enlarge"),
          h("img", { alt: "", src: pictureOf(map) }),
        )
      : h("p", { class: "muted" }, why),
  );
}

/**
 * Fills the window with a heat map, for as long as it is true of the files.
 * @param {Sweep<StatsReport>} sweep
 * @param {FloorMap} map
 * @param {string} title
 * @param {string} file
 */
function enlarge(sweep, map, title, file) {
  const picture = h("img", { alt: title, src: pictureOf(map) });
  const dialog = openDialog(title, h("div", { class: "cave-heat-frame", tabindex: 0 }, picture));
  const onclick = () => download(new Blob([map.svg], { type: "image/svg+xml" }), file);
  dialog.querySelector("footer")?.append(h("button", { type: "button", onclick }, "Save as SVG"));
  dialog.classList.add("cave-heat-dialog");
  const life = new AbortController();
  const { signal } = life;
  dialog.addEventListener("close", () => life.abort());
  sweep.cave.signal.addEventListener("abort", () => dialog.close(), { signal });
  sweep.news.onChange(() => {
    const { run } = sweep;
    if (run?.report?.heat_map !== map || run.standing === "outdated") dialog.close();
  }, signal);
}
