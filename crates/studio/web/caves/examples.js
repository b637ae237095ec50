// Queries to start from, which the library has tried on the open floor.

import { param } from "../lib/address.js";
import { effect } from "../lib/cell.js";
import { h } from "../lib/dom.js";
import { patch } from "../lib/patch.js";
import { ask } from "../lib/requests.js";

/** @import { Cell } from "../lib/cell.js" */
/** @import { Cave } from "./cave.js" */

/**
 * @param {Cave} cave
 * @param {Cell<boolean>} isWanted
 * @param {(query: string) => void} onPick
 */
export function examples(cave, isWanted, onPick) {
  const list = h("div", { class: "cave-examples" });
  const code = (/** @type {string} */ text) => h("code", {}, text);
  const syntax = h(
    "p",
    { class: "muted" },
    ["Join clauses with ", code("&"), ", ", code("or"), " and ", code("not"), ". "],
    ["A clause is about this floor unless it starts with another. "],
    [h("kbd", {}, "↓"), " lists the words that fit, and ", h("kbd", {}, "Enter"), " searches."],
  );
  const element = h("div", { class: "stack" }, syntax, list);
  let drawn = "";
  /** @param {AbortSignal} signal */
  const draw = async (signal) => {
    element.hidden = !isWanted.value;
    const asked = JSON.stringify(cave.inputs.map((cell) => cell.value));
    list.classList.toggle("is-stale", asked !== drawn);
    if (element.hidden || param("tab").value || asked === drawn) return;
    // The map says why a floor cannot be generated.
    const offered = await ask("caves/suggest", { floor: cave.name }, signal).catch(() => []);
    if (signal.aborted) return;
    drawn = asked;
    list.classList.remove("is-stale");
    const buttons = offered.map(({ query, meaning }) =>
      h(
        "button",
        { "data-key": query, onclick: () => onPick(query) },
        code(query),
        h("span", { class: "muted" }, meaning),
      ),
    );
    patch(list, buttons.length > 0 && h("h3", {}, "Try one"), buttons);
  };
  effect([isWanted, param("tab"), ...cave.inputs], draw, cave.signal);
  return element;
}
