// The panel on the right: the fields of whatever was clicked, and the file they come from.

import { effect } from "../lib/cell.js";
import { fill, h } from "../lib/dom.js";
import { shortcut } from "../lib/keys.js";
import { selection } from "../lib/state.js";
import { iconButton } from "../lib/widgets.js";
import { entryButtons, fieldTree } from "./field-tree.js";
import { fileLink } from "./file-link.js";

/** @import { Selection } from "../lib/state.js" */

const close = () => (selection.value = null);

export function inspector() {
  const element = h("aside", { class: "inspector", "aria-label": "Inspector" });
  shortcut({ group: "Page", keys: "Escape", label: "Clear the selection", run: close });
  const run = () => element.querySelector("input")?.focus();
  shortcut({ group: "Editing", keys: "I", label: "Go to the selection’s fields", run });
  effect([selection], (signal) => {
    element.hidden = !selection.value;
    fill(element, selection.value && describe(selection.value, signal));
  });
  return element;
}

/**
 * @param {Selection} picked
 * @param {AbortSignal} signal
 */
function describe({ title, kind, file, field, facts = {} }, signal) {
  const header = h(
    "header",
    { class: "row" },
    h("div", { class: "grow" }, kind && h("p", { class: "eyebrow" }, kind), h("h2", {}, title)),
    iconButton("close", "Close the inspector (Escape)", close),
  );
  const rows = Object.entries(facts).map(([name, value]) =>
    h(
      "div",
      { class: "field" },
      h("span", { class: "name clip", title: name }, name.replaceAll("_", " ")),
      h("span", { class: "fact" }, brief(value)),
    ),
  );
  const heading =
    file &&
    field &&
    h(
      "div",
      { class: "row" },
      h("h3", { class: "grow clip" }, "Fields of ", h("code", {}, field)),
      /\.\d+$/.test(field) && entryButtons(file, field, close),
    );
  const sections = [
    file && field && h("section", {}, heading, fieldTree(file, field, signal)),
    rows.length > 0 && h("section", {}, h("h3", {}, "Details"), rows),
    file && h("section", {}, h("h3", {}, "File"), fileLink(file, { field })),
  ];
  return [header, h("div", { class: "scroll" }, sections)];
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function brief(value) {
  if (typeof value === "number") return String(Number(value.toFixed(3)));
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value))
    return value.slice(0, 12).map(brief).join(", ") + (value.length > 12 ? ", …" : "");
  return typeof value === "string" ? value : JSON.stringify(value ?? null);
}
