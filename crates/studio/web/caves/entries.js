// The floor's entries as a form. Each change is an edit to its caveinfo file.

import { effect } from "../lib/cell.js";
import { h } from "../lib/dom.js";
import { patch } from "../lib/patch.js";
import { editButton } from "../lib/controls.js";
import { attempt } from "../lib/part.js";
import { counted, errorNotice, notice, spinner } from "../lib/widgets.js";
import { auditSummary } from "./audit.js";
import { entriesOf } from "./cave.js";
import { entryRow } from "./entry.js";
import { settings } from "./settings.js";

/** @import { Audit } from "./audit.js" */
/** @import { Cave, Entry, Floor } from "./cave.js" */
/** @import { EntryList, FloorForm } from "../lib/api.js" */

/**
 * @typedef {object} Section
 * @property {string} title
 * @property {string} noun
 * @property {EntryList} list
 * @property {(entry: Entry) => boolean} holds
 * @property {(floor: FloorForm) => Entry} blank
 * @property {("minimum" | "life" | "weight" | null)[]} columns
 */

const COLUMNS = {
  minimum: ["At least", "How many are placed first, as far as there is room"],
  weight: ["Weight", "How likely it is to be drawn as filler, against the other entries"],
  life: ["Life", "The gate's health"],
};

/** @type {Section[]} */
const SECTIONS = [
  {
    title: "Enemies",
    noun: "an enemy",
    list: "enemies",
    holds: ({ type }) => type !== "plant",
    blank: () => ({ name: "Kochappy", minimum: 1, weight: 0, type: "easy" }),
    columns: ["minimum", "weight"],
  },
  {
    title: "Treasures",
    noun: "a treasure",
    list: "treasures",
    holds: () => true,
    blank: (floor) => {
      const used = entriesOf(floor, "treasures").map(({ name }) => name);
      const unused = floor.treasures.find(({ name }) => !used.includes(name));
      return { name: unused?.name ?? "key", minimum: 1, weight: 0 };
    },
    columns: ["minimum", "weight"],
  },
  {
    title: "In dead ends",
    noun: "a dead-end object",
    list: "dead_ends",
    holds: ({ ignored }) => !ignored,
    blank: () => ({ name: "Egg", minimum: 1, weight: 0, type: "hard" }),
    columns: ["minimum", "weight"],
  },
  {
    title: "Gates",
    noun: "a gate",
    list: "gates",
    holds: () => true,
    blank: () => ({ name: "gate", life: 1000, weight: 1 }),
    columns: ["life", "weight"],
  },
  {
    title: "Plants",
    noun: "a plant",
    list: "enemies",
    holds: ({ type }) => type === "plant",
    blank: () => ({ name: "Clover", minimum: 1, weight: 0, type: "plant" }),
    columns: ["minimum", null],
  },
];

/**
 * @param {Cave} cave
 * @param {Audit} audit
 */
export function entriesPanel(cave, audit) {
  const sheet = h("div", { class: "scroll grow cave-entries" });
  let revealed = cave.openEntry.value;
  const draw = async () => {
    const [floor, error] = [cave.floor.value, cave.floorError.value];
    if (!floor) return patch(sheet, error ? errorNotice(error) : spinner("Reading the floor…"));
    const inList = document.activeElement?.closest(".cave-list");
    const lists = SECTIONS.map((section) => list(cave, floor, section));
    await patch(
      sheet,
      Boolean(error) && errorNotice(error),
      settings(floor),
      lists,
      remarks(floor),
    );
    // Where the entry that had the focus is gone, the keyboard goes on from its list.
    if (document.activeElement === document.body) inList?.querySelector("button")?.focus();
    const open = sheet.querySelector(".cave-entry.is-open");
    if (!open || revealed === cave.openEntry.value) return;
    revealed = cave.openEntry.value;
    open.scrollIntoView({ block: "nearest" });
    if (!document.activeElement?.matches("input, select") && !open.contains(document.activeElement))
      open.querySelector("button")?.focus();
  };
  effect([cave.floor, cave.floorError, cave.layout, cave.openEntry], draw, cave.signal);
  const page = { class: "cave-page", "aria-label": "Entries" };
  return h("section", page, sheet, auditSummary(cave, audit));
}

/**
 * @param {Cave} cave
 * @param {Floor} floor
 * @param {Section} section
 */
function list(cave, floor, section) {
  const entries = floor.part.at(section.list).parts.filter(({ value }) => section.holds(value));
  const add = async () => {
    const outcome = await attempt(floor.file, async () =>
      addition(await cave.readFloor(), section),
    );
    if (outcome) cave.openEntry.value = outcome.added[0] ?? null;
  };
  const adder = editButton("plus", `Add ${section.noun}`, add);
  const heads = section.columns.map((column) =>
    h("span", { title: column && COLUMNS[column][1] }, column && COLUMNS[column][0]),
  );
  const placed = h("span", { title: "How many this seed has" }, "Here");
  const title = h("div", { class: "row" }, h("h3", {}, section.title), adder);
  return h(
    "section",
    { class: "cave-list", "aria-label": section.title, "data-key": section.title },
    h("header", {}, title, entries.length > 0 && [...heads, placed]),
    entries.map((entry) => entryRow(cave, floor, section, entry, entries)),
  );
}

/**
 * The edits that add a new entry to a section.
 * @param {Floor} floor
 * @param {Section} section
 */
function addition(floor, { list, blank }) {
  const { part, record } = floor;
  const edits = [part.at(list).adding(blank(floor))];
  // The game reads the dead ends' list only from this version of a record.
  if (list === "dead_ends" && record.version < 1) edits.unshift(part.at("version").setting(1));
  // The game stops at the floor's most, so a new treasure needs a place under it.
  const wanted = entriesOf(floor, list).reduce((sum, { minimum }) => sum + (minimum ?? 0), 1);
  if (list === "treasures" && wanted > record.max_treasures)
    edits.push(part.at("max_treasures").setting(wanted));
  return edits;
}

/** What the game would stumble on or pass over, and where the record is. @param {FloorForm} floor */
function remarks({ warnings, notes, record, file, field }) {
  const serves = record.last_floor - record.first_floor + 1;
  return h(
    "div",
    { class: "stack padded" },
    serves > 1 && notice("warning", `This record serves ${counted(serves, "floor")}.`),
    warnings.map(({ message }) => notice("warning", message)),
    notes.map((note) => notice("info", note)),
    h("p", { class: "muted cave-origin" }, h("code", {}, field), " of ", h("code", {}, file)),
  );
}
