// The floor that is open, and what the parts of its workspace tell each other.

import { go, param } from "../lib/address.js";
import { ask, isAbort } from "../lib/requests.js";
import { Cell, effect } from "../lib/cell.js";
import { levelKey, revision, rules } from "../lib/state.js";
import { digits, parseSeed } from "./seeds.js";

/** @import { EntryList, FloorForm, LayoutObject, LayoutRequest, LayoutView, Level } from "../lib/api.js" */

/** @typedef {{list: EntryList, index: number}} EntryPlace Where an entry is in the file. */

/**
 * @typedef {object} Entry One line of a floor's lists, as `dump` prints it.
 * @property {string} name
 * @property {number} weight
 * @property {number} [minimum]
 * @property {string | number} [type]
 * @property {number} [fall]
 * @property {string | null} [carrying]
 * @property {number} [life]
 * @property {number} [ignored]
 */

export const OVERLAYS = {
  spawns: "Spawn spots",
  routes: "Waypoints",
  paths: "Carry paths",
  scores: "Scores",
  order: "Placing order",
  gauge: "Treasure Gauge",
  legend: "Legend",
};

/**
 * One of a floor's lists.
 * @param {FloorForm | null} floor
 * @param {EntryList} list
 * @returns {Entry[]}
 */
export const entriesOf = (floor, list) => floor?.record[list] ?? [];

/** The overlays that are on, and `legend` if that is. */
export const shown = () => param("show").value?.split(",") ?? [];

export class Cave {
  /** The floor as it was last read. It outlasts an edit that breaks it. */
  floor = new Cell(/** @type {FloorForm | null} */ (null));
  floorError = new Cell(/** @type {unknown} */ (null));
  layout = new Cell(/** @type {LayoutView | null} */ (null));
  layoutError = new Cell(/** @type {unknown} */ (null));
  /** The entry whose details the form shows. */
  openEntry = new Cell(/** @type {EntryPlace | null} */ (null));
  /** Which objects the map points out. */
  spotlight = new Cell(/** @type {((object: LayoutObject) => boolean) | null} */ (null));
  /** What changes every layout of the floor. */
  inputs = [revision, param("mode"), param("lift_limits")];

  /**
   * @param {Level} level
   * @param {AbortSignal} signal
   */
  constructor(level, signal) {
    this.level = level;
    this.signal = signal;
    this.#follow(
      (signal) => ask("caves/floor", this.name, signal),
      this.inputs,
      this.floor,
      this.floorError,
    );
    const cells = [...this.inputs, param("seed"), param("show")];
    this.#follow(
      (signal) => ask("caves/layout", this.shownLayout, signal),
      cells,
      this.layout,
      this.layoutError,
    );
  }

  /** How a request names this floor. */
  get name() {
    return { sublevel: this.level.id, ...rules() };
  }

  /** How a request names the layout that is shown. @returns {LayoutRequest} */
  get shownLayout() {
    const overlays = shown().filter((name) => Object.hasOwn(OVERLAYS, name) && name !== "legend");
    const style = { overlays, legend: shown().includes("legend"), width: null };
    return { ...this.name, seed: param("seed").value ?? "0", style };
  }

  /**
   * Shows a seed of this floor or another.
   * @param {string} seed
   * @param {string} sublevel
   */
  open(seed, sublevel = this.level.id) {
    go({ level: levelKey({ ...this.level, id: sublevel }), seed: digits(parseSeed(seed) ?? 0) });
  }

  /**
   * The entry that an object comes from.
   * @param {LayoutObject} object
   * @returns {EntryPlace | null}
   */
  entryOf({ list, entry }) {
    if (!list) return null;
    const entries = [...entriesOf(this.floor.value, list).entries()];
    const index = entries.filter(([, { ignored }]) => !ignored)[entry]?.[0];
    return index === undefined ? null : { list, index };
  }

  /**
   * Keeps a cell up to date with a request's answer.
   * @template Answer
   * @param {(signal: AbortSignal) => Promise<Answer>} request
   * @param {Cell<any>[]} cells
   * @param {Cell<Answer | null>} answer
   * @param {Cell<unknown>} failure
   */
  #follow(request, cells, answer, failure) {
    /** @param {AbortSignal} signal */
    const load = async (signal) => {
      try {
        answer.value = await request(signal);
        failure.value = null;
      } catch (error) {
        if (!isAbort(error)) failure.value = error;
      }
    };
    effect(cells, load, this.signal);
  }
}

/**
 * @param {EntryPlace | null} a
 * @param {EntryPlace | null} b
 */
export const isSameEntry = (a, b) => Boolean(a && b && a.list === b.list && a.index === b.index);
