// One entry of the form: a line with its amounts, which opens to the rest.

import { choiceList, editButton, numberBox, rangeInWords } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { attempt } from "../lib/part.js";
import { labelled, nameList, numbered } from "./fields.js";
import { FALLS, titleIn } from "./words.js";

/** @import { Cave, Entry, Floor } from "./cave.js" */
/** @import { Section } from "./entries.js" */
/** @import { EntryList, FloorForm, LayoutObject } from "../lib/api.js" */
/** @import { Choice } from "../lib/controls.js" */
/** @import { Part } from "../lib/part.js" */

/** The file has no more room for a weight, except a gate's. */
const ONE_DIGIT = { min: 0, max: 9 };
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
 * @param {Floor} floor
 * @param {Section} section
 * @param {Part} part
 * @param {Part[]} siblings All the section's entries.
 */
export function entryRow(cave, floor, section, part, siblings) {
  const [{ list, columns }, { address, value: entry }] = [section, part];
  const isOpen = cave.openEntry.value === address;
  const isFromHere = (/** @type {LayoutObject} */ object) =>
    object.list === list && cave.entryOf(object)?.address === address;
  const { title, aside } = describe(floor, list, entry);
  const opener = h(
    "button",
    {
      "aria-expanded": isOpen,
      "data-once": true,
      title: entry.name,
      onclick: () => (cave.openEntry.value = cave.openEntry.value === address ? null : address),
    },
    icon(isOpen ? "down" : "right"),
    h("span", { class: "clip" }, title, " ", h("small", { class: "muted" }, aside)),
  );
  const light = () => (cave.spotlight.value = isFromHere);
  const dim = () => (cave.spotlight.value = null);
  const count = cave.layout.value?.objects.filter(isFromHere).length ?? 0;
  const isShort = count < (entry.minimum ?? 0);
  /** @param {string} name */
  const amount = (name) => {
    const range = name === "weight" && list !== "gates" ? ONE_DIGIT : { min: 0 };
    const names = { "aria-label": `${title}: ${name}`, title: rangeInWords(range) };
    return numberBox(part.at(name), names, range);
  };
  return h(
    "div",
    {
      class: `cave-entry${isOpen ? " is-open" : ""}`,
      "data-key": address,
      onpointerenter: light,
      onpointerleave: dim,
      onfocusin: light,
      onfocusout: dim,
    },
    opener,
    columns.map((name) => (name ? amount(name) : h("span"))),
    h("span", { class: `cave-count${isShort ? " warning" : ""}` }, count),
    isOpen &&
      h(
        "div",
        { class: "cave-entry-details" },
        details(floor, list, part),
        actions(cave, section, part, siblings),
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
 * @param {FloorForm} floor
 * @param {EntryList} list
 * @param {Part} entry
 */
function details({ species, treasures }, list, entry) {
  if (list === "gates") return [];
  if (list === "treasures") return [labelled("Treasure", nameList(entry.at("name"), treasures))];
  const kind = labelled("Kind", nameList(entry.at("name"), species));
  if (list === "enemies" && entry.value.type === "plant") return [kind];
  return [
    kind,
    list === "dead_ends"
      ? labelled("Comes as", choiceList(entry.at("type"), DEAD_END_SIZES))
      : labelled("Goes on", choiceList(entry.at("type"), SPOTS)),
    labelled("Appears", choiceList(entry.at("fall"), numbered(FALLS))),
    labelled("Carries", nameList(entry.at("carrying"), treasures, [null, "Nothing"])),
  ];
}

/**
 * @param {Cave} cave
 * @param {Section} section
 * @param {Part} entry
 * @param {Part[]} siblings
 */
function actions(cave, section, entry, siblings) {
  const { path } = entry.reading;
  /** @param {-1 | 1} way */
  const move = (way) => () =>
    attempt(path, async () => passing(await cave.readFloor(), section, entry.address, way));
  const copy = async () => {
    const outcome = await attempt(path, [entry.doing("copy")]);
    if (outcome) cave.openEntry.value = outcome.added[0] ?? null;
  };
  return h(
    "div",
    { class: "cave-actions" },
    editButton("up", "Place earlier", move(-1), { "aria-disabled": entry === siblings[0] }),
    editButton("down", "Place later", move(1), { "aria-disabled": entry === siblings.at(-1) }),
    editButton("copy", "Duplicate", copy),
    editButton("trash", "Remove", () => attempt(path, [entry.doing("remove")])),
  );
}

/**
 * The edit that takes an entry past its neighbour in its section, if it has one that way. Entries
 * are placed in their order, so the first get the room.
 * @param {Floor} floor
 * @param {Section} section
 * @param {string} address
 * @param {-1 | 1} way
 */
function passing(floor, { list, holds }, address, way) {
  const all = floor.part.at(list).parts;
  const shown = all.filter(({ value }) => holds(value));
  const at = shown.findIndex((entry) => entry.address === address);
  const neighbour = at >= 0 && shown[at + way];
  if (!neighbour) return [];
  const next = way < 0 ? neighbour : all[all.indexOf(neighbour) + 1];
  return [shown[at].doing({ move_before: next?.id ?? "+" })];
}
