// Finding seeds that match a query. They arrive as thumbnails.

import { go, param } from "../lib/address.js";
import { Cell, effect } from "../lib/cell.js";
import { h } from "../lib/dom.js";
import { patch } from "../lib/patch.js";
import { counted } from "../lib/widgets.js";
import { examples } from "./examples.js";
import { QueryBox } from "./query-box.js";
import { SEED_COUNT, currentSeed, digits, parseSeed, randomSeed } from "./seeds.js";
import { Sweep, estimatesNote, form } from "./sweep.js";
import { copySeeds, thumbnailGrid } from "./thumbnails.js";
import { whole } from "./words.js";

/** @import { Cave } from "./cave.js" */
/** @import { SearchReport, SeedChoice } from "../lib/api.js" */

/** @typedef {import("./run.js").Run<SearchReport>} Search */

/** How many matches a search finds before it waits to be asked for more. */
const BATCH = 24;
const STARTS = {
  zero: "From seed 0",
  here: "From this seed",
  rng: "Along the RNG from here",
  random: "From a random seed",
};

const [query, from, order, among] = ["q", "from", "order", "among"].map(param);

/** The size of the sample that a chart's bar counted, if the search is of that. */
function sampleSize() {
  const count = Number(among.value);
  return Number.isInteger(count) && count > 0 && count < SEED_COUNT ? count : null;
}

/** @returns {SeedChoice} */
function seedsToTry() {
  const count = sampleSize();
  if (count) return { order: "sample", count };
  return { order: order.value ? "sequence" : "range", first: from.value ?? "0", count: SEED_COUNT };
}

/** @param {Cave} cave */
export function searchPanel(cave) {
  const box = new QueryBox(cave, query, { label: "Query", placeholder: "hole carry dist < 800" });
  /** @type {Sweep<SearchReport>} */
  const sweep = new Sweep(cave, {
    tabs: ["search"],
    cells: [query, from, order, among, box.text],
    question: () =>
      query.value
        ? {
            ask: { kind: "search", query: query.value, limit: BATCH, maps: "thumbnail" },
            seeds: seedsToTry(),
          }
        : null,
    isEdited: () => box.isEdited,
  });
  const start = startChoice(cave.signal);
  const submit = () => {
    const first = start.value === "random" ? randomSeed() : currentSeed();
    box.value = box.value.trim() || cave.level.id;
    go({
      q: box.value,
      from: ["zero", "sample"].includes(start.value) ? null : digits(first),
      order: start.value === "rng" ? "rng" : null,
      among: start.value === "sample" ? among.value : null,
    });
    sweep.again();
  };
  start.onchange = () => query.value && submit();

  const needsHelp = new Cell(false);
  sweep.news.onChange(() => {
    const { run } = sweep;
    needsHelp.value = !run || (run.state === "failed" && run.matches.length === 0);
  }, cave.signal);
  const help = examples(cave, needsHelp, (text) => {
    box.value = text;
    submit();
  });
  const preface = sweep.show(
    h("div", { class: "stack cave-preface" }),
    (run) => run && estimatesNote(run),
  );
  const grid = thumbnailGrid(sweep, "Matches");
  const footer = sweep.show(h("div", { class: "row" }), (run) => run && nextSteps(run));
  const controls = h("div", { class: "row" }, start, sweep.buttons("Search"));
  return h(
    "section",
    { class: "cave-page", "aria-label": "Search" },
    form(submit, box.element, controls, sweep.status(progress)),
    h("div", { class: "scroll grow padded stack" }, help, preface, grid, footer),
  );
}

/** @param {AbortSignal} signal */
function startChoice(signal) {
  const select = h("select", { class: "grow", "aria-label": "Where to start" });
  const draw = async () => {
    const count = sampleSize();
    // The address keeps a random start as the seed that it came to.
    const named = select.value === "random" ? "random" : "here";
    const starts = { ...STARTS, ...(count && { sample: `Among the ${whole(count)} counted` }) };
    await patch(
      select,
      Object.entries(starts).map(([value, label]) => new Option(label, value)),
    );
    select.value = count ? "sample" : order.value ? "rng" : from.value ? named : "zero";
  };
  effect([from, order, among], draw, signal);
  return select;
}

/** @param {Search} search */
function progress({ question: { seeds }, matches: { length }, bookmark, report }) {
  if (!report && length === 0) return null;
  const found = `${whole(length)} ${length === 1 ? "match" : "matches"}`;
  const batch = length && (length % BATCH || BATCH) / BATCH;
  if (seeds?.order === "sample") {
    return { text: found, share: Math.max(batch, (report?.tested ?? 0) / seeds.count) };
  }
  const passed = bookmark?.passed ?? 0;
  const first = seeds && "first" in seeds && parseSeed(seeds.first);
  const start = first ? ` from 0x${digits(first)}` : "";
  const share = Math.max(batch, passed / SEED_COUNT);
  return { text: `${found} in ${counted(passed, "seed")}${start}`, share };
}

/** @param {Search} search */
function nextSteps(search) {
  const { state, standing, matches, report, bookmark } = search;
  if (standing === "outdated" || (!report && matches.length === 0 && state !== "stopped")) return;
  // A search that ends short of its limit has run out of seeds.
  const isShort = state === "done" && (report?.listed ?? 0) < search.limit;
  const isOver = isShort || bookmark?.passed === SEED_COUNT;
  /** @type {(label: string, isReady: boolean, run: () => unknown) => HTMLElement} */
  const button = (label, isReady, run) =>
    h(
      "button",
      { "data-key": label, "aria-disabled": !isReady, onclick: () => isReady && run() },
      label,
    );
  const isCurrent = standing === "current";
  return [
    !isOver && button("Find more", isCurrent && state !== "running", () => goOn(search)),
    matches.length > 0 && button("Copy seeds", isCurrent, () => copySeeds(matches)),
    isOver && h("span", { class: "muted" }, "There are no more."),
  ];
}

/** @param {Search} search */
function goOn(search) {
  const { question, bookmark, matches } = search;
  const { ask, seeds } = question;
  if (ask.kind !== "search" || !seeds) return;
  if (bookmark && "first" in seeds) {
    const rest = { ...seeds, first: bookmark.next, count: SEED_COUNT - bookmark.passed };
    search.start({ ...question, seeds: rest });
  } else search.start({ ...question, ask: { ...ask, limit: matches.length + BATCH } });
}
