// The floor's entries as a form. Each change is an edit to its caveinfo file.

import { effect } from "../lib/cell.js";
import { h, refill } from "../lib/dom.js";
import { counted, errorNotice, iconButton, notice, spinner } from "../lib/widgets.js";
import { auditSummary } from "./audit.js";
import { entriesOf } from "./cave.js";
import { entryRow } from "./entry.js";
import { Fields } from "./fields.js";
import { settings } from "./settings.js";

/** @import { Audit } from "./audit.js" */
/** @import { Cave, Entry } from "./cave.js" */
/** @import { Edit, EntryList, FloorForm } from "../lib/api.js" */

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
  const draw = () => {
    const [floor, error] = [cave.floor.value, cave.floorError.value];
    if (!floor) return refill(sheet, error ? errorNotice(error) : spinner("Reading the floor…"));
    const inList = document.activeElement?.closest(".cave-list")?.ariaLabel;
    const fields = new Fields(floor);
    const lists = SECTIONS.map((section) => list(cave, fields, section));
    refill(sheet, Boolean(error) && errorNotice(error), settings(fields), lists, remarks(floor));
    // Where the entry that had the focus is gone, the keyboard goes on from its list.
    if (inList && !sheet.contains(document.activeElement)) {
      lists
        .find(({ ariaLabel }) => ariaLabel === inList)
        ?.querySelector("button")
        ?.focus();
    }
    const open = sheet.querySelector(".cave-entry.is-open");
    if (!open || revealed === cave.openEntry.value) return;
    revealed = cave.openEntry.value;
    open.scrollIntoView({ block: "nearest" });
    if (!open.contains(document.activeElement)) open.querySelector("button")?.focus();
  };
  effect([cave.floor, cave.floorError, cave.layout, cave.openEntry], draw, cave.signal);
  const page = { class: "cave-page", "aria-label": "Entries" };
  return h("section", page, sheet, auditSummary(cave, audit));
}

/**
 * @param {Cave} cave
 * @param {Fields} fields
 * @param {Section} section
 */
function list(cave, fields, section) {
  const { record } = fields.floor;
  const entries = entriesOf(fields.floor, section.list);
  const indices = [...entries.keys()].filter((index) => section.holds(entries[index]));
  const add = async () => {
    /** @type {Edit[]} */
    const edits = [{ field: `${section.list}.+`, action: { set: section.blank(fields.floor) } }];
    // The game reads the dead ends' list only from this version of a record.
    if (section.list === "dead_ends" && record.version < 1) {
      edits.unshift({ field: "version", action: { set: 1 } });
    }
    // The game stops at the floor's most, so a new treasure needs a place under it.
    if (section.list === "treasures") {
      const wanted = entries.reduce((sum, { minimum }) => sum + (minimum ?? 0), 1);
      if (wanted > record.max_treasures) {
        edits.push({ field: "max_treasures", action: { set: wanted } });
      }
    }
    if (await fields.attempt(...edits)) {
      cave.openEntry.value = { list: section.list, index: entries.length };
    }
  };
  const adder = iconButton("plus", `Add ${section.noun}`, add);
  adder.dataset.key = section.title;
  const heads = section.columns.map((column) =>
    h("span", { title: column && COLUMNS[column][1] }, column && COLUMNS[column][0]),
  );
  const placed = h("span", { title: "How many this seed has" }, "Here");
  const title = h("div", { class: "row" }, h("h3", {}, section.title), adder);
  return h(
    "section",
    { class: "cave-list", "aria-label": section.title },
    h("header", {}, title, indices.length > 0 && [...heads, placed]),
    indices.map((index) => entryRow(cave, fields, section, index, indices)),
  );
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
