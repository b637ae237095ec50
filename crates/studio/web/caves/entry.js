// One entry of the form: a line with its amounts, which opens to the rest.

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { iconButton } from "../lib/widgets.js";
import { entriesOf, isSameEntry } from "./cave.js";
import { labelled, numbered } from "./fields.js";
import { FALLS, titleIn } from "./words.js";

/** @import { Cave, Entry } from "./cave.js" */
/** @import { Section } from "./entries.js" */
/** @import { Choice, Fields } from "./fields.js" */
/** @import { Edit, EntryList, FloorForm, LayoutObject } from "../lib/api.js" */

/** @type {Choice[]} */
const SPOTS = [
  ["easy", "Easy spots, in groups"],
  ["hard", "Hard spots, alone"],
  ["special", "Special spots"],
  ["seam", "Seams between units"],
];
/** @type {Choice[]} */
const DEAD_END_SIZES = [
  ["hard", "One"],
  ["easy", "A pair"],
];

/**
 * @param {Cave} cave
 * @param {Fields} fields
 * @param {Section} section
 * @param {number} index
 * @param {number[]} siblings The indices of all the section's entries.
 */
export function entryRow(cave, fields, { list, columns }, index, siblings) {
  const [entry, field, place] = [
    entriesOf(fields.floor, list)[index],
    `${list}.${index}`,
    { list, index },
  ];
  const isOpen = isSameEntry(cave.openEntry.value, place);
  const isFromHere = (/** @type {LayoutObject} */ object) =>
    isSameEntry(cave.entryOf(object), place);
  const { title, aside } = describe(fields.floor, list, entry);
  const opener = h(
    "button",
    {
      "aria-expanded": isOpen,
      "data-key": field,
      title: entry.name,
      onclick: () => (cave.openEntry.value = isOpen ? null : place),
    },
    icon(isOpen ? "down" : "right"),
    h("span", { class: "clip" }, title, " ", h("small", { class: "muted" }, aside)),
  );
  const light = () => (cave.spotlight.value = isFromHere);
  const dim = () => (cave.spotlight.value = null);
  const count = cave.layout.value?.objects.filter(isFromHere).length ?? 0;
  const isShort = count < (entry.minimum ?? 0);
  return h(
    "div",
    {
      class: `cave-entry${isOpen ? " is-open" : ""}`,
      onpointerenter: light,
      onpointerleave: dim,
      onfocusin: light,
      onfocusout: dim,
    },
    opener,
    columns.map((name) =>
      name ? fields.number(`${field}.${name}`, `${title}: ${name}`) : h("span"),
    ),
    h("span", { class: `cave-count${isShort ? " warning" : ""}` }, count),
    isOpen &&
      h(
        "div",
        { class: "cave-entry-details" },
        details(fields, list, field, entry),
        actions(cave, fields, list, index, siblings),
      ),
  );
}

/**
 * @param {FloorForm} floor
 * @param {EntryList} list
 * @param {Entry} entry
 */
function describe({ species, treasures }, list, { name, type, fall, carrying }) {
  if (list === "gates") return { title: "Gate", aside: "" };
  if (list === "treasures") return { title: titleIn(treasures, name), aside: "" };
  const sort = list === "dead_ends" ? type === "easy" && "pair" : type !== "plant" && type;
  const aside = [sort, fall && "falls", carrying && `with ${titleIn(treasures, carrying)}`];
  return { title: titleIn(species, name), aside: aside.filter(Boolean).join(", ") };
}

/**
 * @param {Fields} fields
 * @param {EntryList} list
 * @param {string} field
 * @param {Entry} entry
 */
function details(fields, list, field, entry) {
  const { species, treasures } = fields.floor;
  if (list === "gates") return [];
  if (list === "treasures") return [labelled("Treasure", fields.name(`${field}.name`, treasures))];
  const kind = labelled("Kind", fields.name(`${field}.name`, species));
  if (list === "enemies" && entry.type === "plant") return [kind];
  return [
    kind,
    list === "dead_ends"
      ? labelled("Comes as", fields.choice(`${field}.type`, DEAD_END_SIZES))
      : labelled("Goes on", fields.choice(`${field}.type`, SPOTS)),
    labelled("Appears", fields.choice(`${field}.fall`, numbered(FALLS))),
    labelled("Carries", fields.name(`${field}.carrying`, treasures, [null, "Nothing"])),
  ];
}

/**
 * @param {Cave} cave
 * @param {Fields} fields
 * @param {EntryList} list
 * @param {number} index
 * @param {number[]} siblings
 */
function actions(cave, fields, list, index, siblings) {
  const [entries, field] = [entriesOf(fields.floor, list), `${list}.${index}`];
  /**
   * @param {"up" | "down" | "copy" | "trash"} icon
   * @param {string} label
   * @param {number | null | undefined} then The entry to open after it. Undefined disables it.
   * @param {Edit[]} edits
   */
  const action = (icon, label, then, ...edits) => {
    const button = iconButton(icon, label, async () => {
      if (!(await fields.attempt(...edits))) return;
      cave.openEntry.value = typeof then === "number" ? { list, index: then } : null;
    });
    button.dataset.key = label;
    return Object.assign(button, { disabled: then === undefined });
  };
  /**
   * Entries are placed in their order, so that the first get the room.
   * @param {"up" | "down"} way
   * @param {string} label
   */
  const move = (way, label) => {
    const to = siblings[siblings.indexOf(index) + (way === "up" ? -1 : 1)];
    const insert = { field: `${list}.${to}`, action: { insert: entries[index] } };
    return action(way, label, to, { field, action: "remove" }, insert);
  };
  return h(
    "div",
    { class: "cave-actions" },
    move("up", "Place earlier"),
    move("down", "Place later"),
    action("copy", "Duplicate", entries.length, { field, action: "copy" }),
    action("trash", "Remove", null, { field, action: "remove" }),
  );
}
