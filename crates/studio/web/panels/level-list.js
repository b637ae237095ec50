// The levels, by game, and within a game by cave or by kind.

import { link, param } from "../lib/address.js";
import { effect } from "../lib/cell.js";
import { h } from "../lib/dom.js";
import { patch } from "../lib/patch.js";
import { icon } from "../lib/icons.js";
import { project } from "../lib/state.js";
import { placesByGame } from "./places.js";

/** @import { Cell } from "../lib/cell.js" */
/** @import { Place } from "./places.js" */

/** @param {Cell<string>} filter */
export function levelList(filter) {
  const element = h("div", { class: "tree scroll grow" });
  /** Groups that the user has opened or closed. @type {Map<string, boolean>} */
  const toggled = new Map();
  effect([project, filter, param("level"), param("file")], async () => {
    const open = project.value;
    if (!open) return;
    const sections = placesByGame(open).flatMap(({ title, places }) => {
      const groups = Map.groupBy(
        places.filter((row) => matches(row, filter.value)),
        (row) => row.group,
      );
      const memory = filter.value || groups.size === 1 ? null : toggled;
      const items = [...groups].map(([name, own]) =>
        groups.size === 1 && !own.some(floorName) ? own.map(item) : group(name, own, memory),
      );
      return groups.size ? [h("h3", {}, title), ...items.flat()] : [];
    });
    await patch(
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

/**
 * Ignores case and punctuation, so that `scx7` finds SCx-7.
 * @param {Place} row
 * @param {string} filter
 */
function matches({ title, note, group }, filter) {
  const plain = (/** @type {string} */ text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  return [title, note, group].some((text) => plain(text).includes(plain(filter)));
}

/** @param {Place} row */
const isCurrent = (row) =>
  row.href === link({ level: param("level").value, file: param("file").value });

/** Under its cave's name, a floor needs only its number. @param {Place} row */
const floorName = ({ title, group }) =>
  title.startsWith(`${group} `) && `Floor${title.slice(group.length)}`;

/** @param {Place} row */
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
 * @param {Place[]} rows
 * @param {Map<string, boolean> | null} toggled Null to show every group open.
 */
function group(name, rows, toggled) {
  const open = !toggled || rows.some(isCurrent) || toggled.get(name);
  /** @param {{currentTarget: Element}} event */
  const onclick = ({ currentTarget }) =>
    toggled?.set(name, !currentTarget.closest("details")?.open);
  const summary = h(
    "summary",
    { class: "item", onclick },
    icon("right"),
    h("span", { class: "grow clip" }, name),
    h("span", { class: "note" }, rows.length),
  );
  return h("details", { open, "data-key": name }, summary, rows.map(item));
}
