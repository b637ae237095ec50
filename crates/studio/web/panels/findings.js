// What `check` finds in the project, kept up to date.

import { ask, messageOf } from "../lib/requests.js";
import { Cell, effect } from "../lib/cell.js";
import { h } from "../lib/dom.js";
import { patch } from "../lib/patch.js";
import { icon } from "../lib/icons.js";
import { advice } from "../lib/remedies.js";
import { lull, revision } from "../lib/state.js";
import { prose } from "../lib/widgets.js";
import { fileLink } from "./file-link.js";

/** @import { CheckReport, Diagnostic } from "../lib/api.js" */
/** @typedef {CheckReport & {failure?: string}} Report */

/** A check reads every file, so it lets the view load first. */
const CHECK_DELAY_MS = 800;

export const report = new Cell(/** @type {Report | null} */ (null));

/** One check runs at a time, as the server finishes even one that nobody waits for. */
export function keepChecking() {
  /** @type {Promise<Report> | undefined} */
  let running;
  effect([revision], async (signal) => {
    await Promise.all([running, new Promise((resolve) => setTimeout(resolve, CHECK_DELAY_MS))]);
    await lull();
    signal.throwIfAborted();
    running = ask("check", {}).catch((error) => ({
      files: 0,
      findings: [],
      failure: messageOf(error),
    }));
    report.value = await running;
  });
}

/** @param {string} severity */
export function mark(severity) {
  const tone = severity === "error" || severity === "warning" ? severity : "info";
  return h("span", { class: `mark ${tone}`, title: severity }, icon(tone));
}

/** @param {Diagnostic} finding */
export const findingRow = (finding) =>
  h(
    "div",
    { class: "entry" },
    mark(finding.severity),
    h(
      "div",
      { class: "grow" },
      h("p", {}, prose(finding.message)),
      finding.help && h("p", { class: "muted" }, prose(advice(finding.help, finding.remedy))),
      finding.path && fileLink(finding.path, finding),
    ),
    h("span", { class: "badge" }, finding.code),
  );

/**
 * The findings in one file, to show above it. It is checked alone, as the whole report leaves out
 * files that the game never loads, and gives a shared fault only once.
 * @param {string} path
 * @param {AbortSignal} signal
 */
export function findingsIn(path, signal) {
  const element = h("section", {
    class: "file-findings scroll",
    "aria-label": "Problems in this file",
  });
  /** @param {AbortSignal} current */
  const show = async (current) => {
    const whole = report.value;
    if (!whole) return;
    // A file of no known format has no check of its own.
    const { findings } = await ask("check", { path }, current).catch(() => whole);
    current.throwIfAborted();
    const own = findings.filter((finding) => finding.path.toLowerCase() === path.toLowerCase());
    await patch(element, own.map(findingRow));
    element.hidden = !own.length;
  };
  effect([report], show, signal);
  return element;
}
