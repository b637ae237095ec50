// A file's fields, or one record's, as a form that unfolds.

import { Cell, effect } from "../lib/cell.js";
import { editButton } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { Part, addressOf, attempt, fieldOf } from "../lib/part.js";
import { patch } from "../lib/patch.js";
import { ApiError } from "../lib/requests.js";
import { revision } from "../lib/state.js";
import { errorNotice, notice, prose, spinner } from "../lib/widgets.js";
import { inWords, isSimple, measure, valueControl } from "./value-control.js";

/** How many more entries of a long list each "Show more" adds. */
const PAGE = 100;
const SHORT_LIST = 12;

/**
 * @typedef {object} Copying What goes with one press of a copy button.
 * @property {() => Promise<import("../lib/api.js").Intent[]>} [edits] More edits for the same step.
 * @property {(address: string) => void} onCopied
 */

/**
 * @typedef {object} Tree
 * @property {Map<string, number>} shown For each unfolded address, how many of its parts show.
 * @property {string | null} marked The address that is pointed out.
 * @property {(address: string) => void} reveal
 * @property {() => void} redraw
 * @property {(address: string) => Promise<Part>} load
 */

/**
 * @param {string} path
 * @param {string} root The address to show; empty for the whole file.
 * @param {AbortSignal} lifetime
 * @param {object} options
 * @param {string | null} [options.marked] A field to unfold and scroll to.
 * @param {(root: Part | null) => void} [options.onRead] It is given `null` if the root is removed.
 */
export function fieldTree(path, root, lifetime, { marked = null, onRead } = {}) {
  const element = h("div", { class: "fields" }, spinner("Reading…"));
  const redraws = new Cell(0);
  /** @type {Map<string, Part>} */
  const loaded = new Map();
  revision.onChange(() => loaded.clear(), lifetime);
  let [isFirst, toReveal] = [true, marked];
  /** @type {Omit<Tree, "load">} */
  const view = {
    shown: new Map(),
    marked: null,
    redraw: () => redraws.value++,
    reveal(address) {
      toReveal = address;
      view.redraw();
    },
  };

  /** @param {AbortSignal} signal */
  async function draw(signal) {
    /** @param {string} address */
    async function load(address) {
      const part = loaded.get(address) ?? (await Part.read(path, address, signal));
      signal.throwIfAborted();
      loaded.set(address, part);
      return part;
    }
    const top = await load(root);
    onRead?.(top);
    if (isFirst && !root) unfoldLists(view.shown, top);
    isFirst = false;
    if (toReveal) view.marked = unfoldTo(view.shown, top, toReveal);
    const tree = { ...view, load };
    const { whyReadOnly } = top.reading;
    return [
      whyReadOnly && notice("info", prose(`This file is read-only here: ${whyReadOnly}.`)),
      ...(isSimple(top) ? [await node(tree, top)] : await children(tree, top)),
      Array.isArray(top.value) && addButton(tree, top),
    ];
  }

  effect(
    [revision, redraws],
    async (signal) => {
      const rows = await draw(signal).catch((error) => {
        const isGone = error instanceof ApiError && error.failure.kind === "gone";
        if (isGone && !loaded.has(root)) onRead?.(null);
        return errorNotice(error);
      });
      signal.throwIfAborted();
      await patch(element, rows);
      if (signal.aborted || !toReveal) return;
      element.querySelector(".marked")?.scrollIntoView({ block: "center" });
      toReveal = null;
    },
    lifetime,
  );
  return element;
}

/**
 * Buttons that copy and remove an entry of a list, as far as its format allows.
 * @param {Part} entry
 * @param {() => Copying} copying
 */
export function entryButtons(entry, copying) {
  const [{ path }, { can_copy, can_remove }] = [entry.reading, entry.guide];
  const remove = () => attempt(path, [entry.doing("remove")]);
  const copy = async () => {
    const { edits, onCopied } = copying();
    const all = async () => [entry.doing("copy"), ...((await edits?.()) ?? [])];
    (await attempt(path, all))?.added.forEach(onCopied);
  };
  return [
    can_copy && editButton("copy", `Add a copy of ${entry.field}`, copy),
    can_remove && editButton("trash", `Remove ${entry.field}`, remove),
  ];
}

/**
 * A button that adds an entry to a list, or gives a value to a field that has none.
 * @param {Tree} tree
 * @param {Part} part
 */
function addButton(tree, part) {
  const { blank } = part.guide;
  if (blank === undefined) return null;
  const isList = part.value !== null;
  const onclick = async () => {
    const intent = isList ? part.adding(blank) : part.setting(blank);
    const outcome = await attempt(part.reading.path, [intent]);
    if (outcome) tree.reveal(outcome.added[0] ?? part.address);
  };
  const label = `Add ${isList ? "to " : ""}${part.field}`;
  const attributes = { class: "quiet add", "data-once": true, "aria-label": label, onclick };
  return h("button", attributes, icon("plus"), "Add");
}

/**
 * Unfolds all that leads to a field or an address, and gives its address.
 * @param {Map<string, number>} shown
 * @param {Part} top
 * @param {string} target
 */
function unfoldTo(shown, { reading: { identities } }, target) {
  const steps = fieldOf(identities, target)?.split(".") ?? [];
  for (let depth = 0; depth <= steps.length; depth++) {
    const address = addressOf(identities, steps.slice(0, depth).join("."));
    shown.set(address, Math.max(shown.get(address) ?? PAGE, Number(steps[depth]) + 1 || 0));
  }
  return addressOf(identities, steps.join("."));
}

/**
 * @param {Map<string, number>} shown
 * @param {Part} file
 */
function unfoldLists(shown, file) {
  const lists = partsOf(file).filter(({ value }) => lengthOf(value) !== undefined);
  for (const { address, value } of lists) {
    if (lists.length === 1 || Number(lengthOf(value)) <= SHORT_LIST) shown.set(address, PAGE);
  }
}

/**
 * The length of a list, even one that the server has left folded.
 * @param {any} value
 * @returns {number | undefined}
 */
const lengthOf = (value) => (Array.isArray(value) ? value.length : (value?.$folded ?? undefined));

/** What is shown of a list or record, with the empty lists that it leaves out. @param {Part} holder */
function partsOf(holder) {
  const { reading, value, guide } = holder;
  const named = Array.isArray(value) ? [] : Object.keys(guide.parts ?? {});
  const leftOut = named.filter((name) => !(name in value)).map((name) => holder.at(name));
  return [
    ...holder.parts.filter((part) => !part.guide.is_hidden),
    ...leftOut.map((list) => new Part(reading, list.field, [], list.guide)),
  ];
}

/**
 * @param {Tree} tree
 * @param {Part} holder
 * @returns {Promise<HTMLElement[]>}
 */
async function children(tree, holder) {
  const parts = partsOf(holder);
  const count = tree.shown.get(holder.address) ?? PAGE;
  /** @type {HTMLElement[]} */
  const rows = await Promise.all(parts.slice(0, count).map((part) => node(tree, part)));
  if (!parts.length) rows.push(h("p", { class: "field muted" }, "Empty"));
  if (parts.length > count) {
    const onclick = () => {
      tree.shown.set(holder.address, count + PAGE);
      tree.redraw();
    };
    rows.push(h("button", { class: "quiet", onclick }, `Show more (${parts.length - count} left)`));
  }
  return rows;
}

/**
 * @param {Tree} tree
 * @param {Part} part
 */
async function node(tree, part) {
  const { field, address, value, guide } = part;
  const name = h("span", { class: "name clip", title: field }, part.name.replaceAll("_", " "));
  const mark = address === tree.marked ? " marked" : "";
  const buttons = [addButton(tree, part), ...entryButtons(part, () => ({ onCopied: tree.reveal }))];
  const meaning = guide.meaning && h("small", { class: "meaning muted" }, guide.meaning);
  if (isSimple(part)) {
    const limits = measure(guide);
    return h(
      "div",
      { class: `field${mark}`, "data-key": address },
      name,
      h(
        "div",
        { class: "value" },
        valueControl(part),
        limits && h("small", { class: "measure muted" }, limits),
        buttons,
      ),
      meaning,
    );
  }
  const isOpen = tree.shown.has(address);
  const onclick = () => {
    if (!tree.shown.delete(address)) tree.shown.set(address, PAGE);
    tree.redraw();
  };
  const toggle = h(
    "button",
    { class: "fold", "aria-expanded": isOpen, onclick },
    icon("right"),
    name,
    h("span", { class: "muted clip" }, gist(part)),
  );
  const inside =
    isOpen && (await children(tree, "$folded" in value ? await tree.load(address) : part));
  return h(
    "div",
    { "data-key": address },
    h("div", { class: `field branch${mark}` }, toggle, buttons),
    inside && h("div", { class: "nested" }, meaning, inside),
  );
}

/** A few words about a list or record that is folded. @param {Part} holder */
function gist(holder) {
  const { value } = holder;
  const length = lengthOf(value);
  if (typeof length === "number") return length === 1 ? "1 entry" : `${length} entries`;
  if (typeof value.name === "string") return value.name;
  const plain = partsOf(holder).filter((part) => part.value !== null && isSimple(part));
  return plain
    .slice(0, 6)
    .map(({ name, value, guide }) => {
      const words = Array.isArray(value) ? value.join(", ") : inWords(value, guide);
      return `${name.replaceAll("_", " ")} ${words.slice(0, 40)}`;
    })
    .join(" · ");
}
