// The control that edits one value, whatever its type.

import { messageOf } from "../lib/requests.js";
import { h } from "../lib/dom.js";
import { numberInput, textInput, toast } from "../lib/widgets.js";

/** Longer strings are raw bytes, which nobody types. */
const LONGEST_EDITABLE = 200;

/** Whether a value fits on one row: a single value, or up to four numbers. @param {unknown} value */
export const isSimple = (value) =>
  Array.isArray(value)
    ? value.length > 0 && value.length <= 4 && value.every((part) => typeof part === "number")
    : typeof value !== "object" || value === null;

/**
 * @param {any} value
 * @param {string} name The control's label, and its identity when the page is redrawn.
 * @param {(value: unknown) => Promise<unknown>} commit
 * @returns {HTMLElement}
 */
export function valueControl(value, name, commit) {
  const attributes = { "aria-label": name, "data-key": name };
  if (typeof value === "number") return numberInput(value, commit, attributes);
  if (typeof value === "boolean") return toggle(value, commit, attributes);
  if (Array.isArray(value) && isSimple(value)) return vector(value, name, commit);
  const text = typeof value === "string" ? value : JSON.stringify(value);
  if (text.length > LONGEST_EDITABLE || /[\r\n]/.test(text)) {
    return h("span", { class: "clip muted mono" }, text.slice(0, LONGEST_EDITABLE));
  }
  if (typeof value === "string") return textInput(value, commit, attributes);
  return textInput(value === null ? "" : text, (typed) => commit(parse(typed)), {
    ...attributes,
    placeholder: "none",
  });
}

/** As `levelwright set` reads a value: JSON if it is that, else text. @param {string} typed */
function parse(typed) {
  try {
    return JSON.parse(typed || "null");
  } catch {
    return typed;
  }
}

/**
 * @param {number[]} parts
 * @param {string} name
 * @param {(value: unknown) => Promise<unknown>} commit
 */
function vector(parts, name, commit) {
  // The next part may be typed before the page has been redrawn with this one.
  let latest = parts;
  const controls = parts.map((part, index) =>
    valueControl(part, `${name}.${index}`, async (value) => {
      const before = latest;
      latest = latest.with(index, Number(value));
      await commit(latest).catch((error) => {
        latest = before;
        throw error;
      });
    }),
  );
  return h("div", { class: "vector" }, controls);
}

/**
 * @param {boolean} checked
 * @param {(value: unknown) => Promise<unknown>} commit
 * @param {Record<string, string>} attributes
 */
function toggle(checked, commit, attributes) {
  const box = h("input", { type: "checkbox", checked, ...attributes });
  box.addEventListener("change", () =>
    commit(box.checked).catch((error) => {
      box.checked = checked;
      toast(messageOf(error), "error");
    }),
  );
  return box;
}
