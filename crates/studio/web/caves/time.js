// How long the open layout takes to play, and where the seconds go.

import { param } from "../lib/address.js";
import { effect } from "../lib/cell.js";
import { h } from "../lib/dom.js";
import { patch } from "../lib/patch.js";
import { ask } from "../lib/requests.js";
import { revision } from "../lib/state.js";
import { errorNotice, notice, prose, spinner } from "../lib/widgets.js";
import { shareBar } from "./charts.js";
import { chosenRun } from "./run-choice.js";
import { seconds, sentence, tenths, whole } from "./words.js";

/** @import { Cave } from "./cave.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Estimate, TimeParts, Timed } from "../lib/api.js" */

/** @type {Record<keyof TimeParts, string>} */
const PARTS = {
  walking: "Walking to everything that is fetched",
  carrying: "Carrying it home",
  digging: "Digging it up",
  gates: "Breaking the gates on the way",
  enemies: "Fighting what holds a treasure or is in the way",
  water: "Getting loads across water with Pikmin that cannot swim",
  collecting: "Watching treasures being collected",
  exit: "Getting to the exit, and opening it",
  forgone: "Not spent on this floor: what all that is skipped or missing would have been worth",
};

const BATTLE = "A battle has no exit, and so no time.";

/** @param {Cave} cave */
export function timePanel(cave) {
  const body = h("div", { class: "scroll grow padded cave-results cave-time" });
  /** The question that the body answers. */
  let drawn = "";
  /** The server cannot be called off, so a held key must not pile up requests. */
  let latest = /** @type {Promise<unknown>} */ (Promise.resolve());
  /** @param {boolean} isStale */
  const mark = (isStale) => {
    body.classList.toggle("is-stale", isStale && Boolean(drawn));
    body.ariaBusy = String(isStale);
  };
  /** @param {AbortSignal} signal */
  const draw = async (signal) => {
    const request = { ...cave.name, run: chosenRun.value, seed: cave.shownLayout.seed };
    const asked = JSON.stringify([request, revision.value, cave.isBattle.value]);
    mark(asked !== drawn);
    if (param("tab").value !== "time" || asked === drawn) return;
    if (!drawn) patch(body, spinner("Timing the floor…"));
    await latest;
    if (signal.aborted) return;
    let hasFailed = false;
    /** @param {unknown} error */
    const fail = (error) => {
      hasFailed = true;
      return errorNotice(error);
    };
    const answer = cave.isBattle.value
      ? Promise.resolve(h("p", { class: "empty" }, BATTLE))
      : ask("caves/time", request).then((timed) => report(cave, timed), fail);
    latest = answer;
    const content = await answer;
    if (signal.aborted) return;
    // A failure answers nothing, so it is asked again when the tab is next opened.
    drawn = hasFailed ? "failed" : asked;
    await patch(body, content);
    mark(signal.aborted);
  };
  const cells = [...cave.inputs, cave.isBattle, chosenRun, param("seed"), param("tab")];
  effect(cells, draw, cave.signal);
  return h("section", { class: "cave-page", "aria-label": "Time" }, body);
}

/**
 * @param {Cave} cave
 * @param {Timed} timed
 * @returns {Child}
 */
function report(cave, timed) {
  const { run, squad, estimate, unfinished, notes = [] } = timed;
  const why = `There is no estimate, as ${unfinished}.`;
  return [
    h(
      "div",
      { class: "cave-odds stack" },
      h("h3", {}, "Estimated time"),
      estimate ? h("strong", {}, seconds(estimate.seconds)) : notice("warning", why),
      h("p", { class: "muted" }, `For ${run}, with ${squad} Pikmin.`),
    ),
    standing(timed),
    estimate && partsTable(estimate.parts),
    estimate && errands(cave, estimate, timed.titles),
    notes.map((note) => notice("warning", prose(note))),
  ].flat();
}

/** The layout beside the floor's others, and beside a challenge's clock. @param {Timed} timed */
function standing({ percentile, median, clock }) {
  const figures = Object.entries({
    Percentile: percentile !== null && whole(percentile),
    "Median layout": median !== null && seconds(median),
    "Adds to the clock": clock !== null && `${whole(clock)} s`,
  }).filter(([, figure]) => figure);
  return h(
    "div",
    { class: "stack", "data-key": "standing" },
    h(
      "dl",
      { class: "cave-figures" },
      figures.map(([name, figure]) => h("div", {}, h("dt", {}, name), h("dd", {}, figure))),
    ),
    percentile !== null &&
      h(
        "p",
        { class: "muted" },
        `About ${whole(percentile)}% of this floor’s layouts are quicker.`,
      ),
  );
}

/** @param {TimeParts} parts */
function partsTable(parts) {
  const longest = Math.max(...Object.values(parts));
  const names = /** @type {(keyof TimeParts)[]} */ (Object.keys(PARTS));
  const spent = names.filter((name) => Math.abs(parts[name]) >= 0.05);
  const rows = spent.map((name) =>
    h(
      "tr",
      { title: PARTS[name], "data-key": name },
      h("td", {}, sentence(name)),
      h("td", {}, shareBar(parts[name] / longest)),
      h("td", { class: "number" }, tenths(parts[name])),
    ),
  );
  return h(
    "div",
    { class: "stack", "data-key": "parts" },
    h("h3", {}, "Where the seconds go"),
    h("table", { class: "cave-parts", "aria-label": "Parts" }, rows),
    spent.includes("forgone") &&
      h("p", { class: "muted" }, "Forgone is what the things skipped or missing would be worth."),
  );
}

/**
 * What to fetch, skip and leave. A click on one points it out on the map.
 * @param {Cave} cave
 * @param {Estimate} estimate
 * @param {Timed["titles"]} titles
 */
function errands(cave, { fetch, skip, leave, pokos }, titles) {
  /** @param {[string, string[]]} group */
  const item = ([name, { length }]) => {
    const onclick = () => (cave.spotlight.value = (it) => [it.name, it.carrying].includes(name));
    const link = h(
      "button",
      { class: "cave-link", title: "Show on the map", onclick },
      titles[name],
    );
    return h("li", { "data-key": name }, link, length > 1 && ` × ${length}`);
  };
  /** @type {(heading: string, remark: string, names: string[]) => HTMLElement | false} */
  const list = (heading, remark, names) =>
    names.length > 0 &&
    h(
      "div",
      { class: "cave-errands", "data-key": heading },
      h("div", { class: "row" }, h("h3", { class: "grow" }, heading), h("small", {}, remark)),
      h("ul", { "aria-label": heading }, [...Map.groupBy(names, String)].map(item)),
    );
  return [
    list("Fetch", pokos ? `${whole(pokos)} Pokos` : "", fetch),
    list("Skip", "Not worth the time on this layout", skip),
    list("Leave", "This run never fetches them", leave),
  ];
}
