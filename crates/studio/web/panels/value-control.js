// The control that edits one value, as its guide describes it.

import { choiceList, numberBox, rangeInWords, textBox, tickBox } from "../lib/controls.js";
import { h } from "../lib/dom.js";

/** @import { Guide } from "../lib/api.js" */
/** @import { Choice } from "../lib/controls.js" */
/** @import { Part } from "../lib/part.js" */

/** Longer strings are raw bytes, which nobody types. */
const LONGEST_EDITABLE = 200;

/**
 * Whether a part fits on one row: a single value, or a vector of up to four numbers.
 * @param {Part} part
 */
export const isSimple = ({ value, guide }) =>
  Array.isArray(value)
    ? !guide.blank && value.length > 0 && value.length <= 4 && value.every(Number.isFinite)
    : typeof value !== "object" || value === null;

/** The range and unit, such as "0 to 100 %". @param {Guide} guide */
export const measure = (guide) =>
  [rangeInWords(guide), guide.unit].filter(Boolean).join(guide.max === undefined ? ", " : " ");

/** A value as a person reads it. @param {unknown} value @param {Guide} guide */
export function inWords(value, { choices }) {
  const label = choices?.find((choice) => choice.value === value)?.label;
  if (typeof value === "boolean") return value ? "yes" : "no";
  return (
    label ?? (typeof value === "object" && value ? JSON.stringify(value) : `${value ?? "none"}`)
  );
}

/**
 * @param {Part} part
 * @returns {HTMLElement}
 */
export function valueControl(part) {
  const { value, guide } = part;
  const label = { "aria-label": part.field };
  if (Array.isArray(value) && isSimple(part))
    return h("div", { class: "vector" }, part.parts.map(component));
  const text = typeof value === "string" ? value : JSON.stringify(value);
  if (text.length > LONGEST_EDITABLE || /[\r\n]/.test(text))
    return h("span", { class: "clip muted mono" }, text.slice(0, LONGEST_EDITABLE));
  if (guide.is_read_only || (value === null && !guide.is_optional))
    return h("span", { class: "fact", "data-field": part.field }, inWords(value, guide));
  if (!guide.choices) return box(part, label);
  /** @type {Choice[]} */
  const choices = guide.choices.map(({ value, label }) => [value, label]);
  if (!guide.takes_others) return choiceList(part, choices, label);
  const id = `known ${part.reading.path} ${part.address}`.replace(/\s/g, "-");
  const known = choices.map(([value, name]) => h("option", { value: String(value) }, name));
  return h(
    "div",
    { class: "suggesting" },
    box(part, { ...label, list: id }),
    h("datalist", { id }, known),
  );
}

/** @param {Part} part @param {Record<string, any>} attributes */
function box(part, attributes) {
  const { value, guide } = part;
  if (typeof value === "number") return numberBox(part, attributes, guide);
  if (typeof value === "boolean") return tickBox(part, attributes);
  if (guide.is_optional)
    return textBox(part, { parse: (text) => text || null }, { ...attributes, placeholder: "none" });
  if (typeof value === "string") return textBox(part, {}, attributes);
  return textBox(part, { text: JSON.stringify(value), parse }, attributes);
}

/** One of a vector's numbers. @param {Part} part */
const component = (part) =>
  h(
    "label",
    {},
    part.guide.axis && h("small", { class: "muted" }, part.guide.axis),
    valueControl(part),
  );

/** As `levelwright set` reads a value: JSON if it is that, else text. @param {string} typed */
function parse(typed) {
  try {
    return JSON.parse(typed);
  } catch {
    return typed;
  }
}
