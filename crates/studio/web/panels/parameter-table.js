// A parameter file as a table that can be searched, with meanings and defaults.

import { amend, param } from "../lib/address.js";
import { messageOf } from "../lib/requests.js";
import { effect } from "../lib/cell.js";
import { fill, h, refill } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { edit, editAll } from "../lib/state.js";
import { checkbox, counted, iconButton, toast } from "../lib/widgets.js";
import { valueControl } from "./value-control.js";

/** @import { Cell } from "../lib/cell.js" */
/** @import { Parameter } from "../lib/api.js" */

const [find, changedOnly] = [param("find"), param("changed")];

/**
 * @param {string} path
 * @param {Cell<any>} file Holds `parameters`.
 * @param {AbortSignal} lifetime
 */
export function parameterTable(path, file, lifetime) {
  const box = h("input", {
    type: "search",
    value: find.value ?? param("field").value,
    placeholder: "Search names and meanings",
    "aria-label": "Search parameters",
    oninput: () => amend({ find: box.value, field: null }),
  });
  const count = h("span", { class: "muted" });
  const body = h("tbody");
  effect(
    [file, find, changedOnly, param("field")],
    () => {
      /** @type {Parameter[]} */
      const all = file.value?.parameters ?? [];
      const shown = all.filter(
        (row) => matches(row, box.value) && (!changedOnly.value || differs(row)),
      );
      fill(
        count,
        shown.length < all.length && `${shown.length} of `,
        counted(all.length, "parameter"),
      );
      const none = h("tr", {}, h("td", { class: "empty", colspan: 6 }, "No parameter matches."));
      refill(body, shown.length ? shown.map((parameter) => row(path, parameter)) : none);
    },
    lifetime,
  );
  const headings = ["Parameter", "Meaning", "Type", "Default", "Value", ""].map((name) =>
    h("th", { class: (name === "Default" || name === "Value") && "number" }, name),
  );
  const only = checkbox(
    "Only those that differ from the default",
    Boolean(changedOnly.value),
    (on) => amend({ changed: on ? "on" : null }),
  );
  return [
    h(
      "div",
      { class: "toolbar" },
      h("div", { class: "search" }, icon("search"), box),
      only,
      h("span", { class: "grow" }),
      count,
    ),
    h(
      "div",
      { class: "scroll grow" },
      h("table", { class: "parameters" }, h("thead", {}, h("tr", {}, headings)), body),
    ),
  ];
}

/**
 * @param {Parameter} parameter
 * @param {string} search
 */
function matches({ field, label, meaning }, search) {
  const text = `${field} ${label} ${meaning}`.toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

/** @param {Parameter} parameter */
const differs = (parameter) =>
  parameter.default !== null &&
  JSON.stringify(parameter.default) !== JSON.stringify(parameter.value);

/**
 * @param {string} path
 * @param {Parameter} parameter
 */
function row(path, parameter) {
  const { field, meaning, type, guessed, value } = parameter;
  const reset = () =>
    editAll(path, [{ field, action: "reset" }]).catch((error) => toast(messageOf(error), "error"));
  return h(
    "tr",
    { class: differs(parameter) && "differs" },
    h("td", { class: "mono" }, field),
    h("td", { class: !meaning && "muted" }, meaning || "Not known"),
    h(
      "td",
      { class: "muted mono", title: guessed && "Guessed from the value’s bits" },
      type,
      guessed && "?",
    ),
    h("td", { class: "muted number" }, String(parameter.default ?? "–")),
    h(
      "td",
      { class: "number" },
      valueControl(value, field, (next) => edit(path, field, next)),
    ),
    h(
      "td",
      {},
      parameter.set &&
        differs(parameter) &&
        iconButton("undo", `Reset ${field} to its default`, reset),
    ),
  );
}
