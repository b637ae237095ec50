// The control that edits one value, whatever its type.

import { numberBox, textBox, tickBox } from "../lib/controls.js";
import { h } from "../lib/dom.js";

/** @import { Part } from "../lib/part.js" */

/** Longer strings are raw bytes, which nobody types. */
const LONGEST_EDITABLE = 200;

/** Whether a value fits on one row: a single value, or up to four numbers. @param {unknown} value */
export const isSimple = (value) =>
  Array.isArray(value)
    ? value.length > 0 && value.length <= 4 && value.every((part) => typeof part === "number")
    : typeof value !== "object" || value === null;

/**
 * @param {Part} part
 * @returns {HTMLElement}
 */
export function valueControl(part) {
  const { value } = part;
  const label = { "aria-label": part.field };
  if (typeof value === "number") return numberBox(part, label);
  if (typeof value === "boolean") return tickBox(part, label);
  if (Array.isArray(value) && isSimple(value))
    return h("div", { class: "vector" }, part.parts.map(valueControl));
  const text = typeof value === "string" ? value : JSON.stringify(value);
  if (text.length > LONGEST_EDITABLE || /[\r\n]/.test(text)) {
    return h("span", { class: "clip muted mono" }, text.slice(0, LONGEST_EDITABLE));
  }
  if (typeof value === "string") return textBox(part, {}, label);
  const options = { text: value === null ? "" : text, parse };
  return textBox(part, options, { ...label, placeholder: "none" });
}

/** As `levelwright set` reads a value: JSON if it is that, else text. @param {string} typed */
function parse(typed) {
  try {
    return JSON.parse(typed || "null");
  } catch {
    return typed;
  }
}
