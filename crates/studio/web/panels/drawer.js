// The bar along the bottom, and the drawer that it opens: findings and unsaved changes.

import { Cell, effect } from "../lib/cell.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { shortcut } from "../lib/keys.js";
import { patch } from "../lib/patch.js";
import { isConnected, status } from "../lib/state.js";
import { counted, iconButton, spinner } from "../lib/widgets.js";
import { discard, savesUnderWay } from "../shell/saving.js";
import { fileLink } from "./file-link.js";
import { findingRow, keepChecking, mark, report } from "./findings.js";

/** @import { Report } from "./findings.js" */

const MOST_FINDINGS_SHOWN = 500;
const SEVERITIES = ["error", "warning", "note"];

const open = new Cell(/** @type {"problems" | "changes" | null} */ (null));

/** @param {"problems" | "changes"} name */
const toggle = (name) => (open.value = open.value === name ? null : name);

export function statusBar() {
  shortcut({ group: "Page", keys: "Alt+P", label: "Show problems", run: () => toggle("problems") });
  shortcut({
    group: "Editing",
    keys: "Alt+U",
    label: "Show unsaved changes",
    run: () => toggle("changes"),
  });
  keepChecking();
  const problems = h("button", { class: "quiet", onclick: () => toggle("problems") });
  const changes = h("button", { class: "quiet", onclick: () => toggle("changes") });
  const destination = h("span", { class: "clip muted" });
  open.watch((name) => {
    problems.ariaPressed = String(name === "problems");
    changes.ariaPressed = String(name === "changes");
  });
  report.watch((now) => patch(problems, tally(now)));
  effect([status, isConnected, savesUnderWay], () => {
    patch(changes, isConnected.value ? countOfChanges() : "Not connected");
    const folder = status.value?.mod_folder;
    fill(destination, folder && `Saves go to ${folder}`);
  });
  return h(
    "footer",
    { class: "status-bar" },
    problems,
    changes,
    h("span", { class: "grow" }),
    destination,
  );
}

export function drawer() {
  const element = h("section", { class: "drawer" });
  effect([open, report, status], () => {
    element.hidden = !open.value;
    patch(element, open.value && (open.value === "problems" ? problemsPane() : changesPane()));
  });
  return element;
}

function countOfChanges() {
  if (savesUnderWay.value) return "Saving…";
  const { unsaved = [], clashes = [] } = status.value ?? {};
  if (!unsaved.length && !clashes.length) return "No unsaved changes";
  const isDoubtful =
    clashes.length > 0 ||
    unsaved.some(({ warnings }) => warnings.some(({ severity }) => severity !== "note"));
  const counts = [
    unsaved.length && counted(unsaved.length, "unsaved change"),
    clashes.length && `${clashes.length} set aside`,
  ];
  return [
    isDoubtful ? mark("warning") : h("span", { class: "dot" }),
    counts.filter(Boolean).join(", "),
  ];
}

/** @param {Report | null} now */
function tally(now) {
  if (!now) return "Checking…";
  if (now.failure) return "Not checked";
  const counts = SEVERITIES.flatMap((severity) => {
    const count = now.findings.filter((finding) => finding.severity === severity).length;
    return count ? [mark(severity), counted(count, severity), " "] : [];
  });
  return counts.length ? counts : [icon("check"), "No problems"];
}

/**
 * @param {string} title
 * @param {import("../lib/dom.js").Child} extras
 * @param {HTMLElement[]} rows
 * @param {HTMLElement} ifEmpty
 */
const pane = (title, extras, rows, ifEmpty) => [
  h(
    "div",
    { class: "toolbar" },
    h("h2", { class: "grow" }, title),
    extras,
    iconButton("close", "Close", () => (open.value = null)),
  ),
  h("div", { class: "scroll grow", "data-key": title }, rows.length ? rows : ifEmpty),
];

function problemsPane() {
  if (!report.value) return pane("Problems", null, [], spinner("Checking…"));
  const { files, findings, failure } = report.value;
  const worstFirst = SEVERITIES.flatMap((severity) =>
    findings.filter((finding) => finding.severity === severity),
  );
  const rows = worstFirst.slice(0, MOST_FINDINGS_SHOWN).map(findingRow);
  if (findings.length > rows.length) {
    rows.push(
      h(
        "div",
        { class: "empty" },
        `“levelwright check” lists ${findings.length - rows.length} more.`,
      ),
    );
  }
  const checked = h(
    "span",
    { class: "muted" },
    `${counted(files, "file")} checked, with your unsaved changes`,
  );
  return pane(
    "Problems",
    !failure && checked,
    rows,
    h("p", { class: "empty" }, failure ?? "Nothing to report."),
  );
}

function changesPane() {
  const rows = (status.value?.unsaved ?? []).map(({ path, edits, files, warnings }) =>
    h(
      "div",
      { class: "entry" },
      h("span", { class: "mark" }, h("span", { class: "dot" })),
      h(
        "div",
        { class: "grow" },
        h("p", { class: "mono" }, edits.join(", ")),
        [...new Set([path, ...files])].map((file) => h("p", {}, fileLink(file))),
        warnings.map(findingRow),
      ),
    ),
  );
  const discardAll = rows.length > 0 && h("button", { onclick: discard }, "Discard all");
  return pane(
    "Unsaved changes",
    discardAll,
    rows.reverse(),
    h("p", { class: "empty" }, "Edits are listed here until you save them."),
  );
}
