// Finding seeds that match a query. They arrive as thumbnails.

import { go, param } from "../lib/address.js";
import { Cell, effect } from "../lib/cell.js";
import { fill, h } from "../lib/dom.js";
import { toast } from "../lib/widgets.js";
import { examples } from "./examples.js";
import { QueryBox } from "./query-box.js";
import { SEED_COUNT, currentSeed, digits, parseSeed, randomSeed } from "./seeds.js";
import { Sweep, form } from "./sweep.js";
import { whole } from "./words.js";

/** @import { Cave } from "./cave.js" */
/** @import { Bookmark, Match, SearchReport } from "../lib/api.js" */

/** @typedef {{matches: Match[]} | SearchReport} SearchLine */

/** How many matches a search finds before it waits to be asked for more. */
const BATCH = 24;
const STARTS = {
  zero: "From seed 0",
  here: "From this seed",
  rng: "Along the RNG from here",
  random: "From a random seed",
};

/** @param {Cave} cave */
export function searchPanel(cave) {
  const [query, from, order] = ["q", "from", "order"].map(param);
  const box = new QueryBox(cave, query, { label: "Query", placeholder: "hole carry dist < 800" });
  const options = Object.entries(STARTS).map(([value, label]) => new Option(label, value));
  const start = h("select", { class: "grow", "aria-label": "Where to start" }, options);
  const showStart = () => {
    // The address keeps a random start as the seed that it came to.
    const named = start.value === "random" ? "random" : "here";
    start.value = order.value ? "rng" : from.value ? named : "zero";
  };
  effect([from, order], showStart, cave.signal);

  const search = new Search(cave);
  const submissions = new Cell(0);
  const submit = () => {
    const first = start.value === "random" ? randomSeed() : currentSeed();
    go({
      q: box.value.trim() || cave.level.id,
      from: start.value === "zero" ? null : digits(first),
      order: start.value === "rng" ? "rng" : null,
    });
    submissions.value++;
  };
  search.sweep.keepFresh(["search"], [query, from, order, submissions], () => search.begin());
  const help = examples(cave, box.words, (text) => {
    box.value = text;
    submit();
  });
  search.sweep.state.watch((state) => {
    help.hidden = state !== "idle" && state !== "failed";
  }, cave.signal);
  const controls = h("div", { class: "row" }, start, search.sweep.buttons("Search"));
  return h(
    "section",
    { class: "cave-page", "aria-label": "Search" },
    form(submit, box.element, controls, search.status()),
    h("div", { class: "scroll grow padded stack" }, help, search.grid, search.footer()),
  );
}

/** One search, over as many runs as it is asked to go on for. */
class Search {
  /** @type {Match[]} */
  #matches = [];
  /** How many seeds earlier runs tried, and this one. */
  #tried = { earlier: 0, now: 0 };
  #next = "0";

  /** @param {Cave} cave */
  constructor(cave) {
    this.cave = cave;
    /** @type {Sweep<SearchLine>} */
    this.sweep = new Sweep(cave);
    this.grid = h("div", { class: "cave-matches", role: "group", "aria-label": "Matches" });
    this.grid.addEventListener("keydown", (event) => this.#move(event));
    this.sweep.line.onChange((line) => line && this.#take(line), cave.signal);
    param("seed").onChange(() => this.#markOpen(), cave.signal);
  }

  get #tested() {
    return this.#tried.earlier + this.#tried.now;
  }

  begin() {
    this.#matches = [];
    this.#tried = { earlier: 0, now: 0 };
    this.#next = param("from").value ?? "0";
    fill(this.grid);
    if (param("q").value) this.#goOn();
    else this.sweep.reset();
  }

  #goOn() {
    this.#tried = { earlier: this.#tested, now: 0 };
    this.sweep.start(
      { kind: "search", query: param("q").value ?? "", limit: BATCH, maps: "thumbnail" },
      {
        order: param("order").value ? "sequence" : "range",
        first: this.#next,
        count: SEED_COUNT - this.#tested,
      },
    );
  }

  /** @param {SearchLine} line */
  #take(line) {
    if ("matches" in line) line.matches.forEach((match) => this.#add(match));
    else this.#reach(line.bookmark);
  }

  /** @param {Bookmark | null} bookmark */
  #reach(bookmark) {
    if (bookmark) [this.#tried.now, this.#next] = [bookmark.passed, bookmark.next];
  }

  /** @param {Match} match */
  #add(match) {
    this.#reach(match.bookmark);
    this.#matches.push(match);
    const [{ sublevel, svg }] = match.maps;
    const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    const onclick = () => this.cave.open(match.seed, sublevel);
    const floor = sublevel !== this.cave.level.id && `${sublevel} `;
    const picture = h("img", { src, alt: "", loading: "lazy" });
    const label = h("code", {}, floor, match.seed);
    const title = match.warnings.join("\n");
    const mark = title && h("span", { class: "cave-mark" }, "Misbehaves");
    this.grid.append(h("button", { onclick, title }, picture, label, mark));
    this.#markOpen();
  }

  /** The open match, or else the first, is the grid's one stop for Tab. */
  #markOpen() {
    const open = this.#matches.findIndex(({ seed }) => parseSeed(seed) === currentSeed());
    this.grid.querySelectorAll("button").forEach((button, index) => {
      button.ariaCurrent = String(index === open);
      button.tabIndex = index === Math.max(open, 0) ? 0 : -1;
    });
  }

  /** The arrow keys walk through the matches and open each. @param {KeyboardEvent} event */
  #move(event) {
    const buttons = [...this.grid.querySelectorAll("button")];
    const columns = buttons.filter(({ offsetTop }) => offsetTop === buttons[0].offsetTop).length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!step || event.altKey) return;
    event.preventDefault();
    const next = buttons[buttons.findIndex((button) => button === event.target) + step];
    next?.focus();
    next?.click();
  }

  status() {
    return this.sweep.status(() => {
      const { length } = this.#matches;
      const found = `${whole(length)} ${length === 1 ? "match" : "matches"}`;
      const share = Math.max(
        this.#tried.now / SEED_COUNT,
        length && (length % BATCH || BATCH) / BATCH,
      );
      return { text: `${found} in ${whole(this.#tested)} seeds`, share };
    });
  }

  footer() {
    const more = h("button", { onclick: () => this.#goOn() }, "Find more");
    const onclick = async () => {
      const lines = this.#matches.map(({ seed, warnings }) =>
        warnings.length > 0 ? `${seed}\twarning: ${warnings.join("; ")}\n` : `${seed}\n`,
      );
      await navigator.clipboard.writeText(lines.join(""));
      toast("Copied the seeds, one a line.");
    };
    const copy = h("button", { onclick }, "Copy seeds");
    const end = h("span", { class: "muted" }, "Every seed has been tried.");
    const draw = () => {
      const isPaused = ["done", "stopped"].includes(this.sweep.state.value);
      end.hidden = !isPaused || this.#tested < SEED_COUNT;
      more.hidden = !isPaused || !end.hidden;
      copy.hidden = !isPaused || !this.#matches.length;
    };
    effect([this.sweep.state], draw, this.cave.signal);
    return h("div", { class: "row" }, more, copy, end);
  }
}
