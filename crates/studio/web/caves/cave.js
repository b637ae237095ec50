// The floor that is open, and what the parts of its workspace tell each other.

import { go, param } from "../lib/address.js";
import { isAbort, post } from "../lib/requests.js";
import { Cell, effect } from "../lib/cell.js";
import { levelKey, revision, rules } from "../lib/state.js";
import { digits, parseSeed } from "./seeds.js";

/** @import { Level } from "../lib/api.js" */
/** @import { Floor, Layout, ListName, Placed } from "./types.js" */

/** @typedef {{list: ListName, index: number}} EntryPlace Where an entry is in the file. */

/** The overlays that are on, and `legend` if that is. */
export const shown = () => param("show").value?.split(",") ?? [];

export class Cave {
  /** The floor as it was last read. It outlasts an edit that breaks it. */
  floor = new Cell(/** @type {Floor | null} */ (null));
  floorError = new Cell(/** @type {unknown} */ (null));
  layout = new Cell(/** @type {Layout | null} */ (null));
  layoutError = new Cell(/** @type {unknown} */ (null));
  /** The entry whose details the form shows. */
  openEntry = new Cell(/** @type {EntryPlace | null} */ (null));
  /** Which objects the map points out. */
  spotlight = new Cell(/** @type {((object: Placed) => boolean) | null} */ (null));
  /** What changes every layout of the floor. */
  inputs = [revision, param("mode"), param("lift_limits")];

  /**
   * @param {Level} level
   * @param {AbortSignal} signal
   */
  constructor(level, signal) {
    this.level = level;
    this.signal = signal;
    this.#follow("floor", this.inputs, this.floor, this.floorError);
    const cells = [...this.inputs, param("seed"), param("show")];
    this.#follow("layout", cells, this.layout, this.layoutError);
  }

  /** A request's body, for this floor. @param {object} details */
  ask(details = {}) {
    return { sublevel: this.level.id, ...rules(), ...details };
  }

  /** A request's body, for the layout that is shown. @param {object} details */
  askOfLayout(details = {}) {
    return this.ask({ seed: param("seed").value ?? "0", show: shown(), ...details });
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
   * @param {Placed} object
   * @returns {EntryPlace | null}
   */
  entryOf({ list, entry }) {
    if (!list) return null;
    const entries = [...(this.floor.value?.record[list] ?? []).entries()];
    const index = entries.filter(([, { ignored }]) => !ignored)[entry]?.[0];
    return index === undefined ? null : { list, index };
  }

  /**
   * Keeps a cell up to date with a route's answer.
   * @param {string} route
   * @param {Cell<any>[]} cells
   * @param {Cell<any>} answer
   * @param {Cell<unknown>} failure
   */
  #follow(route, cells, answer, failure) {
    /** @param {AbortSignal} signal */
    const load = async (signal) => {
      try {
        answer.value = await post(`caves/${route}`, this.askOfLayout(), signal);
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
