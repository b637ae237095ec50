// The panel over the view's right side: the fields of whatever was clicked, and the file they come from.

import { Cell, effect } from "../lib/cell.js";
import { fill, h } from "../lib/dom.js";
import { shortcut } from "../lib/keys.js";
import { patch } from "../lib/patch.js";
import { selection } from "../lib/state.js";
import { iconButton } from "../lib/widgets.js";
import { entryButtons, fieldTree } from "./field-tree.js";
import { fileLink } from "./file-link.js";
import { usedBy } from "./used-by.js";

/** @import { Part } from "../lib/part.js" */
/** @import { Selection } from "../lib/state.js" */
/** @import { Copying } from "./field-tree.js" */

const close = () => (selection.value = null);

/**
 * @param {(entry: Part) => Copying} copying
 * @param {AbortSignal} lifetime
 */
export function inspector(copying, lifetime) {
  const element = h("aside", { class: "inspector", "aria-label": "Inspector" });
  shortcut({ group: "Page", keys: "Escape", label: "Clear the selection", run: close }, lifetime);
  const run = () => element.querySelector("input")?.focus();
  shortcut({ group: "Editing", keys: "I", label: "Go to the selection’s fields", run }, lifetime);
  // The fields live on while the same record is selected, whatever its title and details become.
  const record = new Cell("");
  selection.watch((now) => {
    element.hidden = !now;
    record.value = now ? JSON.stringify([now.file, now.address]) : "";
  }, lifetime);
  /** @param {AbortSignal} signal */
  const draw = (signal) =>
    fill(element, selection.value && describe(selection.value, copying, signal));
  effect([record], draw, lifetime);
  return element;
}

/**
 * @param {Selection} picked
 * @param {(entry: Part) => Copying} copying
 * @param {AbortSignal} signal
 */
function describe({ file, address }, copying, signal) {
  const [header, heading, rest] = [
    h("header", { class: "row" }),
    h("div", { class: "row" }),
    h("div"),
  ];
  const record = new Cell(/** @type {Part | null} */ (null));
  /** @param {Part | null} part */
  const onRead = (part) => (part ? (record.value = part) : signal.aborted || close());
  const fields =
    file && address && h("section", {}, heading, fieldTree(file, address, signal, { onRead }));
  const draw = () => {
    const [{ title, kind, note, facts = {} }, part] = [selection.value ?? {}, record.value];
    patch(
      header,
      h(
        "div",
        { class: "grow" },
        kind && h("p", { class: "eyebrow" }, kind),
        h("h2", {}, title ?? part?.field),
        note && h("p", { class: "muted" }, note),
      ),
      iconButton("close", "Close the inspector (Escape)", close),
    );
    patch(
      heading,
      part && h("h3", { class: "grow clip" }, "Fields of ", h("code", {}, part.field)),
      part && /\.\d+$/.test(part.field) && entryButtons(part, () => copying(part)),
    );
    const rows = Object.entries(facts).map(factRow);
    patch(
      rest,
      rows.length > 0 && h("section", {}, h("h3", {}, "Details"), rows),
      file && h("section", {}, h("h3", {}, "File"), fileLink(file, { field: part?.field })),
    );
  };
  effect([selection, record], draw, signal);
  return [header, h("div", { class: "scroll" }, fields, file && usedBy(file, signal), rest)];
}

/** @param {[string, unknown]} fact */
const factRow = ([name, value]) =>
  h(
    "div",
    { class: "field" },
    h("span", { class: "name clip", title: name }, name.replaceAll("_", " ")),
    h("span", { class: "fact" }, brief(value)),
  );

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
