// Controls that edit one field of the floor's record.

import { messageOf } from "../lib/requests.js";
import { h } from "../lib/dom.js";
import { editAll } from "../lib/state.js";
import { checkbox, numberInput, textInput, toast } from "../lib/widgets.js";

/** @import { Edit, FloorForm } from "../lib/api.js" */
/** @import { Named } from "./words.js" */

/** @typedef {[value: string | number | null, label: string]} Choice */

/** Makes controls for fields such as `rooms` and `enemies.2.weight`. */
export class Fields {
  /** @param {FloorForm} floor */
  constructor(floor) {
    this.floor = floor;
  }

  /** @param {string} field */
  #value(field) {
    return field.split(".").reduce((holder, step) => holder?.[step], this.floor.record);
  }

  /** Makes edits as one step to undo. @param {Edit[]} edits */
  #edit(...edits) {
    const { file, field: record } = this.floor;
    const placed = edits.map(({ field, action }) => ({ field: `${record}.${field}`, action }));
    return editAll(file, placed);
  }

  /**
   * Makes edits, or shows why they are refused.
   * @param {Edit[]} edits
   * @returns {Promise<boolean>} Whether they were made.
   */
  async attempt(...edits) {
    try {
      await this.#edit(...edits);
      return true;
    } catch (error) {
      toast(messageOf(error), "error");
      return false;
    }
  }

  /**
   * A box for a number, which the up and down arrows change.
   * @param {string} field
   * @param {string} label
   * @param {number} step
   */
  number(field, label, step = 1) {
    const commit = (/** @type {number} */ set) => this.#edit({ field, action: { set } });
    const attributes = { "aria-label": label, "data-key": field };
    const input = numberInput(Number(this.#value(field)), commit, attributes);
    input.addEventListener("keydown", (event) => {
      const change = { ArrowUp: step, ArrowDown: -step }[event.key];
      if (!change || !Number.isFinite(Number(input.value))) return;
      event.preventDefault();
      input.value = String(Math.max(0, Number((Number(input.value) + change).toFixed(4))));
      input.dispatchEvent(new Event("input"));
      input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    });
    return input;
  }

  /**
   * A list to choose from. A value that is not among the choices is offered as it is.
   * @param {string} field
   * @param {Choice[]} choices
   */
  choice(field, choices) {
    const value = /** @type {any} */ (this.#value(field)) ?? null;
    /** @type {Choice[]} */
    const all = choices.some(([it]) => it === value) ? choices : [[value, `${value}`], ...choices];
    const options = all.map(([it, label]) => new Option(label, label, it === value, it === value));
    const select = h("select", { "data-key": field }, options);
    select.onchange = async () => {
      const isMade = await this.attempt({ field, action: { set: all[select.selectedIndex][0] } });
      if (!isMade) select.selectedIndex = all.findIndex(([it]) => it === value);
    };
    return select;
  }

  /**
   * One of the game's names. Where its table is missing, any name can be typed.
   * @param {string} field
   * @param {Named[]} table
   * @param {Choice[]} others
   */
  name(field, table, ...others) {
    if (!table.length) {
      /** @param {string} text */
      const commit = (text) => this.#edit({ field, action: { set: text.trim() || null } });
      return textInput(String(this.#value(field) ?? ""), commit, { "data-key": field });
    }
    /** @type {Choice[]} */
    const names = table.map(({ name, english }) => [name, english ? `${english} (${name})` : name]);
    return this.choice(field, [...others, ...names.sort(([, a], [, b]) => a.localeCompare(b))]);
  }

  /**
   * A setting that is on when it is exactly 1.
   * @param {string} field
   * @param {string} label
   */
  flag(field, label) {
    const isOn = Number(this.#value(field)) === 1;
    const element = checkbox(label, isOn, async (checked) => {
      if (await this.attempt({ field, action: { set: Number(checked) } })) return;
      /** @type {HTMLInputElement} */ (element.control).checked = isOn;
    });
    return element;
  }
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [title] What it means.
 */
export const labelled = (label, control, title) =>
  h("label", { class: "cave-field", title }, h("span", {}, label), control);

/**
 * Choices that the file holds as numbers from 0.
 * @param {string[]} labels
 * @returns {Choice[]}
 */
export const numbered = (labels) => labels.map((label, index) => [index, label]);
