// A file's fields, or one record's, as a form that unfolds.

import { ask, messageOf } from "../lib/requests.js";
import { Cell, effect } from "../lib/cell.js";
import { h, refill } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { edit, editAll, revision } from "../lib/state.js";
import { errorNotice, iconButton, spinner, toast } from "../lib/widgets.js";
import { isSimple, valueControl } from "./value-control.js";

/** How many more entries of a long list each "Show more" adds. */
const PAGE = 100;
const SHORT_LIST = 12;

/** What a dump holds only so that it can be built again. */
const BOOKKEEPING = ["format", "schema", "saved_as", "text"];

/**
 * @typedef {object} Tree
 * @property {string} path
 * @property {Map<string, number>} shown For each unfolded field, how many of its parts show.
 * @property {() => void} redraw
 * @property {(field: string) => Promise<any>} load
 * @property {string | null} marked
 */

/**
 * @param {string} path
 * @param {string} root The field to show; empty for the whole file.
 * @param {AbortSignal} lifetime
 * @param {string | null} marked A field to unfold and scroll to.
 */
export function fieldTree(path, root, lifetime, marked = null) {
  const element = h("div", { class: "fields" }, spinner("Reading…"));
  const redraws = new Cell(0);
  const shown = wayTo(marked);
  const loaded = new Map();
  revision.onChange(() => loaded.clear(), lifetime);
  let isFirst = true;
  effect(
    [revision, redraws],
    async (signal) => {
      /** @param {string} field */
      async function load(field) {
        if (!loaded.has(field))
          loaded.set(field, (await ask("fields", { path, field }, signal)).value);
        return field ? loaded.get(field) : withoutBookkeeping(loaded.get(field));
      }
      const tree = { path, shown, marked, load, redraw: () => redraws.value++ };
      const rows = await load(root)
        .then(async (value) => {
          if (isFirst && !root) unfoldLists(shown, value);
          return isSimple(value) ? node(tree, root, value, false) : children(tree, root, value);
        })
        .catch(errorNotice);
      signal.throwIfAborted();
      refill(element, rows);
      if (isFirst) element.querySelector(".marked")?.scrollIntoView({ block: "center" });
      isFirst = false;
    },
    lifetime,
  );
  return element;
}

/**
 * Buttons that copy and remove an entry of a list.
 * @param {string} path
 * @param {string} field
 * @param {() => void} [onRemoved]
 */
export function entryButtons(path, field, onRemoved) {
  /** @type {(action: "copy" | "remove", then?: () => void) => Promise<void>} */
  const act = (action, then) =>
    editAll(path, [{ field, action }]).then(then, (error) => toast(messageOf(error), "error"));
  return [
    iconButton("copy", `Add a copy of ${field}`, () => act("copy")),
    iconButton("trash", `Remove ${field}`, () => act("remove", onRemoved)),
  ];
}

/** @param {string | null} field */
function wayTo(field) {
  const steps = field?.split(".") ?? [];
  const reach = (/** @type {number} */ depth) => Math.max(PAGE, Number(steps[depth + 1]) + 1 || 0);
  return new Map(steps.map((_, depth) => [steps.slice(0, depth + 1).join("."), reach(depth)]));
}

/**
 * @param {Map<string, number>} shown
 * @param {object} file
 */
function unfoldLists(shown, file) {
  const lists = Object.entries(file).filter(([, part]) => lengthOf(part) !== undefined);
  for (const [name, list] of lists) {
    const isWorthShowing = lists.length === 1 || Number(lengthOf(list)) <= SHORT_LIST;
    if (isWorthShowing && !shown.has(name)) shown.set(name, PAGE);
  }
}

/**
 * The length of a list, even one that the server has left folded.
 * @param {any} value
 * @returns {number | undefined}
 */
const lengthOf = (value) => (Array.isArray(value) ? value.length : (value?.$folded ?? undefined));

/** @param {object} dump */
const withoutBookkeeping = (dump) =>
  Object.fromEntries(Object.entries(dump).filter(([name]) => !BOOKKEEPING.includes(name)));

/**
 * @param {Tree} tree
 * @param {string} field
 * @param {object} value
 * @returns {Promise<HTMLElement[]>}
 */
async function children(tree, field, value) {
  const parts = Object.entries(value);
  const count = tree.shown.get(field) ?? PAGE;
  /** @type {HTMLElement[]} */
  const rows = await Promise.all(
    parts
      .slice(0, count)
      .map(([name, part]) =>
        node(tree, field ? `${field}.${name}` : name, part, Array.isArray(value)),
      ),
  );
  if (!parts.length) rows.push(h("p", { class: "field muted" }, "Empty"));
  if (parts.length > count) {
    const onclick = () => {
      tree.shown.set(field, count + PAGE);
      tree.redraw();
    };
    rows.push(
      h(
        "button",
        { class: "quiet", "data-key": `${field} more`, onclick },
        `Show more (${parts.length - count} left)`,
      ),
    );
  }
  return rows;
}

/**
 * @param {Tree} tree
 * @param {string} field
 * @param {any} value
 * @param {boolean} isEntry Whether it is in a list.
 */
async function node(tree, field, value, isEntry) {
  const name = h(
    "span",
    { class: "name clip", title: field },
    field.split(".").at(-1)?.replaceAll("_", " "),
  );
  const mark = field === tree.marked ? " marked" : "";
  if (isSimple(value)) {
    const control = valueControl(value, field, (next) => edit(tree.path, field, next));
    return h("div", { class: `field${mark}` }, name, control);
  }
  const isOpen = tree.shown.has(field);
  const onclick = () => {
    if (!tree.shown.delete(field)) tree.shown.set(field, PAGE);
    tree.redraw();
  };
  const toggle = h(
    "button",
    { class: "fold", "aria-expanded": isOpen, "data-key": field, onclick },
    icon("right"),
    name,
    h("span", { class: "muted clip" }, gist(value)),
  );
  const inside =
    isOpen && (await children(tree, field, "$folded" in value ? await tree.load(field) : value));
  return h(
    "div",
    {},
    h("div", { class: `field branch${mark}` }, toggle, isEntry && entryButtons(tree.path, field)),
    inside && h("div", { class: "nested" }, inside),
  );
}

/** A few words about a list or record that is folded. @param {any} value */
function gist(value) {
  const length = lengthOf(value);
  if (typeof length === "number") return length === 1 ? "1 entry" : `${length} entries`;
  if (typeof value.name === "string") return value.name;
  const plain = Object.entries(value).filter(([, part]) => part !== null && isSimple(part));
  return plain
    .slice(0, 6)
    .map(([name, part]) => `${name.replaceAll("_", " ")} ${String(part).slice(0, 40)}`)
    .join(" · ");
}
