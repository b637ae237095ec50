// Charts, as plain elements that the keyboard and screen readers can reach.

import { h } from "../lib/dom.js";
import { brief, tenths, whole } from "./words.js";

/** @import { Bar, Spread } from "../lib/api.js" */

const percent = (/** @type {number} */ share) => `${share * 100}%`;

/**
 * A bar from 0 to 1, with a whisker if there is an interval.
 * @param {number} share
 * @param {[number, number] | null} [interval]
 */
export function shareBar(share, interval) {
  const bar = share > 0 && h("span", { class: "cave-fill", style: { width: percent(share) } });
  const style = interval && { left: percent(interval[0]), right: percent(1 - interval[1]) };
  const whisker = style && h("span", { class: "cave-whisker", style });
  return h("span", { class: "cave-share", "aria-hidden": true }, bar, whisker);
}

/**
 * @param {Bar} bar
 * @param {boolean} inSeconds Times fall between whole numbers too.
 */
function range({ from, below }, inSeconds) {
  if (inSeconds) return `${whole(from)} to ${tenths(below - 0.1)} s`;
  return below - from === 1 ? whole(from) : `${whole(from)} to ${whole(below - 1)}`;
}

/**
 * @param {number} count
 * @param {number} total
 */
const shareOf = (count, total) =>
  (count / total).toLocaleString("en", { style: "percent", maximumSignificantDigits: 3 });

/**
 * @param {Spread} spread
 * @param {boolean} inSeconds
 * @param {(index: number) => void} onPick
 */
export function histogram({ bars, count }, inSeconds, onPick) {
  const tallest = Math.max(...bars.map((bar) => bar.count));
  const labelEvery = Math.ceil(bars.length / 8);
  const columns = bars.map((bar, index) => {
    const title = `${range(bar, inSeconds)}: ${shareOf(bar.count, count)}. Find these seeds`;
    const onclick = () => onPick(index);
    const style = { height: percent(bar.count / tallest) };
    return h(
      "button",
      {
        title,
        "aria-label": title,
        "data-key": range(bar, inSeconds),
        disabled: !bar.count,
        onclick,
      },
      bar.count > 0 && h("span", { class: "cave-fill", style }),
      index % labelEvery === 0 &&
        h("span", { class: "cave-tick" }, brief(bar.from), inSeconds && " s"),
    );
  });
  const top = h("span", { class: "cave-top" }, shareOf(tallest, count));
  const isRanged = inSeconds || bars[0].below - bars[0].from > 1;
  return h("div", { class: `cave-histogram${isRanged ? " is-ranged" : ""}` }, top, columns);
}

/**
 * The histogram's numbers.
 * @param {Spread} spread
 * @param {boolean} inSeconds
 */
export function spreadTable({ bars, count }, inSeconds) {
  let soFar = 0;
  /**
   * @param {"th" | "td"} tag
   * @param {string[]} cells
   */
  const row = (tag, ...cells) =>
    h("tr", {}, ...cells.map((cell, index) => h(tag, { class: index > 0 && "number" }, cell)));
  const rows = bars.map((bar) => {
    soFar += bar.count;
    return row(
      "td",
      range(bar, inSeconds),
      whole(bar.count),
      shareOf(bar.count, count),
      shareOf(soFar, count),
    );
  });
  const head = h("thead", {}, row("th", "Value", "Seeds", "Share", "Up to here"));
  return h("table", {}, head, h("tbody", {}, rows));
}
