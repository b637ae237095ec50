// The seeds of a query that are best by a measure.

import { go, param } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { counted } from "../lib/widgets.js";
import { QueryBox } from "./query-box.js";
import { Sample, Sweep, estimatesNote, form } from "./sweep.js";
import { copySeeds, thumbnailGrid } from "./thumbnails.js";
import { reading } from "./words.js";

/** @import { Cave } from "./cave.js" */
/** @import { Caption } from "./thumbnails.js" */
/** @import { LeftOut, SearchReport, SweepKind } from "../lib/api.js" */

/** @typedef {import("./run.js").Run<SearchReport>} Ranking */

/** The first is the usual one. */
const MEASURES = ["time", "total carry dist", "exit carry dist"];
const BATTLE_MEASURES = ["extent", "enemy"];
const ORDERS = { "": "Best first", lowest: "Lowest first", highest: "Highest first" };
const USUAL_KEEP = 24;
const KEEPS = [12, USUAL_KEEP, 48, 96];

const [query, measure, order, keep] = ["q", "best", "rank", "keep"].map(param);

/** @param {Cave} cave */
export function bestPanel(cave) {
  const { signal } = cave;
  const offered = () => (cave.isBattle.value ? BATTLE_MEASURES : MEASURES);
  const queryBox = new QueryBox(cave, query, { label: "Query", placeholder: "Every seed" });
  const options = { label: "Rank by", placeholder: "", isMeasure: true };
  const measureBox = new QueryBox(cave, measure, options);
  /** @param {Record<string, string | null>} [changes] */
  const ask = (changes) => {
    measureBox.value = measureBox.value.trim() || offered()[0];
    go({ q: queryBox.value.trim(), best: measureBox.value, among: null, ...changes });
  };
  const sample = new Sample("ranked", 100_000, ask, signal);
  /** @type {Sweep<SearchReport>} */
  const sweep = new Sweep(cave, {
    tabs: ["best"],
    cells: [query, measure, order, keep, sample.cell, queryBox.text, measureBox.text],
    question: () => (measure.value ? { ask: ranking(measure.value), seeds: sample.seeds } : null),
    isEdited: () => queryBox.isEdited || measureBox.isEdited,
  });
  const submit = () => {
    ask();
    sweep.again();
  };
  const chips = h("div", { class: "cave-chips" });
  cave.isBattle.watch(() => {
    measureBox.placeholder = offered()[0];
    measureBox.offer(chips, offered());
  }, signal);
  const keeps = KEEPS.map((count) => [count === USUAL_KEEP ? "" : `${count}`, `Keep ${count}`]);
  const controls = [
    queryBox.element,
    measureBox.element,
    chips,
    h(
      "div",
      { class: "row" },
      choice("Order", "rank", Object.entries(ORDERS), ask, signal),
      choice("Seeds to keep", "keep", keeps, ask, signal),
    ),
    h("div", { class: "row" }, sample.element, sweep.buttons("Rank")),
    sweep.status(({ report }) => report && sample.describe(report.tested)),
  ];
  const results = [
    sweep.show(h("div", { class: "stack cave-preface" }), (run) => preface(cave, run)),
    thumbnailGrid(sweep, "Best seeds", caption),
    sweep.show(h("div", { class: "row" }), (run) => run && copyButton(run)),
  ];
  return h(
    "section",
    { class: "cave-page", "aria-label": "Best" },
    form(submit, controls),
    h("div", { class: "scroll grow padded stack" }, results),
  );
}

/**
 * The address's ranking.
 * @param {string} measure
 * @returns {SweepKind}
 */
const ranking = (measure) => ({
  kind: "best",
  query: query.value ?? "",
  measure,
  order: order.value === "lowest" || order.value === "highest" ? order.value : null,
  keep: KEEPS.find((count) => String(count) === keep.value) ?? USUAL_KEEP,
  include_crashes: false,
  maps: "thumbnail",
});

/**
 * A list for one key of the address.
 * @param {string} label
 * @param {string} key
 * @param {string[][]} choices Values with their labels. The empty value is the usual.
 * @param {(change: Record<string, string>) => void} onChange
 * @param {AbortSignal} signal
 */
function choice(label, key, choices, onChange, signal) {
  const options = choices.map(([value, text]) => new Option(text, value));
  const select = h("select", { class: "grow", "aria-label": label }, options);
  select.onchange = () => onChange({ [key]: select.value });
  param(key).watch((value) => {
    select.value = choices.find(([own]) => own === value)?.[0] ?? "";
  }, signal);
  return select;
}

/** @type {Caption} */
function caption({ value }, index, { question: { ask } }) {
  if (value === null || ask.kind !== "best") return null;
  return h(
    "span",
    { class: "cave-rank" },
    h("span", { class: "muted" }, index + 1),
    h("b", {}, reading(ask.measure, value)),
  );
}

/**
 * @param {Cave} cave
 * @param {Ranking | null} run
 */
function preface(cave, run) {
  /** @param {string} text */
  const empty = (text) => h("p", { class: "empty" }, text);
  if (!run) return empty("Press Rank to see the seeds that are best by a measure.");
  const { state, matches, report } = run;
  if (state === "failed") return null;
  const why = {
    running: "The best seeds appear once all have been tried.",
    stopped: "A ranking needs all its seeds. Press Rank to start again, perhaps with fewer.",
    done: "No matching seed has a value for the measure.",
  };
  return [
    estimatesNote(run),
    state === "done" && report?.left_out && leftOut(cave, run, report.left_out),
    matches.length === 0 && empty(why[state]),
  ];
}

/**
 * @param {Cave} cave
 * @param {Ranking} run
 * @param {LeftOut} seeds
 */
function leftOut(cave, { matches }, { count, first }) {
  const onclick = () => cave.open(first, matches[0]?.maps[0].sublevel);
  return h(
    "p",
    { class: "muted cave-left-out" },
    `Left out for crashing the game or exceeding its limits: ${counted(count, "seed")}`,
    count > 1 ? ", of which the best is " : ", ",
    h("button", { class: "cave-link mono", onclick }, first),
    ".",
  );
}

/** @param {Ranking} run */
function copyButton({ matches, standing }) {
  const isReady = standing === "current";
  const onclick = () => isReady && copySeeds(matches);
  return matches.length > 0 && h("button", { "aria-disabled": !isReady, onclick }, "Copy seeds");
}
