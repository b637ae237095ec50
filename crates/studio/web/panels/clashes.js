// Edits that are set aside because something else has changed the same thing, each to keep or drop.

import { Cell, effect } from "../lib/cell.js";
import { h } from "../lib/dom.js";
import { patch } from "../lib/patch.js";
import { messageOf } from "../lib/requests.js";
import { command, status } from "../lib/state.js";
import { counted, iconButton, prose, toast } from "../lib/widgets.js";
import { fileLink } from "./file-link.js";
import { mark } from "./findings.js";

/** @import { ClashReport } from "../lib/api.js" */

/** It floats over the page, so that nothing moves under the user's hand when a clash arises. */
export function clashes() {
  const element = h("section", { class: "clashes", "aria-label": "Clashes", role: "alert" });
  /** The clashes that the user has put off. A new one unfolds the panel again. */
  const putOff = new Cell(/** @type {number[]} */ ([]));
  effect([status, putOff], () => {
    const all = status.value?.clashes ?? [];
    const isOpen = all.some(({ number }) => !putOff.value.includes(number));
    const fold = () => (putOff.value = isOpen ? all.map(({ number }) => number) : []);
    element.hidden = !all.length;
    const heading = h(
      "header",
      {},
      h(
        "div",
        { class: "row" },
        h("h2", { class: "row grow" }, mark("warning"), `${counted(all.length, "edit")} set aside`),
        isOpen ? iconButton("down", "Choose later", fold) : iconButton("up", "Choose now", fold),
      ),
      isOpen &&
        h("p", { class: "muted" }, "The file was changed elsewhere. Save leaves these out."),
    );
    patch(element, heading, isOpen && h("div", { class: "scroll" }, all.map(clashRow)));
  });
  return element;
}

/** @param {ClashReport} clash */
function clashRow({ number, path, fields, can_keep, refusal }) {
  /** @param {"keep" | "drop"} choice @param {string} label */
  const button = (choice, label) => {
    const onclick = () =>
      command({ command: choice, clash: number }).catch((error) =>
        toast(messageOf(error), "error"),
      );
    return h("button", { onclick, "data-key": choice, "data-once": true }, label);
  };
  const rows = fields.map(({ field, mine, theirs }) =>
    h("tr", {}, h("td", { class: "mono" }, field), h("td", {}, mine), h("td", {}, theirs)),
  );
  const heads = ["Field", "Yours", "In the file"].map((name) => h("th", {}, name));
  return h(
    "div",
    { class: "clash stack", "data-key": number },
    fileLink(path),
    h("table", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows)),
    refusal && h("p", { class: "muted" }, prose(refusal)),
    h(
      "div",
      { class: "row" },
      can_keep && button("keep", "Keep mine"),
      button("drop", "Drop mine"),
    ),
  );
}
