// Queries to start from, made of the open floor's own names.

import { fill, h } from "../lib/dom.js";

/** @import { Cell } from "../lib/cell.js" */
/** @import { Cave } from "./cave.js" */
/** @import { Word } from "../lib/api.js" */

/** @param {Word[]} words */
function queries(words) {
  const has = (/** @type {string} */ text) => words.some((word) => word.text === text);
  const exit = ["hole", "geyser"].find(has);
  const treasure = words.findLast(({ kind }) => kind === "treasure");
  const enemy = words.find(({ kind }) => kind === "enemy");
  const title = (/** @type {Word} */ word) => word.meaning ?? word.text;
  const all = [
    exit && [`${exit} carry dist < 1200`, `A short walk from the ship to the ${exit}`],
    has("treasure") && has("gate") && ["treasure not gated", "All treasure, past no gate"],
    treasure && [`${treasure.text} missing`, `${title(treasure)} does not appear`],
    treasure &&
      has("ship") && ["room + ship -> any + treasure", "Treasure next to the ship's room"],
    enemy && [`${enemy.text} < 2 & hall < 12`, `${title(enemy)} at most once, and few corridors`],
    ["extent <= 12", "The map is at most 12 cells each way"],
  ];
  return all.filter((example) => Array.isArray(example));
}

/**
 * @param {Cave} cave
 * @param {Cell<Word[]>} words
 * @param {(query: string) => void} onPick
 */
export function examples(cave, words, onPick) {
  const list = h("div", { class: "cave-examples" });
  let drawn = "";
  words.watch((known) => {
    const offered = queries(known);
    if (String(offered) === drawn) return;
    drawn = String(offered);
    const buttons = offered.map(([query, meaning]) =>
      h(
        "button",
        { onclick: () => onPick(query) },
        h("code", {}, query),
        h("span", { class: "muted" }, meaning),
      ),
    );
    fill(list, buttons);
  }, cave.signal);
  const code = (/** @type {string} */ text) => h("code", {}, text);
  const syntax = h(
    "p",
    { class: "muted" },
    ["Join clauses with ", code("&"), ", ", code("or"), " and ", code("not"), ". "],
    ["A clause is about this floor unless it starts with another. "],
    [h("kbd", {}, "↓"), " lists the words that fit."],
  );
  return h("div", { class: "stack" }, h("h3", {}, "Try one"), list, syntax);
}
