// Running a question over many seeds, and the controls that every such run has.

import { amend, param } from "../lib/address.js";
import { isAbort, stream } from "../lib/requests.js";
import { Cell, effect } from "../lib/cell.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { errorNotice } from "../lib/widgets.js";
import { SEED_COUNT } from "./seeds.js";
import { brief, whole } from "./words.js";

/** @import { Cave } from "./cave.js" */
/** @import { CaveNotice, SeedChoice, SweepEvent, SweepKind, SweepRequest } from "../lib/api.js" */

const SAMPLES = [1e3, 1e4, 1e5, 1e6, 1e7, 1e8, SEED_COUNT];

/** @template Line The reports and matches that this kind of sweep sends. */
export class Sweep {
  /** The latest of them in this run. */
  line = new Cell(/** @type {Line | null} */ (null));
  state = new Cell(/** @type {"idle" | "running" | "stopped" | "done" | "failed"} */ ("idle"));
  /** @type {unknown} */
  error = null;
  /** @type {CaveNotice[]} */
  notices = [];
  #seedsPerSecond = 0;
  #run = new AbortController();

  /** @param {Cave} cave */
  constructor(cave) {
    this.cave = cave;
  }

  /**
   * Starts a run, in place of any that is going on.
   * @param {SweepKind} ask
   * @param {SeedChoice} seeds
   */
  async start(ask, seeds) {
    this.reset();
    const signal = AbortSignal.any([this.#run.signal, this.cave.signal]);
    this.state.value = "running";
    try {
      /** @type {SweepRequest} */
      const request = { ...this.cave.name, ask, seeds };
      for await (const line of stream("caves/sweep", request, signal)) this.#take(line);
      if (!signal.aborted) this.state.value = "done";
    } catch (error) {
      if (signal.aborted || isAbort(error)) return;
      this.error = error;
      this.state.value = "failed";
    }
  }

  /** @param {SweepEvent & {seconds: number}} line */
  #take(line) {
    if (line.event === "notice") this.notices.push(line);
    else if (line.event === "progress") this.#seedsPerSecond = line.tested / line.seconds;
    else if (line.event !== "started") this.line.value = /** @type {Line} */ (line);
  }

  stop() {
    this.#run.abort();
    this.state.value = "stopped";
  }

  reset() {
    this.#run.abort();
    this.#run = new AbortController();
    this.state.value = "idle";
    [this.notices, this.#seedsPerSecond] = [[], 0];
    this.line.value = null;
  }

  /**
   * Calls `begin` when the floor or one of the cells has changed and one of the tabs is open.
   * @param {string[]} tabs
   * @param {Cell<any>[]} cells
   * @param {() => void} begin
   */
  keepFresh(tabs, cells, begin) {
    const inputs = [...this.cave.inputs, ...cells];
    let answered = "";
    const refresh = () => {
      const asked = JSON.stringify(inputs.map((cell) => cell.value));
      if (asked === answered) return;
      const isInSight = tabs.includes(param("tab").value ?? "search");
      answered = isInSight ? asked : "";
      if (isInSight) begin();
      else this.reset();
    };
    effect([...inputs, param("tab")], refresh, this.cave.signal);
  }

  /** A form's submit button, and a Stop button beside it. @param {string} label */
  buttons(label) {
    const start = h("button", { type: "submit", class: "primary" }, label);
    const stop = h("button", { type: "button", onclick: () => this.stop() }, icon("stop"), "Stop");
    this.state.watch((state) => {
      if (state !== "running" && document.activeElement === stop) start.focus();
      stop.disabled = state !== "running";
    }, this.cave.signal);
    return [stop, start];
  }

  /**
   * A line that says how far the run has come and how fast, or why it failed.
   * @param {(line: Line) => {text: string, share: number}} describe
   */
  status(describe) {
    const [text, rate] = [h("span", { class: "grow" }), h("span", { class: "muted" })];
    const bar = h("progress", { "aria-label": "Progress" });
    const report = h("div", {}, h("div", { class: "row" }, text, rate), bar);
    const element = h("div", { class: "cave-status" });
    const draw = () => {
      const [line, state] = [this.line.value, this.state.value];
      const shown = state === "failed" ? errorNotice(this.error) : report;
      if (element.firstChild !== shown) fill(element, shown);
      element.dataset.state = state;
      element.hidden = state === "idle";
      const progress = line ? describe(line) : { text: "", share: 0 };
      const prefix = state === "stopped" ? "Stopped. " : line ? "" : "Starting…";
      fill(text, prefix, progress.text);
      fill(rate, this.#seedsPerSecond > 0 && `${brief(this.#seedsPerSecond)} seeds/s`);
      bar.value = progress.share;
    };
    effect([this.line, this.state], draw, this.cave.signal);
    return element;
  }
}

/** A choice of how many seeds to try, kept in the address. */
export class Sample {
  /**
   * @param {string} key
   * @param {number} usual
   * @param {AbortSignal} signal
   */
  constructor(key, usual, signal) {
    this.cell = param(key);
    this.usual = usual;
    const label = (/** @type {number} */ count) =>
      count === SEED_COUNT ? "Every seed" : `${whole(count)} seeds`;
    const options = SAMPLES.map((count) => new Option(label(count), String(count)));
    const select = h("select", { class: "grow", "aria-label": "Seeds to try" }, options);
    select.onchange = () => amend({ [key]: Number(select.value) === usual ? null : select.value });
    this.cell.watch(() => (select.value = String(this.count)), signal);
    this.element = select;
  }

  get count() {
    return SAMPLES.find((count) => count === Number(this.cell.value)) ?? this.usual;
  }

  /** @returns {SeedChoice} */
  get seeds() {
    return { order: "sample", count: this.count };
  }

  /** @param {number} tested */
  describe(tested) {
    const rest = tested < this.count ? ` of ${whole(this.count)}` : "";
    return { text: `${whole(tested)}${rest} seeds tried`, share: tested / this.count };
  }
}

/**
 * A form that stays on the page when it is submitted.
 * @param {() => void} submit
 * @param {import("../lib/dom.js").Child[]} children
 */
export function form(submit, ...children) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { class: "cave-form stack", onsubmit }, ...children);
}
