// The levels, by game, and within a game by cave or by kind.

import { link, param } from "../lib/address.js";
import { effect } from "../lib/cell.js";
import { h, refill } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { levelKey, project } from "../lib/state.js";
import { fileName } from "./file-link.js";

/** @import { Cell } from "../lib/cell.js" */
/** @import { Level, Project } from "../lib/state.js" */
/** @typedef {{game: string, group: string, title: string, note: string, href: string}} Row */

/** @param {Cell<string>} filter */
export function levelList(filter) {
  const element = h("div", { class: "tree scroll grow" });
  /** Groups that the user has opened or closed. @type {Map<string, boolean>} */
  const toggled = new Map();
  effect([project, filter, param("level"), param("file")], () => {
    const open = project.value;
    if (!open) return;
    const rows = rowsOf(open).filter((row) => matches(row, filter.value));
    const sections = open.games.flatMap(({ id, title }) => {
      const groups = Map.groupBy(
        rows.filter((row) => row.game === id),
        (row) => row.group,
      );
      const memory = filter.value || groups.size === 1 ? null : toggled;
      const items = [...groups].map(([name, own]) =>
        groups.size === 1 && !own.some(floorName) ? own.map(item) : group(name, own, memory),
      );
      return groups.size ? [h("h3", {}, title), ...items.flat()] : [];
    });
    refill(
      element,
      sections.length
        ? sections
        : h(
            "p",
            { class: "empty" },
            filter.value ? "No level matches." : "There are no levels here.",
          ),
    );
    element.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  });
  return element;
}

/** @param {Project} open @returns {Row[]} */
const rowsOf = ({ levels, tables }) => [
  ...levels.map((level) => ({
    game: level.game,
    group: groupOf(level),
    title: level.title,
    note: level.id === level.title ? "" : level.id,
    href: link({ level: levelKey(level) }),
  })),
  ...tables.map(({ game, path }) => ({
    game,
    group: "Parameters",
    title: fileName(path),
    note: "",
    href: link({ file: path }),
  })),
];

/** A floor's title is its cave's and then its number. @param {Level} level */
const groupOf = ({ kind, title }) =>
  kind === "floor" ? title.replace(/\s*\d+$/, "") : `${kind[0].toUpperCase()}${kind.slice(1)}s`;

/**
 * Ignores case and punctuation, so that `scx7` finds SCx-7.
 * @param {Row} row
 * @param {string} filter
 */
function matches({ title, note, group }, filter) {
  const plain = (/** @type {string} */ text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  return [title, note, group].some((text) => plain(text).includes(plain(filter)));
}

/** @param {Row} row */
const isCurrent = (row) =>
  row.href === link({ level: param("level").value, file: param("file").value });

/** Under its cave's name, a floor needs only its number. @param {Row} row */
const floorName = ({ title, group }) =>
  title.startsWith(`${group} `) && `Floor${title.slice(group.length)}`;

/** @param {Row} row */
function item(row) {
  const { href, title, note } = row;
  return h(
    "a",
    {
      class: "item",
      href,
      title,
      "data-key": href,
      "aria-current": isCurrent(row) ? "page" : null,
    },
    h("span", { class: "grow clip" }, floorName(row) || title),
    h("span", { class: "note" }, note),
  );
}

/**
 * @param {string} name
 * @param {Row[]} rows
 * @param {Map<string, boolean> | null} toggled Null to show every group open.
 */
function group(name, rows, toggled) {
  const open = !toggled || rows.some(isCurrent) || toggled.get(name);
  const summary = h(
    "summary",
    { class: "item", "data-key": name, onclick: () => toggled?.set(name, !details.open) },
    icon("right"),
    h("span", { class: "grow clip" }, name),
    h("span", { class: "note" }, rows.length),
  );
  const details = h("details", { open }, summary, rows.map(item));
  return details;
}
